// The launcher starts, confines and measures programs for one worker of judge.
//
//   judge --socket--> launcher --clone, confine, exec--> program
//                        ^--------- stdout, stderr --------'
//
// It is a separate, small executable because a child's peak memory starts from its parent's size, and it
// has one thread so that anything is safe between clone and exec. It lives in a session of its own and
// ends when the socket closes, so it outlasts a killed judge just long enough to kill the program.

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "programs/sandbox/launcher/private_view.hpp"
#include "programs/sandbox/launcher/started_interpreter.hpp"
#include "programs/sandbox/launcher/watchdog.hpp"
#include "programs/sandbox/protocol.hpp"

namespace judge {
namespace {

/// Programs inherit whatever is left here, so shed what came from the user's shell.
void reset_inherited_state() {
    std::vector<int> descriptors;
    for (const auto& entry : fs::directory_iterator("/proc/self/fd")) {
        descriptors.push_back(std::stoi(entry.path().filename()));
    }
    for (const int descriptor : descriptors) {
        if (descriptor > STDERR_FILENO) close(descriptor);
    }
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
    // A batch system may signal every process at once. We must still be here to end the program.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXFSZ}) sigaddset(&blocked, signal);
    sigprocmask(SIG_SETMASK, &blocked, nullptr);
    umask(022);
    setsid();
    // If the host runs out of memory, the kernel should kill the largest program and not the grader.
    const Fd score(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC));
    [[maybe_unused]] const auto written = write(score.get(), "1000", 4);
    // Huge pages would make the memory of the same program differ from host to host.
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

Fd watch_child_exits() {
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) throw_errno("cannot become a subreaper");
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    Fd exits(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
    if (!exits) throw_errno("cannot watch for exits");
    return exits;
}

class Launcher {
public:
    void serve() {
        while (auto packet = protocol::receive(socket_)) {
            RunReport report;
            try {
                const protocol::Request message = protocol::decode_request(packet->bytes);
                if (std::holds_alternative<StopRequest>(message)) continue;
                report = handle(message, packet->descriptors);
            } catch (const std::runtime_error& error) {
                report.failure = error.what();
            }
            packet.reset();
            protocol::send(socket_, protocol::encode(std::move(report)));
        }
    }

private:
    RunReport handle(const protocol::Request& message, std::vector<Fd>& descriptors) {
        if (const auto* query = std::get_if<AccessQuery>(&message)) {
            return {.exit_code = user_has_access(*query) ? 0 : 1};
        }
        const auto& request = std::get<RunRequest>(message);
        const bool is_at_keyboard = request.keyboard != Keyboard::None;
        if (descriptors.size() != (is_at_keyboard ? 5 : 2) || request.command.empty())
            throw JudgeError("incomplete request");
        SyscallFilter* filter = filter_for(request);
        if (request.start == StartKind::KeepInterpreter)
            return {.exit_code = keep_interpreter(request) ? 0 : 1};
        bool was_forked = false;
        const auto start = [&](const Fd& input, const Fd& output) {
            std::optional<Child> forked = fork_if_asked(request, input, filter);
            was_forked = forked.has_value();
            return forked ? *std::move(forked) : spawn_confined(request, input, output, filter);
        };
        std::optional<Typist> typist;
        if (is_at_keyboard)
            typist.emplace(
                Terminal{std::move(descriptors[2]), std::move(descriptors[3]), std::move(descriptors[4])},
                descriptors[0], request.layers.user_id);
        RunReport report = run_watched(request, std::move(descriptors[0]), std::move(descriptors[1]),
                                       typist ? &*typist : nullptr, start, {child_exits_, socket_});
        report.was_forked = was_forked;
        return report;
    }

    bool keep_interpreter(const RunRequest& request) {
        interpreters_.erase(request.interpreter_slot);
        try {
            interpreters_.try_emplace(request.interpreter_slot, request);
            return true;
        } catch (const JudgeError&) {
            return false;
        }
    }

    std::optional<Child> fork_if_asked(const RunRequest& request, const Fd& input,
                                       const SyscallFilter* filter) {
        const auto interpreter = interpreters_.find(request.interpreter_slot);
        if (request.start != StartKind::Forked || interpreter == interpreters_.end() || filter == nullptr)
            return std::nullopt;
        std::optional<Child> child = interpreter->second.fork_run(request, input, *filter);
        if (!child) interpreters_.erase(interpreter);
        return child;
    }

    SyscallFilter* filter_for(const RunRequest& request) {
        if (!request.layers.seccomp) return nullptr;
        if (!is_filtered_) install_shared_filter();
        is_filtered_ = true;
        const FilterRules rules{request.policy, request.stop_at, !request.writable.empty(),
                                request.layers.confine_signals()};
        return &filters_.try_emplace(rules, rules).first->second;
    }

    Fd socket_{STDIN_FILENO};
    Fd child_exits_ = watch_child_exits();
    std::map<FilterRules, SyscallFilter> filters_;
    bool is_filtered_ = false;
    std::map<std::size_t, StartedInterpreter> interpreters_;
};

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
    try {
        judge::reset_inherited_state();
        if (argc == 2 && std::string_view(argv[1]) == judge::namespaces_option) judge::enter_namespaces();
        judge::Launcher().serve();
        return 0;
    } catch (const std::exception&) {
        return 1;  // judge sees the socket close, and reports that.
    }
}
