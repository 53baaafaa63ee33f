#include "engine/host.hpp"

#include <sched.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::string read_small(const fs::path& file) {
    return read_untrusted_file(file, Bytes::kib(8));
}

/// A positive number from a file. The kernel writes "max" or -1 for no bound.
std::optional<std::int64_t> bound_in(const fs::path& file, std::size_t word = 0) {
    const auto words = split_words(read_small(file));
    const auto value = word < words.size() ? parse_integer(words[word]) : std::nullopt;
    return value > 0 ? value : std::nullopt;
}

void tighten(Quota& quota, const fs::path& group) {
    for (const auto& [time, period] :
         {std::pair{bound_in(group / "cpu.max"), bound_in(group / "cpu.max", 1)},
          {bound_in(group / "cpu.cfs_quota_us"), bound_in(group / "cpu.cfs_period_us")}}) {
        if (time && period)
            quota.cores = std::min(quota.cores.value_or(1e9),
                                   static_cast<double>(*time) / static_cast<double>(*period));
    }
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
        if (const auto bytes = bound_in(group / file))
            quota.memory = std::min(quota.memory.value_or(Bytes{*bytes}), Bytes{*bytes});
    }
}

Quota own_quota() {
    return read_quota("/sys/fs/cgroup", read_small("/proc/self/cgroup"));
}

/// What follows the colon on the first line that starts with `label`.
std::string value_in(const fs::path& file, std::string_view label) {
    for (const auto& line : split_lines(read_small(file))) {
        if (line.starts_with(label)) return std::string(trim(line.substr(line.find(':') + 1)));
    }
    return {};
}

}  // namespace

Quota read_quota(const fs::path& cgroup_root, const std::string& membership) {
    Quota quota;
    // Each line is ID:CONTROLLERS:PATH. In a container only some of the folders on the path exist.
    for (const auto& line : split_lines(membership)) {
        const auto controllers = line.find(':') + 1;
        const auto path = line.find(':', controllers);
        if (path == std::string::npos) continue;
        fs::path group = cgroup_root / line.substr(controllers, path - controllers);
        tighten(quota, group);
        for (const auto& part : fs::path(line.substr(path + 1)).relative_path())
            tighten(quota, group /= part);
    }
    return quota;
}

int jobs_for(int cores, const Quota& quota) {
    double jobs = std::min<double>(cores, quota.cores.value_or(cores));
    if (quota.memory) jobs = std::min(jobs, static_cast<double>(quota.memory->in_mib()) / 512);
    return std::max(1, static_cast<int>(jobs));
}

int default_jobs() {
    cpu_set_t cores;
    return jobs_for(sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1, own_quota());
}

Bytes available_memory() {
    const auto kib = parse_integer(replace_all(value_in("/proc/meminfo", "MemAvailable"), " kB", ""));
    const Bytes free = kib ? Bytes::kib(*kib) : Bytes::gib(1);
    return std::min(free, own_quota().memory.value_or(free));
}

std::string processor_name() {
    const std::string name = value_in("/proc/cpuinfo", "model name");
    return name.empty() ? "part " + value_in("/proc/cpuinfo", "CPU part") : name;
}

}  // namespace judge
