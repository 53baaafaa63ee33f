#include "report/findings.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/result_json.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

using Examples = std::vector<const SubmissionResult*>;

struct TableRow {
    std::string name;
    /// Positions of tests.
    std::vector<std::size_t> tests;
};

std::vector<TableRow> table_rows(const std::vector<TestResult>& tests, Detail detail) {
    constexpr std::size_t most_rows = 40;
    const bool by_folder = tests.size() > most_rows && detail != Detail::EveryTest;
    std::vector<TableRow> rows;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const std::string name = one_line(
            by_folder ? (fs::path(tests[index].name).parent_path() / "*").string() : tests[index].name);
        if (rows.empty() || rows.back().name != name) rows.push_back({name});
        rows.back().tests.push_back(index);
    }
    return rows;
}

/// The first failure, and the longest time.
std::string table_cell(const SubmissionResult& example, const TableRow& row, const Style& style) {
    Verdict verdict = Verdict::AC;
    Duration longest{};
    for (const std::size_t index : row.tests) {
        if (verdict == Verdict::AC) verdict = example.tests.at(index).verdict;
        longest = std::max(longest, example.tests[index].cpu);
    }
    const auto milliseconds = std::chrono::round<std::chrono::milliseconds>(longest).count();
    if (verdict == Verdict::AC) return fmt::format(" {:>8}", milliseconds);
    return " " +
           style.as(verdict, fmt::format("{:>8}", fmt::format("{} {}", code_of(verdict), milliseconds)));
}

/// Such as "30/100 points: small 30/30, large 0/70; should earn 30".
std::string points_line(const SubmissionResult& example, const std::string& expected) {
    constexpr std::string_view secret = "secret/";
    std::vector<std::string> subtasks;
    for (const GroupScore& group : example.groups) {
        if (group.name.starts_with(secret))
            subtasks.push_back(one_line(group.name.substr(secret.size())) + " " +
                               score_fraction(group.score, group.max_score));
    }
    return "          " + score_fraction(example.score.value_or(0), example.max_score) + " points" +
           (subtasks.empty() ? "" : ": " + join(subtasks, ", ")) +
           (expected.empty() ? "" : "; should earn " + one_line(expected)) + "\n";
}

std::string example_lines(const Examples& examples, const Verification& verification, const Style& style) {
    const std::vector<SlowMargin>& margins = verification.slow_margins;
    std::size_t width = 0;
    for (const auto* example : examples)
        width = std::max(width, display_width(one_line(example->submission)));
    std::string text;
    for (std::size_t index = 0; index < examples.size(); ++index) {
        const SubmissionResult& example = *examples[index];
        text += fmt::format("  {:>3} {} {:<{}} {:>3}/{} tests, ", fmt::format("#{}", index + 1),
                            style.as(example.verdict, fmt::format("{:<3}", code_of(example.verdict))),
                            one_line(example.submission), width, example.count(Verdict::AC),
                            example.tests.size());
        const auto margin = std::ranges::find(margins, example.submission, &SlowMargin::example);
        text += margin == margins.end()
                    ? "slowest " + describe(std::ranges::max(example.tests, {}, &TestResult::cpu).cpu) + "\n"
                    : fmt::format("{}{:.1f} times the limit on {}\n", margin->was_stopped ? "over " : "",
                                  margin->times_the_limit, one_line(margin->test));
        if (example.score && verification.expected_points.contains(example.submission))
            text += points_line(example, verification.expected_points.at(example.submission));
    }
    return text;
}

}  // namespace

std::string render_check(const Check& check, const Style& style) {
    const std::array labels{style.good("ok  "), style.caution("note"), style.bad("FAIL")};
    std::string text = fmt::format("  {} {:<21} {}", labels.at(static_cast<std::size_t>(check.state)),
                                   one_line(check.name), render_message(check.detail));
    if (!check.remedy.empty()) text += fmt::format("       {}\n", check.remedy);
    return text;
}

std::string diagnosis_json(const Diagnosis& diagnosis) {
    Json checks = Json::array();
    for (const auto& check : diagnosis) {
        checks.push_back(
            {{"section", check.section},
             {"name", check.name},
             {"state", std::array{"ok", "note", "fail"}.at(static_cast<std::size_t>(check.state))},
             {"detail", check.detail},
             {"remedy", check.remedy}});
    }
    return to_line({{"format", json_format}, {"checks", checks}}) + "\n";
}

std::string render_example_table(const Verification& verification, const Style& style, Detail detail) {
    constexpr std::size_t columns = 8;
    Examples examples;
    for (const auto& example : verification.examples) {
        if (!example.tests.empty()) examples.push_back(&example);
    }
    if (examples.empty()) return {};
    std::string text = "\n" + example_lines(examples, verification, style);
    const auto rows = table_rows(examples[0]->tests, detail);
    std::size_t width = std::string_view("CPU ms").size();
    for (const auto& row : rows) width = std::max(width, display_width(row.name));
    for (std::size_t first = 0; first < examples.size(); first += columns) {
        const std::size_t end = std::min(examples.size(), first + columns);
        std::string heading = fmt::format("{:<{}}", "CPU ms", width);
        for (std::size_t index = first; index < end; ++index)
            heading += fmt::format(" {:>8}", fmt::format("#{}", index + 1));
        text += "\n  " + style.dim(heading) + "\n";
        for (const auto& row : rows) {
            text += fmt::format("  {:<{}}", row.name, width);
            for (std::size_t index = first; index < end; ++index)
                text += table_cell(*examples[index], row, style);
            text += "\n";
        }
    }
    return text + "\n";
}

}  // namespace judge
