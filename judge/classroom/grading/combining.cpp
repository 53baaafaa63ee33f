#include "classroom/grading/combining.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/csv.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/lms/candidates.hpp"
#include "classroom/lms/roster.hpp"
#include "model/row_versions.hpp"
#include "model/scoring.hpp"

namespace judge {
namespace {

Adjustment with_row(Adjustment adjustment, const AdjustmentRow& row) {
    adjustment.cells = row.cells;
    return adjustment;
}

Adjustment with_history(const Adjustment& adjustment) {
    AdjustmentRow row = adjustment.as_row();
    update_history(row);
    return with_row(adjustment, row);
}

Adjustment as_removed(const Adjustment& row) {
    Adjustment removed{.where = row.where, .student = row.student, .problem = row.problem};
    for (const char* column : {"student", "problem", "id", "history"}) {
        if (row.cells.contains(column)) removed.cells[column] = row.cell(column);
    }
    return with_history(removed);
}

bool goes_on_from(const Adjustment& row, const Adjustment& other) {
    return (row.cell("history") + " ").starts_with(other.cell("history") + " ");
}

/// The copies of one row that no other has replaced, and the files that have it.
struct RowCopies {
    std::vector<Adjustment> newest;
    std::set<std::size_t> files;

    void add(const Adjustment& row) {
        if (std::ranges::any_of(newest, [&](const Adjustment& other) { return goes_on_from(other, row); }))
            return;
        std::erase_if(newest, [&](const Adjustment& other) { return goes_on_from(row, other); });
        newest.push_back(row);
    }

    /// Two people may come to the same in different ways.
    void drop_agreeing() {
        std::ranges::stable_sort(newest, {}, [](const Adjustment& row) { return row.cell("history"); });
        std::set<std::string> versions;
        std::erase_if(
            newest, [&](const Adjustment& row) { return !versions.insert(version_of(row.as_row())).second; });
    }
};

/// Two assistants who write the same row mean one. The id decides which stays, so that the order of files
/// does not.
void remove_twins(std::map<std::string, RowCopies>& rows) {
    std::map<std::string, std::vector<std::set<std::size_t>>> kept;
    for (auto& [id, copies] : rows) {
        Adjustment& row = copies.newest[0];
        if (copies.newest.size() > 1 || row.student.empty() || is_removed(row.as_row())) continue;
        const auto is_elsewhere = [&](const std::set<std::size_t>& files) {
            return std::ranges::none_of(copies.files, [&](std::size_t file) { return files.contains(file); });
        };
        auto& twins = kept[row.student + "\n" + version_of(row.as_row())];
        if (const auto twin = std::ranges::find_if(twins, is_elsewhere); twin != twins.end()) {
            twin->insert(copies.files.begin(), copies.files.end());
            row = as_removed(row);
        } else {
            twins.push_back(copies.files);
        }
    }
}

std::map<std::string, AdjustmentRow> by_id(std::vector<AdjustmentRow> rows) {
    std::map<std::string, AdjustmentRow> found;
    RowNamer namer;
    for (AdjustmentRow& row : rows) {
        namer.name(row);
        update_history(row);
        found[row.cells.at("id")] = row;
    }
    return found;
}

/// Each way in which new rows take back what is in force, with no sign that somebody meant it.
void warn_of_losses(const std::vector<Adjustment>& rows, std::map<std::string, AdjustmentRow> in_force) {
    for (const char* column : {"score", "deduction", "bonus", "uses"}) {
        const auto has_lost_it = [&](const Adjustment& row) {
            const auto earlier = in_force.find(row.cell("id"));
            return earlier != in_force.end() && earlier->second.cells.contains(column);
        };
        if (std::ranges::count_if(rows, has_lost_it) > 1 &&
            std::ranges::none_of(rows, [&](const Adjustment& row) { return row.cells.contains(column); }))
            log::warning(
                fmt::format("the column '{}' is empty or missing now, so what it said is gone", column));
    }
    std::size_t older = 0;
    for (const Adjustment& row : rows) {
        const auto earlier = in_force.extract(row.cell("id"));
        if (earlier && earlier.mapped().cells.at("history").starts_with(row.cell("history") + " ")) ++older;
    }
    const std::string advice = " of the adjustments so far. To keep those, name the earlier file too";
    if (older > 0) log::warning("these files have an older version of " + plural(older, "row") + advice);
    std::erase_if(in_force, [](const auto& entry) {
        return is_removed(entry.second) || entry.first.starts_with("row-");
    });
    if (!in_force.empty()) log::warning("these files lack " + plural(in_force.size(), "row") + advice);
}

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

/// Such as "deduction 4, note late".
std::string in_words(const Adjustment& row) {
    Arguments parts;
    for (const std::string column :
         {"score", "deduction", "bonus", "file", "late", "deadline", "uses", "note"}) {
        if (row.cells.contains(column))
            parts.push_back(column + " " + clip(join(split_words(row.cell(column)), " "), 60));
    }
    return parts.empty() ? "removed" : join(parts, ", ");
}

class OwnerFinder {
public:
    explicit OwnerFinder(const std::vector<Student>& students)
        : students_(students),
          finder_(students),
          owned_{std::vector<std::vector<Adjustment>>(students.size())} {}

    OwnedAdjustments find(const std::vector<Adjustment>& adjustments) {
        for (const Adjustment& row : adjustments) {
            if (row.student.empty()) marks_.emplace(row.cell("id"), &row);
        }
        for (const Adjustment& row : adjustments) {
            if (!note_rival(row)) add(row);
        }
        for (const auto& [row, owner] : uses_) add_use(row, owner);
        if (conflicts_.size() == 1) throw InputError(conflicts_[0]);
        if (!conflicts_.empty())
            throw InputError(plural(conflicts_.size(), "conflict") + "\n" + join(conflicts_, "\n"));
        return std::move(owned_);
    }

private:
    static std::string subject_of(const Adjustment& row, const std::string& who) {
        return row.where.text() + ": a conflict for " + who +
               (row.problem.empty() ? "" : " on " + row.problem) + ": ";
    }

    void note_conflicts(const Adjustment& row, std::size_t owner) {
        for (const Adjustment& earlier : owned_.by_student[owner]) {
            const std::string column = conflict_between(earlier, row);
            if (column.empty()) continue;
            conflicts_.push_back(earlier.where.file == row.where.file
                                     ? row.where.text() + ": line " + std::to_string(earlier.where.line) +
                                           " already sets this score"
                                     : subject_of(row, students_[owner].person.name_and_id()) + "'" + column +
                                           "' is " + row.cell(column) + " here, and " + earlier.cell(column) +
                                           " in " + earlier.where.text() + ". Remove one of them");
        }
    }

    /// Returns whether it is another version of an earlier row.
    bool note_rival(const Adjustment& row) {
        const auto [first, is_new] = first_with_id_.emplace(row.cell("id"), &row);
        if (is_new || row.cell("id").empty()) return false;
        conflicts_.push_back(subject_of(row, row.student.empty() ? "a mark" : row.student) + "the row is '" +
                             in_words(row) + "' here, and '" + in_words(*first->second) + "' in " +
                             first->second->where.text() + ". Remove one of them");
        return true;
    }

    [[nodiscard]] bool has_score(std::size_t owner, const std::string& problem) const {
        return std::ranges::any_of(owned_.by_student[owner], [&](const Adjustment& row) {
            return row.problem == problem && row.score;
        });
    }

    void add(Adjustment row) {
        const bool is_about_someone = !row.student.empty() && !is_removed(row.as_row());
        const Rows owners = is_about_someone ? finder_.find(row) : Rows();
        for (const std::size_t owner : owners) note_conflicts(row, owner);
        // Two files agree on it, and one file may have it only once.
        if (is_about_someone && row.score &&
            std::ranges::all_of(owners, [&](std::size_t owner) { return has_score(owner, row.problem); })) {
            row.score.reset();
            row.cells.erase("score");
            row = with_history(row);
        }
        AdjustmentRow& written = owned_.rows.emplace_back(row.as_row());
        for (const std::size_t owner : owners) {
            owned_.by_student[owner].push_back(row);
            written.students.push_back(students_[owner].person.id);
            if (row.cells.contains("uses")) uses_.emplace_back(row, owner);
        }
    }

    /// A score that a student has of their own, such as after an appeal, stands against a mark's.
    void add_use(const Adjustment& row, std::size_t owner) {
        if (!marks_.contains(row.cell("uses")))
            throw InputError(row.where,
                             "uses: no row without a student has the id '" + row.cell("uses") + "'");
        Adjustment mark = *marks_.at(row.cell("uses"));
        if (!row.problem.empty()) mark.problem = row.problem;
        if (!used_.emplace(owner, mark.problem, row.cell("uses")).second) return;
        if (mark.score && has_score(owner, mark.problem)) {
            log::note(fmt::format("{}: {} keeps another score in place of this mark's {}", mark.where.text(),
                                  students_[owner].person.name_and_id(), format_score(*mark.score)));
            mark.score.reset();
            if (!mark.cells.contains("deduction") && !mark.cells.contains("bonus")) return;
        }
        owned_.by_student[owner].push_back(std::move(mark));
    }

    const std::vector<Student>& students_;
    StudentFinder finder_;
    OwnedAdjustments owned_;
    std::map<std::string, const Adjustment*> marks_;
    std::map<std::string, const Adjustment*> first_with_id_;
    std::vector<std::pair<Adjustment, std::size_t>> uses_;
    std::set<std::tuple<std::size_t, std::string, std::string>> used_;
    Arguments conflicts_;
};

}  // namespace

std::vector<Adjustment> combine_adjustments(std::vector<std::vector<Adjustment>> files,
                                            const std::vector<AdjustmentRow>& applied) {
    const auto in_force = by_id(applied);
    std::map<std::string, RowCopies> rows;
    Arguments order;
    for (std::size_t file = 0; file < files.size(); ++file) {
        for (Adjustment& row : files[file]) {
            const std::string id = row.cell("id");
            if (!row.cells.contains("history") && in_force.contains(id) && row.has_given_id)
                row.cells["history"] = in_force.at(id).cells.at("history");
            if (!rows.contains(id)) order.push_back(id);
            rows[id].add(with_history(row));
            rows[id].files.insert(file);
        }
    }
    for (auto& [id, copies] : rows) copies.drop_agreeing();
    remove_twins(rows);
    std::vector<Adjustment> combined;
    for (const std::string& id : order) std::ranges::move(rows[id].newest, std::back_inserter(combined));
    return combined;
}

std::vector<Adjustment> read_adjustments(const std::vector<std::string>& files,
                                         const std::vector<GradedProblem>& problems,
                                         const LegacyEncoding& encoding,
                                         const std::vector<AdjustmentRow>& applied) {
    std::vector<std::vector<Adjustment>> read;
    read.reserve(files.size());
    for (const std::string& file : files) read.push_back(read_adjustments_file(file, problems, encoding));
    std::vector<Adjustment> combined = combine_adjustments(std::move(read), applied);
    if (!files.empty()) warn_of_losses(combined, by_id(applied));
    return combined;
}

bool say_the_same(const std::vector<Adjustment>& rows, const std::vector<AdjustmentRow>& applied) {
    return std::ranges::equal(
        rows, applied, {}, [](const Adjustment& row) { return version_of(row.as_row()); }, version_of);
}

OwnedAdjustments find_owners(const std::vector<Adjustment>& adjustments,
                             const std::vector<Student>& students) {
    if (adjustments.empty()) return {std::vector<std::vector<Adjustment>>(students.size())};
    return OwnerFinder(students).find(adjustments);
}

}  // namespace judge
