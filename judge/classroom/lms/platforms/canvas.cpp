#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "classroom/lms/name_parts.hpp"
#include "classroom/lms/platforms/platforms.hpp"

namespace judge {
namespace {

/// name[_LATE]_USER_FILE_original, [LATE_]anon_ID_FILE_original, or name[_LATE]_USER_text.html
std::optional<NamedFile> parse_canvas_name(const std::string& path) {
    const auto parts = split_at(path, "_");
    const std::size_t anon = parts[0] == "LATE" ? 1 : 0;
    if (parts.size() > anon + 3 && parts[anon] == "anon" && is_number(parts[anon + 2])) {
        return NamedFile{.person = {parts[anon + 1]},
                         .origin = parts[anon + 1],
                         .late = anon == 1,
                         .path = join_range(parts, anon + 3, parts.size(), "_")};
    }
    // A name may end in a number too, as "group_1" does, but ids are longer.
    constexpr std::size_t sure_length = 3;
    std::size_t user = 0;
    std::size_t best_length = 0;
    for (std::size_t at = 1; at + 2 < parts.size(); ++at) {
        if (!is_number(parts[at]) || !is_number(parts[at + 1])) continue;
        const std::size_t length = std::min({parts[at].size(), parts[at + 1].size(), sure_length});
        if (length <= best_length) continue;
        user = at;
        best_length = length;
    }
    std::size_t file = user + 2;
    const bool is_typed_entry = parts.back() == "text.html" || parts.back() == "link.html";
    if (is_typed_entry && parts.size() > 2 && is_number(parts[parts.size() - 2]) &&
        best_length < sure_length) {
        user = parts.size() - 2;
        file = user + 1;
    }
    if (user == 0) return std::nullopt;
    const bool late = lowercase(parts[user - 1]) == "late" && (user > 1 || parts[0] == "LATE");
    const std::string name = join_range(parts, 0, late ? user - 1 : user, "_");
    if (contains(name, "/") || contains(name, " ")) return std::nullopt;
    return NamedFile{.person = {parts[user], name},
                     .origin = parts[user],
                     .late = late,
                     .path = join_range(parts, file, parts.size(), "_")};
}

/// The pattern is loose enough to fit names such as lab_3_4410_add.c.
bool are_plausible_canvas_names(const std::vector<NamedFile>& names) {
    std::map<std::string, std::string> owners;
    std::set<std::pair<std::string, std::string>> files;
    std::size_t oddities = 0;
    for (const auto& [person, origin, time, late, path, typed_name] : names) {
        const bool has_other_name = owners.try_emplace(person.id, person.name).first->second != person.name;
        const bool repeats_a_file = !files.emplace(person.id, path).second;
        if (has_other_name || repeats_a_file) ++oddities;
    }
    const bool is_a_labs_number = owners.size() == 1 && names.size() > 1 && is_number(names[0].person.id) &&
                                  names[0].person.id.size() < 3;
    return !is_a_labs_number && oddities * 3 < names.size();
}

/// "heap.cpp" for "heap-2.cpp": Canvas numbers a name that the student has used before.
std::string without_canvas_suffix(const std::string& name) {
    constexpr std::size_t uuid_length = 36;
    const std::size_t dot = std::min(name.find('.'), name.size());
    const bool is_numbered = dot > 2 && name[dot - 2] == '-' && name[dot - 1] >= '1' && name[dot - 1] <= '7';
    if (is_numbered) return name.substr(0, dot - 2) + name.substr(dot);
    if (dot <= uuid_length + 1) return name;
    const std::string suffix = name.substr(dot - uuid_length - 1, uuid_length + 1);
    const bool is_uuid = suffix[0] == '-' && std::ranges::count(suffix, '-') == 5 &&
                         suffix.find_first_not_of("0123456789abcdef-") == std::string::npos;
    return is_uuid ? name.substr(0, dot - suffix.size()) + name.substr(dot) : name;
}

bool is_canvas_gradebook(const CsvRow& header) {
    const auto has = [&](std::string_view name) {
        return std::ranges::count(header.cells, name, [](const std::string& cell) { return trim(cell); }) > 0;
    };
    const bool has_names = header.find({"student"}) || (has("LastName") && has("FirstName"));
    return has_names && header.find({"id"}) && header.find({"section"});
}

/// In the order that Canvas's import requires.
std::vector<std::size_t> canvas_student_columns(const CsvRow& header) {
    std::vector<std::size_t> columns;
    for (const char* name : {"student", "last name", "first name", "id", "sis user id", "sis login id",
                             "integration id", "root account", "section"}) {
        if (const auto column = header.find({name})) columns.push_back(*column);
    }
    return columns;
}

struct Canvas : PathsPlatform {
    Canvas()
        : PathsPlatform({.name = "Canvas",
                         .has_own_numbers = true,
                         .gives_groups_a_members_id = true,
                         .marks_late_files = true},
                        parse_canvas_name) {}

    [[nodiscard]] bool has_made(const std::vector<NamedFile>& names, std::size_t entries) const override {
        const auto is_file = [](const NamedFile& named) { return !contains(named.path, "/"); };
        return static_cast<std::size_t>(std::ranges::count_if(names, is_file)) * 2 > entries &&
               are_plausible_canvas_names(names);
    }

    [[nodiscard]] std::string original_name(const std::string& name) const override {
        return without_canvas_suffix(name);
    }

    void take_own_rows(Roster& roster) const override {
        CsvTable& table = roster.table;
        const auto has_maxima = [](const CsvRow& row) { return row.find({"points possible"}).has_value(); };
        const auto maxima = std::ranges::find_if(table.rows, has_maxima);
        if (!is_canvas_gradebook(table.header)) {
            if (maxima == table.rows.end()) return;
            throw InputError({table.file, table.header.line},
                             "a Canvas gradebook must keep the columns Student, ID and Section");
        }
        if (maxima != table.rows.end()) roster.sheet.row_of_maxima = *maxima;
        // A row such as "Manual Posting" has no id.
        const auto id = table.header.find({"id"});
        std::erase_if(table.rows, [&](const CsvRow& row) { return has_maxima(row) || row.at(id).empty(); });
    }

    bool read_columns(Roster& roster) const override {
        if (!is_canvas_gradebook(roster.table.header)) return false;
        roster.sheet.student_columns = canvas_student_columns(roster.table.header);
        return true;
    }

    [[nodiscard]] bool may_hold_ids(const Roster& roster, std::size_t column) const override {
        return roster.table.header.is(column, {"integration id"});
    }

    /// "Lab 3 (5521)"
    [[nodiscard]] std::string assignment_in(const std::string& heading) const override {
        const auto bracket = heading.rfind(" (");
        if (bracket == std::string::npos || !heading.ends_with(')')) return {};
        return is_number(heading.substr(bracket + 2, heading.size() - bracket - 3))
                   ? heading.substr(0, bracket)
                   : "";
    }
};

}  // namespace

const Platform& canvas() {
    static const Canvas platform;
    return platform;
}

}  // namespace judge
