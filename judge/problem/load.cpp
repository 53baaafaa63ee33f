#include "problem/load.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/scratch.hpp"
#include "base/text.hpp"
#include "model/comparison_options.hpp"
#include "problem/examples.hpp"
#include "problem/judge_yaml.hpp"
#include "problem/package.hpp"
#include "problem/polygon.hpp"
#include "problem/score_groups.hpp"
#include "problem/test_data.hpp"
#include "problem/zipped.hpp"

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
            if (problem.checkers.empty() && problem.interactor.empty())
                ComparisonOptions::parse(test.settings.checker_arguments);
        } catch (const std::invalid_argument& error) {
            throw InputError(test.settings.checker_arguments_at, error.what());
        }
    }
}

/// The first accepted example, in C or C++ if there is one, since those are the surest to be installed.
std::optional<ProgramPath> first_accepted(const Problem& problem) {
    std::optional<ProgramPath> found;
    for (const auto& example : problem.examples) {
        if (!example.name.starts_with("accepted/")) continue;
        if (is_one_of(example.program.path.extension().native(), ".cpp .cc .c")) return example.program;
        if (!found) found = example.program;
    }
    return found;
}

void assign_checker_roles(Problem& problem, const PackageFormat& format) {
    const Location where{problem.root / "problem.yaml"};
    if (format.is_interactive && problem.interactor.empty()) {
        if (problem.checkers.size() != 1)
            throw InputError(where, "an interactive problem needs one output validator");
        problem.interactor = std::exchange(problem.checkers, {})[0];
    }
    if (problem.checking.passes > 1 && problem.checkers.empty() && problem.interactor.empty()) {
        throw InputError(where, "a multi-pass problem needs an output validator");
    }
}

Problem load_folder(const fs::path& folder) {
    Problem problem;
    problem.root = folder.has_filename() ? folder : folder.parent_path();
    problem.id = problem.title = fs::canonical(folder).filename();
    const bool is_package = fs::exists(folder / "problem.yaml");
    PackageFormat format;
    if (is_package) {
        format = read_package(problem);
        read_package_tests(problem, format);
        read_examples(problem, format);
        problem.reference = first_accepted(problem);
    } else if (fs::exists(folder / "problem.xml")) {
        read_polygon(problem);
    } else {
        read_plain_tests(problem);
    }
    read_judge_yaml(problem, format);
    assign_checker_roles(problem, format);
    std::ranges::stable_sort(problem.tests, {}, &TestCase::name);
    check_tests(problem, is_package);
    if (is_package && problem.checking.gives_scores) problem.scoring = read_score_groups(problem, format);
    // Where less is better, no score is full marks.
    if (problem.scoring && format.minimises_score) problem.scoring->max_score.reset();
    return problem;
}

}  // namespace

Problem load_problem(const fs::path& path) {
    if (fs::is_directory(path)) return load_folder(path);
    if (!is_archive_name(path)) throw InputError({path}, "a problem must be a folder or a zip file");
    struct Unpacked {
        Scratch scratch;
        OwnedFolder folder = scratch.make_folder();
    };
    const auto unpacked = std::make_shared<Unpacked>();
    const fs::path root = unpack_problem(path, unpacked->folder.path());
    try {
        Problem problem = load_folder(root);
        problem.unpacked = unpacked;
        problem.archive = path;
        return problem;
    } catch (const InputError& error) {
        throw InputError(replace_all(error.what(), root.native(), path.native()));
    }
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
