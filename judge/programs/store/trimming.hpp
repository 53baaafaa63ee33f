#pragma once

#include "base/errors.hpp"
#include "base/units.hpp"

namespace judge {

struct CacheUsage {
    std::size_t files = 0;
    Bytes size;
};

/// $JUDGE_CACHE_MIB, else 4 GiB.
Bytes cache_limit();

CacheUsage measure_cache(const fs::path& store_folder);

/// Removes what was used longest ago until the rest fits `limit`, sparing all that was used within `recent`.
/// Returns what it removed.
CacheUsage trim_cache(const fs::path& store_folder, Bytes limit, Duration recent);

/// Trims to cache_limit() at most once an hour, and spares what a run that is under way may need.
void trim_cache_if_due(const fs::path& store_folder);

}  // namespace judge
