#include "problems/formats/test_settings.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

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

void apply_settings(const Yaml& yaml, const Problem& problem, const PackageFormat& format,
                    TestSettings& settings) {
    yaml.allow_keys({"args",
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

}  // namespace judge
