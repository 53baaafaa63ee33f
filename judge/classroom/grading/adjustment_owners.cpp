#include "classroom/grading/adjustment_owners.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/lms/roster_index.hpp"

namespace judge {
namespace {

class StudentFinder {
public:
    explicit StudentFinder(const std::vector<Student>& students) : students_(students) {
        for (std::size_t index = 0; index < students.size(); ++index) {
            const Student& student = students[index];
            by_id_[student.person.id] = index;
            for (const auto& name : {student.person.id, student.person.name, student.person.email,
                                     student.person.login, student.team})
                by_any_.add(name, index);
            by_any_.add_name(student.person.name, index);
            for (const auto& alias : student.aliases) by_any_.add(alias, index);
        }
    }

    [[nodiscard]] Rows find(const Adjustment& row) const {
        if (const auto exact = by_id_.find(row.student); exact != by_id_.end()) return {exact->second};
        Rows found = by_any_.find(row.student);
        if (found.empty()) found = by_any_.find_name(row.student);
        const std::string advice = " called '" + row.student + "'; --dry-run lists the ids";
        if (found.empty()) throw InputError(row.where, "no student is" + advice);
        const auto is_its_team = [&](std::size_t index) {
            const Student& student = students_[index];
            const bool names_hand_in = !student.is_absent() && !student.aliases.empty() &&
                                       folded(student.aliases[0]) == folded(row.student);
            return !student.team.empty() && (folded(student.team) == folded(row.student) || names_hand_in);
        };
        if (found.size() > 1 && !std::ranges::all_of(found, is_its_team))
            throw InputError(row.where, "several students are" + advice);
        return found;
    }

private:
    const std::vector<Student>& students_;
    std::map<std::string, std::size_t> by_id_;
    RowIndex by_any_;
};

/// What two rows for one student disagree on, or empty. Within one file, a later choice or time replaces an
/// earlier one.
std::string conflict_between(const Adjustment& earlier, const Adjustment& row) {
    const bool is_same_file = earlier.where.file == row.where.file;
    const bool is_same_problem = earlier.problem == row.problem;
    if (is_same_problem && earlier.score && row.score && (is_same_file || earlier.score != row.score))
        return "score";
    if (is_same_file) return {};
    if (is_same_problem && earlier.picks_file() && row.picks_file() && earlier.file != row.file)
        return "file";
    for (const char* column : {"late", "deadline"}) {
        if (earlier.cells.contains(column) && row.cells.contains(column) &&
            earlier.cells.at(column) != row.cells.at(column))
            return column;
    }
    return {};
}

void refuse_conflicts(const std::vector<Adjustment>& earlier_rows, const Adjustment& row,
                      const Student& student) {
    for (const Adjustment& earlier : earlier_rows) {
        const std::string column = conflict_between(earlier, row);
        if (column.empty()) continue;
        if (earlier.where.file == row.where.file)
            throw InputError(row.where,
                             "line " + std::to_string(earlier.where.line) + " already sets this score");
        throw InputError(row.where, "a conflict for " + student.person.name_and_id() +
                                        (row.problem.empty() ? "" : " on " + row.problem) + ": '" + column +
                                        "' is " + row.cells.at(column) + " here, and " +
                                        earlier.cells.at(column) + " in " + earlier.where.text() +
                                        ". Remove one of them");
    }
}

}  // namespace

OwnedAdjustments find_owners(const std::vector<Adjustment>& adjustments,
                             const std::vector<Student>& students) {
    OwnedAdjustments owned{std::vector<std::vector<Adjustment>>(students.size())};
    if (adjustments.empty()) return owned;
    const StudentFinder finder(students);
    for (Adjustment row : adjustments) {
        const Rows owners = finder.find(row);
        for (const std::size_t owner : owners)
            refuse_conflicts(owned.by_student[owner], row, students[owner]);
        const auto has_this_score = [&](std::size_t owner) {
            return std::ranges::any_of(owned.by_student[owner], [&](const Adjustment& earlier) {
                return earlier.problem == row.problem && earlier.score;
            });
        };
        // Two files agree on it, and one file may have it only once.
        if (std::ranges::all_of(owners, has_this_score)) {
            row.score.reset();
            row.cells.erase("score");
        }
        AdjustmentRow& written = owned.rows.emplace_back(AdjustmentRow{row.cells, {}, row.problem});
        for (const std::size_t owner : owners) {
            owned.by_student[owner].push_back(row);
            written.students.push_back(students[owner].person.id);
        }
    }
    return owned;
}

}  // namespace judge
