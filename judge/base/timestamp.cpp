#include "base/timestamp.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>
#include <regex>

#include "base/content.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using namespace std::chrono;

int number(const std::ssub_match& digits) {
    return digits.matched ? std::stoi(digits.str()) : 0;
}

/// 0 unless it is an English name or the start of one: Finnish "marraskuu" is not March.
int month_named(const std::string& name) {
    const auto months =
        split_words("january february march april may june july august september october november december");
    const auto found =
        std::ranges::find_if(months, [&](const std::string& month) { return month.starts_with(name); });
    return found == months.end() ? 0 : static_cast<int>(found - months.begin()) + 1;
}

/// Removes the date from the start of `text`.
std::optional<year_month_day> take_date(std::string& text) {
    static const std::regex year_first(R"(^(\d{4})[-/.](\d\d?)[-/.](\d\d?))");
    static const std::regex month_first(R"(^([a-z]{3,9})\.? (\d\d?),? (\d{4}))");
    static const std::regex day_first(R"(^(\d\d?)\.?[- ]([a-z]{3,9})[.,]?[- ](\d{4}))");
    std::smatch parts;
    std::array<int, 3> fields{};
    if (std::regex_search(text, parts, year_first)) {
        fields = {number(parts[1]), number(parts[2]), number(parts[3])};
    } else if (std::regex_search(text, parts, month_first)) {
        fields = {number(parts[3]), month_named(parts[1]), number(parts[2])};
    } else if (std::regex_search(text, parts, day_first)) {
        fields = {number(parts[3]), month_named(parts[2]), number(parts[1])};
    }
    const year_month_day found{year(fields[0]), month(static_cast<unsigned>(fields[1])),
                               day(static_cast<unsigned>(fields[2]))};
    if (!found.ok()) return std::nullopt;
    text = parts.suffix();
    return found;
}

std::optional<Timestamp> in_named_zone(std::optional<Timestamp> stamp, const std::string& name) {
    if (!stamp || stamp->utc_offset) return std::nullopt;
    stamp->utc_offset = offset_in_zone(name, stamp->reading);
    stamp->zone = name;
    return stamp->utc_offset ? stamp : std::nullopt;
}

std::tm fields_of(sys_seconds reading) {
    return fmt::gmtime(system_clock::to_time_t(reading));
}

using namespace std::chrono;

std::optional<fs::path> file_of_zone(const std::string& name) {
    const std::string folder = environment_variable("TZDIR");
    fs::path found = folder.empty() ? "/usr/share/zoneinfo" : folder;
    for (const auto& part : fs::path(lowercase(name))) {
        const auto entries = visible_entries(found);
        const auto entry = std::ranges::find(
            entries, part.native(), [](const fs::path& one) { return lowercase(one.filename().native()); });
        if (entry == entries.end()) return std::nullopt;
        found = *entry;
    }
    if (!fs::is_regular_file(found) || Content::at(found).start(Bytes{4}) != "TZif") return std::nullopt;
    return found;
}

/// Makes a zone the local one while it lasts. Only the C library reads the rule for future years that ends a
/// zone's file, and some systems' files have nothing else for any year after 2007.
class LocalZone {
public:
    explicit LocalZone(const fs::path& file) {
        if (const char* own = std::getenv("TZ")) own_ = own;
        setenv("TZ", (":" + file.string()).c_str(), 1);
        tzset();
    }
    LocalZone(LocalZone&&) = delete;
    ~LocalZone() {
        if (own_) {
            setenv("TZ", own_->c_str(), 1);
        } else {
            unsetenv("TZ");
        }
        tzset();
    }

private:
    std::optional<std::string> own_;
};

seconds local_offset_at(sys_seconds instant) {
    const std::time_t time = instant.time_since_epoch().count();
    std::tm fields{};
    localtime_r(&time, &fields);
    return seconds(fields.tm_gmtoff);
}

}  // namespace

Timestamp Timestamp::in_zone_of(const Timestamp& other) const {
    if (utc_offset) return *this;
    return {reading, other.zone.empty() ? other.utc_offset : offset_in_zone(other.zone, reading), other.zone};
}

sys_seconds Timestamp::reading_at(const Timestamp& deadline) const {
    if (!utc_offset) return reading;
    const sys_seconds instant = reading - *utc_offset;
    if (deadline.utc_offset && deadline.zone.empty()) return instant + *deadline.utc_offset;
    std::optional<LocalZone> local;
    if (!deadline.zone.empty()) local.emplace(file_of_zone(deadline.zone).value());
    return instant + local_offset_at(instant);
}

std::string Timestamp::text() const {
    std::string clock = fmt::format("{:%Y-%m-%d %H:%M:%S}", fields_of(reading));
    if (!utc_offset) return clock;
    const auto size = std::abs(utc_offset->count());
    return clock +
           (size == 0 ? " UTC"
                      : fmt::format(" {}{:02}:{:02}", *utc_offset < 0min ? '-' : '+', size / 60, size % 60));
}

seconds Timestamp::time_after(const Timestamp& deadline) const {
    if (!utc_offset) return reading - deadline.reading;
    if (deadline.utc_offset) return (reading - *utc_offset) - (deadline.reading - *deadline.utc_offset);
    std::tm local = fields_of(deadline.reading);
    local.tm_isdst = -1;
    return floor<seconds>(reading - *utc_offset - system_clock::from_time_t(std::mktime(&local)));
}

std::optional<Timestamp> parse_timestamp(std::string_view text) {
    if (text.size() > 80) return std::nullopt;
    if (const auto words = split_words(text);
        words.size() > 1 && contains(words.back(), "/") && !is_digit(words.back()[0]))
        return in_named_zone(parse_timestamp(text.substr(0, text.rfind(words.back()))), words.back());
    std::string rest = join(split_words(replace_all(lowercase(text), "\u202F", " ")), " ");
    if (const auto comma = rest.find("day, "); comma < 7) rest.erase(0, comma + 5);
    const auto calendar_day = take_date(rest);
    static const std::regex time(
        R"((?:(?:[-t ]|, | at )(\d\d?)[-:_.]?(\d\d)(?:[-:_](\d\d)(?:\.\d+)?)? ?([ap]m)?)?)"
        R"( ?(z|utc|gmt)?(?:([-+])(\d\d?):?(\d\d)?)?)");
    std::smatch parts;
    if (!calendar_day || !std::regex_match(rest, parts, time)) return std::nullopt;
    int hour = number(parts[1]);
    if (hour > (parts[4].matched ? 12 : 23) || number(parts[2]) > 59 || number(parts[3]) > 60 ||
        number(parts[7]) > 14)
        return std::nullopt;
    if (parts[4].matched) hour = (hour % 12) + (parts[4] == "pm" ? 12 : 0);
    Timestamp stamp{
        sys_days(*calendar_day) +
        (parts[1].matched ? hours(hour) + minutes(number(parts[2])) + seconds(number(parts[3])) : 24h - 1s)};
    if (parts[5].matched || parts[6].matched)
        stamp.utc_offset = (hours(number(parts[7])) + minutes(number(parts[8]))) * (parts[6] == "-" ? -1 : 1);
    return stamp;
}

std::optional<minutes> offset_in_zone(const std::string& name, sys_seconds reading) {
    const auto file = file_of_zone(name);
    if (!file) return std::nullopt;
    const LocalZone zone(*file);
    const seconds next_day = local_offset_at(reading + 24h);
    const bool has_changed = local_offset_at(reading - next_day) == next_day;
    return floor<minutes>(has_changed ? next_day : local_offset_at(reading - 24h));
}

}  // namespace judge
