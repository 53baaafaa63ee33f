#include "problems/checking/prompt_comparison.hpp"

#include <tuple>

#include "support/basics.hpp"

namespace judge {
namespace {

TEST(Prompts, MayStandAroundTheAnswerButCandidatesMayNot) {
    const auto words = result_words_of({"prime", "not prime", "yes", "no"});
    const std::vector<std::tuple<std::string, std::string, bool>> cases{
        {"8", "Enter 2 numbers: The sum of 3 and 5 is 8.\nBye", true},
        {"8", "Sum=18", false},
        {"8", "Sum: -8", false},
        {"8", "7 8 9", false},
        {"8 15", "Sum: 8\n3 times 5 is 15", true},
        {"8 15", "8 9 15", false},
        {"5", "the larger of 3 and 5 is 3", false},
        {"20", "1 2 4 6 7 8 9 10 11 12 13 14 15 20", false},
        {"prime", "3 is prime", true},
        {"prime", "3 is not prime", false},
        {"yes", "yes no", false},
        {"no", "yes no", false},
        {"yes", "Again (yes or no)? Answer: yes", true}};
    for (const auto& [answer, output, is_right] : cases)
        EXPECT_EQ(is_answer_among_prompts({"3 5", answer, output}, words, {}), is_right)
            << answer << " in " << output;
}

}  // namespace
}  // namespace judge
