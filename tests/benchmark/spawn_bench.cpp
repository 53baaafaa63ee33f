// spawn_bench PREFIX PROGRAM: the milliseconds of one bare run, and of one confined and measured run.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <cstdio>

#include "base/installation.hpp"
#include "base/interrupt.hpp"
#include "programs/sandbox/sandbox.hpp"
#include "programs/toolchain/program.hpp"

namespace judge {
namespace {

void run_bare(char* program) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    const std::array<char*, 2> arguments{program, nullptr};
    pid_t id = 0;
    int status = 1;
    if (posix_spawn(&id, program, &actions, nullptr, arguments.data(), &arguments[1]) == 0)
        waitpid(id, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0) throw JudgeError("the bare run failed");
}

void compare(const Installation& installation, char* path) {
    install_signal_handlers();
    Scratch scratch;
    RunGate gate(Bytes::gib(1));
    Sandbox sandbox(installation.launcher(), Confinement::detect(installation.launcher()), scratch, gate);
    const Languages languages({installation.languages()});
    Toolchains toolchains;
    const Program program{.key = digest_of("small"),
                          .toolchain = toolchains.get(*languages.find("c"), sandbox),
                          .run = languages.find("c")->run,
                          .files = {{"main", Content::at(path)}}};
    const Invocation invocation{.input = Content::of("1 2\n")};
    constexpr int batches = 20;
    constexpr int runs = 100;
    Duration bare{};
    Duration confined{};
    for (int batch = 0; batch < batches; ++batch) {
        auto started = Clock::now();
        for (int run = 0; run < runs; ++run) run_bare(path);
        bare += since(started);
        started = Clock::now();
        for (int run = 0; run < runs; ++run) {
            if (!run_program(sandbox, program, invocation).report.succeeded())
                throw JudgeError("the confined run failed");
        }
        confined += since(started);
    }
    std::printf("%f %f\n", in_milliseconds(bare) / (batches * runs),
                in_milliseconds(confined) / (batches * runs));
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    judge::compare({argv[1]}, argv[2]);
}
