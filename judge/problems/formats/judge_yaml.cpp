#include "problems/formats/judge_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problems/formats/course_rules.hpp"
#include "problems/formats/package.hpp"
#include "problems/formats/test_data.hpp"
#include "problems/inputs/format.hpp"
#include "problems/kinds/kinds.hpp"
#include "problems/kinds/suite_files.hpp"

namespace judge {
namespace {

fs::path existing_path(const Yaml& value, const Problem& problem) {
    const fs::path path = problem.root / value.text();
    if (!fs::exists(path)) value.fail("there is no file " + path.string());
    return fs::canonical(path);
}

GeneratorCall read_call(const Yaml& command, const std::vector<fs::path>& generators) {
    const Arguments words = command.words();
    if (words.empty()) command.fail("expected a generator and its arguments");
    std::vector<fs::path> matches;
    std::ranges::copy_if(generators, std::back_inserter(matches), [&](const fs::path& path) {
        return path.filename() == words[0] ||
               (path.stem() == words[0] && !path.extension().native().starts_with(".h"));
    });
    if (matches.empty() && words[0] == "format") matches.emplace_back();
    if (matches.size() != 1) {
        command.fail((matches.empty() ? "generators/ has no program named '"
                                      : "generators/ has several programs named '") +
                     words[0] + "'");
    }
    return {matches[0], {words.begin() + 1, words.end()}, command.location()};
}

void check_test_name(const Yaml& entry) {
    const std::string& name = entry.key();
    if (!name.starts_with("sample/") && !name.starts_with("secret/")) {
        entry.fail("a test's name must start with sample/ or secret/");
    }
    if (contains(name, "/.") || contains(name, "//") || name.ends_with('/') || contains(name, {"\0", 1})) {
        entry.fail("no part of a test's name may be empty or start with a dot");
    }
}

void read_written_test(const Yaml& entry, const Problem& problem, TestCase& test) {
    std::vector<std::string_view> keys{"input",  "output",    "args", "files",
                                       "writes", "exit_code", "hint", "description"};
    for (const TestKind* kind : all_test_kinds())
        std::ranges::copy(kind->traits.test_keys, std::back_inserter(keys));
    entry.allow_keys(keys);
    TestSettings& settings = test.settings;
    settings.hint = entry["hint"].text_or(settings.hint);
    settings.description = entry["description"].text_or(settings.description);
    if (entry["args"]) settings.submission_arguments = entry["args"].words();
    for (const auto& file : entry["files"].entries())
        test.given_files[file_name_in(file.key(), file)] = file.text_or("");
    apply_expectations(entry, settings);
    for (const TestKind* kind : all_test_kinds()) {
        if (kind->read_test(entry, test)) return;
    }
    if (entry["input"]) test.input_text = entry["input"].text();
    if (entry["input"] && !test.input_text.ends_with('\n')) test.input_text += '\n';
    if (const Yaml answer = entry["output"]) {
        test.answer_text = answer.text();
        settings.comparison.final_newline_optional = !answer.text().empty() && !answer.text().ends_with('\n');
    } else if (!problem.reference && (entry["writes"] || entry["exit_code"])) {
        settings.checks_output = false;
        test.answer_text = "";
    }
}

/// A name such as secret/small/{1..20} gives a test for each number, which is also its {seed}.
std::vector<TestCase> numbered_tests(const Yaml& entry, const TestCase& test) {
    static const Pattern range(R"(\{(?<first>\d{1,9})\.\.(?<last>\d{1,9})\})");
    const auto numbers = range.find(test.name);
    if (!numbers) return {test};
    const int first = std::stoi(numbers->groups.at("first"));
    const int last = std::stoi(numbers->groups.at("last"));
    if (first > last || last - first >= 1000) entry.fail("expected from 1 to 1,000 numbers, as in {1..20}");
    if (!test.generator || !contains(test.generator->text(), "{seed}"))
        entry.fail("these tests would all be the same. Give a generator or the format a {seed}");
    std::vector<TestCase> tests;
    for (int number = first; number <= last; ++number) {
        TestCase one = test;
        one.name.replace(numbers->begin, numbers->end - numbers->begin,
                         fmt::format("{:0{}}", number, numbers->groups.at("last").size()));
        for (std::string& argument : one.generator->arguments)
            argument = replace_all(argument, "{seed}", std::to_string(number));
        tests.push_back(std::move(one));
    }
    return tests;
}

/// The test or the folder of tests that `same_as` names, under the entry's name. The validators get the new
/// folder's arguments.
std::vector<TestCase> shared_tests(const Yaml& entry, const TestCase& place, const Problem& problem) {
    entry.allow_keys({"same_as"});
    const std::string original = entry["same_as"].text();
    std::vector<TestCase> tests;
    for (TestCase test : problem.tests) {
        if (original.empty() || !is_in_folder(test.name, original)) continue;
        if (place.is_public && !test.is_public)
            entry.fail("this would make the secret test " + test.name + " a sample");
        test.name = place.name + test.name.substr(original.size());
        test.is_public = place.is_public;
        test.declared_at = place.declared_at;
        test.stand_ins.clear();
        test.settings.validator_arguments = place.settings.validator_arguments;
        test.settings.full_feedback = place.settings.full_feedback;
        tests.push_back(std::move(test));
    }
    if (tests.empty())
        entry["same_as"].fail("no stored or earlier test is called '" + original +
                              "', or lies in such a folder");
    return tests;
}

void read_tests(const Yaml& tests, const std::vector<fs::path>& generators, const PackageFormat& format,
                Problem& problem) {
    std::map<fs::path, TestSettings> settings;
    for (const auto& entry : tests.entries()) {
        check_test_name(entry);
        const fs::path folder = fs::path(entry.key()).parent_path();
        if (!settings.contains(folder)) settings[folder] = inherited_settings(problem, format, folder);
        TestCase test{.name = entry.key(),
                      .is_public = entry.key().starts_with("sample/"),
                      .declared_at = entry.location(),
                      .settings = settings[folder]};
        if (entry.is_map() && entry["same_as"]) {
            std::ranges::move(shared_tests(entry, test, problem), std::back_inserter(problem.tests));
            continue;
        }
        if (entry.is_map()) {
            read_written_test(entry, problem, test);
        } else {
            test.generator = read_call(entry, generators);
            if (test.generator->program.empty() && !problem.format)
                entry.fail("judge.yaml has no 'format' to make this test from");
        }
        std::ranges::move(numbered_tests(entry, test), std::back_inserter(problem.tests));
    }
}

/// Stress tests can do with the first call of each generator whose first argument is its seed.
void reseed_test_generators(Problem& problem) {
    for (const auto& test : problem.tests) {
        const auto& call = test.generator;
        if (!call || call->arguments.empty() || !parse_integer(call->arguments[0])) continue;
        if (std::ranges::count(problem.stress_generators, call->program, &GeneratorCall::program) > 0)
            continue;
        problem.stress_generators.emplace_back(*call).arguments[0] = "{seed}";
    }
}

/// Arguments that the default comparison does not know are for a checker, if there is one.
void read_comparisons(Problem& problem) {
    const auto read = [&](TestSettings& settings) {
        try {
            settings.comparison = settings.comparison.with(settings.checker_arguments);
        } catch (const std::invalid_argument& error) {
            if (problem.checkers.empty() && problem.interactor.empty())
                throw InputError(settings.checker_arguments_at, error.what());
        }
    };
    for (auto* tests :
         {&problem.tests, &problem.authoring.invalid_outputs, &problem.authoring.valid_outputs}) {
        for (TestCase& test : *tests) read(test.settings);
    }
    read(problem.authoring.secret_settings);
}

void read_allowances(const Yaml& allowances, const Languages& languages, Problem& problem) {
    for (const auto& [language, entry] : entries_by_language(allowances, languages)) {
        entry.allow_keys({"time_factor", "extra_memory"});
        Allowance& allowance = problem.allowances[language];
        if (entry["time_factor"]) allowance.time_factor = entry["time_factor"].number(1, 1000);
        if (entry["extra_memory"])
            allowance.extra_memory = Bytes::mib(entry["extra_memory"].integer(0, 1 << 20));
    }
}

}  // namespace

void read_judge_yaml(Problem& problem, const PackageFormat& format, const Languages& languages) {
    const Yaml yaml = Yaml::load_optional(problem.root / "judge.yaml");
    auto keys = with_rule_keys({"reference", "checker", "checker_protocol", "checker_points", "interactor",
                                "tests", "stress", "format", "allowances", "ignore", "libraries"});
    for (const TestKind* kind : all_test_kinds())
        std::ranges::copy(kind->traits.problem_keys, std::back_inserter(keys));
    yaml.allow_keys(keys);
    if (yaml["reference"]) {
        problem.reference = {existing_path(yaml["reference"], problem)};
        const auto is_reference = [&](const Example& one) {
            return fs::weakly_canonical(one.program.path) == problem.reference->path;
        };
        if (std::ranges::none_of(problem.examples, is_reference)) {
            problem.examples.insert(problem.examples.begin(),
                                    {"reference", *problem.reference, {expect_accepted()}});
        }
    }
    if (yaml["checker"]) problem.checkers = {existing_path(yaml["checker"], problem)};
    if (const Yaml protocol = yaml["checker_protocol"]) {
        problem.checking.protocol = static_cast<CheckerProtocol>(protocol.choice({"kattis", "testlib"}));
    }
    if (const Yaml points = yaml["checker_points"])
        problem.checking.testlib_points =
            static_cast<PointsUnit>(points.choice({points_unit_names.begin(), points_unit_names.end()}));
    if (yaml["interactor"]) problem.interactor = existing_path(yaml["interactor"], problem);
    if (const Yaml inputs = yaml["format"])
        problem.format = std::make_shared<const InputFormat>(inputs.text(), inputs.location());
    const auto generators = visible_entries(problem.root / "generators");
    read_tests(yaml["tests"], generators, format, problem);
    for (const auto& command : yaml["stress"].items()) {
        if (problem.stress_generators.emplace_back(read_call(command, generators)).program.empty())
            command.fail("leave out 'stress' to have the format make the inputs");
    }
    if (!problem.can_make_inputs()) reseed_test_generators(problem);
    read_allowances(yaml["allowances"], languages, problem);
    problem.libraries = read_listed_paths(yaml["libraries"], problem);
    if (fs::is_regular_file(problem.root / "requirements.txt"))
        problem.requirements = problem.root / "requirements.txt";
    for (const TestKind* kind : all_test_kinds()) kind->read_problem(yaml, languages, problem);
    read_comparisons(problem);
    apply_rules(yaml, languages, problem);
}

}  // namespace judge
