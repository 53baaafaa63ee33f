#pragma once

#include "classroom/lms/roster.hpp"

namespace judge {

struct FilledGradebook {
    std::string csv;
    /// Who is in only one of the two, or got no grade, and why.
    std::vector<std::string> remarks;
    /// False if some hand-in found no row beyond doubt.
    bool places_everyone = true;
};

/// The teacher's own export, and the column that the grades go in.
class Gradebook {
public:
    /// `column` may be empty. Throws InputError if the column or its maximum is in doubt.
    Gradebook(Roster roster, const std::string& title, const std::string& column,
              std::optional<double> maximum);

    /// A student without a grade is left out, since a blank cell would erase an earlier grade.
    [[nodiscard]] FilledGradebook fill(const ClassResults& results) const;
    [[nodiscard]] const fs::path& file() const { return roster_.table.file; }

private:
    /// The student of each row, or null.
    std::vector<const Student*> students_by_row(const ClassResults& results, FilledGradebook& filled) const;
    [[nodiscard]] std::string line_of(const CsvRow& row) const;
    [[nodiscard]] std::string maximum_cell(const CsvRow& row) const;
    /// Adds a row with the share of its maximum that the person earned.
    void add_grade(const RosterRow& listed, double share, FilledGradebook& filled) const;

    Roster roster_;
    std::size_t column_;
    std::optional<double> maximum_;
};

}  // namespace judge
