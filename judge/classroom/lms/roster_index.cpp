#include "classroom/lms/roster_index.hpp"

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

}  // namespace judge
