#pragma once

#include <chrono>
#include <optional>

#include "base/timestamp.hpp"
#include "base/yaml.hpp"

namespace judge {

/// What late work loses, as shares of its total.
struct LatePenalty {
    double flat = 0;
    /// For each day that has begun.
    double per_day = 0;
    double most = 1;
    /// Work that is no later than this is on time.
    std::chrono::seconds grace{};

    [[nodiscard]] bool costs_something() const { return flat > 0 || per_day > 0; }
    /// For work that is late by this many days.
    [[nodiscard]] double share_for(int days) const;
};

/// "10%", or a map with per_day, grace and most.
LatePenalty read_late_penalty(const Yaml& yaml);

/// The days that have begun since the deadline. 0 within the grace.
int days_late(const Timestamp& time, const Timestamp& deadline, const LatePenalty& penalty);

/// Like parse_timestamp(), but "23:59" lasts to the end of that minute.
std::optional<Timestamp> parse_deadline(const std::string& text);
constexpr const char* how_to_write_a_deadline =
    "write the date with its year first, such as 2026-10-02 23:59, and a zone such as America/New_York or "
    "-05:00 if you like";

}  // namespace judge
