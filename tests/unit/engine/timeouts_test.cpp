#include "engine/verdict_rules.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

using enum TimeoutRules::Forfeit;

std::vector<TestResult> results_of(const std::vector<std::pair<std::string, Verdict>>& verdicts) {
    std::vector<TestResult> tests;
    tests.reserve(verdicts.size());
    for (const auto& [name, verdict] : verdicts)
        tests.push_back({.name = name, .verdict = verdict, .is_public = name.starts_with("sample")});
    return tests;
}

const auto slow_program = results_of({{"sample/1", Verdict::TLE},
                                      {"secret/a/1", Verdict::TLE},
                                      {"secret/a/2", Verdict::TLE},
                                      {"secret/b/1", Verdict::TLE},
                                      {"secret/b/2", Verdict::AC}});

TEST(Timeouts, CostOnlyTheirOwnFolder) {
    EXPECT_THAT(TimeoutRules().forfeits(slow_program), testing::Each(No));
    EXPECT_THAT(TimeoutRules{{"secret/a"}}.forfeits(slow_program), ElementsAre(No, No, ForItsFolder, No, No));
    EXPECT_THAT(TimeoutRules{{""}}.forfeits(slow_program),
                ElementsAre(No, No, ForItsFolder, ForItsFolder, ForItsFolder));
}

TEST(Timeouts, AForfeitedOneDoesNotCountTowardsGivingUp) {
    const TimeoutRules rules{{"secret/a"}, 3};
    EXPECT_THAT(rules.forfeits(slow_program), ElementsAre(No, No, ForItsFolder, No, GaveUp));
}

TEST(Timeouts, AGroupThatAddsUpIsNeverLost) {
    const ScoreGroup root{.groups = {{.name = "a", .aggregation = Aggregation::AllOrNothing},
                                     {.name = "b"},
                                     {.name = "c", .aggregation = Aggregation::Min}}};
    EXPECT_THAT(groups_lost_at_a_failure(root), ElementsAre("a", "c"));
}

TEST(Timeouts, AForfeitedTestCountsAsFailed) {
    SubmissionResult result{
        .max_score = 100,
        .tests = results_of(
            {{"1", Verdict::AC}, {"2", Verdict::TLE}, {"3", Verdict::SKIP}, {"4", Verdict::SKIP}})};
    result.tests[2].is_forfeited = result.tests[3].is_forfeited = true;
    conclude(result);
    EXPECT_EQ(result.score, 25);
}

TEST(Timeouts, FarTooMuchCpuTimeNeedsNoSecondRunOnABusyHost) {
    using namespace std::chrono_literals;
    const Limits limits{.time = 1s};
    EXPECT_FALSE(deserves_second_run(
        {.killed_for = KilledFor::CpuTime, .cpu = 1510ms, .wall = 3s, .core_wait = 1400ms}, limits));
    EXPECT_TRUE(deserves_second_run({.cpu = 1400ms, .wall = 3s, .core_wait = 1400ms}, limits));
    EXPECT_FALSE(deserves_second_run({.cpu = 1400ms, .wall = 1400ms}, limits));
}

}  // namespace
}  // namespace judge
