#include "classroom/grading/grading.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/grading/common_failures.hpp"
#include "classroom/grading/fingerprints.hpp"
#include "classroom/grading/invented_calls.hpp"
#include "classroom/grading/saved_results.hpp"
#include "classroom/grading/scores.hpp"
#include "engine/case_list.hpp"
#include "engine/host.hpp"
#include "engine/reference_trial.hpp"
#include "insight/explain/explain.hpp"
#include "programs/languages/notebook.hpp"

namespace judge {
namespace {

/// Failed secret tests of one submission whose input and output are kept for the teacher.
constexpr std::size_t evidence_limit = 3;

/// What a result would earn if every test and check that was not run had failed.
std::optional<double> score_so_far(SubmissionResult result, const AssignedProblem& assigned) {
    for (auto& test : result.tests) {
        if (test.verdict == Verdict::SKIP) test.verdict = Verdict::WA;
    }
    conclude(result, assigned.problem.scoring);
    award_points(assigned, result);
    add_check_points(result);
    return result.score;
}

TimeoutRules timeout_rules(const AssignedProblem& assigned) {
    const Problem& problem = assigned.problem;
    TimeoutRules rules{.give_up_after = problem.course.give_up_after};
    for (const auto& folder : assigned.folders) {
        const auto overlaps = [&](const auto& other) {
            return is_in_folder(other.folder, folder.folder) || is_in_folder(folder.folder, other.folder);
        };
        if (folder.all_or_nothing && std::ranges::count_if(assigned.folders, overlaps) == 1)
            rules.lost_folders.push_back(folder.folder);
    }
    if (!assigned.folders.empty()) return rules;
    if (problem.scoring) {
        rules.lost_folders = groups_lost_at_a_failure(*problem.scoring);
    } else if (assigned.all_or_nothing) {
        rules.lost_folders = {""};
    }
    return rules;
}

/// A test that its author has closed stays closed.
void reveal_secret_tests(SubmissionResult& result, Reveal reveal) {
    for (auto& test : result.tests) {
        Disclosure disclosure = test.disclosure ? *test.disclosure : Disclosure();
        const bool is_meant = reveal == Reveal::Messages
                                  ? test.is_case
                                  : reveal == Reveal::FirstFailure && is_failure(test.verdict);
        if (test.is_public || !is_meant || !disclosure.full_feedback.value_or(true)) continue;
        // The rest of a case is its code.
        (test.is_case ? disclosure.shows_message : disclosure.full_feedback) = true;
        test.disclosure = std::make_shared<const Disclosure>(std::move(disclosure));
        if (reveal == Reveal::FirstFailure) return;
    }
}

void warn_if_students_see_nothing(const Assignment& assignment, const Problem& problem) {
    const auto tells_something = [](const TestCase& test) {
        return test.settings.full_feedback.value_or(test.is_public) || !test.settings.hint.empty() ||
               test.settings.shows_message.value_or(false);
    };
    const bool has_counterexamples =
        assignment.counterexamples && problem.reference && problem.can_make_inputs();
    if (assignment.feedback != Feedback::Full || assignment.reveal != Reveal::Nothing ||
        has_counterexamples || std::ranges::any_of(problem.tests, tells_something))
        return;
    log::warning(problem.id +
                 ": a student who fails will see no test and no hint of yours. Add a sample or a hint, or "
                 "put 'reveal: " +
                 (problem.suites.empty() ? "first-failure" : "messages") + "' in the assignment");
}

void describe_search(const std::string& id, const std::optional<Problem>& searched, bool can_search) {
    if (!searched) {
        log::warning(id +
                     " was not stress-tested: no input format fits its tests. Give a 'format' in judge.yaml");
    } else if (!can_search) {
        log::warning(
            id +
            " was not stress-tested: it has no reference, and too few accepted programs to stand in for one");
    } else if (searched->format_is_inferred) {
        log::note(id + ": the input format was inferred from the tests" +
                  log::unless_secret(searched->format->text));
    }
}

std::vector<SourceText> starter_code(Engine& engine, const Problem& problem) {
    return sources_below(problem.root / "attachments", engine.languages());
}

std::vector<std::string> unproven_steps(const PreparedProblem& prepared) {
    std::vector<std::string> names{build_step};
    for (const PreparedTest& test : prepared.tests) {
        if (test.reference_verdict != Verdict::AC) names.push_back(test.source.name);
    }
    for (const std::string& pattern : prepared.problem.course.confirmed)
        std::erase_if(names, [&](const std::string& name) { return means_test(pattern, name); });
    return names;
}

bool has_failure_to_explain(const Student& student) {
    return std::ranges::any_of(student.entries, [](const Entry& entry) {
        return !entry.was_held() && needs_explanation(entry.result);
    });
}

bool shows_failing_test(const SubmissionResult& result) {
    return std::ranges::any_of(result.tests, [](const TestResult& test) {
        const Disclosure disclosure = test.disclosure ? *test.disclosure : Disclosure();
        return is_failure(test.verdict) && (disclosure.full_feedback.value_or(test.is_public) ||
                                            disclosure.shows_message.value_or(false));
    });
}

void tell_who_has_no_input(const ClassResults& results, std::size_t problem) {
    Arguments ids;
    for (const Student& student : results.students) {
        const Entry& entry = student.entries[problem];
        if (!entry.was_held() && needs_counterexample(entry.result) && !entry.counterexample &&
            !shows_failing_test(entry.result))
            ids.push_back(student.person.id);
    }
    if (ids.empty()) return;
    log::note(
        fmt::format("{}: no failing input could be found to show to {} ({}). A reference, a generator or "
                    "'reveal' would give them more",
                    results.problems[problem].id, plural(ids.size(), "student"), clip(join(ids, ", "), 100)));
}

void set_grades(ClassResults& results, const Enrolment& enrolment) {
    for (std::size_t index = 0; index < results.students.size(); ++index)
        set_grade(results.students[index], enrolment.enrolled[index].adjustments);
}

}  // namespace

Grader::Grader(Engine& engine, const Assignment& assignment, const Enrolment& enrolment)
    : engine_(engine), assignment_(assignment), enrolment_(enrolment) {
    for (const auto& assigned : assignment.problems)
        prepared_.push_back(prepare(engine, assigned.problem, Pictures::Yes));
    for (std::size_t student = 0; student < enrolment.enrolled.size(); ++student) {
        for (std::size_t problem = 0; problem < prepared_.size(); ++problem) {
            const auto& program = enrolment.enrolled[student].selections[problem].program;
            if (!program) continue;
            const PreparedProblem& prepared = prepared_[problem];
            places_.push_back({student, problem});
            const AssignedProblem& assigned = assignment.problems[problem];
            submissions_.push_back(
                {.problem = &prepared,
                 .name = program->shown_as,
                 .load = [&engine, &program,
                          &prepared] { return program->load(engine.sources(), prepared.problem); },
                 .timeouts = timeout_rules(assigned)});
        }
    }
    for (std::size_t problem = 0; problem < prepared_.size(); ++problem) try_problem(problem);
}

void Grader::try_problem(std::size_t position) {
    PreparedProblem& prepared = prepared_[position];
    AssignedProblem& assigned = assignment_.problems[position];
    if (!prepared.problem.suites.empty()) {
        std::vector<Submission> programs;
        std::ranges::copy_if(submissions_, std::back_inserter(programs),
                             [&](const Submission& one) { return one.problem == &prepared; });
        list_cases_of_programs(engine_, prepared, programs);
        assigned.problem = prepared.problem;
        if (!assigned.has_given_points && prepared.problem.scoring)
            assigned.points = *prepared.problem.scoring->max_score;
    }
    try_reference(engine_, prepared);
    if (enrolment_.is_for_teacher) warn_if_students_see_nothing(assignment_, assigned.problem);
}

void Grader::record(ClassResults& results, Place place, SubmissionResult result) const {
    Student& student = results.students[place.student];
    Entry& entry = student.entries[place.problem];
    const AssignedProblem& assigned = assignment_.problems[place.problem];
    const bool lacks_tests =
        !result.score && result.count(Verdict::SKIP) > 0 && result.count(Verdict::JE) == 0;
    entry.earned_so_far.reset();
    if (lacks_tests || result.awaits_checks()) {
        entry.earned_so_far = score_so_far(result, assigned);
        result.score.reset();
        result.message =
            std::string("time ran out before every ") + (lacks_tests ? "test" : "check") + " had run";
    }
    award_points(assigned, result);
    add_check_points(result);
    reveal_secret_tests(result, assignment_.reveal);
    result.student = student.person.id;
    if (result.source_is_unusable)
        entry.obstacle = {.reason = std::exchange(result.message, {}), .is_for_student = true};
    entry.doubts = enrolment_.enrolled[place.student].selections[place.problem].doubts;
    if (!result.forbidden_use.empty())
        entry.doubts.push_back({.reason = result.forbidden_use,
                                .remedy = "set a score in the adjustments",
                                .is_for_student = true});
    if (!result.doubt.empty())
        entry.doubts.push_back({.reason = result.doubt,
                                .remedy = "read the program, and set a score in the adjustments",
                                .is_for_student = true});
    if (!result.open_wordings.empty())
        entry.doubts.push_back(
            {.reason = unsettled_wording, .remedy = "accept or reject its wordings", .is_for_student = true});
    if (result.refusal) {
        const auto [reason, remedy] = words_for(*result.refusal);
        entry.doubts.push_back({Doubt::Holds::UnlessFullMarks, reason, remedy, true});
    }
    entry.result = std::move(result);
}

ClassResults Grader::heading() const {
    ClassResults results = ungraded_results(assignment_, enrolment_);
    results.public_tests_only = true;
    results.shows_fixes = assignment_.shows_fixes;
    for (std::size_t index = 0; index < prepared_.size(); ++index) {
        results.problems[index].time_limit = prepared_[index].problem.limits.time;
        results.problems[index].starter = starter_code(engine_, prepared_[index].problem);
        results.problems[index].unproven = unproven_steps(prepared_[index]);
        results.problems[index].fingerprint =
            problem_fingerprint(engine_, assignment_, assignment_.problems[index], prepared_[index]);
        results.public_tests_only &=
            std::ranges::all_of(prepared_[index].problem.tests, &TestCase::is_public);
    }
    return results;
}

ClassResults Grader::judge_all(const GradingOptions& options) {
    ClassResults results = heading();
    JudgingOptions judging{.stage = "Grading", .evidence_limit = evidence_limit};
    ClassResults so_far;
    if (options.on_test) {
        so_far = results;
        for (const Place place : places_)
            so_far.students[place.student].entries[place.problem].earned_so_far = 0;
        set_grades(so_far, enrolment_);
        options.on_test(so_far);
        judging.on_test = [&](std::size_t position, SubmissionResult result) {
            conclude(result, prepared_[places_[position].problem].problem.scoring);
            record(so_far, places_[position], std::move(result));
            set_grades(so_far, enrolment_);
            options.on_test(so_far);
        };
    }
    auto judged = judge_submissions(engine_, submissions_, judging);
    check_interrupt();
    for (std::size_t index = 0; index < places_.size(); ++index)
        record(results, places_[index], std::move(judged[index]));
    return results;
}

ClassResults Grader::grade(const GradingOptions& options) {
    ClassResults results = judge_all(options);
    doubt_common_failures(results);
    set_grades(results, enrolment_);
    flag_identical_sources(results);
    results.tools = engine_.toolchains().versions();
    results.tools.push_back("processor: " + processor_name());
    std::ranges::sort(results.tools);
    if (options.on_test) options.on_test(results);
    if (!options.stress_accepted && std::ranges::none_of(results.students, has_failure_to_explain))
        return results;
    if (options.save_grades) options.save_grades(results);
    explain(results, options);
    return results;
}

void Grader::explain(ClassResults& results, const GradingOptions& options) {
    std::vector<Submission> submissions;
    std::vector<SubmissionResult*> judged;
    for (std::size_t position = 0; position < places_.size(); ++position) {
        Entry& entry = results.students[places_[position].student].entries[places_[position].problem];
        // A program that is held may not be the one that the student meant.
        if (entry.was_held()) continue;
        submissions.push_back(submissions_[position]);
        judged.push_back(&entry.result);
    }
    explain_results(engine_, submissions, judged, options.repair_time);
    for (const Place place : places_)
        name_cells(results.students[place.student].entries[place.problem].result);
    for (std::size_t problem = 0; problem < prepared_.size(); ++problem) {
        if (assignment_.counterexamples && assignment_.feedback == Feedback::Full) {
            search_problem(results, problem, Audience::Student);
            if (enrolment_.is_for_teacher) tell_who_has_no_input(results, problem);
        }
        if (options.stress_accepted) search_problem(results, problem, Audience::Teacher);
    }
}

void Grader::search_calls(ClassResults& results, std::size_t problem, const std::vector<std::size_t>& wanted,
                          const std::vector<const Submission*>& accepted) {
    constexpr std::size_t most_voters = 6;
    const auto loader_at = [&](std::size_t position) -> ProgramLoader {
        const auto& program = enrolment_.enrolled[places_[position].student].selections[problem].program;
        return [this, &program](const Problem& other) { return program->load(engine_.sources(), other); };
    };
    std::vector<ProgramLoader> voters;
    for (std::size_t index = 0; index < std::min(accepted.size(), most_voters); ++index)
        voters.push_back(loader_at(static_cast<std::size_t>(accepted[index] - submissions_.data())));
    std::vector<ProgramLoader> failing;
    std::vector<Entry*> entries;
    for (const std::size_t position : wanted) {
        Entry& entry = results.students[places_[position].student].entries[problem];
        if (shows_failing_test(entry.result)) continue;
        failing.push_back(loader_at(position));
        entries.push_back(&entry);
    }
    if (failing.empty()) return;
    auto found = failing_calls(engine_, prepared_[problem].problem, voters, failing);
    for (std::size_t index = 0; index < entries.size(); ++index)
        entries[index]->counterexample = std::move(found[index]);
}

void Grader::search_problem(ClassResults& results, std::size_t problem, Audience audience) {
    const auto entry_at = [&](std::size_t position) -> Entry& {
        return results.students[places_[position].student].entries[problem];
    };
    std::vector<std::size_t> wanted;
    std::vector<const Submission*> accepted;
    for (std::size_t position = 0; position < places_.size(); ++position) {
        if (places_[position].problem != problem || entry_at(position).was_held()) continue;
        const SubmissionResult& result = entry_at(position).result;
        if (result.verdict == Verdict::AC) accepted.push_back(&submissions_[position]);
        const bool needs_search =
            audience == Audience::Teacher ? result.verdict == Verdict::AC : needs_counterexample(result);
        if (needs_search) wanted.push_back(position);
    }

    const PreparedProblem& prepared = prepared_[problem];
    const std::string& id = prepared.problem.id;
    if (wanted.empty() || engine_.is_out_of_time()) return;
    std::once_flag warned;
    const auto attempt = [&](const std::function<void()>& step) {
        try {
            if (!engine_.is_out_of_time()) step();
        } catch (const Interrupted&) {
            throw;
        } catch (const std::exception& error) {
            if (!engine_.is_out_of_time())
                std::call_once(warned, [&] {
                    log::warning("a search for counterexamples on " + id + " stopped",
                                 split_lines(error.what()).at(0));
                });
        }
    };
    if (!prepared.problem.harness.calls.empty() && audience == Audience::Student) {
        attempt([&] { search_calls(results, problem, wanted, accepted); });
        return;
    }
    attempt([&] {
        auto searched = problem_to_search(prepared);
        Voters voters = searched ? voters_for(engine_, *searched, audience, accepted) : Voters();
        const bool can_search = searched && has_answers(*searched, voters, audience);
        if (audience == Audience::Teacher) describe_search(id, searched, can_search);
        if (!can_search) return;
        CounterexampleFinder finder(engine_, prepared, *std::move(searched), std::move(voters), audience);
        engine_.for_each(
            "Searching for counterexamples on " + id, wanted.size(), [&](Runner& runner, std::size_t index) {
                attempt([&] {
                    finder.add_to(runner, submissions_[wanted[index]].load(), entry_at(wanted[index]));
                });
            });
    });
}

ClassResults results_with_sources(Engine& engine, const Assignment& assignment, const Enrolment& enrolment) {
    ClassResults results = ungraded_results(assignment, enrolment);
    for (std::size_t index = 0; index < assignment.problems.size(); ++index) {
        const Problem& problem = assignment.problems[index].problem;
        results.problems[index].starter = starter_code(engine, problem);
        for (std::size_t student = 0; student < results.students.size(); ++student) {
            const auto& program = enrolment.enrolled[student].selections[index].program;
            try {
                if (program)
                    results.students[student].entries[index].result.sources =
                        program->load(engine.sources(), problem).own_texts();
            } catch (const InputError& error) {
                // Grading holds this program, and says why.
                log::debug(error.what());
            }
        }
    }
    set_grades(results, enrolment);
    return results;
}

}  // namespace judge
