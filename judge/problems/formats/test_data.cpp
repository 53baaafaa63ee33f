#include "problems/formats/test_data.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problems/formats/pairing.hpp"
#include "problems/kinds/kinds.hpp"

namespace judge {
namespace {

Arguments arguments_from(const Yaml& yaml, const Problem& problem) {
    Arguments arguments = yaml.words();
    for (auto& argument : arguments) {
        for (const auto& [name, value] : problem.constants) argument = replace_all(argument, name, value);
    }
    return arguments;
}

void apply_validator_arguments(const Yaml& yaml, const Problem& problem, TestSettings& settings) {
    if (!yaml) return;
    settings.validator_arguments.clear();
    if (!yaml.is_map()) {
        settings.validator_arguments[""] = arguments_from(yaml, problem);
    } else if (yaml["name"] && yaml["flags"]) {
        settings.validator_arguments[yaml["name"].text()] = arguments_from(yaml["flags"], problem);
    } else {
        for (const auto& entry : yaml.entries())
            settings.validator_arguments[entry.key()] = arguments_from(entry, problem);
    }
}

/// The legacy format may name the checker beside its arguments.
Arguments checker_arguments_from(const Yaml& yaml, const Problem& problem) {
    if (!yaml.is_map()) return arguments_from(yaml, problem);
    yaml.allow_keys({"name", "flags"});
    const std::string name = yaml["name"].text();
    if (problem.checkers.size() > 1) yaml.fail("choosing one of several output validators is not supported");
    const bool is_known = problem.checkers.empty()
                              ? name.starts_with("default")
                              : problem.checkers[0].filename() == name || problem.checkers[0].stem() == name;
    if (!is_known) yaml.fail("there is no output validator named '" + name + "'");
    return arguments_from(yaml["flags"], problem);
}

/// A problem without scores passes or fails test by test, so these would be passed over.
void refuse_scoring_keys(const Yaml& yaml) {
    for (const char* key : {"max_score", "score_aggregation", "require_pass"}) {
        if (yaml[key]) yaml[key].fail("this needs 'type: scoring' in problem.yaml");
    }
    if (yaml["grading"].text_or("") == "custom") yaml["grading"].fail("custom graders are not supported");
    for (const auto& flag : yaml["grader_flags"].words()) {
        if (is_one_of(flag, "always_accept accept_if_any_accepted"))
            yaml["grader_flags"].fail(flag + " needs 'type: scoring' in problem.yaml");
    }
}

/// The files of one folder by name, so that `1.IN` from Windows is found as `1.in` would be.
class TestFolder {
public:
    explicit TestFolder(const fs::path& path) {
        for (const auto& entry : visible_entries(path)) {
            if (entry.filename() == "__MACOSX") continue;
            if (fs::is_directory(entry) && entry.extension() != ".files") {
                folders.push_back(entry);
            } else if (!files_
                            .emplace(std::pair{entry.stem().string(), lowercase(entry.extension().string())},
                                     entry)
                            .second) {
                throw InputError({entry}, "another file has this name but for the case of its ending");
            }
        }
    }

    [[nodiscard]] std::vector<fs::path> with_ending(std::string_view ending) const {
        std::vector<fs::path> found;
        for (const auto& [name, path] : files_) {
            if (name.second == ending) found.push_back(path);
        }
        return found;
    }

    /// The file of the same test with another ending, or empty.
    [[nodiscard]] fs::path beside(const fs::path& file, const std::string& ending) const {
        const auto found = files_.find({file.stem(), ending});
        if (found == files_.end()) return {};
        if (ending != ".files" && !fs::is_regular_file(found->second)) {
            throw InputError({found->second}, "not a regular file");
        }
        return found->second;
    }

    std::vector<fs::path> folders;

private:
    std::map<std::pair<std::string, std::string>, fs::path> files_;
};

/// Calls `visit(folder, its path relative to root)` for `start` and each folder below it.
void walk(const fs::path& root, const fs::path& start, const auto& visit) {
    if (std::distance(start.begin(), start.end()) > 16)
        throw InputError({root / start}, "nested more than 16 folders deep");
    const TestFolder folder(root / start);
    visit(folder, start);
    for (const auto& below : folder.folders) walk(root, start / below.filename(), visit);
}

TestCase test_for(const TestFolder& folder, const fs::path& relative, const fs::path& input) {
    return {.name = relative / input.stem(),
            .declared_at = {input},
            .input_file = folder.beside(input, ".in"),
            .answer_file = folder.beside(input, ".ans"),
            .output_file = folder.beside(input, ".out"),
            .extra_files = folder.beside(input, ".files")};
}

void require(const fs::path& file, const TestCase& test, const std::string& ending) {
    if (file.empty())
        throw InputError(test.declared_at, "this test has no " + test.input_file.stem().string() + ending);
}

bool is_stand_in(const fs::path& file) {
    return is_one_of(file.extension().native(), ".statement .download .interaction");
}

/// An answer without an input, or a test under other endings, would be a test that silently does not count.
void report_strays(Problem& problem, const ProblemFiles& files, const std::string& section) {
    const auto names = files.below(fs::path("data") / section);
    std::set<fs::path> tests;
    for (const auto& name : names) {
        if (lowercase(name.extension().native()) == ".in" || name.extension() == ".interaction")
            tests.insert(name.parent_path() / name.stem());
    }
    const bool counts = section == "sample" || section == "secret";
    for (const auto& name : names) {
        const TestFileName read = read_test_file_name(name.filename());
        const std::string lower = lowercase(name.filename().native());
        const bool is_settings =
            lower.ends_with(".yml") || lower.ends_with(".yaml") || lower.ends_with(".yaml.txt");
        const bool is_read = is_one_of(name.filename().native(), "test_group.yaml testdata.yaml") ||
                             (lower.ends_with(".yaml") && tests.contains(name.parent_path() / name.stem()));
        if (counts && is_settings && !is_read)
            problem.remarks.push_back(
                {Severity::Error,
                 {problem.root / name},
                 "these settings are not read; name the file test_group.yaml, or NAME.yaml for one test"});
        if (tests.contains(name.parent_path() / name.stem()) || is_stand_in(name) ||
            read.role == TestRole::None)
            continue;
        const bool is_like_a_test =
            read.ending_gives_role || lower.ends_with(".in.txt") || lower.starts_with(read.role_word);
        (counts ? problem.remarks : problem.authoring.findings)
            .push_back({is_like_a_test ? Severity::Error : Severity::Warning,
                        {problem.root / name},
                        read.role == TestRole::Answer
                            ? "this answer has no .in file, so it is not a test. Remove it, or name it under "
                              "'ignore' in judge.yaml"
                            : "this is not a test, since its name does not end in .in. Rename it, or name it "
                              "under 'ignore' in judge.yaml"});
    }
}

/// The legacy format keeps these in files of their own.
void read_annotations(const TestFolder& folder, TestCase& test) {
    for (const auto& [ending, text] :
         {std::pair{".hint", &test.settings.hint}, {".desc", &test.settings.description}}) {
        if (const fs::path file = folder.beside(test.input_file, ending); !file.empty())
            *text = to_utf8(trim(read_input_file(file, Bytes::mib(1))));
    }
}

void find_stand_ins(TestCase& test) {
    for (const char* ending :
         {".in.statement", ".in.download", ".ans.statement", ".ans.download", ".interaction"}) {
        const fs::path file = test.input_file.parent_path() / (test.input_file.stem().string() + ending);
        if (fs::is_regular_file(file)) test.stand_ins[ending] = file;
    }
    if (!test.output_file.empty()) test.stand_ins[".out"] = test.output_file;
}

std::vector<TestCase> read_section(Problem& problem, const PackageFormat& format, const ProblemFiles& files,
                                   const std::string& section) {
    std::vector<TestCase> tests;
    report_strays(problem, files, section);
    walk(problem.root / "data", section, [&](const TestFolder& folder, const fs::path& relative) {
        const TestSettings inherited = inherited_settings(problem, format, relative);
        for (const auto& input : folder.with_ending(".in")) {
            if (files.is_ignored("data" / relative / input.filename())) continue;
            TestCase test = test_for(folder, relative, input);
            test.is_public = section == "sample";
            test.settings = inherited;
            if (section == "sample" || section == "secret") {
                if (test.answer_file.empty() && !format.is_interactive)
                    test.answer_file = std::exchange(test.output_file, {});
                find_stand_ins(test);
            }
            read_annotations(folder, test);
            if (const auto own = folder.beside(input, ".yaml"); !own.empty())
                apply_own_settings(load_settings(own, problem), problem, format, test);
            // An interactor often has no use for an answer.
            if (test.answer_file.empty() && format.is_interactive) test.answer_file = "/dev/null";
            if (section != "invalid_input") require(test.answer_file, test, ".ans");
            if (section.ends_with("_output")) require(test.output_file, test, ".out");
            tests.push_back(std::move(test));
        }
    });
    return tests;
}

}  // namespace

std::string file_name_in(const std::string& name, const Yaml& where) {
    const fs::path path = fs::path(name).lexically_normal();
    if (!path.has_filename() || path.is_absolute() || path.native().starts_with('.') || path == "main")
        where.fail("'" + name + "' cannot be a file in the program's folder");
    return path;
}

void apply_expectations(const Yaml& yaml, TestSettings& settings) {
    if (yaml["exit_code"]) settings.exit_code = static_cast<int>(yaml["exit_code"].integer(0, 255));
    for (const auto& file : yaml["writes"].entries())
        settings.writes[file_name_in(file.key(), file)] = file.text_or("");
    if (!yaml["checks_output"].flag_or(true)) settings.checks_output = false;
    if (const Yaml name = yaml["input_name"]) settings.input_name = file_name_in(name.text(), name);
    if (const Yaml name = yaml["output_name"]) settings.output_name = file_name_in(name.text(), name);
}

Yaml load_settings(const fs::path& file, const Problem& problem) {
    if (problem.constants.empty() || !fs::exists(file)) return Yaml::load_optional(file);
    std::string text = read_input_file(file, Bytes::mib(4));
    for (const auto& [name, value] : problem.constants) text = replace_all(text, name, value);
    return Yaml::parse(text, file);
}

void apply_own_settings(const Yaml& yaml, const Problem& problem, const PackageFormat& format,
                        TestCase& test) {
    const auto& kinds = all_test_kinds();
    const auto kind = std::ranges::find_if(kinds, [&](const TestKind* one) {
        return !one->traits.stored_key.empty() && yaml[std::string(one->traits.stored_key)];
    });
    apply_settings(yaml, problem, format, test.settings,
                   kind == kinds.end() ? "" : (*kind)->traits.stored_key);
    if (kind != kinds.end()) (*kind)->read_test(yaml, test);
}

void apply_settings(const Yaml& yaml, const Problem& problem, const PackageFormat& format,
                    TestSettings& settings, std::string_view key_of_kind) {
    std::vector<std::string_view> keys({"args",
                                        "input_validator_args",
                                        "output_validator_args",
                                        "input_visualizer_args",
                                        "output_visualizer_args",
                                        "full_feedback",
                                        "hint",
                                        "description",
                                        "input_validator_flags",
                                        "output_validator_flags",
                                        "on_reject",
                                        "grading",
                                        "grader_flags",
                                        "accept_score",
                                        "reject_score",
                                        "range",
                                        "scoring",
                                        "max_score",
                                        "score_aggregation",
                                        "require_pass",
                                        "exit_code",
                                        "writes",
                                        "checks_output",
                                        "input_name",
                                        "output_name"});
    if (!key_of_kind.empty()) keys.push_back(key_of_kind);
    yaml.allow_keys(keys);
    apply_expectations(yaml, settings);
    if (!problem.checking.gives_scores) refuse_scoring_keys(yaml);
    if (yaml["output_visualizer_args"])
        settings.visualizer_arguments = arguments_from(yaml["output_visualizer_args"], problem);
    if (yaml["full_feedback"]) settings.full_feedback = yaml["full_feedback"].flag_or(false);
    settings.hint = yaml["hint"].text_or(settings.hint);
    settings.description = yaml["description"].text_or(settings.description);
    if (yaml["args"]) settings.submission_arguments = arguments_from(yaml["args"], problem);
    apply_validator_arguments(yaml["input_validator_flags"], problem, settings);
    apply_validator_arguments(yaml["input_validator_args"], problem, settings);
    for (const Yaml& value : {yaml["output_validator_flags"], yaml["output_validator_args"]}) {
        if (!value) continue;
        settings.checker_arguments = format.checker_arguments;
        std::ranges::copy(checker_arguments_from(value, problem),
                          std::back_inserter(settings.checker_arguments));
        settings.checker_arguments_at = value.location();
    }
}

TestSettings inherited_settings(const Problem& problem, const PackageFormat& format, const fs::path& folder) {
    TestSettings settings{.checker_arguments = format.checker_arguments,
                          .checker_arguments_at = {problem.root / "problem.yaml"}};
    fs::path current = problem.root / format.data_folder;
    const auto apply_folder = [&] {
        // Drafts of 2025-09 used the legacy name. Passing over either file could change a verdict.
        for (const char* name : {"testdata.yaml", "test_group.yaml"})
            apply_settings(load_settings(current / name, problem), problem, format, settings);
    };
    apply_folder();
    for (const auto& part : folder) {
        current /= part;
        apply_folder();
    }
    return settings;
}

void read_package_tests(Problem& problem, const PackageFormat& format, const ProblemFiles& files) {
    problem.tests = read_section(problem, format, files, "sample");
    std::ranges::move(read_section(problem, format, files, "secret"), std::back_inserter(problem.tests));
    problem.authoring.secret_settings = inherited_settings(problem, format, "secret");
    problem.authoring.invalid_inputs = read_section(problem, format, files, "invalid_input");
    problem.authoring.invalid_outputs = read_section(problem, format, files, "invalid_output");
    problem.authoring.valid_outputs = read_section(problem, format, files, "valid_output");

    const TestFolder data(problem.root / "data");
    for (const auto& stray : data.with_ending(".in"))
        throw InputError({stray}, "a test belongs in data/sample or data/secret");
    for (const auto& folder : data.folders) {
        const std::string name = folder.filename();
        if (name != "sample" && name != "secret" &&
            (lowercase(name).starts_with("sample") || lowercase(name).starts_with("secret"))) {
            throw InputError({folder},
                             "tests are read only from data/sample and data/secret; rename this folder");
        }
        const bool is_known = is_one_of(name, "sample secret bad") || contains(name, "valid_") ||
                              files.is_ignored(fs::path("data") / name);
        if (!is_known && !files.below(fs::path("data") / name).empty())
            problem.remarks.push_back(
                {Severity::Warning, {folder}, "tests are read only from data/sample and data/secret"});
    }
}

}  // namespace judge
