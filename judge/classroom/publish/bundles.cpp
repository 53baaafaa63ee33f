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
#include "problems/suite_source.hpp"

namespace judge {
namespace {

std::string obstacle_in(const Problem& problem) {
    if (!problem.interactor.empty() || problem.checking.passes > 1) return "the problem is interactive";
    if (!problem.list_of_tests.empty() ||
        (!problem.suites.empty() && problem.suites[0]->framework->is_shell()))
        return "the problem runs commands of its own";
    if ((problem.kind->traits.has_harness && problem.suites.empty()) ||
        fs::is_directory(problem.root / "include"))
        return "the problem runs your code together with your teacher's";
    if (problem.course.build != BuildTool::None) return "the problem is a project that builds itself";
    if (!problem.checkers.empty() && problem.checking.protocol != CheckerProtocol::Kattis)
        return "the problem's checker follows testlib's protocol";
    return {};
}

std::string obstacle_in(const TestData& test, bool has_checker) {
    const TestSettings& settings = test.settings;
    if (!settings.dialogue.empty()) return "the tests are dialogues";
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

/// What check.py needs to run the public suite with the student's own framework. Null if there is none.
nlohmann::json public_suite_json(const Problem& problem) {
    if (problem.suites.empty() || problem.suites[0]->is_secret) return nullptr;
    const Suite& suite = *problem.suites[0];
    const Framework& framework = *suite.framework;
    Arguments flags = suite.libraries;
    std::erase_if(flags, [](const std::string& flag) { return flag.starts_with('/'); });
    std::vector<SourceFile> files = library_files(problem, *framework.language, flags);
    for (SourceFile file : suite.files) {
        if (file.origin == SourceFile::Origin::Judge) continue;
        file.text.resize(suite.sizes_as_written.contains(file.name) ? suite.sizes_as_written.at(file.name)
                                                                    : file.text.size());
        files.push_back(std::move(file));
    }
    const auto has_main = [&](const SourceFile& file) {
        return framework.language->compiles(file.name) && framework.own_main.is_in(file.text);
    };
    if (!framework.main.empty() && std::ranges::none_of(files, has_main))
        files.push_back({"main_of_tests.cpp", "", framework.main});
    nlohmann::json texts;
    Arguments tests;
    for (const SourceFile& file : files) {
        texts[file.name] = to_base64(file.text);
        if (is_among(file.name, suite.test_files)) tests.push_back(file.name);
    }
    Arguments classes = suite.classes;
    std::erase(classes, suite.mark);
    std::erase_if(flags,
                  [](const std::string& flag) { return flag.starts_with("-Wl,") || flag.ends_with(".jar"); });
    Arguments endings = framework.language->extensions;
    append(endings, framework.language->also_compiles);
    const bool names_module = suite.wanted_paths.contains(suite.students_files[0]);
    return {{"framework", framework.name},
            {"files", texts},
            {"tests", tests},
            {"classes", classes},
            {"flags", flags},
            {"endings", endings},
            {"module", names_module ? suite.students_files[0] : ""},
            {"commands", framework.by_hand}};
}

std::string problem_entry(const AssignedProblem& assigned, bool is_public) {
    const auto scoring = [](bool all_or_nothing) {
        return all_or_nothing ? "all-or-nothing" : "proportional";
    };
    std::string text =
        fmt::format("  - problem: {}\n    scoring: {}\n", yaml_text("problems/" + assigned.problem.id),
                    scoring(assigned.all_or_nothing));
    if (assigned.has_given_points || assigned.problem.suites.empty())
        text += fmt::format("    points: {}\n", assigned.points);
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

/// How check.py builds and runs a file with each ending.
nlohmann::json commands_by_ending(const Languages& languages) {
    nlohmann::json commands = nlohmann::json::object();
    for (const Language& language : languages.all()) {
        for (const std::string& ending : language.extensions) {
            if (!language.run_by_hand.empty())
                commands[ending] = nlohmann::json::array(
                    {split_words(language.build_by_hand), split_words(language.run_by_hand)});
        }
    }
    return commands;
}

bool has_public_test(const Problem& problem) {
    return std::ranges::any_of(problem.tests, &TestCase::is_public) ||
           std::ranges::count(problem.suites, false, &Suite::is_secret) > 0;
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
        yaml += "reveal: " + name_in(reveal_names, assignment.reveal) + "\n";
    }
    const bool can_do_without_one =
        !target.runs_judge ||
        std::ranges::any_of(assignment.problems, has_public_test, &AssignedProblem::problem);
    yaml += "problems:\n";
    for (const auto& assigned : assignment.problems) {
        PreparedProblem prepared = prepare(engine, assigned.problem);
        try_reference(engine, prepared);
        if (!prepared.failure.empty()) throw JudgeError(prepared.failure);
        if (!prepared.missing_packages.empty()) log::warning(prepared.missing_packages);
        for (const PreparedTest& test : prepared.tests) {
            if (!test.failure.empty()) throw JudgeError(test.failure);
        }
        if (const auto page = is_public ? statement_page(prepared, engine.scratch()) : std::nullopt)
            bundle.add_text(assigned.problem.id + ".html", *page);
        if (is_public && !has_public_test(prepared.problem) && can_do_without_one) {
            log::warning(
                assigned.problem.id +
                " has no public test, so students cannot check it. Its statement and attachments go along");
            bundle.add_copy("problems/" + assigned.problem.id + "/attachments",
                            assigned.problem.root / "attachments");
            public_tests[assigned.problem.id] = {{"obstacle", "the problem has no public test"}};
            continue;
        }
        bundle.add_all(
            "problems/" + assigned.problem.id,
            export_package(engine, prepared, is_public ? PackageKind::Public : PackageKind::Complete));
        if (!target.runs_judge) public_tests[assigned.problem.id] = public_tests_json(prepared);
        yaml += problem_entry(assigned, is_public);
    }
    if (!target.runs_judge)
        bundle.add_text("problems/public-tests.json",
                        public_tests.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    if (!target.runs_judge)
        bundle.add_text("problems/languages.json", commands_by_ending(engine.languages()).dump());
    bundle.add_text("assignment.yaml", yaml);
    return bundle;
}

constexpr std::string_view apt_install = "apt install ";

/// A command can run any language, so its files tell.
bool is_needed_for(const Suite& suite, const Language& language) {
    if (!suite.framework->is_shell()) return &language == suite.framework->language;
    const auto is_in_it = [&](const fs::path& file) {
        return is_among(file.extension().native(), language.extensions);
    };
    return std::ranges::any_of(suite.wanted_paths, is_in_it) ||
           std::ranges::any_of(suite.files, is_in_it, &SourceFile::name);
}

/// Those that some problem lists, or all if one lists none.
std::vector<const Language*> languages_of(const Assignment& assignment, const Languages& languages) {
    std::vector<const Language*> allowed;
    for (const auto& language : languages.all()) {
        const auto takes_it = [&](const AssignedProblem& one) {
            const Problem& problem = one.problem;
            if (!problem.languages.empty())
                return std::ranges::count(problem.languages, LanguageId(language)) > 0;
            if (!problem.suites.empty()) return is_needed_for(*problem.suites[0], language);
            return problem.course.build == BuildTool::None &&
                   problem.kind->can_run(problem.harness, language);
        };
        if (std::ranges::any_of(assignment.problems, takes_it)) allowed.push_back(&language);
    }
    return allowed;
}

/// Those of the checkers, the generators and the like that a bundle builds.
std::set<const Language*> languages_of_own_programs(const Problem& problem, const Languages& languages) {
    std::vector<fs::path> paths = checking_programs(problem);
    std::ranges::copy(problem.validators, std::back_inserter(paths));
    std::ranges::transform(problem.stress_generators, std::back_inserter(paths), &GeneratorCall::program);
    paths.push_back(problem.visualizer);
    if (problem.reference) paths.push_back(problem.reference->path);
    std::set<const Language*> found;
    for (const fs::path& path : paths) {
        found.insert(languages.for_file(path));
        for (const fs::path& file : visible_entries(path)) found.insert(languages.for_file(file));
    }
    found.erase(nullptr);
    return found;
}

/// The Debian packages of the frameworks, and with `has_compilers` false of the languages too.
std::string packages_for(const Assignment& assignment, const Languages& languages, bool has_compilers) {
    std::set<std::string> packages;
    const auto allowed = languages_of(assignment, languages);
    std::set<const Language*> needed(allowed.begin(), allowed.end());
    for (const auto& assigned : assignment.problems) {
        const Problem& problem = assigned.problem;
        for (const auto& suite : problem.suites)
            packages.insert(suite->packages.begin(), suite->packages.end());
        if (!problem.requirements.empty()) packages.insert("python3-pip");
        if (problem.course.build != BuildTool::None && !has_compilers)
            packages.insert({"g++", "make", name_in(build_tool_names, problem.course.build)});
        needed.merge(languages_of_own_programs(problem, languages));
    }
    for (const Language* language : needed) {
        if (has_compilers || !language->install.starts_with(apt_install)) continue;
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
    if (language == nullptr && !problem.suites.empty()) language = problem.suites[0]->framework->language;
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
        const auto data =
            test.source.is_public && !test.data.settings.suite ? test_for_students(test) : std::nullopt;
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
    const nlohmann::json suite = obstacle.empty() ? public_suite_json(problem) : nullptr;
    if (tests.empty() && obstacle.empty() && suite.is_null()) obstacle = "the problem has no public test";
    return {{"obstacle", obstacle},
            {"has_checker", has_checker},
            {"seconds", std::max(1.0, in_seconds(problem.limits.time))},
            {"tests", tests},
            {"suite", suite}};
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
    const auto checkable =
        std::ranges::find_if(assignment.problems, has_public_test, &AssignedProblem::problem);
    const Problem& example =
        checkable == assignment.problems.end() ? assignment.problems[0].problem : checkable->problem;
    const std::map<std::string, std::string> values{
        {"@PACKAGES@", packages_for(assignment, engine.languages(), !target.installs_packages)},
        {"@PROBLEM@", shell_quote(example.id)},
        {"@PROGRAM@", example_program(example, engine.languages())},
        {"'@JUDGE_URL@'", shell_quote(judge_url)}};
    const fs::path& inner = target.inner_folder;
    Bundle bundle;
    bundle.add_all(inner, self_contained(engine, assignment, target));
    bundle.add_template("", templates / target.name, values);
    if (!target.runs_judge) return bundle;
    tell_of_compilers(assignment, engine.languages(), target);
    bundle.add_template(inner / "install.sh", templates / "install.sh", values);
    bundle.add_template(inner / "judge.sh", templates / "judge.sh", values);
    if (const fs::path& own = engine.options().user_languages; !own.empty())
        bundle.add_copy(inner / "languages.yaml", own);
    if (judge_url.empty()) bundle.add(inner / "judge.tar.xz", portable_judge(engine));
    check_size(bundle, target, judge_url.empty());
    return bundle;
}

}  // namespace judge
