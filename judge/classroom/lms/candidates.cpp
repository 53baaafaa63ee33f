#include "classroom/lms/candidates.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/lms/name_parts.hpp"

namespace judge {
namespace {

std::string id_key(const std::string& text) {
    const std::string id = without_zero_fraction(text);
    // A spreadsheet drops the leading zeros of a student number.
    if (is_number(id)) return id.substr(std::min(id.find_first_not_of('0'), id.size() - 1));
    // Brightspace writes its ids so.
    if (id.starts_with('#') && id.size() > 1 && id[1] != '#') return id_key(id.substr(1));
    return folded(id);
}

Rows united(Rows one, const Rows& other) {
    one.insert(other.begin(), other.end());
    return one;
}

class CandidateFinder {
public:
    CandidateFinder(const Roster& roster, std::vector<Person> people, const Platform& platform)
        : roster_(roster), people_(std::move(people)), platform_(platform) {
        const auto has_first_name = [&](const Person& person) { return person.name == people_[0].name; };
        const bool is_blind = platform.traits.may_hide_names && !people_.empty() &&
                              std::ranges::all_of(people_, has_first_name) &&
                              (people_.size() > 1 || !contains(people_[0].name, " "));
        index_known_columns();
        for (auto& person : people_) {
            if (is_blind && ids_.find_name(person.name).empty()) person.name.clear();
        }
        if (platform.traits.has_free_names || platform.traits.ids_start_with_title) strip_best_prefix();
        if (!roster.match_column && !is_same_platform()) index_other_columns();
    }

    [[nodiscard]] std::vector<Candidates> find() const {
        std::vector<Candidates> found;
        found.reserve(people_.size());
        for (const auto& person : people_) found.push_back(candidates_for(person));
        return found;
    }

private:
    [[nodiscard]] bool is_same_platform() const {
        return roster_.source == &platform_ && !platform_.traits.has_free_names;
    }

    [[nodiscard]] bool has_own_numbers() const { return platform_.traits.has_own_numbers; }

    void index_known_columns() {
        const RosterColumns& columns = roster_.columns;
        for (std::size_t row = 0; row < roster_.rows.size(); ++row) {
            const RosterRow& listed = roster_.rows[row];
            ids_.add_name(roster_.match_column ? listed.row.at(roster_.match_column) : listed.person.name,
                          row);
        }
        if (roster_.match_column) {
            ids_.add_column(roster_, *roster_.match_column);
            return;
        }
        const bool id_is_foreign =
            !roster_.source->traits.has_free_names && !platform_.traits.has_free_names && !is_same_platform();
        if (columns.id && !id_is_foreign) ids_.add_column(roster_, *columns.id);
        if (is_same_platform() || (has_own_numbers() && roster_.table.header.find({"canvas user id"})))
            return;
        if (columns.email) ids_.add_column(roster_, *columns.email);
        if (has_own_numbers()) return;
        for (const std::size_t column : columns.other_ids) ids_.add_column(roster_, column);
    }

    [[nodiscard]] Rows by_id(const RowIndex& index, const Person& person) const {
        return united(united(index.find(person.id), index.find(person.email)), index.find(person.login));
    }

    [[nodiscard]] Rows by_name(const RowIndex& index, const Person& person) const {
        if (!person.name.empty() || has_own_numbers()) return index.find_name(person.name);
        return united(index.find_name(person.id), index.find_name(person.login));
    }

    [[nodiscard]] std::size_t people_found_in(const RowIndex& index) const {
        return static_cast<std::size_t>(std::ranges::count_if(people_, [&](const Person& person) {
            return !by_id(index, person).empty() || !by_name(index, person).empty();
        }));
    }

    /// Logins and the names of assignments both hold hyphens, so the roster has to tell where one ends.
    void strip_best_prefix() {
        std::vector<std::string> ids;
        ids.reserve(people_.size());
        for (auto& person : people_) {
            const bool has_whole_name = platform_.traits.ids_start_with_title && !person.login.empty();
            ids.push_back(has_whole_name ? person.login : person.id);
            person.login.clear();
        }
        const bool has_prefixes = ids.size() > 1 || platform_.traits.ids_start_with_title ||
                                  roster_.table.header.find({"github username"});
        std::vector<Person> best = people_;
        std::size_t most_found = people_found_in(ids_);
        for (const auto& prefix : common_prefixes(ids)) {
            // A lone "lab-3-ann" is Ann's, but "mary-ann" is not.
            if (!has_prefixes && std::ranges::none_of(prefix, is_digit)) continue;
            for (std::size_t index = 0; index < ids.size(); ++index)
                people_[index].login = ids[index].starts_with(prefix) ? ids[index].substr(prefix.size()) : "";
            const std::size_t found = people_found_in(ids_);
            if (found <= most_found) continue;
            most_found = found;
            best = people_;
        }
        people_ = std::move(best);
    }

    [[nodiscard]] bool may_hold_ids(std::size_t column) const {
        const RosterColumns& columns = roster_.columns;
        if (column == columns.id || column == columns.team || column == columns.folder ||
            column == columns.email)
            return false;
        return roster_.source->may_hold_ids(roster_, column);
    }

    /// A column with an unknown heading identifies people if it fits half of the download. Even if not, an id
    /// that is in it as well as in another student's row is in doubt.
    void index_other_columns() {
        const bool most_are_found = people_found_in(ids_) * 2 > people_.size();
        for (std::size_t column = 0; column < roster_.table.header.cells.size(); ++column) {
            const bool is_of_names = holds_names(roster_.table, column);
            if (!may_hold_ids(column) || (most_are_found && is_of_names) ||
                (has_own_numbers() && !is_of_names))
                continue;
            const auto index_in = [&](RowIndex& index) {
                index.add_column(roster_, column);
                for (std::size_t row = 0; is_of_names && row < roster_.rows.size(); ++row)
                    index.add_name(roster_.rows[row].row.at(column), row);
            };
            RowIndex alone;
            index_in(alone);
            if (people_found_in(alone) * 2 >= people_.size()) {
                index_in(ids_);
            } else if (!is_of_names) {
                index_in(rival_ids_);
            }
        }
    }

    [[nodiscard]] Candidates checked_by_name(const Rows& rows, const Person& person) const {
        if (rows.size() != 1 || person.name.empty() || roster_.match_column) return {rows};
        const Person& listed = roster_.rows[*rows.begin()].person;
        const bool shares_email = !person.email.empty() && folded(person.email) == folded(listed.email);
        if (listed.name.empty() || shares_email || is_same_name(person.name, listed.name)) return {rows};
        if (platform_.traits.gives_groups_a_members_id) return {rows};
        const Rows namesakes = ids_.find_name(person.name);
        if (!namesakes.empty()) return {united(rows, namesakes)};
        return {rows, names_differ_wholly(person.name, listed.name)};
    }

    [[nodiscard]] Candidates candidates_for(const Person& person) const {
        Rows rows = by_id(ids_, person);
        if (is_same_platform() && !roster_.match_column) return checked_by_name(rows, person);
        Rows namesakes = by_name(ids_, person);
        if (roster_.match_column) return {rows.empty() ? namesakes : rows};
        if (has_own_numbers()) {
            const bool id_tells_which = rows.size() == 1 && namesakes.contains(*rows.begin());
            return namesakes.empty() || id_tells_which ? checked_by_name(rows, person)
                                                       : Candidates{namesakes};
        }
        if (!rows.empty()) rows = united(rows, by_id(rival_ids_, person));
        if (!platform_.traits.gives_ids_and_emails) return {united(rows, namesakes)};
        if (!rows.empty()) return checked_by_name(rows, person);

        const bool rows_have_ids = roster_.columns.email || !roster_.columns.other_ids.empty() ||
                                   (roster_.columns.id && roster_.source->traits.has_free_names);
        return {rows_have_ids ? Rows{} : namesakes};
    }

    const Roster& roster_;
    std::vector<Person> people_;
    const Platform& platform_;
    RowIndex ids_;
    RowIndex rival_ids_;
};

}  // namespace

void RowIndex::add(const std::string& text, std::size_t row) {
    if (!text.empty() && text != "N/A" && text != "-") by_text_[id_key(text)].insert(row);
}

void RowIndex::add_column(const Roster& roster, std::size_t column) {
    for (std::size_t row = 0; row < roster.rows.size(); ++row) {
        const std::string cell = roster.rows[row].row.at(column);
        add(cell, row);
        if (is_email_address(cell)) add(cell.substr(0, cell.find('@')), row);
        // A platform may write more than the id into its cell.
        if (column == roster.columns.id && !roster.source->traits.has_free_names)
            add(roster.rows[row].person.id, row);
    }
}

void RowIndex::add_name(const std::string& name, std::size_t row) {
    for (const auto& key : name_keys(name)) by_name_[key].insert(row);
}

Rows RowIndex::find(const std::string& text) const {
    const auto found = by_text_.find(id_key(text));
    return found == by_text_.end() ? Rows{} : found->second;
}

Rows RowIndex::find_name(const std::string& name) const {
    Rows rows;
    const auto keys = name_keys(name);
    // The roster has every turn of each name, so the name as written and its sorted words are enough.
    for (const auto& key : keys) {
        if (key != keys.front() && !contains(key, " ")) continue;
        if (const auto found = by_name_.find(key); found != by_name_.end())
            rows.insert(found->second.begin(), found->second.end());
    }
    return rows;
}

std::vector<Candidates> find_candidates(const Roster& roster, const std::vector<Person>& people,
                                        const Platform& platform) {
    return CandidateFinder(roster, people, platform).find();
}

}  // namespace judge
