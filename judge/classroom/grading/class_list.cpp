#include "classroom/grading/class_list.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "classroom/lms/matching.hpp"

namespace judge {
namespace {

ClassMember member_for(const HandIn& hand_in) {
    return {.student = {.person = hand_in.person,
                        .origin = to_utf8(hand_in.attempts.back().origin),
                        .team = hand_in.team},
            .hand_in = &hand_in};
}

ClassMember listed_member(const HandIn& hand_in, const Match& match, const RosterRow& listed,
                          bool is_own_hand_in) {
    ClassMember member = member_for(hand_in);
    Student& student = member.student;
    if (!is_own_hand_in) student.person = listed.person;
    if (!listed.person.name.empty()) student.person.name = listed.person.name;
    if (student.person.email.empty()) student.person.email = listed.person.email;
    if (!match.team.empty()) student.team = match.team;
    student.roster_row = listed.key();
    member.listed = &listed;
    return member;
}

std::optional<Doubt> doubt_of_absence(const Download& download, const std::vector<Match>& matches) {
    const std::string remedy = "settle that first";
    if (!download.unplaced.empty())
        return Doubt{.reason = "no zero is given while " + download.unplaced[0] + " has no owner",
                     .remedy = remedy};
    for (std::size_t index = 0; index < matches.size(); ++index) {
        const std::string who = download.hand_ins[index].person.name_and_id();
        if (download.hand_ins[index].doubt)
            return Doubt{
                .reason = "no zero is given while it is unclear whose work " + who + " has handed in",
                .remedy = "mend the download, or set a score in the adjustments"};
        if (matches[index].rows.empty())
            return Doubt{
                .reason = "no zero is given while the work of " + who + " has no place in the roster",
                .remedy = remedy};
        if (matches[index].may_have_partners)
            return Doubt{
                .reason = "no zero is given, since " + who + " may be a group with this student in it",
                .remedy = "give " + download.platform->traits.name +
                          "'s export of the groups as --roster, or set a score in the adjustments"};
    }
    return std::nullopt;
}

/// Ids from the download and ids from the roster may collide. The earlier member keeps the id.
void make_ids_unique(std::vector<ClassMember>& members) {
    std::set<std::string> ids;
    for (auto& member : members) {
        std::string& id = member.student.person.id;
        if (ids.contains(id) && member.hand_in == nullptr) id += " (absent)";
        const std::string plain = id;
        for (int number = 2; !ids.insert(id).second; ++number)
            id = plain + " (" + std::to_string(number) + ")";
    }
}

void add_by_roster(const Download& download, const Roster& roster, ClassList& list) {
    std::vector<Person> people;
    people.reserve(download.hand_ins.size());
    for (const auto& hand_in : download.hand_ins) {
        people.push_back(hand_in.person);
        // Where all usernames start alike, only the roster can tell where the title ends.
        if (download.platform->traits.ids_start_with_title && !hand_in.aliases.empty())
            people.back().login = hand_in.aliases[0];
    }
    const auto matches = match_to_roster(roster, people, *download.platform);
    Rows present;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        const HandIn& hand_in = download.hand_ins[index];
        const Match& match = matches[index];
        const bool is_own_hand_in = match.rows.size() == 1 && !match.is_named_for_team;
        for (const std::size_t row : match.rows)
            list.members.push_back(listed_member(hand_in, match, roster.rows[row], is_own_hand_in));
        present.insert(match.rows.begin(), match.rows.end());
        if (!match.rows.empty()) continue;
        Student& student = list.members.emplace_back(member_for(hand_in)).student;
        student.is_unlisted = !match.doubt;
        if (match.doubt) student.doubts.push_back(*match.doubt);
    }
    for (std::size_t row = 0; row < roster.rows.size(); ++row) {
        if (!present.contains(row))
            list.members.push_back(
                {.student = {.person = roster.rows[row].person, .roster_row = roster.rows[row].key()},
                 .listed = &roster.rows[row]});
    }
    list.doubt_of_absence = doubt_of_absence(download, matches);
}

}  // namespace

ClassList list_class(const Download& download, const Roster* roster) {
    ClassList list;
    if (roster != nullptr) {
        add_by_roster(download, *roster, list);
    } else {
        for (const auto& hand_in : download.hand_ins) list.members.push_back(member_for(hand_in));
    }
    make_ids_unique(list.members);
    std::ranges::sort(list.members, {},
                      [](const ClassMember& one) -> const std::string& { return one.student.person.id; });
    return list;
}

}  // namespace judge
