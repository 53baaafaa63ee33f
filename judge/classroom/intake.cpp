#include "classroom/intake.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "classroom/download.hpp"
#include "classroom/download_names.hpp"

namespace judge {
namespace {

void undo_canvas_renames(UploadedFiles& files, std::vector<std::string>& notes) {
    std::multiset<std::string> originals;
    for (const auto& file : files) originals.insert(without_canvas_suffix(file.name));
    for (auto& file : files) {
        const std::string original = without_canvas_suffix(file.name);
        if (original == file.name || originals.count(original) > 1) continue;
        notes.push_back("read " + file.name + " as " + original);
        file.name = original;
    }
}

/// Works through a student's attempts from the last to the first.
class Receiver {
public:
    Receiver(const Assignment& assignment, const Languages& languages, Unpacker& unpacker, Layout layout,
             Enrolled& enrolled)
        : assignment_(assignment),
          languages_(languages),
          unpacker_(unpacker),
          layout_(layout),
          enrolled_(enrolled),
          student_(enrolled.student) {
        for (const auto& row : enrolled.adjustments) {
            if (!row.file.empty()) chosen_[row.problem] = row.file;
        }
    }

    void receive(const HandIn& hand_in) {
        student_.origin = to_utf8(hand_in.attempts.back().origin);
        if (hand_in.attempts.size() > 1)
            student_.notes.push_back(plural(hand_in.attempts.size(), "attempt") +
                                     "; the last for each problem counts");
        for (const Attempt& attempt : std::views::reverse(hand_in.attempts)) {
            if (std::ranges::any_of(enrolled_.picks,
                                    [](const Pick& pick) { return pick.is_empty() || pick.is_guess; }))
                take(attempt);
        }
        const bool has_nothing = std::ranges::all_of(enrolled_.picks, &Pick::is_empty);
        for (std::size_t index = 0; index < enrolled_.picks.size(); ++index) {
            Pick& pick = enrolled_.picks[index];
            const auto choice = chosen_.find(assignment_.problems[index].problem.id);
            if (pick.is_empty() && choice != chosen_.end())
                pick.doubt = "the adjustments name " + choice->second + ", which is not among the sources";
            if (pick.is_empty()) pick.doubt = misfits_.contains(index) ? misfits_.at(index) : leftover_;
            if (pick.is_empty() && has_nothing) pick.doubt = "no source file was handed in";
            if (!hand_in.doubt.empty()) pick = {.doubt = hand_in.doubt};
            pick.doubt = to_utf8(pick.doubt);
            if (choice == chosen_.end() && !unused_.empty())
                pick.misgiving = to_utf8("these files were not used: " + unused_);
            if (pick.is_guess) pick.misgiving = "its name does not say that it is for this problem";
        }
        for (auto& note : student_.notes) note = to_utf8(note);
        for (const auto& row : enrolled_.adjustments) student_.late = row.late.value_or(student_.late);
    }

private:
    void take(const Attempt& attempt) {
        UploadedFiles files = attempt.files;
        if (layout_ == Layout::Canvas) undo_canvas_renames(files, student_.notes);
        std::vector<std::string> faults;
        SortedFiles sorted = sort_files(unpacker_.expand(files, student_.notes, faults), assignment_,
                                        languages_, chosen_, student_.notes);
        student_.notes.insert(student_.notes.end(), faults.begin(), faults.end());
        bool counts = false;
        for (std::size_t index = 0; index < sorted.picks.size(); ++index) {
            Pick& pick = enrolled_.picks[index];
            Pick& found = sorted.picks[index];
            // What cannot be read or placed may be newer than this, so an earlier attempt must not stand in
            // for it.
            if (found.is_empty() && !faults.empty()) found.doubt = faults[0];
            const bool is_chosen = chosen_.contains(assignment_.problems[index].problem.id);
            if (!found.is_empty() && !is_chosen && (pick.is_guess || has_unplaced_source_)) {
                found = {.doubt = "an earlier attempt has a file for " +
                                  assignment_.problems[index].problem.id +
                                  ", and a later one has a program of another name"};
            }
            if ((!pick.is_empty() && !pick.is_guess) || found.is_empty()) continue;
            pick = std::move(found);
            counts = true;
        }
        if (leftover_.empty()) leftover_ = sorted.leftover;
        if (unused_.empty()) unused_ = sorted.unused;
        has_unplaced_source_ |= sorted.has_unplaced_source;
        misfits_.merge(sorted.misfits);
        if (!counts && !student_.submitted_at.empty()) return;
        if (attempt.time && (student_.submitted_at.empty() || !has_counted_))
            student_.submitted_at = attempt.time->text();
        if (!has_counted_)
            student_.late = attempt.marked_late || (attempt.time && assignment_.deadline &&
                                                    attempt.time->is_after(*assignment_.deadline));
        has_counted_ |= counts;
    }

    const Assignment& assignment_;
    const Languages& languages_;
    Unpacker& unpacker_;
    Layout layout_;
    Enrolled& enrolled_;
    Student& student_;
    std::map<std::string, std::string> chosen_;
    std::string leftover_;
    std::string unused_;
    std::map<std::size_t, std::string> misfits_;
    bool has_unplaced_source_ = false;
    bool has_counted_ = false;
};

/// Adds what the roster knows to the people of the download, then the absentees after them.
void consult(const Roster& roster, Layout layout, std::vector<Person>& people,
             std::vector<std::string>& notes) {
    const auto matches = roster.match(people, layout);
    std::set<std::string> unlisted;
    for (const auto& person : people) unlisted.insert(person.id);
    const std::set<std::string> ids = unlisted;
    for (std::size_t row = 0; row < matches.size(); ++row) {
        Person listed = roster.rows[row].person;
        if (!matches[row]) {
            if (ids.contains(listed.id)) listed.id += " (absent)";
            people.push_back(std::move(listed));
            continue;
        }
        Person& person = people[*matches[row]];
        unlisted.erase(person.id);
        if (!listed.name.empty()) person.name = listed.name;
        if (person.email.empty()) person.email = listed.email;
    }
    for (const auto& id : unlisted)
        notes.push_back(id + " is in the download but not in " + roster.table.file.filename().string());
}

std::string fingerprint_of(const std::vector<Enrolled>& enrolled) {
    KeyBuilder key("class");
    for (const auto& [student, picks, adjustments] : enrolled) {
        KeyBuilder own(student.person.id);
        own.add("late", student.late ? 1 : 0);
        for (const auto& pick : picks)
            own.add("source", pick.exact_digest).add("doubt", pick.doubt + pick.misgiving);
        for (const auto& row : adjustments)
            own.add(row.problem, fmt::format("{} {} {} {}", row.score.value_or(-1), row.deduction,
                                             row.share_deducted, row.note));
        key.add("student", own.finish());
    }
    return key.finish().hex;
}

}  // namespace

Intake take_in(const Assignment& assignment, const Languages& languages, Unpacker& unpacker,
               const IntakeOptions& options) {
    std::vector<std::string> names;
    names.reserve(assignment.problems.size());
    for (const auto& assigned : assignment.problems) {
        names.push_back(assigned.problem.id);
        for (const auto& [id, where] : assigned.problem.named_languages)
            std::ignore = languages.named(id, where);
    }
    UploadedFiles files = unpacker.open_download(options.download);
    const Download download =
        options.student.empty()
            ? read_download(std::move(files), names)
            : Download{.hand_ins = {
                           {{options.student}, {{.origin = options.student, .files = std::move(files)}}}}};
    if (download.hand_ins.empty()) throw InputError({options.download}, "holds no submissions");

    Intake intake{{.title = assignment.title,
                   .layout = download.layout,
                   .feedback = assignment.feedback,
                   .secret_visibility = assignment.secret_visibility,
                   .notes = download.notes,
                   .unplaced = download.unplaced}};
    std::vector<Person> people;
    people.reserve(download.hand_ins.size());
    for (const auto& hand_in : download.hand_ins) people.push_back(hand_in.person);
    if (options.roster) consult(*options.roster, download.layout, people, intake.heading.notes);
    auto adjustments = by_student(options.adjustments, people);
    for (std::size_t index = 0; index < people.size(); ++index) {
        check_interrupt();
        Enrolled& enrolled = intake.enrolled.emplace_back(
            Enrolled{{people[index]}, std::vector<Pick>(names.size()), adjustments[people[index].id]});
        if (index < download.hand_ins.size())
            Receiver(assignment, languages, unpacker, download.layout, enrolled)
                .receive(download.hand_ins[index]);
        // A student who grades their own work sees the notes and can mend it, and nobody else would look.
        for (auto& pick : enrolled.picks) {
            if (!options.student.empty()) pick.misgiving.clear();
        }
    }
    std::ranges::sort(intake.enrolled, {},
                      [](const Enrolled& one) -> const std::string& { return one.student.person.id; });
    intake.heading.fingerprint = fingerprint_of(intake.enrolled);
    return intake;
}

void keep_shard(Intake& intake, Shard shard) {
    std::vector<Enrolled> kept;
    for (std::size_t index = shard.index - 1; index < intake.enrolled.size(); index += shard.count)
        kept.push_back(std::move(intake.enrolled[index]));
    intake.enrolled = std::move(kept);
    intake.heading.shard = shard;
}

ClassResults ungraded_results(const Assignment& assignment, const Intake& intake) {
    ClassResults results = intake.heading;
    for (const auto& assigned : assignment.problems)
        results.problems.push_back({assigned.problem.id, assigned.problem.title, assigned.points});
    for (const auto& enrolled : intake.enrolled) {
        Student& student = results.students.emplace_back(enrolled.student);
        for (std::size_t index = 0; index < enrolled.picks.size(); ++index) {
            const Pick& pick = enrolled.picks[index];
            SubmissionResult result{.submission = pick.shown_as,
                                    .student = student.person.id,
                                    .problem = results.problems[index].id,
                                    .max_score = results.problems[index].points,
                                    .message = pick.doubt};
            if (pick.is_empty()) {
                result.verdict = Verdict::SKIP;
                result.message = "not handed in";
                if (!student.is_absent() || assignment.absent_is_zero) result.score = 0;
            }
            student.entries.push_back({.result = std::move(result),
                                       .needs_attention = !pick.doubt.empty(),
                                       .fingerprint = pick.fingerprint});
        }
    }
    return results;
}

}  // namespace judge
