#include "insight/review/mistakes.hpp"

#include "support/basics.hpp"

namespace judge {
namespace {

/// A word for each test: "ok", or the wrong output. Later tests have shorter inputs.
SubmissionResult program(const std::string& id, const std::string& outputs,
                         const std::vector<Hint>& hints = {}) {
    SubmissionResult result{.submission = id, .verdict = Verdict::AC, .hints = hints};
    for (const auto& output : split_words(outputs)) {
        TestResult& test = result.tests.emplace_back(
            TestResult{.name = std::to_string(result.tests.size() + 1), .verdict = Verdict::AC});
        if (output == "ok") continue;
        result.verdict = test.verdict = Verdict::WA;
        test.message = "found " + output;
        test.evidence = std::make_shared<Evidence>(
            Evidence{.input = std::string(9 - result.tests.size(), 'x'), .output = output});
    }
    return result;
}

Review review_of(const std::vector<SubmissionResult>& programs) {
    ClassResults results = as_class(programs);
    find_common_mistakes(results);
    return results.review;
}

TEST(Mistakes, GroupByOutputsOrByFindingWithTheLargestFirst) {
    const std::vector prompt{Hint::plain("extra-text", "Remove prompts.")};
    const auto mistakes = review_of({program("a", "5 6 ok"), program("b", "5 6 ok"), program("c", "5 7 ok"),
                                     program("d", "x x x", prompt), program("e", "y y y", prompt),
                                     program("f", "z z ok", prompt), program("g", "ok ok ok")})
                              .mistakes;
    ASSERT_EQ(mistakes.size(), 2U);
    EXPECT_THAT(mistakes[0].students, ElementsAre("d", "e", "f"));
    EXPECT_EQ(mistakes[0].summary, "Remove prompts.");
    EXPECT_THAT(mistakes[1].students, ElementsAre("a", "b"));
    EXPECT_EQ(mistakes[1].test, "2");
}

TEST(Mistakes, ACompilerErrorIsTheSameWhateverTheName) {
    const auto broken = [](const std::string& name) {
        return SubmissionResult{.submission = name,
                                .verdict = Verdict::CE,
                                .hints = {Hint::plain("unknown-name", "'" + name + "' is not known.")}};
    };
    EXPECT_EQ(review_of({broken("a"), broken("b")}).mistakes.at(0).summary, "A name is not known.");
}

TEST(Mistakes, ATestLooksWrongOnlyIfGoodProgramsAgreeAndFewPassIt) {
    std::vector programs{program("a", "ok ok 5"), program("b", "ok ok 5"), program("c", "1 2 3")};
    EXPECT_EQ(review_of(programs).suspect_tests.at(0).test, "3");
    programs.push_back(program("d", "ok ok ok"));
    EXPECT_THAT(review_of(programs).suspect_tests, IsEmpty());
    EXPECT_THAT(review_of({program("a", "ok ok 5"), program("b", "ok ok 6")}).suspect_tests, IsEmpty());
}

}  // namespace
}  // namespace judge
