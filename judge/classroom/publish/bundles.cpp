#include "classroom/publish/bundles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "authoring/package.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "classroom/publish/statement_page.hpp"
#include "engine/reference_trial.hpp"
#include "model/comparison_options.hpp"

namespace judge {
namespace {

std::string obstacle_in(const Problem& problem) {
    if (!problem.interactor.empty() || problem.checking.passes > 1) return "the problem is interactive";
    if (problem.kind->traits.has_harness || fs::is_directory(problem.root / "include"))
        return "the problem runs your code together with your teacher's";
    if (problem.course.build != BuildTool::None) return "the problem is a project that builds itself";
    if (!problem.checkers.empty() && problem.checking.protocol != CheckerProtocol::Kattis)
        return "the problem's checker follows testlib's protocol";
    return {};
}

std::string obstacle_in(const TestData& test, bool has_checker) {
    const TestSettings& settings = test.settings;
    if (!settings.has_printed_answer() || !settings.has_no_effects() || !test.files.empty())
        return "the tests use files or exit codes";
    if (has_checker) return {};
    const ComparisonOptions& options = settings.comparison;
    return options.style != ComparisonOptions::Style::Tokens || options.allows_prompts
               ? "the problem compares outputs by rules that this script does not have"
               : "";
}

nlohmann::json comparison_json(const ComparisonOptions& options) {
    const auto or_null = [](std::optional<double> value) {
        return value ? nlohmann::json(*value) : nlohmann::json();
    };
    return {{"case_sensitive", options.case_sensitive},
            {"space_change_sensitive", options.space_change_sensitive},
            {"final_newline_optional", options.final_newline_optional},
            {"absolute_tolerance", or_null(options.tolerance.absolute)},
            {"relative_tolerance", or_null(options.tolerance.relative)}};
}

std::string problem_entry(const AssignedProblem& assigned, bool is_public) {
    const auto scoring = [](bool all_or_nothing) {
        return all_or_nothing ? "all-or-nothing" : "proportional";
    };
    std::string text = fmt::format("  - problem: {}\n    points: {}\n    scoring: {}\n",
                                   yaml_text("problems/" + assigned.problem.id), assigned.points,
                                   scoring(assigned.all_or_nothing));
    // A problem that is a list of tests has no problem.yaml to say this.
    if (!assigned.problem.list_of_tests.empty() && !assigned.problem.languages.empty())
        text += "    languages: " + yaml_list(texts_of(assigned.problem.languages)) + "\n";
    if (!assigned.files.empty()) text += "    files: " + yaml_list(assigned.files) + "\n";
    if (is_public || assigned.folders.empty()) return text;
    text += "    folders:\n";
    for (const auto& folder : assigned.folders)
        text += fmt::format("      {}: {{points: {}, scoring: {}}}\n", yaml_text(folder.folder),
                            folder.points, scoring(folder.all_or_nothing));
    return text;
}

/// Limits, languages and skipped tests are not repeated here: the exported problems have them built in.
Bundle self_contained(Engine& engine, const Assignment& assignment, const ExportTarget& target) {
    const bool is_public = !target.is_hidden;
    nlohmann::json public_tests;
    Bundle bundle;
    std::string yaml = "title: " + yaml_text(assignment.title) + "\n";
    if (!is_public) {
        yaml += fmt::format("feedback: {}\nsecret_visibility: {}\ncounterexamples: {}\n",
                            name_in(feedback_names, assignment.feedback), assignment.secret_visibility,
                            assignment.counterexamples);
        if (assignment.reveals_first_failure) yaml += "reveal: first-failure\n";
    }
    yaml += "problems:\n";
    for (const auto& assigned : assignment.problems) {
        PreparedProblem prepared = prepare(engine, assigned.problem);
        try_reference(engine, prepared);
        if (!prepared.failure.empty()) throw JudgeError(prepared.failure);
        for (const PreparedTest& test : prepared.tests) {
            if (!test.failure.empty()) throw JudgeError(test.failure);
        }
        if (const auto page = is_public ? statement_page(prepared, engine.scratch()) : std::nullopt)
            bundle.add_text(assigned.problem.id + ".html", *page);
        bundle.add_all(
            "problems/" + assigned.problem.id,
            export_package(engine, prepared, is_public ? PackageKind::Public : PackageKind::Complete));
        if (!target.runs_judge) public_tests[assigned.problem.id] = public_tests_json(prepared);
        yaml += problem_entry(assigned, is_public);
    }
    if (!target.runs_judge)
        bundle.add_text("problems/public-tests.json",
                        public_tests.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    bundle.add_text("assignment.yaml", yaml);
    return bundle;
}

constexpr std::string_view apt_install = "apt install ";

/// Those that some problem lists, or all if one lists none.
std::vector<const Language*> languages_of(const Assignment& assignment, const Languages& languages) {
    std::vector<const Language*> allowed;
    for (const auto& language : languages.all()) {
        const auto takes_it = [&](const AssignedProblem& one) {
            const Problem& problem = one.problem;
            if (!problem.languages.empty())
                return std::ranges::count(problem.languages, LanguageId(language)) > 0;
            return problem.course.build == BuildTool::None &&
                   problem.kind->can_run(problem.harness, language);
        };
        if (std::ranges::any_of(assignment.problems, takes_it)) allowed.push_back(&language);
    }
    return allowed;
}

/// The Debian packages of the languages that students may use, and of C++ for the problems' own programs.
std::string packages_for(const Assignment& assignment, const Languages& languages) {
    std::set<std::string> packages{"g++", "python3"};
    for (const auto& assigned : assignment.problems) {
        const Problem& problem = assigned.problem;
        packages.merge(problem.kind->packages(problem));
        if (problem.course.build != BuildTool::None)
            packages.insert({"make", name_in(build_tool_names, problem.course.build)});
    }
    for (const Language* language : languages_of(assignment, languages)) {
        if (!language->install.starts_with(apt_install)) continue;
        for (const auto& word : split_words(language->install.substr(apt_install.size())))
            packages.insert(shell_quote(word));
    }
    return join({packages.begin(), packages.end()}, " ");
}

void tell_of_compilers(const Assignment& assignment, const Languages& languages, const ExportTarget& target) {
    const auto allowed = languages_of(assignment, languages);
    if (allowed.size() == languages.all().size()) {
        if (target.installs_packages)
            log::warning(
                "this bundle installs every language that Debian has, which is slow. Name yours under "
                "'languages' in the assignment");
        return;
    }
    std::vector<std::string> names;
    for (const Language* language : allowed) {
        names.push_back(language->name);
        if (target.installs_packages && !language->install.starts_with(apt_install))
            log::warning("this bundle does not install " + language->name +
                         ". Add a step that does, such as: " + language->install);
    }
    if (!target.installs_packages && !names.empty())
        log::note("this bundle installs no compiler, so see that the runner has " + join(names, ", "));
}

/// A name for the student's file, in the first language that the problem allows.
std::string example_program(const Problem& problem, const Languages& languages) {
    const Language* language =
        problem.languages.empty() ? nullptr : languages.find(problem.languages[0].text());
    return "your-program" +
           (language == nullptr || language->extensions.empty() ? ".cpp" : language->extensions[0]);
}

Content portable_judge(Engine& engine) {
    const Installation& installation = engine.options().installation;
    const OwnedFolder folder = engine.scratch().make_folder();
    const fs::path tarball = folder.path() / "judge.tar.xz";
    const CommandResult result = run_command({installation.make_portable(), installation.prefix, tarball});
    if (result.exit_code != 0) throw JudgeError("cannot make a portable copy of judge: " + result.errors);
    return Content::of(Content::at(tarball).text());
}

void check_size(const Bundle& bundle, const ExportTarget& target, bool holds_judge) {
    if (target.largest_file) {
        // Only a warning, since a university's own server may allow more.
        for (const auto& name : bundle.files_larger_than(*target.largest_file))
            log::warning(fmt::format("{} has more than {}, so {} would refuse the push; make it smaller",
                                     name.string(), describe(*target.largest_file), target.service));
    }
    if (!target.largest_bundle) return;
    const Bytes size = bundle.packed_size();
    if (size <= *target.largest_bundle) return;
    throw InputError(
        fmt::format("the bundle would have {} when packed, and {} refuses more than {}, so "
                    "every submission would fail; make the public tests smaller{}",
                    describe(size), target.service, describe(*target.largest_bundle),
                    holds_judge ? ", or pass --judge-url" : ""));
}

}  // namespace

nlohmann::json public_tests_json(const PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    const bool has_checker = !problem.checkers.empty();
    std::string obstacle = obstacle_in(problem);
    nlohmann::json tests = nlohmann::json::array();
    for (const auto& test : prepared.tests) {
        const auto data = test.source.is_public ? test_for_students(test) : std::nullopt;
        if (data && obstacle.empty()) obstacle = obstacle_in(*data, has_checker);
        if (!data || !obstacle.empty()) continue;

        tests.push_back(
            {{"name", test.source.name},
             {"input", to_base64(data->input.text())},
             {"answer", to_base64(data->answer.text())},
             {"arguments", data->settings.submission_arguments},
             {"checker_arguments", data->settings.checker_arguments},
             {"comparison", has_checker ? nlohmann::json() : comparison_json(data->settings.comparison)}});
    }
    if (tests.empty() && obstacle.empty()) obstacle = "the problem has no public test";
    return {{"obstacle", obstacle},
            {"has_checker", has_checker},
            {"seconds", std::max(1.0, in_seconds(problem.limits.time))},
            {"tests", tests}};
}

const std::vector<ExportTarget>& export_targets() {
    static const std::vector<ExportTarget> targets{
        {.name = "students", .runs_judge = false},
        {.name = "github", .inner_folder = ".judge", .service = "GitHub", .largest_file = Bytes::mib(100)},
        {.name = "gitlab",
         .inner_folder = ".judge",
         .installs_packages = true,
         .service = "GitLab's free plan",
         .largest_file = Bytes::mib(100)},
        {.name = "gradescope",
         .ending = ".zip",
         .is_hidden = true,
         .installs_packages = true,
         .service = "Gradescope"},
        {.name = "classroom50", .service = "Classroom 50", .largest_bundle = Bytes::mib(10)},
    };
    return targets;
}

const ExportTarget& export_target_named(const std::string& name) {
    return *std::ranges::find(export_targets(), name, &ExportTarget::name);
}

Bundle export_assignment(Engine& engine, const Assignment& assignment, const ExportTarget& target,
                         const std::string& judge_url) {
    if (assignment.late_penalty.costs_something() && target.is_hidden)
        log::warning("the autograder applies no late_penalty; set a late policy in " + target.service +
                     ", or grade its export with 'judge grade'");
    if (!assignment.manual.empty())
        log::warning("the manual points are left out; add them on the platform, or with 'judge grade'");
    const fs::path templates = engine.options().installation.templates();
    const std::map<std::string, std::string> values{
        {"@PACKAGES@", packages_for(assignment, engine.languages())},
        {"@PROBLEM@", shell_quote(assignment.problems[0].problem.id)},
        {"@PROGRAM@", example_program(assignment.problems[0].problem, engine.languages())},
        {"'@JUDGE_URL@'", shell_quote(judge_url)}};
    const fs::path& inner = target.inner_folder;
    Bundle bundle;
    bundle.add_all(inner, self_contained(engine, assignment, target));
    bundle.add_template("", templates / target.name, values);
    if (!target.runs_judge) return bundle;
    tell_of_compilers(assignment, engine.languages(), target);
    bundle.add_template(inner / "judge.sh", templates / "judge.sh", values);
    if (const fs::path& own = engine.options().user_languages; !own.empty())
        bundle.add_copy(inner / "languages.yaml", own);
    if (judge_url.empty()) bundle.add(inner / "judge.tar.xz", portable_judge(engine));
    check_size(bundle, target, judge_url.empty());
    return bundle;
}

}  // namespace judge
