#pragma once

#include <optional>
#include <vector>

#include "classroom/grading/adjustments.hpp"
#include "classroom/intake/sorting.hpp"
#include "classroom/lms/platform.hpp"
#include "classroom/lms/roster.hpp"

namespace judge {

struct Enrolled {
    /// Without entries.
    Student student;
    /// One for each problem.
    std::vector<Selection> selections;
    std::vector<Adjustment> adjustments;
};

/// Who handed in what. Nothing has been built or run.
struct Enrolment {
    /// Without students.
    ClassResults heading;
    /// In order of id, absentees included.
    std::vector<Enrolled> enrolled;
    /// False for a student who grades their own work, with nobody there to give manual points.
    bool is_for_teacher = false;
};

struct EnrolmentOptions {
    fs::path download;
    /// If this is set, the whole download is that one student's work.
    std::string student;
    /// Null to recognise it from the names.
    const Platform* platform = nullptr;
    LegacyEncoding encoding;
    std::optional<Roster> roster;
    std::vector<Adjustment> adjustments;
};

/// The files of the programs live as long as `unpacker`.
Enrolment enrol(const Assignment& assignment, const Languages& languages, Unpacker& unpacker,
                const EnrolmentOptions& options);

/// Drops the students of other shards. Students are dealt out in order of id.
void keep_shard(Enrolment& enrolment, Shard shard);

/// The problems, and then the items for manual points.
std::vector<GradedProblem> graded_problems(const Assignment& assignment);

/// What grading starts from: an entry for each student and problem. Those with a program have no tests yet,
/// and nobody has a grade.
ClassResults ungraded_results(const Assignment& assignment, const Enrolment& enrolment);

}  // namespace judge
