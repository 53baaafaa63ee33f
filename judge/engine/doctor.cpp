#include "engine/doctor.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

#include "base/process.hpp"
#include "base/text.hpp"
#include "programs/languages/arrangement.hpp"
#include "programs/sandbox/host_limits.hpp"
#include "programs/toolchain/program.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;
using enum Check::State;

void check_layers(const Confinement& layers, const CheckSink& report) {
    const std::string get_landlock =
        "Use Linux 5.13 or later with landlock in the lsm= boot parameter. In a container, let the "
        "landlock_* calls through.";
    if (layers.landlock_abi > 0) {
        report({"Layers", "Landlock", Good, fmt::format("ABI {} confines files", layers.landlock_abi)});
    } else if (layers.drops_user) {
        report({"Layers", "Landlock", Notice, "absent: programs can open whatever other users can",
                get_landlock});
    } else if (layers.namespaces) {
        report({"Layers", "user namespaces", Good, "confine files, since Landlock is absent"});
    } else {
        report({"Layers", "Landlock", Bad, "absent, and user namespaces are refused: nothing confines files",
                get_landlock +
                    " Or ask for user namespaces (sysctl user.max_user_namespaces), or run judge as root."});
    }
    if (layers.drops_user) report({"Layers", "user id", Good, "each worker has an unprivileged one"});
    report(layers.seccomp
               ? Check{"Layers", "seccomp", Good, "an allow-list of system calls"}
               : Check{"Layers", "seccomp", Bad, "absent", "Use a kernel built with CONFIG_SECCOMP_FILTER."});
}

RunReport run_probe(Engine& engine, Runner& runner, const std::string& action, const std::string& target,
                    Duration cpu = 5s, Duration wall = 25s) {
    const OwnedFolder folder = runner.make_folder();
    Content::at(engine.options().installation.probe()).copy_to(folder.path() / "probe", 0755);
    const KillLimits limits{.cpu = cpu,
                            .wall = wall,
                            .memory = Bytes::mib(32),
                            .output = Bytes::kib(64),
                            .streams = Bytes::kib(64)};
    return runner
        .run(
            {.command = {folder.path() / "probe", action, target}, .folder = folder.path(), .limits = limits},
            {}, Company::WithOthers)
        .report;
}

/// Returns the port, or 0.
int listen_on_loopback(const Fd& listener) {
    sockaddr_in address{.sin_family = AF_INET};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const bool listening = bind(listener.get(), generic, size) == 0 && listen(listener.get(), 4) == 0;
    return listening && getsockname(listener.get(), generic, &size) == 0 ? ntohs(address.sin_port) : 0;
}

void check_refusals(Engine& engine, Runner& runner, const CheckSink& report) {
    const OwnedFolder folder = engine.scratch().make_folder();
    const std::string file = folder.path() / "answer";
    write_file(file, "42\n");
    const Fd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const std::vector<std::array<std::string, 3>> probes{
        {"read an answer", "read", file},
        {"write to a file", "write", file},
        {"empty a file", "truncate", file},
        {"change a file's mode", "chmod", file},
        {"reach the network", "connect", std::to_string(listen_on_loopback(listener))},
        {"signal the grader", "signal", std::to_string(getpid())},
        {"start a process", "fork", "0"}};
    for (const auto& [name, action, target] : probes) {
        const RunReport confined = run_probe(engine, runner, action, target);
        if (confined.succeeded()) {
            report({"Probes", name, Bad, "NOT refused", "Mend the layers above."});
        } else if (!confined.exited() || confined.exit_code != 1) {
            report({"Probes", name, Bad, "the probe " + describe_failure(confined)});
        } else if (run_command({engine.options().installation.probe(), action, target}).exit_code != 0) {
            report({"Probes", name, Notice, "refused, but this host refuses it outside the sandbox too"});
        } else {
            report({"Probes", name, Good, "refused"});
        }
    }
}

void check_limits(Engine& engine, Runner& runner, const CheckSink& report) {
    const auto expect = [&](const char* name, const RunReport& run, bool stopped) {
        report({"Probes", name, stopped ? Good : Bad, describe_ending(run)});
    };
    const RunReport computing = run_probe(engine, runner, "compute", "5000", 100ms, 500ms);
    expect("outrun the CPU limit", computing,
           computing.killed_for == KilledFor::CpuTime || computing.killed_for == KilledFor::WallTime);
    const RunReport sleeping = run_probe(engine, runner, "sleep", "3", 5s, 100ms);
    expect("outwait the deadline", sleeping, sleeping.killed_for == KilledFor::WallTime);
    const RunReport growing = run_probe(engine, runner, "memory", "256");
    expect("outgrow the memory", growing, growing.killed_for == KilledFor::Memory);
    const RunReport printing = run_probe(engine, runner, "print", "1024");
    expect("flood the output", printing, printing.killed_for == KilledFor::Output);
}

Check check_language(Engine& engine, Runner& runner, const Language& language) {
    try {
        const auto toolchain = engine.toolchains().get(language, runner);
        const std::string found = fmt::format("{} ({})", toolchain->version, toolchain->tool.string());
        if (language.sample.empty())
            return {"Languages", language.id, Notice, found + ", not tried", "Give the language a 'sample'."};
        const auto program =
            engine.build_own(runner, source_from_text(language, language.sample), "its sample");
        const auto [report, output] = run_program(runner, *program, {.limits = {10s, Bytes::mib(512)}});
        if (report.succeeded() && trim(output.text()) == "hello")
            return {"Languages", language.id, Good, found};
        throw JudgeError("its sample does not print hello; it " + describe_failure(report));
    } catch (const MissingToolchain& error) {
        return {"Languages", language.id, Notice, error.what()};
    } catch (const JudgeError& error) {
        return {"Languages", language.id, Bad, error.what(),
                "If it needs files outside its folders, list them under 'reads' in your languages.yaml."};
    }
}

Check check_noise(Engine& engine) {
    std::vector<Duration> times(std::max<std::size_t>(20, engine.pool().size() * 4));
    engine.for_each("Measuring timing noise", times.size(), [&](Runner& runner, std::size_t index) {
        times[index] = run_probe(engine, runner, "compute", "40").cpu;
    });
    std::ranges::sort(times);
    const Duration median = times[times.size() / 2];
    const double excess = (in_seconds(times.back()) / in_seconds(median)) - 1;
    const bool steady = excess < close_call_factor - 1;
    return {
        "Timing", "noise", steady ? Good : Notice,
        fmt::format("{} runs of one loop, {} at a time: median {}, slowest {:.0f}% more", times.size(),
                    engine.pool().size(), describe(median), excess * 100),
        steady ? "" : "Close other programs or lower -j, and keep time limits at twice what solutions need."};
}

}  // namespace

void diagnose_host(Engine& engine, const CheckSink& report) {
    check_layers(engine.options().confinement, report);
    try {
        engine.pool().run([&](Runner& runner) {
            check_refusals(engine, runner, report);
            check_limits(engine, runner, report);
        });
    } catch (const JudgeError& error) {
        report({"Probes", "start a program", Bad, error.what(),
                "Set TMPDIR to a folder that allows executables and that other users can reach."});
        return;
    }
    const auto& languages = engine.languages().all();
    std::mutex mutex;
    std::vector<std::optional<Check>> tried(languages.size());
    std::size_t reported = 0;
    engine.pool().for_each(languages.size(), [&](Runner& runner, std::size_t index) {
        const Check check = check_language(engine, runner, languages[index]);
        const std::scoped_lock lock(mutex);
        tried[index] = check;
        for (; reported < tried.size() && tried[reported]; ++reported) report(*tried[reported]);
    });
    report(check_noise(engine));
}

}  // namespace judge
