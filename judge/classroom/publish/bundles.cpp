#include "classroom/publish/bundles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "authoring/package.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "classroom/publish/public_tests.hpp"
#include "classroom/publish/statement_page.hpp"

namespace judge {
namespace {

constexpr Bytes classroom50_limit = Bytes::mib(10);
constexpr Bytes pushed_file_limit = Bytes::mib(100);

std::string problem_entry(const AssignedProblem& assigned, bool is_public) {
    const auto scoring = [](bool all_or_nothing) {
        return all_or_nothing ? "all-or-nothing" : "proportional";
    };
    std::string text = fmt::format("  - problem: {}\n    points: {}\n    scoring: {}\n",
                                   yaml_text("problems/" + assigned.problem.id), assigned.points,
                                   scoring(assigned.all_or_nothing));
    // A problem that is a list of tests has no problem.yaml to say this.
    if (!assigned.problem.list_of_tests.empty() && !assigned.problem.languages.empty())
        text += "    languages: " + yaml_list(assigned.problem.languages) + "\n";
    if (!assigned.files.empty()) text += "    files: " + yaml_list(assigned.files) + "\n";
    if (is_public || assigned.folders.empty()) return text;
    text += "    folders:\n";
    for (const auto& folder : assigned.folders)
        text += fmt::format("      {}: {{points: {}, scoring: {}}}\n", yaml_text(folder.folder),
                            folder.points, scoring(folder.all_or_nothing));
    return text;
}

/// Limits, languages and skipped tests are not repeated here: the exported problems have them built in.
Bundle self_contained(Engine& engine, const Assignment& assignment, Platform platform) {
    const bool is_public = platform != Platform::Gradescope;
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
        const PreparedProblem prepared = prepare(engine, assigned.problem);
        if (const auto page = is_public ? statement_page(prepared, engine.scratch()) : std::nullopt)
            bundle.add_text(assigned.problem.id + ".html", *page);
        bundle.add_all(
            "problems/" + assigned.problem.id,
            export_package(engine, prepared, is_public ? PackageKind::Public : PackageKind::Complete));
        if (platform == Platform::Students) public_tests[assigned.problem.id] = public_tests_json(prepared);
        yaml += problem_entry(assigned, is_public);
    }
    if (platform == Platform::Students)
        bundle.add_text("problems/public-tests.json",
                        public_tests.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    bundle.add_text("assignment.yaml", yaml);
    return bundle;
}

std::set<std::string> packages_of(const Problem& problem) {
    if (problem.course.build != BuildTool::None)
        return {"make", name_in(build_tool_names, problem.course.build)};
    if (problem.harness.kind != Harness::Kind::UnitTests) return {};
    const fs::path ending = problem.harness.files.at(0).extension();
    if (ending == ".py") return {"python3-pytest"};
    if (ending == ".java") return {"junit5"};
    return {"libgtest-dev", "libgmock-dev"};
}

/// The Debian packages of the languages that students may use, and of C++ for the problems' own programs.
std::string packages_for(const Assignment& assignment, const Languages& languages) {
    constexpr std::string_view lead = "apt install ";
    std::set<std::string> packages{"g++", "python3"};
    for (const auto& assigned : assignment.problems) packages.merge(packages_of(assigned.problem));
    for (const auto& language : languages.all()) {
        const auto allows = [&](const AssignedProblem& one) {
            return (one.problem.languages.empty() && !language.is_extra) ||
                   std::ranges::count(one.problem.languages, language.id) > 0;
        };
        if (!language.install.starts_with(lead) || std::ranges::none_of(assignment.problems, allows))
            continue;
        for (const auto& word : split_words(language.install.substr(lead.size())))
            packages.insert(shell_quote(word));
    }
    return join({packages.begin(), packages.end()}, " ");
}

/// GitHub's and Classroom 50's runners use the compilers that they have, and the others install only
/// Debian's.
void warn_of_missing_compilers(const Assignment& assignment, const Languages& languages, Platform platform) {
    const bool installs = platform == Platform::Gitlab || platform == Platform::Gradescope;
    for (const auto& language : languages.all()) {
        const auto names_it = [&](const AssignedProblem& one) {
            return std::ranges::count(one.problem.languages, language.id) > 0;
        };
        if (!language.is_extra || std::ranges::none_of(assignment.problems, names_it)) continue;
        if (installs && language.install.starts_with("apt install ")) continue;
        log::warning("this bundle does not install " + language.name +
                     ". Add a step that does, such as: " + language.install);
    }
}

/// A name for the student's file, in the first language that the problem allows.
std::string example_program(const Problem& problem, const Languages& languages) {
    const Language* language = problem.languages.empty() ? nullptr : languages.find(problem.languages[0]);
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

void require_fit_for_classroom50(const Bundle& bundle, bool holds_judge) {
    const Bytes size = bundle.packed_size();
    if (size <= classroom50_limit) return;
    throw InputError(
        fmt::format("the bundle would have {} when packed, and Classroom 50 refuses more than {}, so "
                    "every submission would fail; make the public tests smaller{}",
                    describe(size), describe(classroom50_limit), holds_judge ? ", or pass --judge-url" : ""));
}

/// Only a warning, since a university's own server may allow more.
void warn_of_files_too_large_to_push(const Bundle& bundle, std::string_view host) {
    for (const auto& name : bundle.files_larger_than(pushed_file_limit)) {
        log::warning(fmt::format("{} has more than {}, so {} would refuse the push; make it smaller",
                                 name.string(), describe(pushed_file_limit), host));
    }
}

}  // namespace

Bundle export_assignment(Engine& engine, const Assignment& assignment, Platform platform,
                         const std::string& judge_url) {
    check_language_names(assignment, engine.languages());
    if (assignment.late_penalty.costs_something() && platform == Platform::Gradescope)
        log::warning(
            "the autograder applies no late_penalty; set a late policy in Gradescope, or grade its export "
            "with 'judge grade'");
    if (!assignment.manual.empty())
        log::warning("the manual points are left out; add them on the platform, or with 'judge grade'");
    const fs::path templates = engine.options().installation.templates();
    const std::map<std::string, std::string> values{
        {"@PACKAGES@", packages_for(assignment, engine.languages())},
        {"@PROBLEM@", shell_quote(assignment.problems[0].problem.id)},
        {"@PROGRAM@", example_program(assignment.problems[0].problem, engine.languages())},
        {"'@JUDGE_URL@'", shell_quote(judge_url)}};
    // Hidden in a student's repository, where it must not be taken for their work.
    const fs::path inner = platform == Platform::Github || platform == Platform::Gitlab ? ".judge" : "";
    Bundle bundle;
    bundle.add_all(inner, self_contained(engine, assignment, platform));
    bundle.add_template("", templates / name_in(platform_names, platform), values);
    if (platform == Platform::Students) return bundle;
    warn_of_missing_compilers(assignment, engine.languages(), platform);
    bundle.add_template(inner / "judge.sh", templates / "judge.sh", values);
    if (const fs::path& own = engine.options().user_languages; !own.empty())
        bundle.add_copy(inner / "languages.yaml", own);
    if (judge_url.empty()) bundle.add(inner / "judge.tar.xz", portable_judge(engine));
    // Gradescope documents no limit of size.
    if (platform == Platform::Classroom50) require_fit_for_classroom50(bundle, judge_url.empty());
    if (platform == Platform::Github) warn_of_files_too_large_to_push(bundle, "GitHub");
    if (platform == Platform::Gitlab) warn_of_files_too_large_to_push(bundle, "GitLab's free plan");
    return bundle;
}

}  // namespace judge
