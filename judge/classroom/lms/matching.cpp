#include "classroom/lms/matching.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/lms/candidates.hpp"
#include "classroom/lms/name_parts.hpp"

namespace judge {
namespace {

constexpr const char* how_to_match =
    "name the right column with --id-column, or put the hand-in's id in a 'folder' column of the roster";

/// Canvas keeps only the letters and digits of a name. Numbers that stood apart stay so: team 1.11 is
/// not 11.1.
std::string team_key(const std::string& name) {
    std::string key;
    for (const auto& word : letter_runs(folded(name))) {
        if (!key.empty() && is_digit(key.back()) && is_digit(word.front())) key += ' ';
        key += word;
    }
    return key;
}

/// The rows of each team, by its key.
using Teams = std::map<std::string, Rows>;

Teams teams_in(const Roster& roster, std::size_t column) {
    Teams teams;
    for (std::size_t row = 0; row < roster.rows.size(); ++row)
        teams[team_key(roster.rows[row].row.at(column))].insert(row);
    std::erase_if(teams, [](const auto& team) {
        return team.first.empty() ||
               is_one_of(team.first, "na none null no noteam nogroup unassigned tbd solo alone individual");
    });
    return teams;
}

class Matcher {
public:
    Matcher(const Roster& roster, const std::vector<Person>& people, const Platform& platform)
        : roster_(roster),
          people_(people),
          platform_(platform),
          matches_(people.size()),
          claims_(people.size()) {}

    std::vector<Match> match() {
        choose_team_column();
        claim_rows();
        hold_shared_claims();
        if (roster_.columns.team) add_teammates();
        return std::move(matches_);
    }

private:
    /// The team that a hand-in is named for. Null if there is none.
    [[nodiscard]] const Rows* team_named_by(const Person& person, const Teams& teams) const {
        for (const std::string& name : {person.name.empty() ? person.id : person.name, person.login}) {
            if (const auto found = teams.find(team_key(name)); found != teams.end()) return &found->second;
        }
        return nullptr;
    }

    /// A column named "group" may as well be of lab groups, so it counts only where a hand-in has such a
    /// name. In a platform's own table its heading may be in any language.
    void choose_team_column() {
        team_column_ = roster_.columns.team;
        for (std::size_t column = 0; !team_column_ && column < roster_.table.header.cells.size(); ++column) {
            const bool is_of_people =
                column == roster_.columns.id || std::ranges::count(roster_.columns.name, column) > 0;
            const bool may_be_platforms =
                roster_.source == &platform_ && platform_.traits.numbers_groups_apart && !is_of_people;
            if (!may_be_platforms && !roster_.table.header.is(column, {"group"})) continue;
            const Teams teams = teams_in(roster_, column);
            const auto names_a_team = [&](const Person& person) {
                const Rows* team = team_named_by(person, teams);
                if (team == nullptr || (person.name.empty() && is_number(person.id))) return false;
                // If the number is a member's as well, the column holds people's names.
                const auto has_its_number = [&](std::size_t row) {
                    return roster_.rows[row].person.id == person.id;
                };
                return !may_be_platforms || std::ranges::none_of(*team, has_its_number);
            };
            if (std::ranges::any_of(people_, names_a_team)) team_column_ = column;
        }
        if (team_column_) teams_ = teams_in(roster_, *team_column_);
    }

    [[nodiscard]] std::string team_of(std::size_t row) const {
        return roster_.rows[row].row.at(team_column_);
    }

    [[nodiscard]] std::string describe_rows(const Rows& rows) const {
        std::vector<std::string> people;
        for (const std::size_t row : rows) {
            if (people.size() == 4) break;
            people.push_back(roster_.rows[row].person.name_and_id() + " on line " +
                             std::to_string(roster_.rows[row].row.line));
        }
        return join(people, " and ") + " of " + roster_.file_name();
    }

    void hold(std::size_t person, const std::string& reason) {
        if (!matches_[person].doubt)
            matches_[person] = {.doubt = Doubt{.reason = reason, .remedy = how_to_match}};
    }

    void claim_for_team(std::size_t person, const Rows& team, const Candidates& candidates) {
        matches_[person] = {.rows = team, .team = team_of(*team.begin()), .is_named_for_team = true};
        claims_[person] = team;
        if (platform_.traits.numbers_groups_apart || std::ranges::includes(team, candidates.rows)) return;
        claims_[person].insert(candidates.rows.begin(), candidates.rows.end());
        hold(person, "this fits a team, and also " + describe_rows(candidates.rows));
    }

    void claim_for_person(std::size_t person, const Candidates& candidates) {
        claims_[person] = candidates.rows;
        if (candidates.rows.size() > 1) {
            hold(person, "this fits several students: " + describe_rows(candidates.rows));
        } else if (candidates.name_contradicts) {
            hold(person, "the id is that of " + describe_rows(candidates.rows) + ", but the name is not");
        } else if (!candidates.rows.empty()) {
            const std::string& listed = roster_.rows[*candidates.rows.begin()].person.name;
            const std::string& given = people_[person].name;
            // Anonymous grading gives no name at all.
            const bool has_other_name =
                platform_.traits.gives_groups_a_members_id && !given.empty() && !is_same_name(given, listed);
            matches_[person] = {.rows = candidates.rows,
                                .may_have_partners = has_other_name && !roster_.columns.team};
        }
    }

    void claim_rows() {
        RowIndex folders;
        if (roster_.columns.folder) folders.add_column(roster_, *roster_.columns.folder);
        Rows settled;
        for (const auto& person : people_) settled.merge(folders.find(person.id));
        auto candidates = find_candidates(roster_, people_, platform_);
        for (std::size_t person = 0; person < people_.size(); ++person) {
            std::erase_if(candidates[person].rows, [&](std::size_t row) { return settled.contains(row); });
            if (const Rows rows = folders.find(people_[person].id); !rows.empty()) {
                matches_[person] = {.rows = rows, .team = rows.size() > 1 ? people_[person].id : ""};
                claims_[person] = rows;
            } else if (const Rows* team = team_named_by(people_[person], teams_)) {
                claim_for_team(person, *team, candidates[person]);
            } else {
                claim_for_person(person, candidates[person]);
            }
        }
    }

    void hold_shared_claims() {
        for (std::size_t person = 0; person < people_.size(); ++person) {
            for (const std::size_t row : claims_[person]) claimants_[row].push_back(person);
        }
        for (const auto& [row, people] : claimants_) {
            if (people.size() == 1) continue;
            const std::string reason = "both " + people_[people[0]].id + " and " + people_[people[1]].id +
                                       " fit " + describe_rows({row});
            for (const std::size_t person : people) hold(person, reason);
        }
    }

    /// One member may hand in for the whole team.
    void add_teammates() {
        for (const auto& [name, team] : teams_) {
            std::set<std::size_t> hand_ins;
            Rows without_work;
            for (const std::size_t row : team) {
                if (claimants_.contains(row)) {
                    hand_ins.insert(claimants_[row].begin(), claimants_[row].end());
                } else {
                    without_work.insert(row);
                }
            }
            for (const std::size_t person : hand_ins) {
                if (matches_[person].doubt) continue;
                matches_[person].team = team_of(*team.begin());
                if (hand_ins.size() == 1) {
                    matches_[person].rows.insert(team.begin(), team.end());
                } else if (!without_work.empty()) {
                    hold(person, "team " + team_of(*team.begin()) +
                                     " handed in twice, so it is unclear which counts for " +
                                     describe_rows(without_work));
                }
            }
        }
    }

    const Roster& roster_;
    const std::vector<Person>& people_;
    const Platform& platform_;
    std::optional<std::size_t> team_column_;
    Teams teams_;
    std::vector<Match> matches_;
    /// For each person, every row that the hand-in may be of; and the other way round.
    std::vector<Rows> claims_;
    std::map<std::size_t, std::vector<std::size_t>> claimants_;
};

}  // namespace

std::vector<Match> match_to_roster(const Roster& roster, const std::vector<Person>& people,
                                   const Platform& platform) {
    return Matcher(roster, people, platform).match();
}

}  // namespace judge
