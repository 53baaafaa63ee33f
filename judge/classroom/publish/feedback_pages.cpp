#include "classroom/publish/feedback_pages.hpp"

#include <algorithm>
#include <map>

#include "base/archive.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "report/html.hpp"

namespace judge {
namespace {

Student as_team(const std::vector<const Student*>& members) {
    Student team = *members[0];
    if (members.size() == 1) return team;
    team.person = {team.team, team.team};
    const auto has_same_remarks = [](const Entry& one, const Entry& other) {
        return one.grade.remarks == other.grade.remarks && one.grade.comments == other.grade.comments;
    };
    const auto is_adjusted_alike = [&](const Student* member) {
        return member->total() == team.total() && member->grade.remarks == team.grade.remarks &&
               std::ranges::equal(member->entries, team.entries, has_same_remarks);
    };
    if (std::ranges::all_of(members, is_adjusted_alike)) return team;
    const std::optional<double> raw_total = team.grade.raw_total;
    team.grade = {.outcome = raw_total ? Outcome(Graded{*raw_total}) : Held(), .raw_total = raw_total};
    team.notes.emplace_back("This is the team's score before each member's own adjustments.");
    for (auto& entry : team.entries) entry.grade = {entry.grade.own, entry.grade.own};
    return team;
}

}  // namespace

std::vector<std::string> feedback_page_names(const ClassResults& results) {
    std::vector<std::string> names;
    std::map<std::string, int> uses;
    for (const auto& student : results.students) {
        std::string name = clip(student.person.id, 100);
        std::ranges::replace_if(
            name, [](char byte) { return (byte >= 0 && byte < ' ') || contains(R"(/\:*?"<>|)", {&byte, 1}); },
            '_');
        if (name.empty() || name.starts_with('.') || name.starts_with('-')) name.insert(0, "_");
        ++uses[folded(name)];
        names.push_back(std::move(name));
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (uses[folded(names[index])] > 1)
            names[index] += "~" + digest_of(results.students[index].person.id).hex.substr(0, 6);
        names[index] += ".html";
    }
    return names;
}

void write_feedback_zip(const ClassResults& results, const Platform& platform, const AtomicFile& file) {
    std::map<std::string, std::vector<const Student*>> by_folder;
    for (const auto& student : results.students) {
        if (!student.is_absent()) by_folder[student.origin].push_back(&student);
    }
    std::vector<PackedFile> pages;
    pages.reserve(by_folder.size());
    for (const auto& folder : by_folder) {
        pages.push_back({platform.feedback_path(folder.first), [&results, &folder] {
                             return StudentView::of(results, as_team(folder.second)).one_student_html();
                         }});
    }
    write_zip(file, pages);
}

}  // namespace judge
