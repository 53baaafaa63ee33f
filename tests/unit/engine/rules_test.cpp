// Verdicts, scores and messages, without processes.
#include "base/hash.hpp"
#include "engine/host.hpp"
#include "engine/verdict_rules.hpp"
#include "model/scoring.hpp"
#include "programs/sandbox/protocol.hpp"
#include "support/basics.hpp"
#include "support/property.hpp"

namespace judge {
namespace {

using enum Verdict;
using namespace std::chrono_literals;

const Limits limits{1s, Bytes::mib(64)};

TEST(VerdictRules, LimitsAreInclusive) {
    EXPECT_EQ(classify({.cpu = 1s, .peak_memory = Bytes::mib(64)}, limits).verdict, AC);
    EXPECT_EQ(classify({.cpu = 1s + 1us}, limits).verdict, TLE);
    EXPECT_EQ(classify({.exit_code = 1, .cpu = 2s, .peak_memory = Bytes::mib(65)}, limits).verdict, MLE);
}

TEST(VerdictRules, OnlyCloseOrStarvedRunsAreRepeated) {
    EXPECT_FALSE(deserves_second_run({.cpu = 1s}, limits));
    EXPECT_TRUE(deserves_second_run({.cpu = 1100ms}, limits));
    EXPECT_FALSE(deserves_second_run(
        {.killed_for = KilledFor::CpuTime, .cpu = 1200ms, .wall = 1210ms, .core_wait = 5ms}, limits));
    EXPECT_FALSE(deserves_second_run({.killed_for = KilledFor::WallTime, .cpu = 1ms, .wall = 3s}, limits));
    EXPECT_TRUE(deserves_second_run(
        {.killed_for = KilledFor::WallTime, .cpu = 400ms, .wall = 3s, .core_wait = 2600ms}, limits));
}

TEST(VerdictRules, TheFasterRunCounts) {
    EXPECT_TRUE(second_run_counts({.cpu = 1100ms}, {.cpu = 900ms}));
    EXPECT_FALSE(second_run_counts({.cpu = 1100ms}, {.cpu = 1150ms}));
    EXPECT_TRUE(second_run_counts({.killed_for = KilledFor::WallTime, .cpu = 100ms}, {.cpu = 500ms}));
}

SubmissionResult concluded(const std::vector<Verdict>& samples, const std::vector<Verdict>& secrets) {
    SubmissionResult result;
    for (const Verdict verdict : samples) result.tests.push_back({.verdict = verdict, .is_public = true});
    for (const Verdict verdict : secrets) result.tests.push_back({.verdict = verdict});
    conclude(result);
    return result;
}

TEST(Score, IsTheShareOfSecretTests) {
    EXPECT_EQ(round_score(concluded({AC}, {AC, TLE, AC}).score.value()), 66.67);
    EXPECT_EQ(concluded({WA}, {AC}).score, 100);
    EXPECT_EQ(concluded({WA}, {AC}).verdict, WA);
    EXPECT_EQ(concluded({AC, WA}, {}).score, 50);
    EXPECT_EQ(round_score(1.005), 1.01);
}

TEST(Score, IsNullWhenNotGradedOrIncomplete) {
    EXPECT_EQ(concluded({}, {WA, JE}).verdict, JE);
    EXPECT_EQ(concluded({}, {WA, JE}).score, std::nullopt);
    EXPECT_EQ(concluded({}, {WA, SKIP}).score, std::nullopt);
    EXPECT_EQ(concluded({}, {AC, SKIP}).verdict, JE);
    EXPECT_EQ(concluded({}, {}).verdict, JE);
}

PROPERTY(Protocol, ARequestSurvivesTheTripAndATornOneIsRefused) {
    const RunRequest request{.command = *rc::gen::arbitrary<std::vector<std::string>>(),
                             .limits = {.cpu = Duration(any_between(0, 99999))}};
    const std::string bytes = protocol::encode(request);
    const auto back = std::get<RunRequest>(protocol::decode_request(bytes));
    RC_ASSERT(back.command == request.command && back.limits.cpu == request.limits.cpu);
    RC_ASSERT_THROWS_AS(protocol::decode_request(bytes.substr(
                            0, static_cast<std::size_t>(any_between(0, static_cast<int>(bytes.size()) - 1)))),
                        JudgeError);
}

// The folders only imitate a cgroup hierarchy.
TEST(Jobs, FollowTheTightestQuotaOfEitherCgroupVersion) {
    const Scratch root;
    write_file(root.path() / "a/cpu.max", "350000 100000\n");
    write_file(root.path() / "a/b/cpu.max", "max 100000\n");
    write_file(root.path() / "c/memory.max", "1073741824\n");
    write_file(root.path() / "cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    write_file(root.path() / "cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    for (const auto& [membership, jobs] :
         {std::pair{"0::/a/b\n", 3}, {"0::/c\n", 2}, {"4:cpu,cpuacct:/docker/x\n", 1}, {"0::/\n", 64}})
        EXPECT_EQ(jobs_for(64, read_quota(root.path(), membership)), jobs) << membership;
}

}  // namespace
}  // namespace judge
