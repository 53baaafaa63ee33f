#include "classroom/grading/enrolment.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "classroom/grading/attempts.hpp"
#include "classroom/grading/class_list.hpp"
#include "classroom/grading/combining.hpp"
#include "classroom/grading/fingerprints.hpp"
#include "classroom/grading/scores.hpp"
#include "classroom/lms/download.hpp"

namespace judge {
namespace {

WantedProblems wanted_problems(const Assignment& assignment, const std::vector<Adjustment>& adjustments) {
    WantedProblems problems;
    for (const auto& assigned : assignment.problems) {
        WantedProblem& wanted = problems.emplace_back(&assigned.problem, assigned.files);
        for (const auto& row : adjustments) {
            if (row.problem == assigned.problem.id && row.picks_file()) wanted.chosen_file = row.file;
        }
    }
    return problems;
}

Download open_class(const Assignment& assignment, Unpacker& unpacker, const EnrolmentOptions& options) {
    UploadedFiles files = unpacker.open_download(options.download);
    if (!options.student.empty()) {
        const Attempt only{.origin = options.student, .files = std::move(files)};
        return {.hand_ins = {{.person = {options.student}, .attempts = {only}}}};
    }
    DownloadOptions reading{.platform = options.platform, .encoding = options.encoding};
    for (const auto& assigned : assignment.problems) reading.problem_names.push_back(assigned.problem.id);
    Download download = read_download(std::move(files), reading);
    if (download.hand_ins.empty()) {
        throw InputError({options.download},
                         options.platform != nullptr
                             ? "holds no submissions in the layout " + options.platform->traits.name
                             : "holds no submissions");
    }
    return download;
}

/// The student's own deadline, from the adjustments or else from the platform. Empty if they have none.
std::optional<Timestamp> extension_of(const ClassMember& member, const std::vector<Adjustment>& adjustments,
                                      const Assignment& assignment) {
    std::optional<Timestamp> extension;
    if (member.listed != nullptr && assignment.deadline) {
        extension = parse_deadline(member.listed->own_deadline);
        if (extension && !extension->in_zone_of(*assignment.deadline).is_after(*assignment.deadline))
            extension.reset();
    }
    for (const auto& row : adjustments) {
        if (row.deadline) extension = row.deadline;
    }
    return extension && assignment.deadline ? extension->in_zone_of(*assignment.deadline) : extension;
}

void settle_lateness(const ClassMember& member, const Attempt& attempt, const Assignment& assignment,
                     const Platform& platform, Enrolled& enrolled) {
    Student& student = enrolled.student;
    const auto extension = extension_of(member, enrolled.adjustments, assignment);
    const auto deadline = extension ? extension : assignment.deadline;
    std::optional<Timestamp> time = attempt.time;
    if (!time && member.listed != nullptr) time = member.listed->submitted_at;
    if (time) student.submitted_at = time->text();
    if (time && deadline) student.days_late = days_late(*time, *deadline, assignment.late_penalty);
    if (student.days_late > 0 || (attempt.marked_late && !(time && extension)))
        student.lateness = Lateness::Late;

    const bool lacks_time = !time && deadline && !platform.traits.marks_late_files && !attempt.marked_late;
    const std::string own_deadline = member.listed != nullptr ? member.listed->own_deadline : "";
    const bool has_unread_extension =
        student.is_late() && (extension ? !time : !own_deadline.empty() && !parse_deadline(own_deadline));
    if (extension && time && assignment.deadline && time->is_after(*assignment.deadline))
        student.notes.push_back("the deadline was extended to " + extension->text());
    if (has_unread_extension)
        student.notes.emplace_back("handed in after the deadline, but with an extension");
    if (lacks_time || has_unread_extension) student.lateness = Lateness::Unknown;
    for (const auto& row : enrolled.adjustments) {
        student.lateness = row.lateness.value_or(student.lateness);
        student.days_late = student.is_late() ? row.days_late.value_or(student.days_late) : 0;
    }
    if (student.is_late() && student.days_late == 0 && assignment.late_penalty.per_day > 0)
        student.doubts.push_back({.reason = "this is late, but nothing says by how many days",
                                  .remedy = "put their number in the column 'late' of the adjustments"});
}

/// `repository` is empty unless the work is to be taken from its history.
void take_work(const ClassMember& member, const fs::path& repository, const Assignment& assignment,
               const Reception& reception, Enrolled& enrolled) try {
    Student& student = enrolled.student;
    std::optional<HandIn> committed;
    if (!repository.empty()) {
        Timestamp deadline =
            extension_of(member, enrolled.adjustments, assignment).value_or(*assignment.deadline);
        deadline.reading += assignment.late_penalty.grace;
        committed = *member.hand_in;
        committed->attempts = {attempt_at_deadline(repository, deadline, reception.unpacker)};
        student.notes.push_back("graded " + committed->attempts[0].origin);
    }
    ReceivedWork work = receive_work(committed ? *committed : *member.hand_in,
                                     wanted_problems(assignment, enrolled.adjustments), reception);
    enrolled.selections = std::move(work.selections);
    student.files = std::move(work.fates);
    for (const auto& note : work.notes) student.notes.push_back(to_utf8(note));
    settle_lateness(member, *work.timed_by, assignment, reception.platform, enrolled);
} catch (const Interrupted&) {
    throw;
} catch (const std::exception& error) {
    const Doubt doubt{.reason = std::string("these files could not be read: ") + error.what(),
                      .remedy = "mend that, or set a score in the adjustments",
                      .is_for_student = true};
    enrolled.selections.assign(assignment.problems.size(), {.doubts = {doubt}});
}

fs::path repository_of(const ClassMember& member, const Assignment& assignment,
                       const EnrolmentOptions& options) {
    if (!assignment.takes_commit_at_deadline || !options.student.empty()) return {};
    return options.download / member.hand_in->attempts.back().origin;
}

/// A student who grades their own work sees the notes and can mend it, and nobody else would look.
void leave_guesses_to_student(Enrolled& enrolled) {
    if (enrolled.student.lateness == Lateness::Unknown) enrolled.student.lateness = Lateness::OnTime;
    enrolled.student.is_unlisted = false;
    for (auto& selection : enrolled.selections) {
        if (!selection.program) continue;
        for (const auto& doubt : std::exchange(selection.doubts, {})) {
            if (doubt.holds == Doubt::Holds::UnlessFullMarks)
                enrolled.student.notes.push_back(to_utf8(selection.program->shown_as + ": " + doubt.reason));
        }
    }
}

void report_unknown_times(const Assignment& assignment, Enrolment& enrolment) {
    std::vector<std::string> ids;
    for (auto& [student, selections, adjustments] : enrolment.enrolled) {
        if (student.lateness != Lateness::Unknown) continue;
        ids.push_back(student.person.name_and_id());
        if (!assignment.late_penalty.costs_something()) continue;
        student.doubts.push_back(
            {.reason = "the time of this hand-in or of its extension is missing or cannot be read, so it may "
                       "be late",
             .remedy = "fill in the column 'late' of the adjustments, or take the deadline out of "
                       "the assignment"});
    }
    if (!ids.empty())
        enrolment.heading.notes.push_back("there is a deadline, but no time that can be read for " +
                                          short_list(ids));
}

/// With ann_add.c and anm_negate.c, Ann has not left negate out.
void doubt_left_out_problems(const std::vector<ClassMember>& members, std::vector<Enrolled>& enrolled) {
    const auto is_named_by_hand = [&](std::size_t index) {
        return members[index].hand_in != nullptr && members[index].hand_in->is_named_by_hand;
    };
    std::map<std::size_t, std::string> ownerless;
    for (std::size_t index = 0; index < members.size(); ++index) {
        const Student& student = enrolled[index].student;
        if (!is_named_by_hand(index) || !student.roster_row.empty()) continue;
        for (std::size_t problem = 0; problem < enrolled[index].selections.size(); ++problem) {
            if (const auto& program = enrolled[index].selections[problem].program)
                ownerless.emplace(problem, program->shown_as);
        }
    }
    for (std::size_t index = 0; index < members.size(); ++index) {
        for (const auto& [problem, file] : ownerless) {
            Selection& selection = enrolled[index].selections[problem];
            if (!is_named_by_hand(index) || selection.program || enrolled[index].student.roster_row.empty())
                continue;
            selection.doubts.push_back(
                {.reason = "it seems to be left out, but " + file + " has no place in the roster",
                 .remedy = "rename that file, or set a score in the adjustments"});
        }
    }
}

/// ann_q1.py and ann_q2.py look like two students, each of whom has left a problem out.
void doubt_split_students(const std::vector<ClassMember>& members, std::vector<Enrolled>& enrolled) {
    std::map<std::string, std::vector<std::size_t>> by_word;
    for (std::size_t index = 0; index < members.size(); ++index) {
        const auto& [student, hand_in, listed] = members[index];
        if (hand_in == nullptr || !hand_in->is_named_by_hand || listed != nullptr) continue;
        for (const auto& word : letter_runs(folded(student.person.id))) by_word[word].push_back(index);
    }
    const auto doubt_if_halves = [](Enrolled& one, const Enrolled& other) {
        for (std::size_t problem = 0; problem < one.selections.size(); ++problem) {
            if (one.selections[problem].program && other.selections[problem].program) return;
        }
        one.student.doubts.push_back(
            {.reason = "this may be the same student as " + other.student.person.id,
             .remedy = "put each student's files in a folder, or set the total in the adjustments"});
    };
    for (const auto& [word, sharers] : by_word) {
        if (sharers.size() > enrolled[0].selections.size()) continue;
        for (const std::size_t one : sharers) {
            for (const std::size_t other : sharers) {
                if (one != other && enrolled[one].student.doubts.empty())
                    doubt_if_halves(enrolled[one], enrolled[other]);
            }
        }
    }
}

std::vector<Student> with_aliases(const std::vector<ClassMember>& members) {
    std::vector<Student> students;
    for (const auto& [student, hand_in, listed] : members) {
        auto& aliases = students.emplace_back(student).aliases;
        if (hand_in != nullptr) {
            aliases = hand_in->aliases;
            aliases.insert(aliases.begin(), hand_in->person.id);
        }
        if (listed != nullptr) std::ranges::copy(listed->other_ids, std::back_inserter(aliases));
    }
    return students;
}

Entry ungraded_entry(const Student& student, const Selection& selection, const GradedProblem& problem) {
    Entry entry{.result = {.student = student.person.id,
                           .problem = problem.id,
                           .max_score = problem.points,
                           .is_points_only = problem.is_manual},
                .is_manual = problem.is_manual};
    if (selection.program) {
        entry.result.submission = selection.program->shown_as;
        entry.fingerprint = selection.program->fingerprint;
        entry.doubts = selection.doubts;
    } else if (!selection.doubts.empty()) {
        entry.obstacle = selection.obstacle() != nullptr ? *selection.obstacle() : selection.doubts[0];
        entry.obstacle->reason = to_utf8(entry.obstacle->reason);
    } else {
        entry.result.verdict = Verdict::SKIP;
    }
    return entry;
}

}  // namespace

Enrolment enrol(const Assignment& assignment, const Languages& languages, Unpacker& unpacker,
                const EnrolmentOptions& options) {
    const Download download = open_class(assignment, unpacker, options);
    const ClassList list = list_class(download, options.roster ? &*options.roster : nullptr);
    const std::vector<Student> students = with_aliases(list.members);
    OwnedAdjustments adjustments = find_owners(options.adjustments, students);
    const FileSorter sorter(wanted_problems(assignment, {}), languages);
    const Reception reception{languages, sorter, unpacker, *download.platform};

    Enrolment enrolment{{.title = assignment.title,
                         .layout = download.platform->traits.name,
                         .feedback = assignment.feedback,
                         .secret_visibility = assignment.secret_visibility,
                         .notes = download.notes,
                         .unplaced = download.unplaced,
                         .files = download.set_aside,
                         .adjustments = std::move(adjustments.rows)}};
    for (std::size_t index = 0; index < list.members.size(); ++index) {
        check_interrupt();
        const ClassMember& member = list.members[index];
        Enrolled enrolled{students[index], std::vector<Selection>(assignment.problems.size()),
                          std::move(adjustments.by_student[index])};
        if (member.hand_in != nullptr)
            take_work(member, repository_of(member, assignment, options), assignment, reception, enrolled);
        if (member.hand_in == nullptr && assignment.absent_is_zero && list.doubt_of_absence)
            enrolled.student.doubts.push_back(*list.doubt_of_absence);
        if (member.hand_in != nullptr && member.listed != nullptr && member.listed->is_draft)
            enrolment.heading.notes.push_back(member.student.person.name_and_id() +
                                              " has left their work as a draft, which was graded");
        if (!options.student.empty()) leave_guesses_to_student(enrolled);
        if (options.student.empty() || member.hand_in != nullptr)
            enrolment.enrolled.push_back(std::move(enrolled));
    }
    if (options.roster && options.student.empty()) {
        doubt_left_out_problems(list.members, enrolment.enrolled);
        enrolment.heading.roster = options.roster->file_name();
        std::ranges::copy(options.roster->notes, std::back_inserter(enrolment.heading.notes));
    }
    if (options.student.empty()) doubt_split_students(list.members, enrolment.enrolled);
    if (assignment.takes_commit_at_deadline && options.student.empty())
        enrolment.heading.notes.emplace_back("the times are those of commits, which a student can forge");
    enrolment.is_for_teacher = options.student.empty();
    report_unknown_times(assignment, enrolment);
    enrolment.heading.fingerprint = class_fingerprint(enrolment.enrolled);
    return enrolment;
}

void keep_shard(Enrolment& enrolment, Shard shard) {
    std::vector<Enrolled> kept;
    for (std::size_t index = shard.index - 1; index < enrolment.enrolled.size(); index += shard.count)
        kept.push_back(std::move(enrolment.enrolled[index]));
    enrolment.enrolled = std::move(kept);
    enrolment.heading.shard = shard;
}

std::vector<GradedProblem> graded_problems(const Assignment& assignment) {
    std::vector<GradedProblem> problems;
    problems.reserve(assignment.problems.size() + assignment.manual.size());
    for (const auto& assigned : assignment.problems)
        problems.push_back({assigned.problem.id, assigned.problem.title,
                            assigned.points + assigned.problem.course.extra_points()});
    for (const auto& item : assignment.manual)
        problems.push_back({.id = item.name, .title = item.name, .points = item.points, .is_manual = true});
    return problems;
}

ClassResults ungraded_results(const Assignment& assignment, const Enrolment& enrolment) {
    ClassResults results = enrolment.heading;
    results.problems = graded_problems(assignment);
    if (!enrolment.is_for_teacher) std::erase_if(results.problems, std::mem_fn(&GradedProblem::is_manual));
    for (const auto& enrolled : enrolment.enrolled) {
        Student& student = results.students.emplace_back(enrolled.student);
        student.rules = {
            .late_share = student.is_late() ? assignment.late_penalty.share_for(student.days_late) : 0,
            .is_penalised_by_day = assignment.late_penalty.per_day > 0,
            .absence_is_zero = assignment.absent_is_zero,
            .graded_with = choices_in(enrolled.adjustments)};
        for (std::size_t index = 0; index < results.problems.size(); ++index) {
            const GradedProblem& problem = results.problems[index];
            student.entries.push_back(ungraded_entry(
                student, problem.is_manual ? Selection() : enrolled.selections[index], problem));
        }
    }
    return results;
}

}  // namespace judge
