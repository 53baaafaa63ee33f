#include "programs/sandbox/sandbox.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "programs/sandbox/terminal.hpp"

namespace judge {
namespace {

/// A folder gets this time before a run, so that any later one tells of a change.
const fs::file_time_type untouched_time =
    std::chrono::file_clock::from_sys(std::chrono::sys_seconds(std::chrono::days(1)));

bool has_account(uid_t id) {
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> buffer{};
    return getpwuid_r(id, &entry, buffer.data(), buffer.size(), &found) == 0 && found != nullptr;
}

/// An abstract socket name is a lock that needs no file and is released however its holder ends.
Fd try_lock(const std::string& name) {
    Fd lock(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_un address{.sun_family = AF_UNIX};
    name.copy(&address.sun_path[1], sizeof address.sun_path - 1);
    if (bind(lock.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) lock.close();
    return lock;
}

void hand_over(const fs::path& folder, uid_t owner) {
    const auto give = [&](const fs::path& path) {
        if (lchown(path.c_str(), owner, owner) != 0) throw_errno("cannot hand over " + path.string());
    };
    give(folder);
    for (const auto& entry : fs::recursive_directory_iterator(folder)) give(entry.path());
}

void prepare_writable_folder(const RunRequest& request) {
    if (request.writable.empty()) return;
    if (request.layers.user_id != 0) hand_over(request.writable, request.layers.user_id);
    if (request.is_judged) fs::last_write_time(request.writable, untouched_time);
}

}  // namespace

Sandbox::Sandbox(fs::path launcher, const Confinement& confinement, Scratch& scratch, RunGate& gate,
                 Deadline deadline, fs::path python_hook)
    : launcher_path_(std::move(launcher)),
      confinement_(confinement),
      scratch_(scratch),
      gate_(gate),
      deadline_(deadline),
      home_(scratch.make_folder()),
      python_hook_(std::move(python_hook)),
      forked_runs_(home_.path(), python_hook_, [this](const RunRequest& request, const Content& input) {
          return launch(request, input);
      }) {
    if (confinement_.drops_user) claim_user_id();
}

void Sandbox::claim_user_id() {
    for (user_id_ = first_program_user; user_id_ <= last_program_user; ++user_id_) {
        user_claim_ = try_lock("judge-user-" + std::to_string(user_id_));
        if (!user_claim_ || has_account(user_id_)) continue;
        if (chown(home_.path().c_str(), 0, user_id_) != 0 || chmod(home_.path().c_str(), 0750) != 0) {
            throw_errno("cannot prepare " + home_.path().string());
        }
        return;
    }
    throw JudgeError("no free user id for running programs; use fewer jobs");
}

OwnedFolder Sandbox::make_folder() {
    return {home_.path() / fmt::format("{:09}", ++folders_made_), 0755};
}

fs::path Sandbox::kept_folder(const Digest& key, const std::function<void(const fs::path&)>& fill) {
    constexpr std::size_t most_kept = 8;
    if (!confinement_.grants_files()) return {};
    const auto found = std::ranges::find(kept_, key, &std::pair<Digest, OwnedFolder>::first);
    if (found != kept_.end()) {
        kept_.splice(kept_.begin(), kept_, found);
    } else {
        OwnedFolder folder = make_folder();
        fill(folder.path());
        kept_.emplace_front(key, std::move(folder));
        if (kept_.size() > most_kept) kept_.pop_back();
    }
    return kept_.front().second.path();
}

Runner& Sandbox::partner() {
    if (!partner_)
        partner_ =
            std::make_unique<Sandbox>(launcher_path_, confinement_, scratch_, gate_, deadline_, python_hook_);
    return *partner_;
}

// Under Landlock, a toolchain, library or scratch folder that only root can reach keeps its programs at user
// 0, without capabilities.
bool Sandbox::can_drop_user(const RunRequest& request) {
    if (!confinement_.drops_user || !user_can_execute(home_.path())) return false;
    if (!is_within(request.command[0], home_.path()) && !user_can_execute(request.command[0])) return false;
    return std::ranges::all_of(request.readable, [&](const std::string& path) {
        if (path.starts_with(scratch_.path().native())) return true;
        if (!reachable_.contains(path)) reachable_[path] = user_may(path, R_OK) || !fs::exists(path);
        return reachable_.at(path);
    });
}

void Sandbox::confine(RunRequest& request) {
    if (const std::string obstacle = host_.obstacle_to(request); !obstacle.empty())
        throw JudgeError(obstacle);
    if (has_passed(deadline_)) throw OutOfTime();
    if (deadline_ && -since(*deadline_) < request.limits.wall) {
        request.limits.wall = -since(*deadline_);
        request.limits.forgive_core_wait = false;
    }
    const bool drop_user = confinement_.relies_on_modes() || can_drop_user(request);
    request.layers = {confinement_.landlock_abi, drop_user ? user_id_ : 0, confinement_.seccomp,
                      confinement_.namespaces};
    log::debug("run " + join(request.command, " "));
}

class Sandbox::LaunchedProgram final : public Running {
public:
    LaunchedProgram(Sandbox& sandbox, RunRequest request) : sandbox_(sandbox), request_(std::move(request)) {}
    LaunchedProgram(LaunchedProgram&&) = delete;
    ~LaunchedProgram() override {
        if (!is_finished_) sandbox_.drop_launcher();
    }

    [[nodiscard]] int descriptor() const override { return sandbox_.socket_.get(); }
    void stop() override { sandbox_.send(StopRequest{}, {}); }
    RunReport finish() override {
        is_finished_ = true;
        RunReport report = sandbox_.receive_report_of(request_);
        // The other end of its pipes is ours, so it waited while we stood still.
        report.was_paused |= times_resumed() != resumed_before_;
        return report;
    }

private:
    Sandbox& sandbox_;
    RunRequest request_;
    int resumed_before_ = times_resumed();
    bool is_finished_ = false;
};

std::unique_ptr<Runner::Running> Sandbox::start(RunRequest request, const Fd& input, const Fd& output) {
    confine(request);
    prepare_writable_folder(request);
    request.direct_output = true;
    send(request, {input.get(), output.get()});
    return std::make_unique<LaunchedProgram>(*this, std::move(request));
}

RunOutcome Sandbox::run(RunRequest request, const Content& input, Company company) {
    const RunGate::Pass pass(gate_, request.limits.memory, company);
    confine(request);
    auto forked = company == Company::Alone ? std::nullopt : forked_runs_.run(request, input);
    return forked ? *std::move(forked) : launch(request, input);
}

RunOutcome Sandbox::launch(const RunRequest& request, const Content& input) {
    prepare_writable_folder(request);
    const Fd input_file = input.open_sealed();
    Fd output_file = Fd::in_memory();
    if (request.keyboard == Keyboard::None) {
        send(request, {input_file.get(), output_file.get()});
    } else {
        const Terminal terminal = Terminal::create(request.layers.user_id);
        RunRequest on_terminal = request;
        on_terminal.terminal = terminal.path;
        send(on_terminal, {input_file.get(), output_file.get(), terminal.master.get(), terminal.input.get(),
                           terminal.output.get()});
    }
    RunReport report = receive_report_of(request);
    return {std::move(report), Content::sealing(std::move(output_file))};
}

bool Sandbox::can_execute(const fs::path& tool) {
    return !confinement_.relies_on_modes() || user_can_execute(tool);
}

void Sandbox::require_hidden(const fs::path& secret) {
    if (!confinement_.relies_on_modes()) return;
    const fs::path path = fs::weakly_canonical(secret);
    if (fs::is_directory(path)) {
        if (!user_may(path, X_OK)) return;
        for (const auto& entry : fs::directory_iterator(path)) {
            if (!entry.is_symlink()) require_hidden(entry.path());
        }
    } else if (user_may(path, R_OK)) {
        throw JudgeError(
            fmt::format("this kernel has no Landlock, and the modes of {} let submissions read it. "
                        "Close it or a folder above it to other users, with chmod o-rwx",
                        path.string()));
    }
}

bool Sandbox::user_may(const fs::path& path, int mode) {
    send(AccessQuery{path, mode, user_id_}, {});
    return receive().exit_code == 0;
}

bool Sandbox::user_can_execute(const fs::path& path) {
    if (!executable_.contains(path)) executable_.emplace(path, user_may(path, X_OK));
    return executable_.at(path);
}

void Sandbox::drop_launcher() {
    socket_.close();
    launcher_.reset();
}

void Sandbox::send(protocol::Request request, const std::vector<int>& descriptors) {
    check_interrupt();
    if (!launcher_) {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throw_errno("socketpair");
        socket_ = Fd(ends[0]);
        const Fd nowhere = Fd::open("/dev/null", O_WRONLY);
        std::vector command{launcher_path_.string()};
        if (confinement_.namespaces) command.emplace_back(namespaces_option);
        launcher_ = std::make_unique<ChildProcess>(command, Fd(ends[1]), nowhere, nowhere);
    }
    try {
        protocol::send(socket_, protocol::encode(std::move(request)), descriptors);
    } catch (const std::system_error& error) {
        drop_launcher();
        throw JudgeError(error.what());
    }
}

RunReport Sandbox::receive() {
    std::array<pollfd, 2> watched{{{socket_.get(), POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}}};
    TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), -1));
    const auto reply = watched[0].revents != 0 ? protocol::receive(socket_) : std::nullopt;
    if (!reply) {
        drop_launcher();
        check_interrupt();
        throw JudgeError(std::string("the launcher ended unexpectedly") +
                         (host_.cpu ? " (see ulimit -t)" : ""));
    }
    // A signal sent to all our processes may have killed the program, which must not count against it.
    check_interrupt();
    RunReport report = protocol::decode_report(reply->bytes);
    if (!report.failure.empty()) throw JudgeError(report.failure);
    return report;
}

RunReport Sandbox::receive_report_of(const RunRequest& request) {
    RunReport report = receive();
    if (report.killed_for == KilledFor::WallTime && has_passed(deadline_)) throw OutOfTime();
    report.host_limit = host_.suspect_in(request, report);
    report.made_files = request.is_judged && !request.writable.empty() &&
                        fs::last_write_time(request.writable) != untouched_time;
    return report;
}

}  // namespace judge
