#include "problem/package.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge {
namespace {

using Keys = std::vector<std::string_view>;

void check_keys(const Yaml& yaml, const PackageFormat& format, Problem& problem) {
    Keys known{"problem_format_version", "type",   "name",    "uuid", "source", "license",
               "rights_owner",           "limits", "keywords"};
    const Keys legacy_credit{"author", "source_url"};
    const Keys modern_credit{"version", "credits", "embargo_until"};
    const Keys rules = format.is_legacy ? Keys{"validation", "validator_flags", "grading", "scoring"}
                                        : Keys{"languages", "allow_file_writing", "constants"};
    for (const Keys& keys : {legacy_credit, modern_credit, rules})
        known.insert(known.end(), keys.begin(), keys.end());
    if (format.is_legacy && (yaml["limits"]["time_limit"] || yaml["limits"]["time_multipliers"])) {
        problem.findings.push_back(
            {Severity::Warning, yaml["limits"].location(),
             "other judges need 'problem_format_version: 2025-09' to accept these limits"});
    }
    yaml.allow_keys(known);
    for (const auto key : format.is_legacy ? modern_credit : legacy_credit) {
        if (!yaml[key]) continue;
        problem.findings.push_back({Severity::Warning, yaml[key].location(),
                                    "'" + std::string(key) + "' belongs to another version of the format"});
    }
}

Duration read_seconds(const Yaml& value) {
    return from_seconds(value.number(0.001, 3600));
}

Bytes read_mib(const Yaml& value) {
    return Bytes::mib(value.integer(1, 1 << 20));
}

void read_limits(const Yaml& yaml, const PackageFormat& format, Problem& problem) {
    yaml.allow_keys({"time_limit", "time_multipliers", "time_resolution", "time_multiplier",
                     "time_safety_margin", "memory", "output", "code", "compilation_time",
                     "compilation_memory", "validation_time", "validation_memory", "validation_output",
                     "validation_passes"});
    const Yaml multipliers = yaml["time_multipliers"];
    multipliers.allow_keys({"ac_to_time_limit", "time_limit_to_tle"});
    TimingRules& timing = problem.timing;
    if (format.is_legacy && !yaml["time_limit"]) timing = {.accepted_margin = 5, .too_slow_margin = 2};
    timing.limit_is_given = static_cast<bool>(yaml["time_limit"]);
    problem.limits.memory = Bytes::gib(2);

    for (const Yaml& value : {multipliers["ac_to_time_limit"], yaml["time_multiplier"]}) {
        if (value) timing.accepted_margin = value.number(1, 1000);
    }
    for (const Yaml& value : {multipliers["time_limit_to_tle"], yaml["time_safety_margin"]}) {
        if (value) timing.too_slow_margin = value.number(1, 1000);
    }
    for (const auto& [key, time] : {std::pair{"time_limit", &problem.limits.time},
                                    {"time_resolution", &timing.resolution},
                                    {"compilation_time", &problem.compiler_limits.time},
                                    {"validation_time", &problem.checker_limits.time}}) {
        if (yaml[key]) *time = read_seconds(yaml[key]);
    }
    for (const auto& [key, size] : {std::pair{"memory", &problem.limits.memory},
                                    {"output", &problem.limits.output},
                                    {"compilation_memory", &problem.compiler_limits.memory},
                                    {"validation_memory", &problem.checker_limits.memory},
                                    {"validation_output", &problem.checker_limits.output}}) {
        if (yaml[key]) *size = read_mib(yaml[key]);
    }
    if (yaml["code"]) problem.source_limit = Bytes::kib(yaml["code"].integer(1, 1 << 20));
}

void refuse_other_types(const Yaml& yaml, const Problem& problem) {
    for (const auto& type : yaml["type"].items()) {
        if (type.choice({"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"}) != 0) {
            type.fail("problems of type '" + type.text() + "' are not supported");
        }
    }
    const auto validation = yaml["validation"].words();
    if (validation.size() > 1) yaml["validation"].fail("'" + validation[1] + "' validation is not supported");
    if (fs::exists(problem.root / "static_validator")) {
        throw InputError({problem.root / "static_validator"}, "static validators are not supported");
    }
}

void read_constants(const Yaml& yaml, Problem& problem) {
    for (const auto& constant : yaml.entries()) {
        const std::string value = constant.is_map() ? constant["value"].text() : constant.text();
        problem.constants["{{" + constant.key() + "}}"] = value;
        problem.constants["{{" + constant.key() + ".value}}"] = value;
        if (!constant.is_map()) continue;
        for (const auto& variant : constant.entries()) {
            problem.constants["{{" + constant.key() + "." + variant.key() + "}}"] = variant.text();
        }
    }
}

/// The programs in a folder of programs, without the notes and shared headers beside them.
std::vector<fs::path> programs_in(const fs::path& folder) {
    auto programs = visible_entries(folder);
    std::erase_if(programs, [](const fs::path& path) {
        const std::string ending = path.extension();
        return ending == ".h" || ending == ".hpp" || ending == ".md" || ending == ".txt" ||
               path.stem() == "README";
    });
    return programs;
}

void find_programs(const Yaml& yaml, const PackageFormat& format, Problem& problem) {
    for (const char* folder : {"input_validators", "input_format_validators"}) {
        std::ranges::copy(programs_in(problem.root / folder), std::back_inserter(problem.validators));
    }
    const fs::path single = problem.root / "output_validator";
    problem.checkers =
        fs::is_directory(single) ? std::vector{single} : programs_in(problem.root / "output_validators");
    if (!format.is_legacy) return;
    const Yaml validation = yaml["validation"];
    const bool custom = validation && validation.choice({"default", "custom"}) == 1;
    if (custom && problem.checkers.empty()) validation.fail("'custom' needs a program in output_validators/");
    if (!custom && !problem.checkers.empty() && !fs::is_directory(single)) {
        problem.findings.push_back(
            {Severity::Error,
             {problem.checkers[0]},
             "this checker is not used, because problem.yaml lacks 'validation: custom'"});
        problem.checkers.clear();
    }
}

std::string title_from(const Yaml& name, const std::string& fallback) {
    if (!name.is_map()) return name.text_or(fallback);
    return name["en"] || name.entries().empty() ? name["en"].text_or(fallback) : name.entries()[0].text();
}

}  // namespace

PackageFormat read_package(Problem& problem) {
    const Yaml yaml = Yaml::load(problem.root / "problem.yaml");
    const Yaml version = yaml["problem_format_version"];
    const PackageFormat format{
        .is_legacy = !version || version.choice({"legacy", "legacy-icpc", "2025-09", "2025-09-draft",
                                                 "2023-07-draft", "2023-07"}) < 2,
        .checker_arguments = yaml["validator_flags"].words()};
    check_keys(yaml, format, problem);
    refuse_other_types(yaml, problem);
    read_limits(yaml["limits"], format, problem);
    read_constants(yaml["constants"], problem);
    find_programs(yaml, format, problem);

    problem.title = title_from(yaml["name"], problem.id);
    problem.limits.may_write_files = yaml["allow_file_writing"].flag_or(false);
    problem.languages = yaml["languages"].words();
    std::erase(problem.languages, "all");
    if (visible_entries(problem.root / format.statement_folder()).empty()) {
        problem.findings.push_back(
            {Severity::Warning, {problem.root / format.statement_folder()}, "the problem has no statement"});
    }
    return format;
}

}  // namespace judge
