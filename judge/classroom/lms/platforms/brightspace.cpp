#include "classroom/lms/name_parts.hpp"
#include "classroom/lms/platforms/platforms.hpp"

namespace judge {
namespace {

/// USER-ASSIGNMENT - Full Name - time, then /path or " - file"
std::optional<NamedFile> parse_brightspace_name(const std::string& path) {
    const auto parts = split_at(top_of(path), " - ");
    const auto numbers = split_at(parts[0], "-");
    if (parts.size() < 3 || numbers.size() != 2 || !is_number(numbers[0]) || !is_number(numbers[1]))
        return std::nullopt;
    // A name may hold the separator too.
    std::size_t time = 2;
    while (time < parts.size() && !parse_timestamp(parts[time])) ++time;
    if (time == parts.size()) time = 2;
    const std::string origin = join_range(parts, 0, time + 1, " - ");
    if (origin.size() == path.size()) return std::nullopt;
    const std::size_t separator_length = path[origin.size()] == '/' ? 1 : 3;
    return NamedFile{.person = {numbers[0], join_range(parts, 1, time, " - ")},
                     .origin = origin,
                     .time = parse_timestamp(parts[time]),
                     .path = path.substr(origin.size() + separator_length)};
}

}  // namespace

const Platform& brightspace() {
    static const PathsPlatform platform({.name = "Brightspace", .has_own_numbers = true},
                                        parse_brightspace_name);
    return platform;
}

}  // namespace judge
