#pragma once

#include <map>
#include <set>
#include <span>
#include <variant>

#include "problems/checking/alignment.hpp"
#include "problems/checking/screen_lines.hpp"
#include "problems/problem.hpp"

namespace judge {

/// What a test's texts say about the tokens of an output. Words are in lower case.
struct TestWords {
    /// Only the start of a long input or answer is looked at.
    TestWords(std::string_view input_text, std::string_view answer_text, const AnswerWords& of_problem);

    const AnswerWords& problem;
    std::string input;
    std::vector<std::string> input_values;
    /// With the position of each among `input_values`, the first if it has several.
    std::map<std::string, std::size_t> in_input;
    std::set<std::string> in_answer;
    /// The first bytes of the symbols on those lines of the answer that have nothing else.
    std::set<char> in_picture;

    /// Whether a word could be a result, or could turn one into its opposite.
    [[nodiscard]] bool is_result_word(const std::string& word) const;
};

/// Text beside the answer that makes the output wrong.
struct Surplus {
    std::string_view text;
    std::size_t turn = 0;
    /// Follows the text in a message, such as "is a result too many".
    const char* complaint = "";
};

/// Reads what stands around the answer, once align() has found that.
std::variant<OutputWording, Surplus> read_labels(const std::vector<Turn>& turns,
                                                 const std::vector<ScreenLine>& lines,
                                                 std::span<const OutputToken> tokens, const TestWords& words);

}  // namespace judge
