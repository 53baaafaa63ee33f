#include "base/csv.hpp"
#include "base/scratch.hpp"
#include "base/timestamp.hpp"
#include "base/yaml.hpp"
#include "engine/host.hpp"
#include "support/workspace.hpp"

namespace judge {
namespace {

TEST(Timestamps, EverySpellingGivesTheSameTime) {
    for (const char* text :
         {"2026-10-02 21:14", "2026/10/2 9:14 pm", "2026-10-02T21:14:00", "2026-10-02-21-14-00",
          "Oct 2, 2026 914 PM", "October 2, 2026 9:14\u202FPM", "2 Oct 2026 21:14"})
        EXPECT_EQ(parse_timestamp(text).value().text(), "2026-10-02 21:14:00") << text;
    for (const char* text : {"02/10/2026", "2026-02-30", "2026-10-02 25:00", "2026-10-02 21:14 EST", ""})
        EXPECT_FALSE(parse_timestamp(text)) << text;
}

TEST(Timestamps, ZonesCountWhenBothHaveOne) {
    const Timestamp deadline = parse_timestamp("2026-10-02 23:00 -05:00").value();
    EXPECT_FALSE(parse_timestamp("2026-10-03 04:00:00.12 Z")->is_after(deadline));
    EXPECT_TRUE(parse_timestamp("2026-10-03 04:00:01 Z")->is_after(deadline));
    EXPECT_TRUE(parse_timestamp("2026-10-02 23:01")->is_after(deadline));
}

TEST(YamlNodes, GiveValuesThatOutliveThem) {
    const auto& absent = Yaml::parse("a: {b: c}", "f")["x"].entries();
    const auto& present = Yaml::parse("a: {b: c}", "f")["a"].entries();
    EXPECT_TRUE(absent.empty());
    EXPECT_EQ(present.at(0).text(), "c");
}

TEST(Spreadsheets, NoCellStartsAFormula) {
    EXPECT_EQ(csv_line({"=A1", " @x", "a;+b", "-1.5", "-", "say \"hi\""}),
              "'=A1,' @x,\"a;'+b\",-1.5,-,\"say \"\"hi\"\"\"\r\n");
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
