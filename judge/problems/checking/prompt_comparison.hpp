#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/comparison_options.hpp"

namespace judge {

/// The words, in lower case, and the numbers of a text. "Sum=-5." has "sum" and "-5".
std::vector<std::string> words_and_numbers(std::string_view text);

/// The words that some of these answers have and others lack, such as "yes", "no" and "not".
std::set<std::string> result_words_of(const std::vector<std::string>& answers);

struct PromptedRun {
    std::string_view input;
    std::string_view answer;
    std::string_view output;
};

/// Whether the output is the answer with prompts around it. Numbers and result words are results, and the
/// output's last results must be the answer's. Between them may stand only what the input held, once each. So
/// a program cannot pass by printing many candidates.
bool is_answer_among_prompts(const PromptedRun& run, const std::set<std::string>& result_words,
                             const ComparisonOptions& options);

}  // namespace judge
