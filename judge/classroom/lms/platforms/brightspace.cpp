#include "base/text.hpp"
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
    Person person{numbers[0], join_range(parts, 1, time, " - ")};
    // Some universities end each name with the student number.
    if (const auto space = person.name.rfind(' ');
        space != std::string::npos && is_number(person.name.substr(space + 1))) {
        person.login = person.name.substr(space + 1);
        person.name.resize(space);
    }
    return NamedFile{.person = person,
                     .origin = origin,
                     .time = parse_timestamp(parts[time]),
                     .path = path.substr(origin.size() + separator_length)};
}

struct Brightspace : PathsPlatform {
    Brightspace() : PathsPlatform({.name = "Brightspace", .has_own_numbers = true}, parse_brightspace_name) {}

    void read_sheet(Roster& roster) const override {
        const CsvRow& header = roster.table.header;
        const auto last = header.find({"end-of-line indicator"});
        if (!last) return;
        roster.sheet.closing_column = last;
        for (const char* name : {"org defined id", "username"}) {
            if (const auto column = header.find({name})) roster.sheet.student_columns.push_back(*column);
        }
    }

    /// "Lab 3 Points Grade <Numeric MaxPoints:20 Weight:5>"
    [[nodiscard]] std::string assignment_in(const std::string& heading) const override {
        const auto end = heading.rfind(" Points Grade");
        return end == std::string::npos ? "" : heading.substr(0, end);
    }

    [[nodiscard]] std::string maximum_in(const std::string& heading) const override {
        constexpr std::string_view label = " MaxPoints:";
        if (!contains(heading, label)) return {};
        const std::string rest = heading.substr(heading.rfind(label) + label.size());
        return rest.substr(0, rest.find_first_of(" >"));
    }
};

}  // namespace

const Platform& brightspace() {
    static const Brightspace platform;
    return platform;
}

}  // namespace judge
