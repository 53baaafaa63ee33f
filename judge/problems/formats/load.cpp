#include "problems/formats/load.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "model/comparison_options.hpp"
#include "problems/formats/classroom_steps.hpp"
#include "problems/formats/classroom_tests.hpp"
#include "problems/formats/foreign_formats.hpp"
#include "problems/formats/generators_yaml.hpp"
#include "problems/formats/judge_yaml.hpp"
#include "problems/formats/listed_tests.hpp"
#include "problems/formats/package.hpp"
#include "problems/formats/plain_folder.hpp"
#include "problems/formats/polygon.hpp"
#include "problems/formats/problem_files.hpp"
#include "problems/formats/score_groups.hpp"
#include "problems/formats/test_data.hpp"

namespace judge {
namespace {

void check_tests(const Problem& problem, bool is_package) {
    if (problem.tests.empty()) {
        const auto cause = std::ranges::find(problem.remarks, Severity::Error, &Finding::severity);
        if (cause != problem.remarks.end()) throw InputError(cause->where, cause->message);
        throw InputError({problem.root},
                         is_package ? "the problem has no tests: put NAME.in and NAME.ans in data/secret"
                                    : "no problem.yaml and no tests, such as NAME.in with NAME.out, or "
                                      "input1.txt with output1.txt");
    }
    const auto twin = std::ranges::adjacent_find(problem.tests, {}, &TestCase::name);
    if (twin != problem.tests.end()) {
        throw InputError(std::next(twin)->declared_at, "there is already a test named " + twin->name);
    }
    for (const auto& test : problem.tests) {
        if (test.needs_solution() && test.solution.empty() && !problem.reference) {
            throw InputError(test.declared_at, "this test needs an answer, or a 'reference' to write one");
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

/// The files of a package that lie outside the folders which its format describes.
std::vector<fs::path> loose_files(const ProblemFiles& files, const fs::path& root) {
    std::vector<fs::path> loose;
    for (const auto& entry : visible_entries(root)) {
        const std::string name = entry.filename();
        if (is_one_of(name, "problem.yaml problem.xml judge.yaml") || files.is_ignored(name)) continue;
        if (!fs::is_directory(entry)) loose.emplace_back(name);
        if (is_one_of(lowercase(name), "check checker checkers interactor"))
            std::ranges::move(files.below(name), std::back_inserter(loose));
    }
    return loose;
}

/// The file in which Classroom or VPL lists a folder's tests, or empty.
fs::path list_of_tests(const ProblemFiles& files) {
    // A repository keeps its old autograding.json when the workflow takes over.
    for (const fs::path& workflow : files.below(".github/workflows")) {
        if (has_grading_steps(files.start_of(workflow))) return workflow;
    }
    if (contains(files.start_of("tests.json"), "classroom50/")) return "tests.json";
    for (const char* name :
         {".github/classroom/autograding.json", "autograding.json", ".github/workflows/classroom.yml",
          "vpl_evaluate.cases", "vpl_evaluate.cases.txt"}) {
        if (files.has(name)) return name;
    }
    return {};
}

bool is_for_classroom(const fs::path& file) {
    return is_one_of(lowercase(file.extension().native()), ".json .yml");
}

bool is_list_of_tests(const fs::path& file) {
    const std::string name = lowercase(file.filename().native());
    return is_for_classroom(file) || name.ends_with(".cases") || name.ends_with(".cases.txt") ||
           name.ends_with(".vpl");
}

void read_list_of_tests(Problem& problem, const ProblemFiles& files, const fs::path& file,
                        const Languages& languages) {
    problem.list_of_tests = file;
    if (is_for_classroom(file)) {
        read_classroom(problem, files, file, languages);
    } else {
        read_vpl(problem, files, file);
        add_named_files(problem);
    }
}

/// What lies in a suite or a library is its data. Only NAME.in and NAME.ans that nothing there names are a
/// test.
void drop_files_of_suites(const Problem& problem, const ProblemFiles& files, std::vector<fs::path>& names) {
    const Yaml yaml = Yaml::load_optional(problem.root / "judge.yaml");
    Arguments listed = yaml["unit_tests"].texts();
    append(listed, yaml["libraries"].texts());
    const auto is_listed = [&](const fs::path& name) {
        return std::ranges::any_of(listed, [&](const fs::path& path) {
            const fs::path folder = (path / "").lexically_normal().parent_path();
            return folder.empty() || folder == "." || is_within(name, folder);
        });
    };
    const auto is_half_of_a_test = [&](const fs::path& name) {
        const auto has = [&](const char* ending) {
            return files.has(fs::path(name).replace_extension(ending));
        };
        return is_one_of(name.extension().native(), ".in .ans .out") && has(".in") &&
               (has(".ans") || has(".out"));
    };
    const Pattern names_inputs(R"((?<!System)\.in\b)");
    const bool are_inputs_data = std::ranges::any_of(names, [&](const fs::path& name) {
        return is_listed(name) && !is_half_of_a_test(name) && names_inputs.is_in(files.start_of(name));
    });
    std::erase_if(names, [&](const fs::path& name) {
        return is_listed(name) && (are_inputs_data || !is_half_of_a_test(name));
    });
}

/// Returns the files that nothing has read.
std::vector<fs::path> read_plain_folder(Problem& problem, const PackageFormat& format,
                                        const ProblemFiles& files, const Languages& languages) {
    std::vector<fs::path> names = files.below("");
    drop_files_of_suites(problem, files, names);
    for (const auto& name : names) {
        if (name.filename() == "problem.yaml" || name.filename() == "problem.xml")
            throw InputError({problem.root}, "is not a problem, but holds one: " +
                                                 (problem.root / name.parent_path()).string());
    }
    std::erase_if(names, [](const fs::path& name) {
        return name == "judge.yaml" || name == "domjudge-problem.ini" ||
               name.filename() == "test_group.yaml" || name.filename() == "testdata.yaml";
    });
    if (read_command_tests(problem, files, names)) return {};
    Pairing pairing = pair_tests(names);
    const Yaml yaml = Yaml::load_optional(problem.root / "judge.yaml");
    const bool has_suites = yaml["unit_tests"] || yaml["test_command"];
    // A course's folder may hold a results.txt that was never meant as an answer.
    if (has_suites && pairing.pairs.empty())
        std::erase_if(pairing.halves,
                      [](const fs::path& name) { return !is_one_of(name.extension().native(), ".in .ans"); });
    const fs::path list = has_suites ? "" : list_of_tests(files);
    const bool is_repository = list.native().starts_with(".github/");
    if (!list.empty() && (is_repository || std::ranges::none_of(pairing.pairs, &TestPair::is_standard))) {
        read_list_of_tests(problem, files, problem.root / list, languages);
        if (!pairing.pairs.empty())
            problem.remarks.push_back({Severity::Warning,
                                       {problem.root / pairing.pairs[0].input},
                                       "this is no test, since " + list.string() + " lists them"});
        return {};
    }
    if (!list.empty())
        problem.remarks.push_back({Severity::Warning,
                                   {problem.root / list},
                                   "this is not read, since the folder has tests of its own"});
    read_plain_tests(problem, format, files, pairing);
    std::erase(pairing.others, list);
    return pairing.others;
}

/// A compiler looks for a relative path in the student's folder, and not in the problem's.
void check_paths_in_flags(Problem& problem) {
    for (const auto& [language, flags] : problem.flags) {
        for (const auto& flag : flags) {
            if (flag.size() < 3 || (!flag.starts_with("-I") && !flag.starts_with("-L"))) continue;
            const fs::path path = flag.substr(2);
            if (path.is_relative() && path != "." && path != ".." && fs::is_directory(problem.root / path))
                problem.remarks.push_back({Severity::Warning,
                                           {problem.root / path},
                                           flag + " does not reach this folder. Put files that every program "
                                                  "needs in include/default"});
        }
    }
}

/// `list` is a file that lists the tests, or empty to read whatever the folder holds.
Problem load_folder(const fs::path& folder, const Languages& languages, const fs::path& list = {}) {
    Problem problem;
    problem.root = folder.has_filename() ? folder : folder.parent_path();
    problem.id = problem.title = fs::canonical(folder).filename();
    const ProblemFiles files(problem.root);
    if (list.empty()) refuse_foreign_folder(problem.root, files);
    const bool is_package = list.empty() && files.has("problem.yaml");
    const bool is_polygon = list.empty() && !is_package && files.has("problem.xml");
    PackageFormat format;
    std::vector<fs::path> others;
    if (is_package) {
        format = read_package(problem, languages);
        read_package_tests(problem, format, files);
        read_generators_yaml(problem, format, files);
        read_examples(problem, format);
        problem.reference = first_accepted(problem);
        others = loose_files(files, problem.root);
    } else if (is_polygon) {
        read_polygon(problem);
    } else {
        format.data_folder.clear();
        problem.output_limit_follows_answers = true;
        if (list.empty()) {
            others = read_plain_folder(problem, format, files, languages);
        } else {
            read_list_of_tests(problem, files, list, languages);
        }
    }
    const bool has_own_limit = is_polygon || (is_package && problem.timing.limit_is_given) ||
                               Yaml::load_optional(problem.root / "judge.yaml")["time_limit"];
    read_judge_yaml(problem, format, languages);
    read_include_folders(problem, languages);
    read_limit_files(problem, files, has_own_limit);
    check_paths_in_flags(problem);
    // The legacy format's wide margins are for inferring a limit, and not for checking one that is given.
    if (format.has_default_legacy_margins && problem.timing.limit_is_given) problem.timing = TimingRules();
    assign_checker_roles(problem, format);
    std::ranges::stable_sort(problem.tests, {}, &TestCase::name);
    check_tests(problem, is_package);
    std::erase_if(others, [&](const fs::path& file) {
        return std::ranges::count(problem.harness.files, problem.root / file) > 0 ||
               std::ranges::count(problem.harness.files,
                                  fs::absolute(problem.root / file).lexically_normal()) > 0;
    });
    account_for_other_files(problem, files, others, !is_package);
    if (is_package && std::ranges::all_of(problem.tests, &TestCase::is_public))
        problem.remarks.push_back(
            {Severity::Warning, {}, "there are no secret tests, so only the samples count"});
    if (is_package && problem.checking.gives_scores) problem.scoring = read_score_groups(problem, format);
    // Where less is better, no score is full marks.
    if (problem.scoring && format.minimises_score) problem.scoring->max_score.reset();
    return problem;
}

Problem load_list(const fs::path& file, const Languages& languages) {
    fs::path folder = fs::absolute(file).lexically_normal().parent_path();
    if (folder.parent_path().filename() == ".github") folder = folder.parent_path().parent_path();
    return load_folder(folder, languages, file);
}

}  // namespace

Problem load_problem(const fs::path& path, const Languages& languages) {
    if (fs::is_directory(path)) return load_folder(path, languages);
    if (is_list_of_tests(path)) return load_list(path, languages);
    refuse_foreign_file(path);
    if (!is_archive_name(path) && path.extension() != ".kpp")
        throw InputError({path}, std::string("a problem must be a folder or a zip file, a classroom's file "
                                             "of tests or a file of VPL cases") +
                                     (is_one_of(path.extension().native(), ".in .txt")
                                          ? ". For one input, 'judge run' has --test and --input"
                                          : ""));
    struct Unpacked {
        Scratch scratch;
        OwnedFolder folder = scratch.make_folder();
    };
    const auto unpacked = std::make_shared<Unpacked>();
    const fs::path root = unpack_problem(path, unpacked->folder.path());
    try {
        Problem problem = load_folder(root, languages);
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
