#pragma once

#include "problems/checking/screen.hpp"
#include "problems/test_kind.hpp"

namespace judge {

struct InputAndAnswer {
    std::string input;
    std::string answer;
};

AnswerWords answer_words_of(const std::vector<InputAndAnswer>& tests);

/// Whether a program has printed the answer, among prompts and labels. An AC with a `wording` is not final:
/// settle_wording() decides it together with the program's other tests.
Judgement compare_among_prompts(const std::vector<Turn>& turns, std::string_view input,
                                std::string_view answer, const TestSettings& settings);

}  // namespace judge
