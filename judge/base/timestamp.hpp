#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

/// A time as it was written: a clock reading, and its zone if one was given.
struct Timestamp {
    std::chrono::sys_seconds reading;
    std::optional<std::chrono::minutes> utc_offset;
    /// Such as "Europe/Berlin", if the offset comes from a name.
    std::string zone;

    /// The same reading in the zone of `other`, unless this has a zone of its own.
    [[nodiscard]] Timestamp in_zone_of(const Timestamp& other) const;
    /// What the clocks in the deadline's zone showed at this time.
    [[nodiscard]] std::chrono::sys_seconds reading_at(const Timestamp& deadline) const;

    /// "2026-10-02 21:14:09", then the zone.
    [[nodiscard]] std::string text() const;
    /// A time without a zone is in the deadline's. A deadline without one is in this computer's.
    [[nodiscard]] std::chrono::seconds time_after(const Timestamp& deadline) const;
    [[nodiscard]] bool is_after(const Timestamp& deadline) const { return time_after(deadline).count() > 0; }
};

/// Reads a date with the year first or the month in English, then perhaps a time and a zone, which may be a
/// name. A date alone is its last second. Empty for anything else, such as 02/10/2026, which could be either
/// of two days.
std::optional<Timestamp> parse_timestamp(std::string_view text);

/// How far a zone such as "Europe/Berlin", in any letter case, is ahead of UTC when its clocks show
/// `reading`. An hour that a change of the clocks repeats counts at its later time. Empty if the system has
/// no such zone. It sets $TZ for a moment, so call it while no other thread reads the environment or the
/// local time.
std::optional<std::chrono::minutes> offset_in_zone(const std::string& name, std::chrono::sys_seconds reading);

}  // namespace judge
