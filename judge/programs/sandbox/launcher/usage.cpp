#include "programs/sandbox/launcher/usage.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ctime>
#include <memory>
#include <vector>

namespace judge {
namespace {

using Folder = std::unique_ptr<DIR, int (*)(DIR*)>;

std::vector<pid_t> ids_in(const std::string& path) {
    std::vector<pid_t> ids;
    const Folder folder(opendir(path.c_str()), closedir);
    while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
        if (const auto id = std::strtol(entry->d_name, nullptr, 10); id > 0)
            ids.push_back(static_cast<pid_t>(id));
    }
    return ids;
}

/// A line of /proc/ID/stat. Fields are numbered as in proc(5).
class StatLine {
public:
    explicit StatLine(pid_t id, const std::string& name = "stat") {
        const std::string line = read_proc(id, name);
        // The program chooses its name, which may hold spaces and brackets.
        const auto name_end = line.rfind(')');
        if (name_end == std::string::npos || name_end + 3 >= line.size()) return;
        state_ = line[name_end + 2];
        char* at = const_cast<char*>(line.c_str()) + name_end + 3;
        for (std::size_t field = 4; field < fields_.size(); ++field)
            fields_[field] = std::strtoll(at, &at, 10);
    }

    [[nodiscard]] char state() const { return state_; }
    [[nodiscard]] int threads() const { return static_cast<int>(fields_[20]); }
    [[nodiscard]] Bytes resident() const { return {fields_[24] * sysconf(_SC_PAGESIZE)}; }
    [[nodiscard]] Duration children_cpu() const {
        return Duration((fields_[16] + fields_[17]) * 1'000'000 / sysconf(_SC_CLK_TCK));
    }

private:
    char state_ = '?';
    std::array<std::int64_t, 25> fields_{};
};

class FolderMeter {
public:
    explicit FolderMeter(Bytes enough) : enough_(enough) {}

    void add(int parent, const char* name, int depth) {
        struct stat status{};
        if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return;
        if (++entries_ > 1000) total_ += Bytes::kib(4);
        if (!S_ISDIR(status.st_mode)) {
            total_ += Bytes{status.st_size};
        } else if (depth > 64) {
            total_ += enough_ + Bytes{1};
        } else {
            // A folder made without read permission would hide its files. Programs cannot make links.
            if ((status.st_mode & S_IRWXU) != S_IRWXU) fchmodat(parent, name, S_IRWXU, 0);
            add_entries(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC), depth);
        }
    }
    [[nodiscard]] Bytes total() const { return total_; }

private:
    void add_entries(int descriptor, int depth) {
        const Folder folder(fdopendir(descriptor), closedir);
        while (const dirent* entry = folder && total_ <= enough_ ? readdir(folder.get()) : nullptr) {
            const std::string_view name = entry->d_name;
            if (name != "." && name != "..") add(descriptor, entry->d_name, depth + 1);
        }
    }

    Bytes enough_;
    Bytes total_;
    int entries_ = 0;
};

Bytes size_in_status(pid_t id, const std::string& folder, const std::string& field) {
    const std::string status = read_proc(id, folder + "status");
    const auto at = status.find("\n" + field + ":");
    return at == std::string::npos ? Bytes{}
                                   : Bytes::kib(std::strtoll(&status[at + field.size() + 2], nullptr, 10));
}

Usage usage_from(pid_t id, const StatLine& stat) {
    Usage usage{cpu_time(id), stat.children_cpu(), stat.resident() + size_in_status(id, "", "VmPTE"),
                stat.threads()};
    // Once the main thread has left, the process shows no memory although the others go on.
    if (usage.resident == Bytes{} && usage.tasks > 1) {
        for (const pid_t thread : threads_of(id)) {
            const std::string task = "task/" + std::to_string(thread) + "/";
            usage.resident = std::max(
                usage.resident, StatLine(id, task + "stat").resident() + size_in_status(id, task, "VmPTE"));
        }
    }
    return usage;
}

}  // namespace

std::string read_proc(pid_t id, const std::string& name) {
    const Fd file(open(("/proc/" + std::to_string(id) + "/" + name).c_str(), O_RDONLY | O_CLOEXEC));
    std::array<char, 4096> buffer;
    const ssize_t count = read(file.get(), buffer.data(), buffer.size());
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

std::vector<pid_t> threads_of(pid_t id) {
    return ids_in("/proc/" + std::to_string(id) + "/task");
}

char state_of(pid_t id, pid_t thread) {
    return StatLine(id, "task/" + std::to_string(thread) + "/stat").state();
}

Duration cpu_time(pid_t id) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(id, &clock) != 0 || clock_gettime(clock, &time) != 0) return {};
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

Usage process_usage(pid_t id) {
    return usage_from(id, StatLine(id));
}

std::vector<pid_t> processes_in_session(pid_t session) {
    std::vector<pid_t> ids = ids_in("/proc");
    std::erase_if(ids, [&](pid_t id) { return getsid(id) != session; });
    return ids;
}

bool is_runnable(pid_t id) {
    return std::ranges::any_of(threads_of(id), [&](pid_t thread) { return state_of(id, thread) == 'R'; });
}

Bytes stack_size(pid_t id) {
    return size_in_status(id, "", "VmStk");
}

Bytes folder_size(const std::string& folder, Bytes enough) {
    FolderMeter meter(enough);
    meter.add(AT_FDCWD, folder.c_str(), 0);
    return meter.total();
}

}  // namespace judge
