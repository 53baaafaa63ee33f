#include "problems/formats/examples.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/glob.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge {
namespace {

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
