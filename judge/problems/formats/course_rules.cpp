#include "problems/formats/course_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/comparison_options.hpp"

namespace judge {
namespace {

bool has_own_comparison(const Problem& problem) {
    const auto is_foreign = [](const TestCase& test) {
        return style_in(test.settings.checker_arguments) != ComparisonOptions::Style::Tokens;
    };
    return !problem.checkers.empty() || !problem.interactor.empty() ||
           std::ranges::any_of(problem.tests, is_foreign);
}

void rewrite(Arguments& arguments, std::optional<Compare> compare, std::optional<double> tolerance) {
    if (compare)
        std::erase_if(arguments, [](const std::string& word) {
            return is_one_of(word, "case_sensitive space_change_sensitive prompts");
        });
    if (compare == Compare::Exact)
        arguments.insert(arguments.end(), {"case_sensitive", "space_change_sensitive"});
    if (compare == Compare::Prompts) arguments.emplace_back("prompts");
    if (!tolerance) return;
    std::erase_if(arguments,
                  [](const std::string& word) { return word.starts_with("float_") || parse_number(word); });
    arguments.insert(arguments.end(), {"float_tolerance", fmt::format("{}", *tolerance)});
}

void apply_limits(const Yaml& yaml, Problem& problem) {
    if (yaml["time_limit"]) {
        problem.limits.time = from_seconds(yaml["time_limit"].number(0.001, 3600));
        problem.timing.limit_is_given = true;
    }
    if (yaml["memory_limit"]) problem.limits.memory = Bytes::mib(yaml["memory_limit"].integer(1, 1 << 20));
    if (yaml["languages"]) {
        problem.languages =
            split_words(replace_all(lowercase(join(yaml["languages"].texts(), " ")), ",", " "));
        for (const auto& language : problem.languages)
            problem.named_languages.emplace(language, yaml["languages"].location());
    }
    for (const auto& entry : yaml["flags"].entries()) problem.flags[lowercase(entry.key())] = entry.words();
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
    if (yaml["forbid"])
        course.forbidden_names = split_words(replace_all(join(yaml["forbid"].texts(), " "), ",", " "));
    if (course.build != BuildTool::None &&
        (course.for_no_leaks > 0 || problem.harness.kind != Harness::Kind::None))
        (yaml["build"] ? yaml["build"] : checks)
            .fail(
                "a project that builds itself can have neither no_leaks, nor calls, a driver or unit tests");
}

}  // namespace

std::vector<std::string_view> with_rule_keys(std::vector<std::string_view> own_keys) {
    own_keys.insert(own_keys.end(),
                    {"time_limit", "memory_limit", "languages", "flags", "compare", "float_tolerance",
                     "presentation_credit", "build", "executable", "checks", "forbid", "max_timeouts"});
    return own_keys;
}

void apply_rules(const Yaml& yaml, Problem& problem) {
    apply_limits(yaml, problem);
    apply_course_rules(yaml, problem);
    const Yaml compare = yaml["compare"];
    const Yaml tolerance = yaml["float_tolerance"];
    set_comparison(problem, compare ? std::optional(compare.one_of(compare_names)) : std::nullopt,
                   tolerance ? std::optional(tolerance.number(0, 1e9)) : std::nullopt,
                   (compare ? compare : tolerance).location());
    if (!yaml["presentation_credit"]) return;
    const double credit = share_in(yaml["presentation_credit"]);
    for (auto& test : problem.tests) test.settings.presentation_credit = credit;
}

void set_comparison(Problem& problem, std::optional<Compare> compare, std::optional<double> tolerance,
                    const Location& where) {
    if (!compare && !tolerance) return;
    if (has_own_comparison(problem))
        throw InputError(where, problem.id + " has its own way to check outputs, so this cannot apply to it");
    for (auto& test : problem.tests) rewrite(test.settings.checker_arguments, compare, tolerance);
    rewrite(problem.authoring.secret_settings.checker_arguments, compare, tolerance);
}

double share_in(const Yaml& percentage) {
    const std::string text = percentage.text();
    const auto percent = text.ends_with('%') ? parse_number(trim(replace_all(text, "%", ""))) : std::nullopt;
    if (!percent || *percent < 0 || *percent > 100) percentage.fail("expected a percentage, such as 10%");
    return *percent / 100;
}

}  // namespace judge
