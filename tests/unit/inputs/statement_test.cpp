#include "problems/inputs/guesses.hpp"
#include "problems/inputs/validation.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

FormatGuesses guessed(const std::vector<std::string>& tests, const std::string& statement = "") {
    return guess_formats(tests, statement).value_or(FormatGuesses());
}

std::string usual_format(const std::vector<std::string>& tests, const std::string& statement) {
    const FormatGuesses guesses = guessed(tests, statement);
    return guesses.stages.at(guesses.usual).text;
}

const std::vector<std::string> two_arrays{"3\n4 -9 4\n", "2\n7 5\n"};

TEST(StatedLimits, MeanTheSameInEveryNotation) {
    for (const std::string statement :
         {"2 ≤ n ≤ 10^5\n-10^9 ≤ a_i ≤ 10^9", "\uFEFF2 <= n <= 100000\r\n|a[i]| <= 1e9\r\n",
          "2 ≤ n ≤ 10⁵, −10⁹ ≤ a_i ≤ 10⁹",
          "- `2 <= n <= 100,000`\n- `-1,000,000,000 <= a_i <= 1 000 000 000`",
          "<h2>Input</h2><p>2 &le; n &le; 10<sup>5</sup> and |a<sub>i</sub>| &le; 10<sup>9</sup></p>",
          "2≤n≤105\n−109≤a_i≤109\nSubtask 1: n ≤ 10", "2 <= n <= 10**5\n-10**9 <= a_i <= 10**9",
          "2≤n≤10 \n5\n \n-10^9≤A \ni\n\xE2\x80\x8B\n ≤10 \n9\n",
          "The number n is between 2 and 10^5. Then come n integers, each between -10^9 and 10^9.",
          ("Let $x \\le 3$.\n\\section*{Input}\nAn integer $n$ ($2 \\leq n \\le\n100\\,000$), and $n$ "
           "integers $a_1, \\ldots, "
           "a_n$ ($-10^{9} \\le a_i \\le 10 \\cdot 10^8$).\n\\section*{Output}\nIf $n \\le 3$, print 1.")})
        EXPECT_EQ(usual_format(two_arrays, statement), "n:2..100000; array(n, -1000000000..1000000000)")
            << statement;
}

TEST(StatedLimits, KeepRelationsAndSums) {
    EXPECT_EQ(usual_format({"5 2\n1 4\n2 2\n", "9 1\n3 9\n"}, "1 ≤ n, q ≤ 50\n1 ≤ l ≤ r ≤ n"),
              "n:1..50 q:1..50; repeat q distinct { l:1..n l..n }");
    EXPECT_THAT(
        usual_format(
            {"2\n3\n1 2 2\n2\n7 7\n"},
            "1 ≤ t ≤ 10\n1 ≤ n ≤ 99\n1 ≤ a_i ≤ 9\nThe sum of n over all cases does not exceed 2·10^2."),
        HasSubstr("n:1..99 where sum(n)<=2*10^2"));
}

TEST(StatedLimits, NeedNotAllBeInTheOrderOfTheInput) {
    EXPECT_EQ(usual_format({"3 2\n1 2 2\n", "2 7\n5 3\n"},
                           "1 <= nums.length <= 99\n0 <= nums[i] <= 50\n1 <= k <= 20"),
              "numsLength:1..99 1..20; array(numsLength, 0..50)");
}

TEST(StatedLimits, ChooseAmongTheLayoutsOfOneSample) {
    EXPECT_THAT(usual_format({"-3 1\n-4 4\n7 7\n"}, "$-9 \\le a, b, c, d \\le 9$ and $5 \\le e, f \\le 8$"),
                Not(HasSubstr("repeat")));
}

TEST(StatedLimits, SayWhatWasNotUsed) {
    const FormatGuesses guesses =
        guessed(two_arrays, "2 <= n <= 9\n0 <= a_i <= 9\nIt is guaranteed that an answer exists.");
    EXPECT_THAT(guesses.understood, ElementsAre("2<=n", "n<=9"));
    EXPECT_THAT(guesses.unread, ElementsAre("0<=a", "a<=9", HasSubstr("an answer exists")));
}

TEST(KeptRules, HoldInTheSafestGuessAndAreLetGoLater) {
    for (const auto& [tests, breaks_rule] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"abba\n", "ab\n"}, "aba\n"},
             {{"4\n1 1 2 1\n", "2\n2 1\n"}, "3\n1 2 1\n"},
             {{"3\n2 3 1\n", "2\n2 1\n"}, "2\n2 2\n"},
             {{"2 5\n", "3 4\n"}, "5 4\n"}}) {
        const FormatGuesses guesses = guessed(tests);
        EXPECT_NE(objection_to(breaks_rule, guesses.stages.at(0)), std::nullopt) << breaks_rule;
        EXPECT_EQ(objection_to(breaks_rule, guesses.stages.at(guesses.usual)), std::nullopt) << breaks_rule;
    }
}

TEST(KeptRules, StayIfTheStatementHasAWordForThem) {
    const std::vector<std::string> tests{"3\n2 3 1\n", "2\n2 1\n"};
    EXPECT_THAT(usual_format(tests, "A permutation follows."), HasSubstr("distinct"));
    EXPECT_THAT(usual_format(tests, "They are not necessarily distinct."), Not(HasSubstr("distinct")));
}

TEST(KeptRules, IncludeATreeAsLists) {
    for (const InputFormat& format : guessed({"3\n1 1\n2 0 2\n1 1\n", "4\n3 1 2 3\n1 0\n1 0\n1 0\n"}).stages)
        EXPECT_THAT(format.text, HasSubstr("tree(n, from0, lists)"));
}

}  // namespace
}  // namespace judge
