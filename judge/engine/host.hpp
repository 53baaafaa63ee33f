#pragma once

#include <optional>

#include "base/errors.hpp"
#include "base/units.hpp"

namespace judge {

/// What a container or a batch system allows this process. Empty where it sets no bound.
struct Quota {
    std::optional<double> cores;
    std::optional<Bytes> memory;
};

/// Reads the tightest bounds of cgroup v1 or v2. `membership` is the text of /proc/self/cgroup.
Quota read_quota(const fs::path& cgroup_root, const std::string& membership);

/// One job for each core, as far as the quota has whole cores and 512 MiB for each.
int jobs_for(int cores, const Quota& quota);

int default_jobs();

/// The memory that programs can use without making the host swap or the container overflow.
Bytes available_memory();

std::string processor_name();

}  // namespace judge
