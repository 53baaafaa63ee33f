#include "problems/formats/package.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problems/formats/course_rules.hpp"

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
        problem.authoring.findings.push_back(
            {Severity::Warning, yaml["limits"].location(),
             "other judges need 'problem_format_version: 2025-09' to accept these limits"});
    }
    yaml.allow_keys(known);
    for (const auto key : format.is_legacy ? modern_credit : legacy_credit) {
        if (!yaml[key]) continue;
        problem.authoring.findings.push_back(
            {Severity::Warning, yaml[key].location(),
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
                                    {"validation_time", &problem.checking.limits.time}}) {
        if (yaml[key]) *time = read_seconds(yaml[key]);
    }
    for (const auto& [key, size] : {std::pair{"memory", &problem.limits.memory},
                                    {"output", &problem.limits.output},
                                    {"compilation_memory", &problem.compiler_limits.memory},
                                    {"validation_memory", &problem.checking.limits.memory},
                                    {"validation_output", &problem.checking.limits.output}}) {
        if (yaml[key]) *size = read_mib(yaml[key]);
    }
    if (yaml["code"]) problem.source_limit = Bytes::kib(yaml["code"].integer(1, 1 << 20));
}

/// Returns whether the problem is interactive.
bool read_type(const Yaml& yaml, Problem& problem) {
    std::set<std::string> words;
    for (const Yaml& value : {yaml["type"], yaml["validation"]}) {
        const std::string known = value.key() == "type" ? "pass-fail scoring interactive multi-pass"
                                                        : "default custom score interactive multi-pass";
        for (const auto& word : value.words()) {
            if (lowercase(word) == "submit-answer") value.fail("submit-answer problems are not supported");
            if (!is_one_of(lowercase(word), known))
                value.fail("expected any of " + known + "; found '" + word + "'");
            words.insert(lowercase(word));
        }
    }
    if (words.contains("scoring") && words.contains("pass-fail"))
        yaml["type"].fail("a problem is either pass-fail or scoring");
    if (fs::exists(problem.root / "static_validator"))
        throw InputError({problem.root / "static_validator"}, "static validators are not supported");
    problem.checking.gives_scores = words.contains("scoring");
    problem.checking.score_is_required = words.contains("score");
    if (const Yaml passes = yaml["limits"]["validation_passes"]; words.contains("multi-pass"))
        problem.checking.passes = passes ? static_cast<int>(passes.integer(2, 1000)) : 2;
    return words.contains("interactive");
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
    const auto inside = visible_entries(problem.root / "output_validator");
    // Drafts of 2025-09 kept the program one folder further down.
    const fs::path single =
        inside.size() == 1 && fs::is_directory(inside[0]) ? inside[0] : problem.root / "output_validator";
    problem.checkers =
        fs::is_directory(single) ? std::vector{single} : programs_in(problem.root / "output_validators");
    if (fs::is_directory(problem.root / "output_visualizer"))
        problem.visualizer = problem.root / "output_visualizer";
    if (!format.is_legacy) return;
    const Yaml validation = yaml["validation"];
    const bool custom = contains(lowercase(validation.text_or("")), "custom");
    if (custom && problem.checkers.empty()) validation.fail("'custom' needs a program in output_validators/");
    if (!custom && !problem.checkers.empty() && !fs::is_directory(single)) {
        // An author who wrote "default" has chosen.
        problem.remarks.push_back(
            {validation ? Severity::Warning : Severity::Error,
             {problem.checkers[0]},
             "this checker is not used, because problem.yaml lacks 'validation: custom'"});
        problem.checkers.clear();
    }
}

/// A package is made for other judges too, so it may name any language of the format's own list.
bool is_language_of_other_judges(const std::string& name, const Languages& languages) {
    constexpr std::array codes{
        "ada",       "algol68",   "apl",    "bash",   "cgmp",       "cobol",        "cppgmp",     "crystal",
        "d",         "dart",      "elixir", "erlang", "forth",      "fortran",      "fsharp",     "gerbil",
        "javaalgs4", "julia",     "lisp",   "lua",    "modula2",    "nim",          "objectivec", "octave",
        "odin",      "perl",      "php",    "prolog", "python2",    "python3numpy", "racket",     "scala",
        "simula",    "smalltalk", "snobol", "swift",  "typescript", "visualbasic",  "zig"};
    return languages.find(name) == nullptr && std::ranges::count(codes, lowercase(name)) > 0;
}

void read_languages(const Yaml& list, const Languages& languages, Problem& problem) {
    std::vector<std::string> not_run;
    for (const auto& name : language_names_in(list, languages)) {
        if (is_language_of_other_judges(name, languages)) {
            not_run.push_back(name);
        } else {
            problem.languages.emplace_back(languages.named(name, list.location()));
        }
    }
    if (not_run.empty()) return;
    if (problem.languages.empty()) list.fail("judge runs none of these languages");
    problem.remarks.push_back({Severity::Note, list.location(), "judge does not run " + join(not_run, ", ")});
}

std::string title_from(const Yaml& name, const std::string& fallback) {
    if (!name.is_map()) return name.text_or(fallback);
    return name["en"] || name.entries().empty() ? name["en"].text_or(fallback) : name.entries()[0].text();
}

using enum Verdict;

std::optional<Expectation> expectation_of_folder(const std::string& folder, const PackageFormat& format) {
    if (folder == "accepted") return Expectation{.permitted = {AC}};
    if (folder == "partially_accepted") return Expectation{};
    if (folder == "rejected") return Expectation{.required = {WA, TLE, RTE}};
    if (folder == "wrong_answer") return Expectation{.permitted = {AC, WA}, .required = {WA}};
    if (folder == "brute_force") return Expectation{.permitted = {AC, TLE, RTE}, .required = {TLE, RTE}};
    if (folder == "time_limit_exceeded") {
        return Expectation{.permitted = format.is_legacy ? std::set{AC, WA, TLE} : std::set{AC, TLE},
                           .required = {TLE}};
    }
    if (folder == "run_time_error") {
        return format.is_legacy ? Expectation{.required = {RTE}}
                                : Expectation{.permitted = {AC, RTE}, .required = {RTE}};
    }
    return std::nullopt;
}

std::set<Verdict> verdicts_from(const Yaml& yaml) {
    std::set<Verdict> verdicts;
    for (const auto& item : yaml.items())
        verdicts.insert(std::array{AC, WA, TLE, RTE}.at(item.choice({"AC", "WA", "TLE", "RTE"})));
    return verdicts;
}

Expectation with_rules(Expectation expectation, const Yaml& rules) {
    if (rules["permitted"]) expectation.permitted = verdicts_from(rules["permitted"]);
    if (rules["required"]) expectation.required = verdicts_from(rules["required"]);
    expectation.message = rules["message"].text_or("");
    if (const auto bounds = rules["score"].items(); !bounds.empty())
        expectation.score = {bounds.front().number(0, 1e15), bounds.back().number(0, 1e15)};
    const Yaml use = rules["use_for_time_limit"];
    if (use && use.text() == "lower") {
        expectation.permitted.erase(TLE);
    } else if (use && use.text() == "upper") {
        expectation.required = {TLE};
    } else if (!use.flag_or(true)) {
        return expectation;
    }
    expectation.bounds_time_from_below = !expectation.permitted.contains(TLE);
    expectation.bounds_time_from_above = expectation.required == std::set{TLE};
    return expectation;
}

bool is_rule_key(const std::string& key) {
    return is_one_of(
        key,
        "language entrypoint authors model_solution permitted required score message use_for_time_limit");
}

void apply_pattern(const Yaml& rules, const std::string& folder, Example& example) {
    example.program.language = rules["language"].text_or(example.program.language);
    example.program.entry = rules["entrypoint"].text_or(example.program.entry);
    // Rules under the folder's own name have replaced its defaults already.
    if (rules.key() != folder) example.expectations.push_back(with_rules({}, rules));
    for (const auto& entry : rules.entries()) {
        if (is_rule_key(entry.key())) continue;
        if (!entry.is_map()) throw InputError(entry.location(), "unknown key '" + entry.key() + "'");
        entry.allow_keys({"permitted", "required", "score", "message", "use_for_time_limit"});
        example.expectations.push_back(with_rules({.tests = entry.key()}, entry));
    }
}

}  // namespace

void read_include_folders(Problem& problem, const Languages& languages) {
    for (const fs::path& folder : visible_entries(problem.root / "include")) {
        const std::string name = folder.filename();
        if (!fs::is_directory(folder) || name == "default" || is_language_of_other_judges(name, languages))
            continue;
        const Language* language = languages.find(name);
        if (language == nullptr) {
            problem.remarks.push_back(
                {Severity::Warning,
                 {folder},
                 "no program gets these files, since this is neither a language nor 'default'"});
        } else if (const auto [first, is_new] = problem.include_folders.emplace(*language, folder); !is_new) {
            throw InputError({folder}, "is for " + language->name + ", and so is " + first->second.string());
        }
    }
}

PackageFormat read_package(Problem& problem, const Languages& languages) {
    const Yaml yaml = Yaml::load(problem.root / "problem.yaml");
    const Yaml version = yaml["problem_format_version"];
    PackageFormat format{
        .is_legacy = !version || version.choice({"legacy", "legacy-icpc", "2025-09", "2025-09-draft",
                                                 "2023-07-draft", "2023-07", "draft"}) < 2,
        .minimises_score =
            yaml["grading"]["objective"].text_or(yaml["scoring"]["objective"].text_or("")) == "min",
        .checker_arguments = yaml["validator_flags"].words()};
    check_keys(yaml, format, problem);
    format.is_interactive = read_type(yaml, problem);
    read_limits(yaml["limits"], format, problem);
    const Yaml limits = yaml["limits"];
    format.has_default_legacy_margins = format.is_legacy && !problem.timing.limit_is_given &&
                                        !limits["time_multiplier"] && !limits["time_safety_margin"] &&
                                        !limits["time_multipliers"];
    read_constants(yaml["constants"], problem);
    find_programs(yaml, format, problem);

    problem.title = title_from(yaml["name"], problem.id);
    problem.limits.may_write_files = yaml["allow_file_writing"].flag_or(false);
    read_languages(yaml["languages"], languages, problem);
    if (visible_entries(problem.root / format.statement_folder()).empty()) {
        problem.authoring.findings.push_back(
            {Severity::Warning, {problem.root / format.statement_folder()}, "the problem has no statement"});
    }
    return format;
}

Expectation expect_accepted() {
    return {.permitted = {AC}, .bounds_time_from_below = true};
}

void read_examples(Problem& problem, const PackageFormat& format) {
    const Yaml yaml = Yaml::load_optional(problem.root / "submissions/submissions.yaml");
    for (const auto& folder : visible_entries(problem.root / "submissions")) {
        const std::string kind = folder.filename();
        const auto defaults = expectation_of_folder(kind, format);
        Expectation of_folder = with_rules(defaults.value_or(Expectation{}), yaml[kind]);
        if (format.is_legacy && kind != "accepted") of_folder.bounds_time_from_below = false;

        for (const auto& path : visible_entries(folder)) {
            Example example{kind + "/" + path.filename().string(), {path}, {of_folder}};
            for (const auto& rules : yaml.entries()) {
                if (glob_covers(rules.key(), example.name)) apply_pattern(rules, kind, example);
            }
            if (!defaults && !yaml[kind] && example.expectations.size() == 1) {
                problem.authoring.findings.push_back(
                    {Severity::Warning, {path}, "nothing says what verdict this should get"});
            }
            problem.examples.push_back(std::move(example));
        }
    }
    for (const auto& rules : yaml.entries()) {
        if (std::ranges::none_of(problem.examples,
                                 [&](const Example& one) { return glob_covers(rules.key(), one.name); })) {
            problem.authoring.findings.push_back(
                {Severity::Warning, rules.location(), "'" + rules.key() + "' matches no submission"});
        }
    }
}

}  // namespace judge
