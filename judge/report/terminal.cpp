#include "report/terminal.hpp"

#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "report/findings.hpp"

namespace judge {
namespace {

std::string headline(const SubmissionResult& result, const Style& style) {
    const bool has_code = !result.is_points_only && result.verdict != Verdict::SKIP;
    std::string line =
        fmt::format("{} {}{}: {}",
                    style.as(result.verdict, fmt::format("{:<3}", has_code ? code_of(result.verdict) : "-")),
                    result.submission.empty() ? "" : style.bold(one_line(result.submission)) + " on ",
                    one_line(result.problem), outcome_of(result));
    if (!result.tests.empty())
        line += fmt::format(", {}/{} tests", result.count(Verdict::AC), result.tests.size());
    const bool are_samples = is_one_of(lowercase(result.problem), "sample samples") && result.groups.empty();
    if (result.score && !are_samples) line += ", score " + score_fraction(*result.score, result.max_score);
    return line + "\n";
}

std::string usage_line(const SubmissionResult& result, const Style& style) {
    const auto& tests = result.tests;
    const auto cached = static_cast<std::size_t>(std::ranges::count(tests, true, &TestResult::cached));
    const auto rerun = static_cast<std::size_t>(std::ranges::count(tests, true, &TestResult::rerun));
    std::string line = fmt::format(
        "at most {} of {} CPU, {} of {} memory", describe(std::ranges::max(tests, {}, &TestResult::cpu).cpu),
        describe(result.limits.time), describe(std::ranges::max(tests, {}, &TestResult::memory).memory),
        describe(result.limits.memory));
    if (cached > 0) line += fmt::format("; {} from the cache", cached);
    if (rerun > 0) line += fmt::format("; {} run again alone", plural(rerun, "close call"));
    return "    " + style.dim(line) + "\n";
}

/// A row for each folder of tests, with how many got each verdict.
std::string folder_rows(const SubmissionResult& result, const Style& style) {
    std::map<std::string, std::map<Verdict, int>> folders;
    std::size_t width = 0;
    for (const auto& test : result.tests) {
        const std::string folder = one_line(fs::path(test.name).parent_path().native());
        ++folders[folder.empty() ? "tests" : folder][test.verdict];
        width = std::max({width, folder.size(), std::size_t{5}});
    }
    std::string rows;
    for (const auto& [folder, counts] : folders) {
        rows += fmt::format("    {:<{}}", folder, width);
        for (const auto& [verdict, count] : counts)
            rows += fmt::format("  {:>2} {}", count, style.as(verdict, code_of(verdict)));
        const auto group = std::ranges::find(result.groups, folder, &GroupScore::name);
        rows +=
            (group == result.groups.end() ? ""
                                          : "   score " + score_fraction(group->score, group->max_score)) +
            "\n";
    }
    return rows;
}

std::string test_rows(const SubmissionResult& result, const Style& style) {
    std::size_t width = 0;
    for (const auto& test : result.tests) width = std::max(width, test.name.size());
    std::string rows;
    for (const auto& test : result.tests) {
        rows +=
            fmt::format("    {} {:<{}}", style.as(test.verdict, fmt::format("{:<4}", code_of(test.verdict))),
                        one_line(test.name), width);
        if (test.verdict != Verdict::SKIP && !test.is_withheld) {
            rows += fmt::format(" {:>7} cpu {:>7} wall {:>9}{}{}", describe(test.cpu), describe(test.wall),
                                describe(test.memory), test.cached ? "  cached" : "",
                                test.rerun ? "  run again alone" : "");
        }
        rows += (is_failure(test.verdict) ? "  " + one_line(clip(test.message, 100)) : "") + "\n";
    }
    return rows;
}

std::string render_case(const Evidence& evidence) {
    std::string text;
    if (!evidence.input.empty()) text += "    the case\n" + quoted_block(evidence.input, 25);
    if (!evidence.errors.empty()) text += "    where it failed\n" + quoted_block(evidence.errors, 20);
    if (!evidence.output.empty()) text += "    what was printed\n" + quoted_block(evidence.output, 25);
    return text;
}

/// What was typed is bold and in brackets, and the wrong part is underlined.
std::string render_screen(const std::vector<ScreenPart>& screen, const Style& style) {
    std::string text = "    the screen, with what was typed in [brackets]\n";
    std::string line;
    std::string marks;
    const auto end_line = [&] {
        text += "    │ " + std::exchange(line, {}) + "\n";
        if (contains(marks, "^")) text += "    │ " + style.bad(marks.substr(0, marks.rfind('^') + 1)) + "\n";
        marks.clear();
    };
    for (const auto& [kind, part] : screen) {
        const Arguments pieces = split_lines(part + "\n");
        for (std::size_t index = 0; index < pieces.size(); ++index) {
            if (index > 0) end_line();
            std::string piece = replace_all(printable(pieces[index]), "\t", "    ");
            if (kind == ScreenPart::Kind::Typed && (index == 0 || !piece.empty())) piece = "[" + piece + "]";
            marks.append(display_width(piece), kind == ScreenPart::Kind::Wrong ? '^' : ' ');
            if (kind == ScreenPart::Kind::Wrong && !piece.empty()) piece = style.bad(piece);
            line += kind == ScreenPart::Kind::Typed && !piece.empty() ? style.bold(piece) : piece;
        }
    }
    if (!line.empty()) end_line();
    return text;
}

const char* remark_on(const CheckResult& check) {
    if (check.state == CheckResult::State::NotRun) return "  not run";
    return check.is_unchecked() ? "  not checked in this language" : "";
}

std::string severity_label(Severity severity, const Style& style) {
    if (severity == Severity::Error) return style.bad("error");
    return severity == Severity::Warning ? style.caution("warning") : style.dim("note");
}

}  // namespace

std::string score_fraction(double score, std::optional<double> max_score) {
    return format_score(score) + (max_score ? "/" + format_score(*max_score) : "");
}

std::string render_message(const std::string& message) {
    const auto first_end = message.find('\n');
    return one_line(message.substr(0, first_end)) + "\n" +
           (first_end == std::string::npos ? "" : quoted_block(message.substr(first_end + 1), 25));
}

std::string render_difference(const Difference& difference, const Style& style) {
    const auto place = [](const Excerpt& excerpt) { return fmt::format("line {}", excerpt.line); };
    const auto prefix = [](const Excerpt& excerpt) {
        return display_width(with_visible_space(excerpt.before));
    };
    const std::size_t place_width =
        std::max(place(difference.expected).size(), place(difference.actual).size());
    const std::size_t lead_width = std::max(prefix(difference.expected), prefix(difference.actual));
    const auto marked = [](const Excerpt& excerpt) {
        return excerpt.marked.empty() ? "(end)" : with_visible_space(excerpt.marked);
    };
    const auto row = [&](const char* label, const Excerpt& excerpt, Verdict colour) {
        return fmt::format("    {} {:<{}} │ {}{}{}{}\n", label, place(excerpt), place_width,
                           std::string(lead_width - prefix(excerpt), ' '), with_visible_space(excerpt.before),
                           style.as(colour, marked(excerpt)), with_visible_space(excerpt.after));
    };
    return row("answer", difference.expected, Verdict::AC) + row("output", difference.actual, Verdict::WA) +
           std::string(14 + place_width + lead_width, ' ') +
           style.bad(std::string(display_width(marked(difference.actual)), '^')) + "\n";
}

std::string outcome_of(const SubmissionResult& result) {
    if (result.verdict == Verdict::SKIP) return "not handed in";
    return result.is_points_only && result.verdict != Verdict::JE ? "graded" : words_for(result.verdict);
}

std::string render_failure(const TestResult& test, const Style& style) {
    std::string text = fmt::format(
        "\n  {} on {}: {}", style.as(test.verdict, code_of(test.verdict)), style.bold(one_line(test.name)),
        render_message(test.is_withheld ? words_for(test.verdict) + "; the details are hidden"
                                        : test.message));
    if (!test.description.empty()) text += "    about this test\n" + quoted_block(test.description, 8);
    if (!test.evidence) return text;
    if (test.is_case) return text + render_case(*test.evidence);
    if (test.evidence->difference) text += render_difference(*test.evidence->difference, style);
    if (test.evidence->screen.empty()) {
        text += "    input\n" + quoted_block(test.evidence->input, 8);
    } else {
        text += render_screen(test.evidence->screen, style) + "    expected\n" +
                quoted_block(test.evidence->answer, 12);
    }
    if (!test.evidence->transcript.empty())
        text += "    transcript (< interactor, > program)\n" + quoted_block(test.evidence->transcript, 200);
    if (!test.evidence->errors.empty())
        text += "    standard error\n" + quoted_block(test.evidence->errors, 12);
    return text;
}

std::string render_hints(const std::vector<Hint>& hints, const std::vector<SourceText>& sources,
                         const Style& style) {
    std::string text;
    for (const auto& hint : hints) {
        text += fmt::format("  {} {}\n", style.caution("hint:"), one_line(hint.in_full(sources.size() > 1)));
        if (const std::string line = line_at(hint, sources); !line.empty())
            text += fmt::format("  {:>5} │ {}\n", hint.line, printable(line));
    }
    return text;
}

std::string render_entry(const Entry& entry, const Style& style, Detail detail) {
    std::string text = render_result(entry.as_reported(), style, detail);
    if (!entry.counterexample || detail == Detail::VerdictOnly) return text;
    const Counterexample& found = *entry.counterexample;
    text += fmt::format("\n  {} on this small input: {}", style.as(found.verdict, code_of(found.verdict)),
                        render_message(found.message));
    return text + quoted_block(found.input, 25) + "    a right answer\n" + quoted_block(found.answer, 12) +
           "    the output\n" + quoted_block(found.output, 12) +
           (found.caveat().empty() ? "" : "    " + found.caveat() + "\n");
}

std::string render_entries(const ClassResults& results, const Style& style, Detail detail) {
    std::vector<std::string> texts;
    texts.reserve(results.students.size());
    for (const auto& student : results.students)
        texts.push_back(render_entry(student.entries.at(0), style, detail));
    return join(texts, detail == Detail::VerdictOnly ? "" : "\n");
}

std::string render_student(const ClassResults& results, const Style& style, Detail detail) {
    const Student& student = results.students.at(0);
    std::string text;
    for (const auto& note : student.notes) text += style.dim("note: " + one_line(note)) + "\n";
    for (const auto& entry : student.entries) {
        text += render_entry(entry, style, detail);
        if (detail != Detail::VerdictOnly) text += "\n";
    }
    for (const auto& doubt : student.open_doubts()) text += one_line(doubt.reason) + "\n";
    text += style.bold("Total: " + total_or_status(student, results));
    if (results.public_tests_only) text += std::string(". ") + public_only_notice;
    return text + "\n";
}

std::string total_or_status(const Student& student, const ClassResults& results) {
    if (!student.total()) return name_in(status_names, status_of(student));
    return results.max_total() > 0 ? score_fraction(*student.total(), results.max_total())
                                   : format_score(*student.total());
}

std::string render_result(const SubmissionResult& result, const Style& style, Detail detail) {
    std::string text = headline(result, style);
    if (detail == Detail::VerdictOnly) return text;
    const bool explains_verdict =
        result.verdict == Verdict::CE || (result.verdict == Verdict::JE && result.deciding_test() == nullptr);
    if (result.verdict == Verdict::CE) text += render_hints(result.hints, result.sources, style);
    if (!result.message.empty() && (explains_verdict || detail == Detail::EveryTest))
        text += quoted_block(result.message, 30);
    if (!result.tests.empty()) {
        if (detail == Detail::EveryTest) text += test_rows(result, style);
        if (detail == Detail::Summary && result.verdict != Verdict::AC) text += folder_rows(result, style);
        if (std::ranges::none_of(result.tests, &TestResult::is_withheld)) text += usage_line(result, style);
    }
    for (const auto& check : result.checks)
        text +=
            fmt::format("    {}  {}{}\n", check.name,
                        score_fraction(check.passed() ? check.points : 0, check.points), remark_on(check));
    if (const TestResult* test = result.deciding_test()) text += render_failure(*test, style);
    if (result.verdict != Verdict::CE) text += render_hints(result.hints, result.sources, style);
    for (const auto& [wording, example] : result.open_wordings)
        text += fmt::format("    accept or reject \"{}\" under 'wordings' in judge.yaml, as in: {}\n",
                            one_line(wording), one_line(example));
    return text;
}

std::string render_verification(const Verification& verification, const Style& style, Detail detail) {
    const std::size_t errors = verification.count(Severity::Error);
    const std::size_t warnings = verification.count(Severity::Warning);
    std::string text =
        fmt::format("{} {}: {}, {}, {}", errors == 0 ? style.good("OK    ") : style.bad("FAILED"),
                    style.bold(one_line(verification.problem)), plural(verification.tests, "test"),
                    plural(verification.validation_tests, "validation test"),
                    plural(verification.examples.size(), "example"));
    if (verification.time_limit > Duration{}) text += ", time limit " + describe(verification.time_limit);
    text += errors + warnings == 0
                ? "\n"
                : fmt::format("; {}, {}\n", plural(errors, "error"), plural(warnings, "warning"));
    if (detail == Detail::VerdictOnly) return text;
    text += render_example_table(verification, style, detail);
    for (const auto& finding : verification.findings) {
        text += fmt::format("  {}: {}{}", severity_label(finding.severity, style),
                            finding.where.file.empty() ? "" : one_line(finding.where.text()) + ": ",
                            render_message(finding.message));
    }
    return text;
}

}  // namespace judge
