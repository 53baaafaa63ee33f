#include "classroom/grading/lateness.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "problems/formats/course_rules.hpp"

namespace judge {
namespace {

std::chrono::seconds read_grace(const Yaml& yaml) {
    const std::string text = lowercase(yaml.text());
    const auto unit_at = std::min(text.find_first_not_of("0123456789. "), text.size());
    const auto amount = parse_number(trim(text.substr(0, unit_at)));
    for (const auto& [names, seconds] : {std::pair{"s sec second seconds", 1},
                                         {"m min minute minutes", 60},
                                         {"h hour hours", 3600},
                                         {"d day days", 86400}}) {
        if (amount && *amount < 1e6 && is_one_of(text.substr(unit_at), names))
            return std::chrono::seconds(static_cast<std::int64_t>(*amount * seconds));
    }
    if (amount != 0) yaml.fail("expected a time with its unit, such as 10m, 2h or 1d");
    return {};
}

bool starts_last_minute_of_hour(const Timestamp& time) {
    return time.reading - std::chrono::floor<std::chrono::hours>(time.reading) == std::chrono::minutes(59);
}

}  // namespace

double LatePenalty::share_for(int days) const {
    return std::min(most, flat + (per_day * days));
}

LatePenalty read_late_penalty(const Yaml& yaml) {
    if (!yaml) return {};
    if (!yaml.is_map()) return {.flat = share_in(yaml)};
    yaml.allow_keys({"per_day", "grace", "most"});
    return {.per_day = share_in(yaml["per_day"]),
            .most = yaml["most"] ? share_in(yaml["most"]) : 1,
            .grace = yaml["grace"] ? read_grace(yaml["grace"]) : std::chrono::seconds()};
}

int days_late(const Timestamp& time, const Timestamp& deadline, const LatePenalty& penalty) {
    const std::chrono::seconds delay = time.time_after(deadline);
    return delay <= penalty.grace ? 0 : static_cast<int>(std::chrono::ceil<std::chrono::days>(delay).count());
}

std::optional<Timestamp> parse_deadline(const std::string& text) {
    auto deadline = parse_timestamp(text);
    if (deadline && starts_last_minute_of_hour(*deadline)) deadline->reading += std::chrono::seconds(59);
    return deadline;
}

}  // namespace judge
