#include <fmt/format.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/grading/combining.hpp"
#include "classroom/grading/grading.hpp"
#include "classroom/grading/saved_results.hpp"
#include "classroom/grading/slurm.hpp"
#include "cli/class_output.hpp"
#include "cli/shared_flags.hpp"
#include "report/class_summary.hpp"

namespace judge {
namespace {

struct GradeFlags {
    std::string assignment;
    std::string submissions;
    std::string roster;
    std::vector<std::string> adjustments;
    std::string student;
    std::string layout;
    std::string shard;
    std::optional<std::int64_t> slurm;
    std::vector<std::string> sbatch_options;
    std::vector<std::string> inferred_limits;
    std::optional<double> time_budget;
    bool dry_run = false;
    bool stress_accepted = false;
    bool strict = false;
    ClassFlags output;
    RepairFlags repair;
    SharedFlags shared;

    [[nodiscard]] std::string roster_file() const { return roster.empty() ? output.gradebook : roster; }
    [[nodiscard]] std::vector<std::string> adjustments_files() const {
        const fs::path usual = fs::path(output.out) / "adjustments.csv";
        std::vector<std::string> named = adjustments;
        std::erase(named, "");
        return named.empty() && !output.out.empty() && fs::exists(usual) ? std::vector{usual.string()}
                                                                         : named;
    }
};

Shard parse_shard(const std::string& text) {
    const auto index = parse_integer(text.substr(0, text.find('/')));
    const auto count = contains(text, "/") ? parse_integer(text.substr(text.find('/') + 1)) : std::nullopt;
    if (!index || !count || *index < 1 || *index > *count || *count > 100'000)
        throw InputError("--shard: expected I/N with I from 1 to N, found '" + text + "'");
    return {static_cast<std::size_t>(*index), static_cast<std::size_t>(*count)};
}

void check_usage(const GradeFlags& flags) {
    if (flags.output.out.empty() && !flags.dry_run && flags.student.empty())
        throw InputError("--out is required; see 'judge grade --help'");
    if (flags.slurm && (!flags.shard.empty() || !flags.student.empty()))
        throw InputError("--slurm goes with neither --shard nor --student");
    if (!flags.slurm && !flags.sbatch_options.empty()) throw InputError("--sbatch needs --slurm");
    if (!flags.output.id_column.empty() && flags.roster_file().empty())
        throw InputError("--id-column needs --roster or --gradebook");
    const ReportFlags& reports = flags.output.reports;
    if (flags.student.empty() &&
        (flags.time_budget || !reports.gradescope.empty() || !reports.classroom50.empty())) {
        throw InputError("--time-budget, --gradescope and --classroom50 need --student");
    }
    if (flags.student.empty() && !flags.output.out.empty() &&
        is_within(fs::weakly_canonical(fs::absolute(flags.output.out)),
                  fs::canonical(existing(flags.submissions)))) {
        throw InputError({flags.output.out},
                         "lies inside the submissions, where the next run would take it for a student");
    }
}

void refuse_to_replace_a_class(const GradeFlags& flags) {
    if (flags.student.empty() || flags.output.out.empty() ||
        !fs::exists(fs::path(flags.output.out) / "results.json"))
        return;
    const auto students = load_results(flags.output.out, ResultParts::ScoresOnly).students;
    if (students.size() > 1 || (students.size() == 1 && students[0].person.id != flags.student))
        throw InputError({flags.output.out},
                         "holds other students' results, which --student would replace. Name another folder, "
                         "or grade the whole class again: only what changed is rerun");
}

Assignment assignment_from(const GradeFlags& flags, const Languages& languages) {
    Assignment assignment =
        load_assignment(flags.assignment, Installation::of_this_program().problems(), languages);
    assignment.feedback = flags.output.reports.level_or(assignment.feedback);
    for (auto& assigned : assignment.problems) {
        Problem& problem = assigned.problem;
        flags.shared.apply_to(problem);
        for (const auto& limit : flags.inferred_limits) {
            if (problem.timing.limit_is_given || limit.substr(0, limit.rfind('=')) != problem.id) continue;
            const auto seconds = parse_number(limit.substr(limit.rfind('=') + 1));
            if (!seconds || *seconds < 0.001 || *seconds > 3600)
                throw InputError("--inferred-limit: expected PROBLEM=SECONDS, found '" + limit + "'");
            problem.limits.time = from_seconds(*seconds);
            problem.timing.limit_is_given = true;
        }
    }
    return assignment;
}

std::string platform_list() {
    std::vector<std::string> names;
    for (const Platform* platform : all_platforms()) names.push_back(lowercase(platform->traits.name));
    std::ranges::sort(names);
    return join(names, ", ");
}

const Platform* platform_from(const GradeFlags& flags) {
    const Platform* platform = platform_named(flags.layout);
    if (platform == nullptr && !flags.layout.empty())
        throw InputError("--layout: expected one of " + platform_list() + ", found '" + flags.layout + "'");
    return platform;
}

Enrolment enrolment_from(const GradeFlags& flags, const Assignment& assignment, Engine& engine,
                         Unpacker& unpacker) {
    EnrolmentOptions options{.download = existing(flags.submissions),
                             .student = flags.student,
                             .platform = platform_from(flags),
                             .encoding = LegacyEncoding(flags.output.encoding)};
    if (!flags.roster_file().empty()) options.roster = Roster::load(flags.roster_file(), options.encoding);
    if (!flags.output.id_column.empty()) options.roster->match_by(flags.output.id_column);
    const std::vector<std::string> files = flags.adjustments_files();
    std::vector<AdjustmentRow> applied;
    if (!flags.adjustments.empty() && !flags.output.out.empty() &&
        fs::exists(fs::path(flags.output.out) / "results.json"))
        applied = load_results(fs::path(flags.output.out) / "results.json", ResultParts::ScoresOnly)
                      .adjustments.value_or(applied);
    options.adjustments = read_adjustments(files, graded_problems(assignment), options.encoding, applied);
    Enrolment enrolment = enrol(assignment, engine.languages(), unpacker, options);
    if (!flags.shard.empty()) keep_shard(enrolment, parse_shard(flags.shard));
    return enrolment;
}

/// The command of a Slurm task, up to its --shard and --out.
Arguments task_command(const GradeFlags& flags, const ClassResults& heading) {
    Arguments command{Installation::of_this_program().command(), "grade", flags.assignment, flags.submissions,
                      "--quiet"};
    std::ranges::copy(flags.shared.problem_arguments(), std::back_inserter(command));
    for (const auto& problem : heading.problems)
        command.push_back(fmt::format("--inferred-limit={}={}", problem.id, in_seconds(problem.time_limit)));
    for (const auto& [name, value] : {std::pair{"--roster=", flags.roster_file()},

                                      {"--layout=", flags.layout},
                                      {"--id-column=", flags.output.id_column},
                                      {"--encoding=", flags.output.encoding},
                                      {"--feedback=", flags.output.reports.feedback}}) {
        if (!value.empty()) command.push_back(name + value);
    }
    for (const auto& file : flags.adjustments_files()) command.push_back("--adjustments=" + file);
    if (flags.stress_accepted) command.emplace_back("--stress-accepted");
    if (const auto time = flags.repair.time())
        command.push_back(fmt::format("--repair-seconds={}", in_seconds(*time)));
    if (flags.shared.no_cache) command.emplace_back("--no-cache");
    if (flags.shared.unconfined) command.emplace_back("--unconfined");
    return command;
}

ClassResults grade_on_slurm(const GradeFlags& flags, const Grader& grader, const Engine& engine) {
    const ClassResults heading = grader.heading();
    const SlurmJob job{.command = task_command(flags, heading),
                       .shards = static_cast<std::size_t>(*flags.slurm),
                       .sbatch_options = flags.sbatch_options,
                       .folder = fs::path(flags.output.out) / "shards",
                       .jobs = flags.shared.jobs,
                       .reuses_shards = !flags.shared.no_cache};
    return merge_shards(run_on_slurm(job, heading, engine.options().progress));
}

ExitCode show_hand_ins(Console& console, const GradeFlags& flags, ClassResults listed,
                       const Archive& earlier_terms, const Languages& languages) {
    flag_identical_sources(listed);
    review_class(listed, earlier_terms, languages);
    flags.output.write_sources(listed);
    console.print(render_hand_ins(listed, console.style(), console.detail()));
    console.write(flags.shared.json, [&](const TextSink& sink) { write_class_json(listed, sink); });
    return attention_list(listed).empty() ? ExitCode::Success : ExitCode::Failure;
}

void print_wrongly_accepted(Console& console, const GradeFlags& flags, const ClassResults& results) {
    const auto lines = wrongly_accepted_list(results);
    if (lines.empty()) {
        console.print("Stress tests found no fault in an accepted submission.\n");
        return;
    }
    // These inputs are meant to become secret tests.
    if (flags.output.reports.reader_of_summary() == Reader::Operator) {
        console.print("\n" + render_list("Accepted, but wrong", lines, console.style(), Detail::EveryTest));
    } else {
        console.print("\nAccepted, but wrong: " + plural(lines.size(), "submission") + ". ");
    }
    console.print("No grade was changed.");
    if (!flags.output.out.empty())
        console.print(" Tests that catch these are in " +
                      one_line((fs::path(flags.output.out) / "new-tests").native()));
    console.print("\n");
}

bool is_all_accepted(const Student& student) {
    return std::ranges::all_of(student.entries,
                               [](const Entry& entry) { return entry.verdict() == Verdict::AC; });
}

ExitCode final_code(const GradeFlags& flags, const ClassResults& results,
                    const std::optional<OutputFolder>& folder) {
    if (!flags.student.empty() && is_ungradable(results.students.at(0))) return ExitCode::JudgeError;
    // These platforms take any other code for a breakdown, which is how they are told that there is no grade.
    const bool is_autograder =
        !flags.output.reports.gradescope.empty() || !flags.output.reports.classroom50.empty();
    const ExitCode code = is_autograder && points_so_far(results.students.at(0).grade.outcome)
                              ? ExitCode::Success
                              : exit_code_for(results, folder);
    if (flags.strict && !std::ranges::all_of(results.students, is_all_accepted))
        return std::max(code, ExitCode::Failure);
    return code;
}

ExitCode grade(GradeFlags flags) {
    GradingOptions options{.stress_accepted = flags.stress_accepted, .repair_time = flags.repair.time()};
    Console console(flags.shared);
    EngineOptions engine_options = console.engine_options();
    if (flags.time_budget) engine_options.deadline = Clock::now() + from_seconds(*flags.time_budget);
    const bool is_whole_class = flags.student.empty() && flags.shard.empty();
    if (is_whole_class) flags.output.recall(flags.roster);
    check_usage(flags);
    refuse_to_replace_a_class(flags);
    const ReportFlags& report_flags = flags.output.reports;
    const Reports reports = report_flags.prepare(console, flags.shared.json);
    Engine engine(engine_options);
    const Assignment assignment = assignment_from(flags, engine.languages());
    std::optional<OutputFolder> folder;
    if (!flags.dry_run) folder = flags.output.open_folder(console, assignment.title, !flags.roster.empty());
    Unpacker unpacker(engine.scratch());
    const Enrolment enrolment = enrolment_from(flags, assignment, engine, unpacker);
    const Archive earlier_terms = flags.output.earlier_terms(engine.languages());
    if (flags.dry_run)
        return show_hand_ins(console, flags, results_with_sources(engine, assignment, enrolment),
                             earlier_terms, engine.languages());

    if (flags.student.empty()) engine.protect(flags.submissions);
    if (folder) engine.protect(folder->path());
    if (folder) options.save_grades = [&](const ClassResults& grades) { folder->save_grades(grades); };
    if (!report_flags.gradescope.empty() && report_flags.gradescope != "-")
        options.on_test = [&](const ClassResults& so_far) { reports.write_gradescope(so_far); };
    Grader grader(engine, assignment, enrolment);
    ClassResults results = flags.slurm ? grade_on_slurm(flags, grader, engine) : grader.grade(options);
    review_class(results, earlier_terms, engine.languages());
    if (folder) folder->write(results);
    if (is_whole_class) flags.output.remember(flags.roster);
    if (is_whole_class && folder) keep_adjustments(flags.adjustments_files(), results, *folder);
    if (folder && flags.stress_accepted) folder->write_new_tests(results);
    reports.write(results);
    flags.output.write_sources(results);
    if (flags.student.empty()) {
        print_class(console, results, folder, report_flags.reader_of_summary());
    } else {
        for (const auto& warning : warning_list(results)) log::warning(warning);
        report_flags.print(console, results);
    }
    if (flags.stress_accepted) print_wrongly_accepted(console, flags, results);
    return final_code(flags, results, folder);
}

}  // namespace

Command grade_command_line() {
    const auto flags = std::make_shared<GradeFlags>();
    return {"grade", "Grade a class, from the download to the gradebook",
            "judge grade assignment.yaml submissions.zip --out graded --gradebook export.csv",
            flags->shared.after(flags->output.after(
                flags->repair.after(
                    {{"ASSIGNMENT", &flags->assignment, "An assignment file, or one problem"},
                     {"SUBMISSIONS", &flags->submissions, "A folder or an archive"},
                     {"--dry-run", &flags->dry_run,
                      "Only show who handed in what; with -v, the fate of every file"},
                     {"--layout NAME", &flags->layout, "How the download is named: " + platform_list()},
                     {"--roster FILE", &flags->roster,
                      "A list of the class, to find absentees (default: the gradebook)"},
                     {"--adjustments FILE", &flags->adjustments,
                      "Scores, deductions and comments; may be repeated (default: DIR/adjustments.csv)"},
                     {"--stress-accepted", &flags->stress_accepted,
                      "List accepted submissions that stress tests prove wrong"},
                     {"--student NAME", &flags->student, "SUBMISSIONS is this one student's work"},
                     {"--strict", &flags->strict, "Exit with 1 unless everything is accepted"},
                     {"--time-budget SECONDS", &flags->time_budget,
                      "With --student: stop all work after this long", Range{0.001, 1e6}},
                     {"--shard I/N", &flags->shard, "Grade one share of the class, for 'judge merge'"},
                     {"--slurm N", &flags->slurm, "Grade in a Slurm job array of N tasks", Range{1, 100'000}},
                     {"--sbatch OPTION", &flags->sbatch_options,
                      "An option for sbatch, such as --sbatch=--time=30; may be repeated"},
                     {"--inferred-limit PROBLEM=SECONDS", &flags->inferred_limits,
                      "Use this in place of inferring a time limit; may be repeated"}}),
                false)),
            [flags] { return grade(*flags); }};
}

}  // namespace judge
