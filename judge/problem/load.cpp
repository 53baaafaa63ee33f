#include "problem/load.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/comparison_options.hpp"
#include "problem/examples.hpp"
#include "problem/judge_yaml.hpp"
#include "problem/package.hpp"
#include "problem/test_data.hpp"

namespace judge {
namespace {

void check_tests(const Problem& problem, bool is_package) {
    if (problem.tests.empty()) {
        throw InputError({problem.root},
                         is_package ? "the problem has no tests: put NAME.in and NAME.ans in data/secret"
                                    : "no problem.yaml and no tests (NAME.in with NAME.ans or NAME.out)");
    }
    const auto twin = std::ranges::adjacent_find(problem.tests, {}, &TestCase::name);
    if (twin != problem.tests.end()) {
        throw InputError(std::next(twin)->declared_at, "there is already a test named " + twin->name);
    }
    for (const auto& test : problem.tests) {
        if (test.answer_file.empty() && !problem.reference) {
            throw InputError(test.declared_at, "a generated test needs a 'reference' to write its answer");
        }
        try {
            if (problem.checkers.empty()) ComparisonOptions::parse(test.settings.checker_arguments);
        } catch (const std::invalid_argument& error) {
            throw InputError(test.settings.checker_arguments_at, error.what());
        }
    }
}

std::optional<ProgramPath> first_accepted(const Problem& problem) {
    for (const auto& example : problem.examples) {
        if (example.name.starts_with("accepted/")) return example.program;
    }
    return std::nullopt;
}

}  // namespace

Problem load_problem(const fs::path& folder) {
    if (!fs::is_directory(folder)) throw InputError({folder}, "a problem must be a folder");
    Problem problem;
    problem.root = folder.has_filename() ? folder : folder.parent_path();
    problem.id = problem.title = fs::canonical(folder).filename();

    const bool is_package = fs::exists(folder / "problem.yaml");
    PackageFormat format;
    if (is_package) {
        format = read_package(problem);
        read_package_tests(problem, format);
        read_examples(problem, format);
    } else {
        read_plain_tests(problem);
    }
    problem.reference = first_accepted(problem);
    read_judge_yaml(problem, format);
    std::ranges::stable_sort(problem.tests, {}, &TestCase::name);
    check_tests(problem, is_package);
    return problem;
}

fs::path locate_problem(const fs::path& name, const fs::path& shipped) {
    const bool is_shipped = !name.empty() && !name.has_parent_path() && fs::is_directory(shipped / name);
    // A student's own `pots` binary must not hide the problem of that name.
    if (is_shipped && !fs::is_directory(name)) return fs::canonical(shipped / name);
    if (fs::exists(name)) return name;
    std::vector<std::string> names;
    for (const auto& entry : visible_entries(shipped)) names.push_back(entry.filename());
    throw InputError({name}, "no such problem folder; the shipped problems are " + join(names, ", "));
}

}  // namespace judge
