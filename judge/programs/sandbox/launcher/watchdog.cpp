#include "programs/sandbox/launcher/watchdog.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>
#include <map>

#include "programs/sandbox/launcher/usage.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

// A program touches about 2 MiB in a millisecond, which bounds how far it can overshoot its memory.
constexpr Duration process_interval = 2ms;
// A reading costs a tenth of that, so a run that is far from its limits gets fewer.
constexpr Duration calm_interval = 10ms;
constexpr Duration tree_interval = 20ms;
// After a small read the pipes are left alone for this long. A reader that woke for every line would
// charge a program that flushes often with the cost of waking it.
constexpr Duration stream_rest = 500us;
// The watchdog never sleeps nearly this long, unless the host has stopped or frozen it.
constexpr Duration shortest_pause = 250ms;
// Nothing tells us that a program has begun to wait. We look soon after it has done something, then less
// often.
constexpr Duration quickest_look = 50us;

constexpr std::size_t small_read = 16384;
constexpr std::size_t kept_errors_start = 16384;
// Python writes its prompts there.
constexpr std::size_t kept_errors_at_keyboard = 65536;
constexpr std::size_t kept_errors_end = 8192;

Duration to_duration(const timeval& time) {
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

class Watchdog {
public:
    Watchdog(const RunRequest& request, const Fd& input, const Fd& output, Typist* typist,
             const Starter& start)
        : request_(request),
          limits_(request.limits),
          destination_(output),
          typist_(typist),
          folder_at_start_(request.writable.empty() ? Bytes{}
                                                    : folder_size(request.writable, Bytes::gib(1024))),
          child_(typist == nullptr ? start(input, output)
                                   : start(typist->terminal().input, typist->terminal().output)) {
        if (typist != nullptr) child_.output = Fd(fcntl(typist->terminal().master.get(), F_DUPFD_CLOEXEC, 0));
    }
    Watchdog(Watchdog&&) = delete;
    ~Watchdog() { kill_and_reap(); }

    RunReport watch(const LauncherEvents& events) {
        const Duration interval = request_.policy == Policy::ProcessTree ? tree_interval : process_interval;
        Duration next_sample = is_far_from_limits() ? calm_interval : interval;
        bool resting = false;
        while (report_.killed_for == KilledFor::Nothing) {
            const Duration until_sample = std::max(next_sample - since(child_.started), 0us);
            const Duration patience = typist_ == nullptr ? until_sample : std::min(until_sample, until_look_);
            if (wait_for_exit(events, resting ? std::min(stream_rest, patience) : patience, resting)) break;
            const std::size_t moved = drain_streams();
            resting = moved > 0 && moved < small_read;
            if (typist_ != nullptr) attend_keyboard(moved > 0);
            if (since(child_.started) >= next_sample) {
                sample();
                next_sample = since(child_.started) + (is_far_from_limits() ? calm_interval : interval);
            }
            if (over_output_limit()) report_.killed_for = KilledFor::Output;
        }
        if (is_hidden_ && report_.killed_for == KilledFor::WallTime)
            throw JudgeError(
                "this host does not show when a program waits for input (see kernel.yama.ptrace_scope)");
        report_.wall = wall_time();
        kill_and_reap();
        report_.cpu = std::max(report_.cpu, cpu_of_seen_processes()) + child_.start_cpu;
        report_.peak_memory = std::max(report_.peak_memory, child_.start_memory);
        // Everything is dead, so the pipes hold all that there is. Nobody waits for an end of file.
        while (drain_streams() > 0) continue;
        measure_folder();
        report_.output = streamed_ + written_;
        if (over_output_limit() && report_.killed_for == KilledFor::Nothing)
            report_.killed_for = KilledFor::Output;
        return report_;
    }

private:
    [[nodiscard]] std::vector<pid_t> processes() const {
        return request_.policy == Policy::OneProcess ? std::vector{child_.id}
                                                     : processes_in_session(child_.id);
    }

    void attend_keyboard(bool has_printed) {
        const Activity activity = typist_->activity(processes());
        is_hidden_ = activity == Activity::Hidden;
        const bool waits = activity == Activity::WaitsForInput;
        until_look_ = waits || has_printed ? quickest_look : std::min(until_look_ * 2, process_interval);
        const Duration since_last_look = since(std::exchange(last_look_, Clock::now()));
        if (!waits) return;
        while (!over_output_limit() && drain_streams() > 0) continue;
        if (!has_typed_end_) {
            // The program is not to blame for how long we took to notice.
            waited_for_us_ += since_last_look;
            if (!typist_->is_inside_a_line() && report_.waits.size() <= most_typed_lines)
                report_.waits.push_back({streamed_ - errors_, errors_});
        }
        has_typed_end_ = typist_->has_finished();
        if (has_typed_end_ && request_.keyboard == Keyboard::ThenStop) {
            report_.killed_for = KilledFor::Waiting;
        } else {
            typist_->type();
        }
    }

    [[nodiscard]] bool is_far_from_limits() const {
        return request_.policy == Policy::OneProcess && request_.writable.empty() &&
               report_.peak_memory + Bytes::mib(128) < limits_.memory &&
               since(child_.started) + calm_interval * 2 < limits_.cpu;
    }

    bool wait_for_exit(const LauncherEvents& events, Duration patience, bool resting) {
        std::array<pollfd, 4> watched{{{events.child_exits.get(), POLLIN, 0},
                                       {events.client.get(), POLLIN, 0},
                                       {resting ? -1 : child_.output.get(), POLLIN, 0},
                                       {resting ? -1 : child_.errors.get(), POLLIN, 0}}};
        const timespec timeout{0, std::chrono::nanoseconds(patience).count()};
        if (ppoll(watched.data(), watched.size(), &timeout, nullptr) < 0 && errno != EINTR)
            throw_errno("poll");
        if (watched[1].revents != 0) report_.killed_for = KilledFor::Request;
        if (watched[0].revents == 0) return false;

        signalfd_siginfo notice{};
        while (read(events.child_exits.get(), &notice, sizeof notice) > 0) continue;
        // WNOWAIT keeps the id taken until the rest of the group has been killed.
        siginfo_t info{};
        waitid(P_PID, static_cast<id_t>(child_.id), &info, WEXITED | WNOHANG | WNOWAIT);
        return info.si_pid == child_.id;
    }

    std::string_view read_some(Fd& stream) {
        if (!stream) return {};
        const ssize_t count = read(stream.get(), buffer_.data(), buffer_.size());
        if (count == 0) stream.close();
        return {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
    }

    std::size_t drain_streams() {
        const std::string_view output = read_some(child_.output);
        destination_.write(output.substr(0, std::max(limits_.streams - streamed_, Bytes{}).size()));
        const std::string_view errors = read_some(child_.errors);
        const std::size_t kept = typist_ == nullptr ? kept_errors_start : kept_errors_at_keyboard;
        report_.errors_start += errors.substr(0, kept - report_.errors_start.size());
        errors_ += Bytes::of(errors.size());
        report_.errors_end += errors.substr(errors.size() - std::min(errors.size(), kept_errors_end));
        report_.errors_end.erase(0, std::max(report_.errors_end.size(), kept_errors_end) - kept_errors_end);
        streamed_ += Bytes::of(output.size() + errors.size());
        return output.size() + errors.size();
    }

    void measure_folder() {
        if (request_.writable.empty()) return;
        const Bytes size = folder_size(request_.writable, folder_at_start_ + limits_.output);
        written_ = std::max(written_, size - folder_at_start_);
    }

    [[nodiscard]] bool over_output_limit() const {
        return streamed_ > limits_.streams || streamed_ + written_ > limits_.output;
    }

    /// The time since the start, without pauses.
    Duration wall_time() {
        const Duration elapsed = since(child_.started);
        const Duration own_work(std::clock());
        const Duration idle = elapsed - std::exchange(last_reading_, elapsed) -
                              (own_work - std::exchange(last_own_work_, own_work));
        if (idle > shortest_pause) {
            paused_ += idle;
            report_.was_paused = true;
        }
        return elapsed - paused_;
    }

    /// A process that nobody waits for takes its time with it, so the last reading of each is kept.
    [[nodiscard]] Duration cpu_of_seen_processes() const {
        Duration total{};
        for (const auto& [id, cpu] : seen_cpu_) total += cpu;
        return total;
    }

    Usage usage_of(const std::vector<pid_t>& processes) {
        Usage total;
        Bytes own_memory;
        for (const pid_t id : processes) {
            const Usage usage = process_usage(id);
            total.cpu += usage.cpu + usage.children_cpu;
            total.resident += usage.resident;
            total.tasks += usage.tasks;
            if (id == child_.id) own_memory = usage.resident;
            if (request_.policy == Policy::Processes) seen_cpu_[id] = std::max(seen_cpu_[id], usage.cpu);
        }
        total.cpu = std::max(total.cpu, cpu_of_seen_processes());
        // The sanitizer's helper shares the program's memory, which must not count twice.
        if (request_.policy == Policy::WithLeakCheck)
            total.resident = std::max(own_memory, total.resident - own_memory);
        return total;
    }

    /// The time in which the run could have computed, less that in which it did. The kernel's own count
    /// goes with each thread that ends.
    void count_core_wait(const std::vector<pid_t>& processes, Duration wall, Duration cpu) {
        const Duration passed = wall - std::exchange(sampled_wall_, wall);
        if (std::ranges::any_of(processes, is_runnable)) runnable_ += passed;
        report_.core_wait = std::max(runnable_ - cpu, Duration());
    }

    void sample() {
        const std::vector<pid_t> running = processes();
        const Usage usage = usage_of(running);
        report_.peak_memory = std::max(report_.peak_memory, usage.resident);
        measure_folder();
        const Duration wall = wall_time();
        count_core_wait(running, wall, usage.cpu);
        if (usage.resident > limits_.memory) {
            report_.killed_for = KilledFor::Memory;
            report_.stack = stack_size(child_.id);
        } else if (usage.tasks > limits_.tasks) {
            report_.killed_for = KilledFor::Tasks;
        } else if (usage.cpu > limits_.cpu || wall > limits_.wall) {
            const Duration grace =
                waited_for_us_ +
                (limits_.forgive_core_wait ? std::min(report_.core_wait, limits_.wall * 4) : 0us);
            // On a busy host the same work costs a little more CPU time, so the run goes on until there is no
            // doubt.
            const bool is_busy = report_.core_wait > wall / starved_share && !limits_.forgive_core_wait;
            const Duration most_cpu = is_busy ? scaled(limits_.cpu, busy_host_factor) : limits_.cpu;
            const bool is_past_cpu = usage.cpu > limits_.cpu;
            if (wall > (is_past_cpu ? limits_.wall * 2 : limits_.wall) + grace)
                report_.killed_for = KilledFor::WallTime;
            if (usage.cpu > most_cpu) report_.killed_for = KilledFor::CpuTime;
        }
    }

    /// Returns whether there was such a child. `which` is as for waitpid().
    bool reap(pid_t which) {
        int status = 0;
        rusage usage{};
        const pid_t id = TEMP_FAILURE_RETRY(wait4(which, &status, __WALL, &usage));
        if (id <= 0) return false;
        report_.cpu += to_duration(usage.ru_utime) + to_duration(usage.ru_stime);
        report_.peak_memory = std::max(report_.peak_memory, Bytes::kib(usage.ru_maxrss));
        if (id == child_.id) {
            report_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
            report_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        }
        return true;
    }

    // Orphans come to us as the subreaper. So each process has an ancestor that is our child, and that stays
    // listed until we reap it: an empty list proves that none is left, however fast they fork.
    void kill_session() {
        for (auto left = processes_in_session(child_.id); !left.empty();
             left = processes_in_session(child_.id)) {
            for (const pid_t id : left) {
                if (const pid_t group = getpgid(id); group > 1 && getsid(id) == child_.id)
                    kill(-group, SIGKILL);
                kill(id, SIGKILL);
            }
            for (const pid_t id : left) reap(id);
        }
    }

    void kill_and_reap() {
        if (std::exchange(reaped_, true)) return;
        kill(-child_.id, SIGKILL);
        if (request_.policy == Policy::Processes) kill_session();
        // Under any other policy, no process can leave the group.
        while (reap(-child_.id)) continue;
    }

    const RunRequest& request_;
    const KillLimits& limits_;
    const Fd& destination_;
    Typist* typist_;
    Bytes folder_at_start_;
    Child child_;
    RunReport report_;
    Bytes streamed_;
    /// The part of that on standard error.
    Bytes errors_;
    Bytes written_;
    Clock::time_point last_look_ = Clock::now();
    Duration until_look_ = quickest_look;
    Duration waited_for_us_{};
    bool has_typed_end_ = false;
    bool is_hidden_ = false;
    Duration last_reading_{};
    /// clock() counts microseconds, as POSIX demands.
    Duration last_own_work_{std::clock()};
    Duration paused_{};
    Duration sampled_wall_{};
    Duration runnable_{};
    std::map<pid_t, Duration> seen_cpu_;
    bool reaped_ = false;
    std::array<char, 65536> buffer_;
};

}  // namespace

RunReport run_watched(const RunRequest& request, Fd input, Fd output, Typist* typist, const Starter& start,
                      const LauncherEvents& events) {
    Watchdog watchdog(request, input, output, typist, start);
    // Where these are pipes, the other side must see them close when the program closes them.
    input.close();
    if (request.direct_output) output.close();
    return watchdog.watch(events);
}

}  // namespace judge
