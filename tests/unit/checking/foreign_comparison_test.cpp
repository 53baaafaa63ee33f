#include "problems/checking/foreign_comparison.hpp"

#include <tuple>

#include "support/basics.hpp"

namespace judge {
namespace {

TEST(VplComparison, TheFormOfTheAnswerSaysHowToCompare) {
    const std::vector<std::tuple<std::string, std::string, bool>> cases{
        {"3 4.5", "a=3, b=4.5001\n", true},
        {"3", "3.0", false},
        {"3", "1 + 2 = 3", false},
        {"* 3", "1 + 2 = 3", true},
        {"Is prime", "Number? 7 IS prime!\n", true},
        {"is prime", "is prime, I think", false},
        {"\"a b\"", "a b\n", true},
        {"\"a b\"", "a  b", false},
        {"\"a\n\"", "a", false},
        {"*\"b\"", "ab\n", true},
        {"/^a+$/im", "x\nAA\n", true},
        {"/^a+$/", "x\naa\n", false},
        {"yes\noutput=ja", "Ja", true}};
    for (const auto& [answer, output, is_right] : cases)
        EXPECT_EQ(vpl_accepts(answer, output), is_right) << answer << " on " << output;
    EXPECT_THROW(vpl_accepts("/(a/", "a"), JudgeError);
}

TEST(ClassroomComparison, TrimsAndThenComparesAsTheTestSays) {
    using enum ComparisonOptions::Style;
    const auto accepts = [](ComparisonOptions::Style style, const std::string& answer,
                            const std::string& output) {
        return is_accepted_in_style(style, Content::of(answer), Content::of(output));
    };
    EXPECT_TRUE(accepts(ClassroomExact, "a\nb", "\na\r\nb \n"));
    EXPECT_FALSE(accepts(ClassroomExact, "a b", "A b"));
    EXPECT_TRUE(accepts(ClassroomIncluded, "15", "Area: 150"));
    EXPECT_FALSE(accepts(ClassroomIncluded, "15", "Area: 1 5"));
    EXPECT_TRUE(accepts(ClassroomRegex, R"(sum\D+\d+$)", "The sum is 12\n"));
    EXPECT_FALSE(accepts(ClassroomRegex, "^.*x", std::string(1'000'000, 'a')));
}

}  // namespace
}  // namespace judge
