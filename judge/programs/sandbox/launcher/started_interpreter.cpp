#include "programs/sandbox/launcher/started_interpreter.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "programs/sandbox/landlock.hpp"
#include "programs/sandbox/protocol.hpp"

namespace judge {
namespace {

/// Our end, and one that the next program inherits.
std::pair<Fd, Fd> make_channel() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_errno("socketpair");
    fcntl(ends[1], F_SETFD, 0);
    return {Fd(ends[0]), Fd(ends[1])};
}

bool has_text(const Fd& stream) {
    char first = 0;
    return read(stream.get(), &first, 1) > 0;
}

/// The size of the filter, the filter, and each argument with a zero after it.
std::string fork_message(const RunRequest& request, const SyscallFilter& filter) {
    const std::string program = filter.as_bytes();
    std::string message;
    for (const unsigned shift : {0U, 8U, 16U, 24U}) message += static_cast<char>(program.size() >> shift);
    message += program;
    for (std::size_t index = request.interpreter_words; index < request.command.size(); ++index)
        message += request.command[index] + '\0';
    return message;
}

}  // namespace

StartedInterpreter::ProcessGroup::~ProcessGroup() {
    if (id == 0) return;
    kill(-id, SIGKILL);
    while (TEMP_FAILURE_RETRY(waitpid(-id, nullptr, __WALL)) > 0) continue;
}

StartedInterpreter::StartedInterpreter(RunRequest request) {
    auto [wake, its_wake] = make_channel();
    auto [channel, its_channel] = make_channel();
    wake_ = std::move(wake);
    channel_ = std::move(channel);
    request.command.resize(request.interpreter_words);
    request.environment.push_back("JUDGE_CHANNELS=" + std::to_string(its_wake.get()) + " " +
                                  std::to_string(its_channel.get()) +
                                  (request.policy == Policy::OneProcess ? " 0" : " 1"));
    request.layers.landlock_abi = 0;
    // Python looks at its streams as it starts, so they are of the kinds that a run has.
    const Child first = spawn_confined(request, Fd::in_memory(), {}, nullptr);
    group_.id = first.id;
    its_wake.close();
    its_channel.close();
    const auto reply = await_reply();
    if (!reply || has_text(first.output) || has_text(first.errors))
        throw JudgeError("the interpreter does not wait");
    std::tie(waiting_, start_cpu_) = *reply;
    rusage usage{};
    TEMP_FAILURE_RETRY(wait4(first.id, nullptr, 0, &usage));
    start_memory_ = Bytes::kib(usage.ru_maxrss);
}

std::optional<std::pair<pid_t, Duration>> StartedInterpreter::await_reply() const {
    constexpr int patience_ms = 3000;
    pollfd watched{channel_.get(), POLLIN, 0};
    if (TEMP_FAILURE_RETRY(poll(&watched, 1, patience_ms)) <= 0) return std::nullopt;
    std::array<char, 64> text{};
    if (read(channel_.get(), text.data(), text.size() - 1) <= 0) return std::nullopt;
    char* rest = nullptr;
    const auto id = static_cast<pid_t>(std::strtol(text.data(), &rest, 10));
    return std::pair(id, Duration(std::strtoll(rest, nullptr, 10)));
}

std::optional<Child> StartedInterpreter::fork_run(const RunRequest& request, const Fd& input,
                                                  const SyscallFilter& filter) {
    const Fd ruleset = landlock::make_ruleset(request);
    Pipe output = make_stream();
    Pipe errors = make_stream();
    const auto started = Clock::now();
    try {
        protocol::send(channel_, fork_message(request, filter),
                       {input.get(), output.writer.get(), errors.writer.get(), ruleset.get()});
        protocol::send(wake_, "!");
    } catch (const std::system_error&) {
        return std::nullopt;
    }
    const auto reply = await_reply();
    if (!reply) {
        // It may have left the group by now.
        kill(waiting_, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(waiting_, nullptr, 0));
        return std::nullopt;
    }
    return Child{std::exchange(waiting_, reply->first),
                 started,
                 std::move(output.reader),
                 std::move(errors.reader),
                 start_cpu_,
                 start_memory_};
}

}  // namespace judge
