#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "base/content.hpp"
#include "base/errors.hpp"
#include "base/units.hpp"

namespace judge {

/// Small records that are read together, such as all results of one program. The file only grows, by
/// whole lines with a checksum each. A line that is torn, by a kill or by two writers on NFS, is a miss.
/// Thread-safe.
class Ledger {
public:
    explicit Ledger(fs::path file);

    [[nodiscard]] std::optional<std::string> find(const Digest& key) const;
    [[nodiscard]] std::size_t size() const;
    /// `value` must hold no line feed. It replaces any earlier value of the key.
    void add(const Digest& key, const std::string& value);

private:
    fs::path file_;
    mutable std::mutex mutex_;
    std::map<Digest, std::string> records_;
};

/// The cache on disk. Any number of processes may share it; it needs no locks, only atomic renames.
/// Everything is checked when read, and what is damaged is a miss.
class Store {
public:
    explicit Store(const fs::path& folder);

    [[nodiscard]] const fs::path& folder() const { return folder_; }

    /// Keeps the bytes under their digest, and returns them as a file in the cache.
    [[nodiscard]] Content keep(const Content& content) const;
    [[nodiscard]] std::optional<Content> find(const Digest& digest) const;
    /// A quick look that does not check the bytes.
    [[nodiscard]] bool holds(const Digest& digest) const;
    /// Makes the bytes appear at `path`, readable by all, without a copy where that can be done. The folder
    /// must not be writable by programs. False if they are missing or damaged.
    [[nodiscard]] bool expose(const Digest& digest, const fs::path& path) const;

    [[nodiscard]] std::unique_ptr<Ledger> ledger(const Digest& name) const {
        return std::make_unique<Ledger>(path_of("ledgers", name));
    }

private:
    [[nodiscard]] fs::path path_of(std::string_view kind, const Digest& digest) const;

    fs::path folder_;
};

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
