#include "programs/sandbox/launcher/waiting.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdlib>
#include <optional>
#include <string>

#include "base/fd.hpp"
#include "programs/sandbox/launcher/usage.hpp"

namespace judge {
namespace {

/// A runtime may have a far timer of its own while it listens. A near one is the program's, and comes first.
constexpr int shortest_idle_timeout_ms = 3000;

/// Containers deny root the right to look into other users' processes. A process of the same user may.
class AsUser {
public:
    explicit AsUser(std::uint32_t id) : id_(id) { become(id); }
    AsUser(AsUser&&) = delete;
    ~AsUser() { become(0); }

private:
    void become(std::uint32_t id) const {
        if (id_ == 0) return;
        setfsgid(id);
        setfsuid(id);
    }

    std::uint32_t id_;
};

/// A line of /proc/ID/task/THREAD/syscall.
struct BlockedCall {
    long number = -1;
    std::array<std::uint64_t, 6> arguments{};

    explicit BlockedCall(const std::string& line) {
        if (line.starts_with("running")) return;
        char* rest = nullptr;
        number = std::strtol(line.c_str(), &rest, 10);
        for (std::uint64_t& argument : arguments) argument = std::strtoull(rest, &rest, 16);
    }

    [[nodiscard]] int int_at(std::size_t position) const { return static_cast<int>(arguments.at(position)); }
    [[nodiscard]] bool has_no_near_timeout(std::size_t position) const {
        return int_at(position) < 0 || int_at(position) >= shortest_idle_timeout_ms;
    }
};

template <class Item>
std::vector<Item> read_memory(pid_t process, std::uint64_t address, std::size_t count) {
    const Fd memory(open(("/proc/" + std::to_string(process) + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
    std::vector<Item> items(std::min<std::size_t>(count, 1024));
    if (pread(memory.get(), items.data(), items.size() * sizeof(Item), static_cast<off_t>(address)) <= 0)
        return {};
    return items;
}

std::vector<int> descriptors_of_poll(pid_t process, const BlockedCall& call) {
    std::vector<int> descriptors;
    for (const pollfd& entry : read_memory<pollfd>(process, call.arguments[0], call.arguments[1])) {
        if ((entry.events & POLLIN) != 0) descriptors.push_back(entry.fd);
    }
    return descriptors;
}

std::vector<int> descriptors_of_select(pid_t process, const BlockedCall& call) {
    const auto words = read_memory<std::uint64_t>(process, call.arguments[1], 1);
    const std::bitset<64> watched(words.empty() ? 0 : words[0]);
    std::vector<int> descriptors;
    for (int descriptor = 0; descriptor < std::min(call.int_at(0), 64); ++descriptor) {
        if (watched[static_cast<std::size_t>(descriptor)]) descriptors.push_back(descriptor);
    }
    return descriptors;
}

std::vector<int> descriptors_of_epoll(pid_t process, const BlockedCall& call) {
    const std::string info = read_proc(process, "fdinfo/" + std::to_string(call.int_at(0)));
    const std::string field = "tfd:";
    std::vector<int> descriptors;
    for (std::size_t at = info.find(field); at != std::string::npos; at = info.find(field, at + 1))
        descriptors.push_back(static_cast<int>(std::strtol(&info[at + field.size()], nullptr, 10)));
    return descriptors;
}

/// Those that an event loop listens to. Empty for any other call, and for one that soon ends by itself.
std::vector<int> descriptors_listened_to(pid_t process, const BlockedCall& call) {
    switch (call.number) {
#ifdef SYS_poll
        case SYS_poll:
            return call.has_no_near_timeout(2) ? descriptors_of_poll(process, call) : std::vector<int>();
        case SYS_epoll_wait:
#endif
        case SYS_epoll_pwait:
            return call.has_no_near_timeout(3) ? descriptors_of_epoll(process, call) : std::vector<int>();
        case SYS_ppoll:
            return call.arguments[2] == 0 ? descriptors_of_poll(process, call) : std::vector<int>();
#ifdef SYS_select
        case SYS_select:
#endif
        case SYS_pselect6:
            return call.arguments[4] == 0 ? descriptors_of_select(process, call) : std::vector<int>();
        default: return {};
    }
}

struct ProcessActivity {
    bool reads = false;
    bool listens = false;
    bool is_busy = false;
    bool is_hidden = false;
};

ProcessActivity look_at(pid_t process, dev_t device) {
    const auto is_terminal = [&](int descriptor) {
        const std::string path = "/proc/" + std::to_string(process) + "/fd/" + std::to_string(descriptor);
        struct stat status{};
        return stat(path.c_str(), &status) == 0 && S_ISCHR(status.st_mode) && status.st_rdev == device;
    };
    ProcessActivity seen;
    for (const pid_t thread : threads_of(process)) {
        const char state = state_of(process, thread);
        seen.is_busy |= state == 'R' || state == 'D';
        if (state != 'S') continue;
        const std::string line = read_proc(process, "task/" + std::to_string(thread) + "/syscall");
        seen.is_hidden |= line.empty();
        if (line.empty()) continue;
        const BlockedCall call(line);
        if ((call.number == SYS_read || call.number == SYS_readv) && is_terminal(call.int_at(0)))
            return {.reads = true};
        seen.listens |= std::ranges::any_of(descriptors_listened_to(process, call), is_terminal);
    }
    return seen;
}

Activity look_at_all(const std::vector<pid_t>& processes, dev_t device, bool& must_be_still) {
    Activity activity = Activity::Other;
    for (const pid_t process : processes) {
        const ProcessActivity seen = look_at(process, device);
        if (seen.is_hidden) return Activity::Hidden;
        if (seen.is_busy) return Activity::Other;
        if (seen.reads || seen.listens) activity = Activity::WaitsForInput;
        must_be_still |= !seen.reads;
    }
    return activity;
}

Duration cpu_time_of_all(const std::vector<pid_t>& processes) {
    Duration total{};
    for (const pid_t process : processes) total += cpu_time(process);
    return total;
}

}  // namespace

Activity activity_of(const std::vector<pid_t>& processes, dev_t device, std::uint32_t user_id) {
    const AsUser same_user(user_id);
    const Duration before = cpu_time_of_all(processes);
    bool must_be_still = false;
    const Activity activity = look_at_all(processes, device, must_be_still);
    if (activity != Activity::WaitsForInput || !must_be_still) return activity;
    // Threads are seen one after another, so one may have woken another meanwhile.
    const bool is_still =
        look_at_all(processes, device, must_be_still) == activity && cpu_time_of_all(processes) == before;
    return is_still ? activity : Activity::Other;
}

}  // namespace judge
