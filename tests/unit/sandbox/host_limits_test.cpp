#include "programs/sandbox/host_limits.hpp"

#include <csignal>

#include "support/basics.hpp"

namespace judge {
namespace {

const RunRequest solution{.is_judged = true,
                          .limits = {.cpu = std::chrono::seconds(2),
                                     .memory = Bytes::mib(256),
                                     .output = Bytes::mib(8),
                                     .cap_address_space = true}};
const RunRequest compiler{
    .writable = "folder",
    .policy = Policy::ProcessTree,
    .limits = {.cpu = std::chrono::seconds(60), .memory = Bytes::gib(2), .output = Bytes::mib(512)}};

TEST(HostLimits, ASmallStackIsSuspectedOnlyOfCrashes) {
    const HostLimits host{.stack = Bytes::mib(8)};
    EXPECT_THAT(host.suspect_in(solution, {.signal = SIGSEGV}), HasSubstr("'ulimit -s' of 8 MiB"));
    EXPECT_EQ(host.suspect_in(solution, {.exit_code = 1}), "");
    EXPECT_EQ(host.suspect_in(solution, {.signal = SIGFPE}), "");
    EXPECT_EQ(host.suspect_in(compiler, {.exit_code = 1}), "");
    EXPECT_THAT(host.suspect_in(compiler, {.exit_code = 4}), HasSubstr("ulimit -s"));
}

TEST(HostLimits, LessMemoryThanTheProblemPromisesStopsTheRun) {
    EXPECT_THAT(HostLimits{.address_space = Bytes::mib(200)}.obstacle_to(solution), HasSubstr("ulimit -v"));
    EXPECT_THAT(HostLimits{.data = Bytes::mib(200)}.obstacle_to(solution), HasSubstr("ulimit -d"));
    EXPECT_THAT(HostLimits{.file_size = Bytes::mib(1)}.obstacle_to(solution), HasSubstr("ulimit -f"));
    EXPECT_EQ(HostLimits{.address_space = Bytes::gib(1)}.obstacle_to(solution), "");
}

TEST(HostLimits, EachIsNamedWhenACompilerFails) {
    const RunReport failed{.exit_code = 1};
    EXPECT_THAT(HostLimits{.address_space = Bytes::gib(1)}.suspect_in(compiler, failed),
                HasSubstr("ulimit -v"));
    EXPECT_THAT(HostLimits{.file_size = Bytes::mib(1)}.suspect_in(compiler, failed), HasSubstr("ulimit -f"));
    EXPECT_THAT(HostLimits{.cpu = std::chrono::seconds(1)}.suspect_in(compiler, failed),
                HasSubstr("ulimit -t"));
    EXPECT_THAT(HostLimits{.open_files = 20}.suspect_in(compiler, failed), HasSubstr("ulimit -n"));
    EXPECT_THAT(HostLimits{.processes = 20}.suspect_in(compiler, failed), HasSubstr("ulimit -u"));
}

TEST(HostLimits, RoomyOnesExcuseNothing) {
    const HostLimits host{
        .stack = Bytes::gib(1), .address_space = Bytes::gib(64), .open_files = 1024, .processes = 4096};
    EXPECT_EQ(host.suspect_in(solution, {.signal = SIGSEGV}), "");
    EXPECT_EQ(host.suspect_in(compiler, {.exit_code = 1}), "");
}

}  // namespace
}  // namespace judge
