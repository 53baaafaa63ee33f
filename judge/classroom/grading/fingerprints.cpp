#include "classroom/grading/fingerprints.hpp"

#include <fmt/format.h>

#include "authoring/configuration.hpp"
#include "base/files.hpp"
#include "engine/test_run.hpp"

namespace judge {
namespace {

void add_scoring(KeyBuilder& key, const ScoreGroup& group) {
    key.add(group.name, group_yaml(group)).add("offset", fmt::format("{}", group.offset));
    for (const auto& [test, points] : group.test_points) key.add(test, fmt::format("{}", points));
    for (const auto& below : group.groups) add_scoring(key, below);
}

void add_files(KeyBuilder& key, const fs::path& folder) {
    for (const auto& path : visible_entries(folder)) {
        key.add(path.filename().native(), fs::is_regular_file(path) ? Content::at(path).digest() : Digest());
        add_files(key, path);
    }
}

void add_limits(KeyBuilder& key, const Limits& limits) {
    const auto& [time, memory, output, may_write_files, may_start_processes] = limits;
    key.add("processes", may_start_processes ? 1 : 0);
    key.add("limits", fmt::format("{} {} {} {}", time.count(), memory.count, output.count, may_write_files));
}

void add_tests(KeyBuilder& key, const PreparedProblem& prepared) {
    const Checker without_programs{.rules = prepared.problem.checking};
    Limits without_time = prepared.problem.limits;
    without_time.time = {};
    add_limits(key, without_time);
    for (const auto& test : prepared.tests) {
        key.add(test.source.name, result_key(test.data, {without_programs, without_time}));
        key.add("public", test.source.is_public ? 1 : 0).add("hint", test.source.settings.hint);
        if (!test.disclosure) continue;
        const auto& [full_feedback, input, answer, shows_message] = *test.disclosure;
        if (shows_message) key.add("message", *shows_message ? 1 : 0);
        key.add("shown", full_feedback.value_or(test.source.is_public) ? 1 : 0);
        key.add("stand-ins", std::vector{input.value_or(""), answer.value_or("")});
    }
}

void add_checking(KeyBuilder& key, const Engine& engine, const PreparedProblem& prepared) {
    const auto& [protocol, limits, passes, gives_scores, score_is_required, testlib_points] =
        prepared.problem.checking;
    add_limits(key, limits);
    key.add("checking",
            fmt::format("{} {} {} {}", static_cast<int>(protocol), passes, gives_scores, score_is_required));
    if (testlib_points) key.add("points unit", static_cast<int>(*testlib_points));
    key.add("interactive", prepared.problem.interactor.empty() ? 0 : 1);
    if (!prepared.failure.empty()) return;
    for (const auto& path : checking_programs(prepared.problem)) {
        for (const auto& file : engine.sources().helper(path, prepared.problem).files)
            key.add(file.name, file.text);
    }
}

void add_building(KeyBuilder& key, const Engine& engine, const Problem& problem) {
    add_files(key, problem.root / "include");
    add_limits(key, problem.compiler_limits);
    const auto& [build, executable, for_no_warnings, for_no_leaks, forbidden_names, give_up_after, confirmed,
                 wordings] = problem.course;
    for (const auto& [wording, is_accepted] : wordings) key.add(wording, is_accepted ? 1 : 0);
    key.add("confirmed", confirmed);
    key.add("course",
            fmt::format("{} {} {} {}", static_cast<int>(build), executable, for_no_warnings, for_no_leaks))
        .add("forbidden", forbidden_names);
    if (give_up_after > 0) key.add("timeouts", static_cast<std::int64_t>(give_up_after));
    for (const auto& file : problem.harness.files) key.add("harness", Content::at(file).digest());
    for (const ListedPath& library : problem.libraries) {
        for (const auto& file : library.files) key.add("library", Content::at(file).digest());
    }
    key.add("source limit", problem.source_limit.value_or(Bytes{}).count)
        .add("languages", texts_of(problem.languages));
    for (const auto& [name, value] : problem.constants) key.add(name, value);
    for (const auto& [language, flags] : problem.flags) key.add(language.text(), flags);
    for (const auto& [language, allowance] : problem.allowances)
        key.add(language.text(), fmt::format("{} {}", allowance.time_factor, allowance.extra_memory.count));
    for (const auto& file : {engine.options().installation.languages(), engine.options().user_languages}) {
        if (!file.empty()) key.add("languages file", Content::at(file).digest());
    }
}

/// The bindings name every field, so that a rule which is added later cannot be forgotten here.
void add_assignment(KeyBuilder& key, const Assignment& assignment, const AssignedProblem& assigned) {
    const auto& [problem, points, all_or_nothing, folders, files, has_given_points] = assigned;
    const auto& [file, title, problems, deadline, late_penalty, absent_is_zero, feedback, secret_visibility,
                 counterexamples, reveal, shows_fixes, takes_commit_at_deadline, manual] = assignment;
    const auto& [flat, per_day, most, grace] = late_penalty;
    key.add("penalty", fmt::format("{} {} {} {}", flat, per_day, most, grace.count()));
    for (const auto& item : manual) key.add(item.name, fmt::format("{}", item.points));
    key.add("points", fmt::format("{} {}", points, all_or_nothing)).add("files", files);
    for (const auto& folder : folders)
        key.add(folder.folder, fmt::format("{} {}", folder.points, folder.all_or_nothing));
    key.add("deadline", deadline ? deadline->text() : "");
    key.add("rules", fmt::format("{} {} {} {} {} {} {}", name_in(reveal_names, reveal), shows_fixes,
                                 takes_commit_at_deadline, absent_is_zero, name_in(feedback_names, feedback),
                                 secret_visibility, counterexamples));
}

KeyBuilder student_key(const Enrolled& enrolled) {
    const auto& [student, selections, adjustments] = enrolled;
    KeyBuilder key(student.person.id);
    key.add("who", std::vector{student.roster_row, student.origin, student.team, student.submitted_at});
    key.add("lateness", static_cast<int>(student.lateness))
        .add("days late", student.days_late)
        .add("unlisted", student.is_unlisted ? 1 : 0);
    key.add("doubts", std::ssize(student.doubts));
    for (const auto& selection : selections) {
        key.add("program", selection.program ? selection.program->digest : Digest());
        for (const auto& doubt : selection.doubts) key.add("doubt", doubt.reason);
    }
    for (const auto& row : adjustments)
        key.add(row.problem, fmt::format("{} {} {} {} {} {} {}", row.line, row.file, row.score.value_or(-1),
                                         row.bonus, row.deduction, row.share_deducted, row.note));
    return key;
}

}  // namespace

std::string class_fingerprint(const std::vector<Enrolled>& enrolled) {
    KeyBuilder key("class");
    for (const auto& one : enrolled) key.add("student", student_key(one).finish());
    return key.finish().hex;
}

std::string problem_fingerprint(const Engine& engine, const Assignment& assignment,
                                const AssignedProblem& assigned, const PreparedProblem& prepared) {
    KeyBuilder key("assigned problem");
    add_tests(key, prepared);
    if (prepared.problem.scoring) add_scoring(key, *prepared.problem.scoring);
    add_checking(key, engine, prepared);
    add_building(key, engine, prepared.problem);
    add_assignment(key, assignment, assigned);
    return key.finish().hex;
}

}  // namespace judge
