#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/yaml.hpp"
#include "problems/kinds/kinds.hpp"
#include "problems/kinds/suite_files.hpp"
#include "problems/kinds/suite_runs.hpp"
#include "problems/suite_source.hpp"

namespace judge {
namespace {

/// A framework takes a second or more to start, and a command may have to compile.
constexpr Limits limits_of_frameworks{std::chrono::seconds(10), Bytes(), Bytes::mib(64)};
constexpr Limits limits_of_commands{std::chrono::seconds(60), Bytes::gib(2), Bytes::mib(512)};

/// A command needs the files that it names, listed or not.
void list_named_files(const std::string& command, const Problem& problem, std::vector<ListedPath>& listed) {
    Arguments words = split_words(command);
    if (is_among("make", words)) words.emplace_back("Makefile");
    for (const std::string& word : words) {
        const fs::path path = fs::absolute(problem.root / word).lexically_normal();
        std::error_code too_long;
        if (word.starts_with('/') || !fs::is_regular_file(path, too_long) ||
            !fs::equivalent(path.parent_path(), problem.root))
            continue;
        const bool is_reference = problem.reference && fs::equivalent(path, problem.reference->path);
        const auto has_one = [&](const ListedPath& one) {
            return std::ranges::count(one.files, path.filename(), &fs::path::filename) > 0;
        };
        if (!is_reference && std::ranges::none_of(listed, has_one)) listed.push_back({path, {path}});
    }
}

std::string report_named_in(const Yaml& yaml) {
    const Yaml key = yaml["test_report"];
    if (!key) return {};
    if (!yaml["test_command"]) key.fail("this is only for a 'test_command'");
    const fs::path path = fs::path(key.text()).lexically_normal();
    if (path.is_absolute() || *path.begin() == "..")
        key.fail("the command can write only in its own folder, so name a path inside that");
    return path;
}

struct UnitTests : TestKind {
    UnitTests()
        : TestKind({.name = "unit tests",
                    .reads_input = false,
                    .answer = Answer::None,
                    .has_harness = true,
                    .problem_keys = {"unit_tests", "test_command", "test_report", "case_points"}}) {}

    void read_problem(const Yaml& yaml, const Languages& languages, Problem& problem) const override {
        const Yaml key = yaml[yaml["unit_tests"] ? "unit_tests" : "test_command"];
        const std::string report = report_named_in(yaml);
        if (!key && yaml["case_points"])
            yaml["case_points"].fail("this is only for 'unit_tests' or a 'test_command'");
        if (!key) return;
        if (problem.kind->traits.has_harness || !problem.interactor.empty())
            key.fail("a problem can have only one of calls, a driver, unit tests and an interactor");
        const std::string command = yaml["test_command"].text_or("");
        SuiteRules& rules = problem.suite_rules;
        rules.listed = read_listed_paths(yaml["unit_tests"], problem);
        list_named_files(command, problem, rules.listed);
        for (const Yaml& entry : yaml["case_points"].entries())
            rules.case_points.emplace_back(entry.key(), entry.number(0, 1e6));
        problem.harness.module = problem.id;
        for (const ListedPath& listed : rules.listed)
            std::ranges::copy(listed.files, std::back_inserter(problem.harness.files));

        Limits usual = command.empty() ? limits_of_frameworks : limits_of_commands;
        const bool has_own_limit = fs::exists(problem.root / "problem.yaml") && problem.timing.limit_is_given;
        if (problem.tests.empty()) {
            problem.kind = this;
            if (!has_own_limit) problem.limits.time = usual.time;
            problem.timing.limit_is_given = true;
            usual.time = {};
        }
        for (Suite& suite : suites_in(rules.listed, command, key.location(), languages)) {
            suite.report = report;
            suite.least_limits = usual;
            if (suite.framework->takes_whole_folder()) suite.least_limits.memory = limits_of_commands.memory;
            add_suite(problem, std::move(suite), languages);
        }
    }

    [[nodiscard]] TestOutcome run(Stage& stage, const Invocation& invocation,
                                  const TestData& test) const override {
        return run_suite(stage, invocation, test);
    }
};

/// A command of a classroom gets an input, and what it prints is compared.
struct CommandTests : TestKind {
    CommandTests() : TestKind({.name = "command", .reads_input = false, .has_harness = true}) {}

    [[nodiscard]] TestOutcome run(Stage& stage, const Invocation& invocation,
                                  const TestData& test) const override {
        return run_command_of_suite(stage, invocation, test);
    }
};

/// Adds the files to a copy, below `top` unless they are public, and returns the name to list there.
std::string copy_listed(const ListedPath& listed, const fs::path& top, const Problem& problem,
                        ExportedHarness& copy) {
    const fs::path root = (fs::absolute(problem.root) / "").lexically_normal().parent_path();
    fs::path name = listed.path.lexically_relative(root);
    if (*name.begin() == "..") name = listed.path.parent_path().filename() / listed.path.filename();
    if (*name.begin() != "sample") name = (top / name).lexically_normal();
    for (const fs::path& file : listed.files)
        copy.files[file == listed.path ? name : name / file.lexically_relative(listed.path)] = file;
    return name;
}

}  // namespace

void add_exported_suites(const Problem& problem, bool is_for_students, ExportedHarness& copy) {
    Arguments names;
    for (const ListedPath& library : problem.libraries)
        names.push_back(copy_listed(library, "libraries", problem, copy));
    if (!names.empty()) copy.settings += "libraries: " + yaml_list(names) + "\n";
    if (problem.suites.empty()) return;
    const Suite& first = *problem.suites[0];
    if (is_for_students && first.is_secret) {
        if (!problem.has_only_suites()) return;
        throw InputError({problem.root},
                         "has no public test to give to students. Its unit tests are secret unless they "
                         "are in a folder named sample");
    }
    if (!problem.suite_rules.skipped.empty())
        throw InputError({problem.root},
                         "cannot be exported in this format: some of its unit tests are skipped");
    if (first.wanted_paths.contains(first.students_files[0])) require_own_name(problem);
    names.clear();
    for (const ListedPath& listed : problem.suite_rules.listed) {
        if (listed.is_public || !is_for_students)
            names.push_back(copy_listed(listed, "harness", problem, copy));
    }
    if (!names.empty()) copy.settings += "unit_tests: " + yaml_list(names) + "\n";
    if (!first.command.empty()) copy.settings += "test_command: " + yaml_text(first.command) + "\n";
    if (!first.report.empty()) copy.settings += "test_report: " + yaml_text(first.report) + "\n";
    if (is_for_students || problem.suite_rules.case_points.empty()) return;
    copy.settings += "case_points:\n";
    for (const auto& [pattern, points] : problem.suite_rules.case_points)
        copy.settings += fmt::format("  {}: {}\n", yaml_text(pattern), points);
}

const TestKind& unit_tests() {
    static const UnitTests kind;
    return kind;
}

const TestKind& command_tests() {
    static const CommandTests kind;
    return kind;
}

}  // namespace judge
