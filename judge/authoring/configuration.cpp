#include "authoring/configuration.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problems/inputs/format.hpp"
#include "problems/test_kind.hpp"

namespace judge {
namespace {

std::string flow(const Yaml& node) {
    if (node.is_scalar()) return yaml_text(node.text());
    std::vector<std::string> parts;
    for (const auto& part : node.is_map() ? node.entries() : node.items())
        parts.push_back((node.is_map() ? yaml_text(part.key()) + ": " : "") + flow(part));
    return node.is_map() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

/// Every name in a node, such as a list of people.
std::string people_in(const Yaml& node) {
    if (!node.is_list()) return node.is_map() ? node["name"].text_or("") : node.text_or("");
    std::vector<std::string> names;
    for (const auto& item : node.items()) names.push_back(people_in(item));
    return join(names, ", ");
}

std::string credit_lines(const Problem& problem, bool is_legacy) {
    const Yaml original = Yaml::load_optional(problem.root / "problem.yaml");
    std::string text =
        "name: " + (original["name"] && !is_legacy ? flow(original["name"]) : yaml_text(problem.title)) +
        "\n";
    text += "uuid: " + yaml_text(original["uuid"].text_or(make_uuid())) + "\n";
    for (const char* key : {"license", "rights_owner"}) {
        if (original[key]) text += fmt::format("{}: {}\n", key, flow(original[key]));
    }
    for (const char* key : {"version", "embargo_until"}) {
        if (original[key] && !is_legacy) text += fmt::format("{}: {}\n", key, flow(original[key]));
    }
    const Yaml credits = original["credits"] ? original["credits"] : original["author"];
    if (credits)
        text +=
            is_legacy
                ? "author: " + yaml_text(people_in(credits.is_map() ? credits["authors"] : credits)) + "\n"
                : "credits: " + flow(credits) + "\n";
    if (original["source"])
        text +=
            "source: " + (is_legacy ? yaml_text(people_in(original["source"])) : flow(original["source"])) +
            "\n";
    const auto keywords = original["keywords"].words();
    return keywords.empty()
               ? text
               : text + "keywords: " + (is_legacy ? yaml_text(join(keywords, " ")) : yaml_list(keywords)) +
                     "\n";
}

std::string limit_lines(const Problem& problem, bool is_legacy) {
    const auto mib = [](Bytes size) { return (size + Bytes::mib(1) - Bytes{1}).in_mib(); };
    std::string text = fmt::format("limits:\n  memory: {}\n  output: {}\n", mib(problem.limits.memory),
                                   mib(problem.limits.output));
    if (problem.source_limit) text += fmt::format("  code: {}\n", problem.source_limit->in_kib());
    for (const auto& [name, limits, usual] :
         {std::tuple{"compilation", problem.compiler_limits, usual_compiler_limits},
          {"validation", problem.checking.limits, CheckingRules().limits}}) {
        if (limits.time != usual.time)
            text += fmt::format("  {}_time: {}\n", name, std::ceil(in_seconds(limits.time)));
        if (limits.memory != usual.memory) text += fmt::format("  {}_memory: {}\n", name, mib(limits.memory));
    }
    const TimingRules& timing = problem.timing;
    if (is_legacy)
        return text + fmt::format("  time_multiplier: {}\n  time_safety_margin: {}\n", timing.accepted_margin,
                                  timing.too_slow_margin);
    const Duration limit = problem.limits.time;
    text += fmt::format("  time_limit: {}\n", in_seconds(limit));
    if (limit % std::chrono::seconds(1) != Duration{})
        text += fmt::format("  time_resolution: {}\n", in_seconds(limit));
    if (problem.checking.passes > 1)
        text += fmt::format("  validation_passes: {}\n", problem.checking.passes);
    return text + fmt::format("  time_multipliers: {{ac_to_time_limit: {}, time_limit_to_tle: {}}}\n",
                              timing.accepted_margin, timing.too_slow_margin);
}

std::string course_lines(const Problem& problem) {
    const CourseRules& course = problem.course;
    std::string text;
    if (course.build != BuildTool::None) text += "build: " + name_in(build_tool_names, course.build) + "\n";
    if (!course.executable.empty()) text += "executable: " + yaml_text(course.executable) + "\n";
    if (course.extra_points() > 0)
        text += fmt::format("checks: {{no_warnings: {}, no_leaks: {}}}\n", course.for_no_warnings,
                            course.for_no_leaks);
    if (course.give_up_after > 0) text += fmt::format("max_timeouts: {}\n", course.give_up_after);
    if (problem.limits.may_start_processes) text += "processes: true\n";
    if (!course.forbidden_names.empty()) text += "forbid: " + yaml_list(course.forbidden_names) + "\n";
    if (const double credit = problem.tests.at(0).settings.presentation_credit; credit > 0)
        text += fmt::format("presentation_credit: {}%\n", credit * 100);
    return text;
}

std::string expectation_lines(const TestSettings& settings) {
    std::string text;
    if (settings.exit_code != 0) text += fmt::format("exit_code: {}\n", settings.exit_code);
    if (!settings.checks_output) text += "checks_output: false\n";
    if (!settings.input_name.empty()) text += "input_name: " + yaml_text(settings.input_name) + "\n";
    if (!settings.output_name.empty()) text += "output_name: " + yaml_text(settings.output_name) + "\n";
    if (!settings.writes.empty()) text += "writes:\n";
    for (const auto& [name, content] : settings.writes)
        text += "  " + yaml_text(name) + ": " + yaml_text(content) + "\n";
    return text;
}

}  // namespace

std::string problem_yaml(const Problem& problem, PackageKind kind) {
    // A suite gives its points again wherever it runs.
    const bool has_case_points =
        !problem.suites.empty() && problem.scoring && !problem.scoring->test_points.empty();
    const bool is_scoring = problem.scoring && kind != PackageKind::Public && !has_case_points;
    const bool is_interactive = !problem.interactor.empty();
    if (kind == PackageKind::Legacy) {
        std::string text = credit_lines(problem, true) + (is_scoring ? "type: scoring\n" : "");
        if (!checking_programs(problem).empty()) {
            text += fmt::format("validation: custom{}{}\n", is_interactive ? " interactive" : "",
                                problem.checking.score_is_required ? " score" : "");
        }
        return text + limit_lines(problem, true);
    }
    std::vector<std::string> types{is_scoring ? "scoring" : "pass-fail"};
    if (is_interactive) types.emplace_back("interactive");
    if (problem.checking.passes > 1) types.emplace_back("multi-pass");
    std::string text =
        "problem_format_version: 2025-09\ntype: " + (types.size() == 1 ? types[0] : yaml_list(types)) + "\n" +
        credit_lines(problem, false);
    if (!problem.languages.empty()) text += "languages: " + yaml_list(texts_of(problem.languages)) + "\n";
    if (problem.limits.may_write_files) text += "allow_file_writing: true\n";
    return text + limit_lines(problem, false);
}

std::string judge_yaml(const Problem& problem, PackageKind kind) {
    std::string text;
    if (problem.checking.protocol == CheckerProtocol::Testlib) text += "checker_protocol: testlib\n";
    if (const auto points = problem.checking.testlib_points)
        text += fmt::format("checker_points: {}\n", points_unit_names.at(static_cast<std::size_t>(*points)));
    if (checking_programs(problem).size() > 1) text += "interactor: interactor\n";
    text += "allowances:\n";
    for (const auto& [language, allowance] : problem.allowances) {
        text += fmt::format("  {}: {{time_factor: {}, extra_memory: {}}}\n", yaml_text(language.text()),
                            allowance.time_factor, allowance.extra_memory.in_mib());
    }
    if (!problem.flags.empty()) text += "flags:\n";
    for (const auto& [language, flags] : problem.flags)
        text += fmt::format("  {}: {}\n", yaml_text(language.text()), yaml_list(flags));
    text += course_lines(problem);
    if (kind == PackageKind::Public) return text;
    if (!problem.course.confirmed.empty()) text += "confirmed: " + yaml_list(problem.course.confirmed) + "\n";
    if (!problem.course.wordings.empty()) text += "wordings:\n";
    for (const auto& [wording, is_accepted] : problem.course.wordings)
        text += fmt::format("  {}: {}\n", yaml_text(wording), is_accepted ? "accept" : "reject");
    if (problem.reference)
        text += "reference: " + yaml_text("reference" / problem.reference->path.filename()) + "\n";
    if (problem.format) text += "format: " + yaml_text(problem.format->text) + "\n";
    text += "stress:\n";
    for (auto call : problem.stress_generators) {
        call.arguments.insert(call.arguments.begin(), call.program.stem());
        text += "  - " + yaml_list(call.arguments) + "\n";
    }
    return text;
}

std::string test_yaml(const TestSettings& settings, bool is_legacy) {
    std::string text;
    const auto add = [&](const std::string& key, const Arguments& arguments) {
        if (!arguments.empty())
            text += is_legacy ? key + "_flags: " + yaml_text(join(arguments, " ")) + "\n"
                              : key + "_args: " + yaml_list(arguments) + "\n";
    };
    add("output_validator", settings.checker_arguments);
    const auto& validators = settings.validator_arguments;
    if (validators.contains("")) add("input_validator", validators.at(""));
    if (is_legacy) return text;
    if (!validators.empty() && !validators.contains("")) {
        text += "input_validator_args:\n";
        for (const auto& [name, arguments] : validators)
            text += "  " + yaml_text(fs::path(name).stem()) + ": " + yaml_list(arguments) + "\n";
    }
    text += expectation_lines(settings) + settings.kind->stored_settings(settings);
    add("output_visualizer", settings.visualizer_arguments);
    if (!settings.submission_arguments.empty())
        text += "args: " + yaml_list(settings.submission_arguments) + "\n";
    if (settings.full_feedback) text += fmt::format("full_feedback: {}\n", *settings.full_feedback);
    if (!settings.hint.empty()) text += "hint: " + yaml_text(settings.hint) + "\n";
    if (!settings.description.empty()) text += "description: " + yaml_text(settings.description) + "\n";
    return text;
}

std::string group_yaml(const ScoreGroup& group) {
    const char* mode =
        std::array{"pass-fail", "sum", "min", "max", "avg"}.at(static_cast<std::size_t>(group.aggregation));
    if (!group.legacy) {
        return fmt::format("max_score: {}\nscore_aggregation: {}\n{}",
                           group.max_score ? fmt::format("{}", *group.max_score) : "unbounded", mode,
                           group.required.empty() ? "" : "require_pass: " + yaml_list(group.required) + "\n");
    }
    const ScoreGroup::Legacy& rules = *group.legacy;
    return fmt::format(
        "on_reject: {}\naccept_score: {}\nreject_score: {}\nrange: -inf {}\ngrader_flags: {}{}{}{}\n",
        rules.stops_at_failure ? "break" : "continue", rules.accept_score, rules.reject_score,
        group.max_score.value_or(INFINITY), mode, rules.always_accepts ? " always_accept" : "",
        rules.any_acceptance_suffices ? " accept_if_any_accepted" : "",
        rules.ignores_sample && group.name.empty() ? " ignore_sample" : "");
}

}  // namespace judge
