#include "classroom/lms/canvas.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "classroom/lms/name_parts.hpp"

namespace judge {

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

bool are_plausible_canvas_names(const std::vector<NamedFile>& names) {
    std::map<std::string, std::string> owners;
    std::set<std::pair<std::string, std::string>> files;
    std::size_t oddities = 0;
    for (const auto& [person, origin, time, late, path] : names) {
        const bool has_other_name = owners.try_emplace(person.id, person.name).first->second != person.name;
        const bool repeats_a_file = !files.emplace(person.id, path).second;
        if (has_other_name || repeats_a_file) ++oddities;
    }
    const bool is_a_labs_number = owners.size() == 1 && names.size() > 1 && is_number(names[0].person.id) &&
                                  names[0].person.id.size() < 3;
    return !is_a_labs_number && oddities * 3 < names.size();
}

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

std::vector<std::size_t> canvas_student_columns(const CsvRow& header) {
    std::vector<std::size_t> columns;
    for (const char* name : {"student", "last name", "first name", "id", "sis user id", "sis login id",
                             "integration id", "root account", "section"}) {
        if (const auto column = header.find({name})) columns.push_back(*column);
    }
    return columns;
}

}  // namespace judge
