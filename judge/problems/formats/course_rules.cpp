#include "problems/formats/course_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/comparison_options.hpp"
#include "problems/checking/wordings.hpp"
#include "problems/test_kind.hpp"

namespace judge {
namespace {

bool has_own_comparison(const Problem& problem) {
    const auto is_foreign = [](const TestCase& test) {
        return test.settings.comparison.style != ComparisonOptions::Style::Tokens;
    };
    return !problem.checkers.empty() || !problem.interactor.empty() ||
           std::ranges::any_of(problem.tests, is_foreign);
}

void change(ComparisonOptions& options, std::optional<Compare> compare, std::optional<double> tolerance) {
    if (compare) {
        const bool keeps_case = compare == Compare::Prompts && !options.space_change_sensitive;
        if (!keeps_case) options.case_sensitive = compare == Compare::Exact;
        options.space_change_sensitive = compare == Compare::Exact;
        options.allows_prompts = compare == Compare::Prompts;
    }
    if (tolerance) options.tolerance = {tolerance, tolerance};
}

void apply_limits(const Yaml& yaml, const Languages& languages, Problem& problem) {
    if (yaml["time_limit"]) {
        problem.limits.time = from_seconds(yaml["time_limit"].number(0.001, 3600));
        problem.timing.limit_is_given = true;
    }
    if (yaml["memory_limit"]) problem.limits.memory = Bytes::mib(yaml["memory_limit"].integer(1, 1 << 20));
    problem.limits.may_start_processes = yaml["processes"].flag_or(problem.limits.may_start_processes);
    // Pipelines and redirections go together.
    problem.limits.may_write_files |= problem.limits.may_start_processes;
    if (yaml["languages"]) {
        problem.languages.clear();
        for (const auto& name : language_names_in(yaml["languages"], languages))
            problem.languages.emplace_back(languages.named(name, yaml["languages"].location()));
    }
    for (const auto& [language, entry] : entries_by_language(yaml["flags"], languages))
        problem.flags[language] = entry.words();
}

void apply_course_rules(const Yaml& yaml, Problem& problem) {
    CourseRules& course = problem.course;
    if (yaml["build"]) course.build = yaml["build"].one_of(build_tool_names);
    course.executable = yaml["executable"].text_or(course.executable);
    const Yaml checks = yaml["checks"];
    checks.allow_keys({"no_warnings", "no_leaks"});
    if (checks["no_warnings"]) course.for_no_warnings = checks["no_warnings"].number(0, 1e6);
    if (checks["no_leaks"]) course.for_no_leaks = checks["no_leaks"].number(0, 1e6);
    if (yaml["max_timeouts"])
        course.give_up_after = static_cast<std::size_t>(yaml["max_timeouts"].integer(1, 1'000'000));
    append(course.confirmed, yaml["confirmed"].texts());
    for (const Yaml& wording : yaml["wordings"].entries())
        course.wordings[plain_wording(wording.key())] = wording.choice({"accept", "reject"}) == 0;
    if (yaml["forbid"])
        course.forbidden_names =
            split_words(replace_all(replace_all(join(yaml["forbid"].texts(), " "), ",", " "), "()", ""));
    const auto is_command = [](const auto& suite) { return suite->framework->is_shell(); };
    if (course.extra_points() > 0 && std::ranges::any_of(problem.suites, is_command))
        checks.fail(
            "a problem that runs commands of its own can have no checks, since judge does not build its "
            "programs");
    if (course.build != BuildTool::None &&
        (course.for_no_leaks > 0 || problem.kind->traits.has_harness || !problem.suites.empty()))
        (yaml["build"] ? yaml["build"] : checks)
            .fail(
                "a project that builds itself can have neither no_leaks, nor calls, a driver or unit tests");
}

}  // namespace

std::vector<std::string_view> with_rule_keys(std::vector<std::string_view> own_keys) {
    own_keys.insert(own_keys.end(),
                    {"time_limit", "memory_limit", "languages", "flags", "compare", "float_tolerance",
                     "presentation_credit", "build", "executable", "checks", "forbid", "max_timeouts",
                     "processes", "confirmed", "case_sensitive", "wordings"});
    return own_keys;
}

std::map<LanguageId, Yaml> entries_by_language(const Yaml& yaml, const Languages& languages) {
    std::map<LanguageId, Yaml> entries;
    for (const Yaml& entry : yaml.entries()) {
        const auto [earlier, is_new] = entries.emplace(languages.named(entry.key(), entry.location()), entry);
        if (!is_new)
            entry.fail("this is the same language as '" + earlier->second.key() + "'; keep one of them");
    }
    return entries;
}

std::vector<std::string> language_names_in(const Yaml& list, const Languages& languages) {
    std::vector<std::string> names;
    for (const auto& item : split_lines(replace_all(join(list.texts(), ","), ",", "\n"))) {
        // "Python 3" is one name, and "c java" is two.
        append(names, languages.find(item) != nullptr ? Arguments{item} : split_words(item));
    }
    if (std::ranges::count(names, "all", lowercase) > 0) names.clear();
    return names;
}

void apply_rules(const Yaml& yaml, const Languages& languages, Problem& problem) {
    apply_limits(yaml, languages, problem);
    apply_course_rules(yaml, problem);
    const Yaml compare = yaml["compare"];
    const Yaml tolerance = yaml["float_tolerance"];
    set_comparison(problem, compare ? std::optional(compare.one_of(compare_names)) : std::nullopt,
                   tolerance ? std::optional(tolerance.number(0, 1e9)) : std::nullopt,
                   (compare ? compare : tolerance).location());
    if (const Yaml key = yaml["case_sensitive"]) {
        if (has_own_comparison(problem))
            key.fail(problem.id + " has its own way to check outputs, so this cannot apply to it");
        for (auto& test : problem.tests) test.settings.comparison.case_sensitive = key.flag_or(false);
        problem.authoring.secret_settings.comparison.case_sensitive = key.flag_or(false);
    }
    if (!yaml["presentation_credit"]) return;
    const double credit = share_in(yaml["presentation_credit"]);
    for (auto& test : problem.tests) test.settings.presentation_credit = credit;
}

void set_comparison(Problem& problem, std::optional<Compare> compare, std::optional<double> tolerance,
                    const Location& where) {
    if (!compare && !tolerance) return;
    if (has_own_comparison(problem))
        throw InputError(where, problem.id + " has its own way to check outputs, so this cannot apply to it");
    for (auto& test : problem.tests) change(test.settings.comparison, compare, tolerance);
    change(problem.authoring.secret_settings.comparison, compare, tolerance);
}

double share_in(const Yaml& percentage) {
    const std::string text = percentage.text();
    const auto percent = text.ends_with('%') ? parse_number(trim(replace_all(text, "%", ""))) : std::nullopt;
    if (!percent || *percent < 0 || *percent > 100) percentage.fail("expected a percentage, such as 10%");
    return *percent / 100;
}

}  // namespace judge
