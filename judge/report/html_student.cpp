#include "report/html_student.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/markup.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

std::string badge(Verdict verdict) {
    const char* kind = verdict == Verdict::AC
                           ? "good"
                           : (verdict == Verdict::JE || verdict == Verdict::SKIP ? "unsure" : "bad");
    return fmt::format(R"(<abbr class="{}" title="{}">{}</abbr>)", kind, words_for(verdict),
                       code_of(verdict));
}

std::string text_panel(std::string_view title, const std::string& text) {
    // A parser drops the line feed that follows <pre>, so one of the text's own must not be the first.
    return fmt::format("<figure><figcaption>{}</figcaption><pre>\n{}</pre></figure>", title,
                       text.empty() ? "<i>nothing</i>" : escaped(text));
}

std::string excerpt_row(std::string_view title, const Excerpt& excerpt) {
    return fmt::format("<tr><th>{}<td>line {}, column {}<td><code>{}<mark>{}</mark>{}</code>", title,
                       excerpt.line, excerpt.column, escaped(with_visible_space(excerpt.before)),
                       excerpt.marked.empty() ? "(end)" : escaped(with_visible_space(excerpt.marked)),
                       escaped(with_visible_space(excerpt.after)));
}

std::string pictures_of(const SubmissionResult& result, const std::string& test) {
    std::string html;
    for (const auto& picture : result.pictures) {
        if (picture.test != test || !picture.data_url.starts_with("data:image/")) continue;
        html += fmt::format(
            R"(<div class="picture" tabindex="0"><img src="{}" alt="The output, drawn by the problem's visualizer"></div>)",
            escaped(picture.data_url));
    }
    return html;
}

std::string failure_html(const SubmissionResult& result, const TestResult& test, bool open) {
    std::string html = fmt::format("<details{}><summary>{} on {}: {}</summary>", open ? " open" : "",
                                   badge(test.verdict), escaped(test.name), escaped(test.message));
    const Evidence& evidence = *test.evidence;
    if (evidence.difference) {
        html += "<table class=\"difference\">" + excerpt_row("Answer", evidence.difference->expected) +
                excerpt_row("Output", evidence.difference->actual) + "</table>";
    }
    html += "<div class=\"panels\">" + text_panel("Input", evidence.input);
    html += evidence.transcript.empty()
                ? text_panel("Answer", evidence.answer) + text_panel("Output", evidence.output)
                : text_panel("Transcript (&lt; interactor, &gt; program)", evidence.transcript);
    if (!evidence.errors.empty()) html += text_panel("Standard error", evidence.errors);
    return html + "</div>" + pictures_of(result, test.name) + "</details>";
}

std::string counterexample_html(const Entry& entry) {
    const Counterexample& found = *entry.counterexample;
    std::string html =
        fmt::format("<h4>{}</h4><p>{} {}</p><div class=\"panels\">",
                    entry.result.verdict == Verdict::AC ? "It passes the tests, but fails on this input"
                                                        : "A small input that it fails on",
                    badge(found.verdict), escaped(found.message));
    html += text_panel("Input", found.input) + text_panel("A right answer", found.answer) +
            text_panel("Output", found.output);
    if (!found.errors.empty()) html += text_panel("Standard error", found.errors);
    return html + "</div>" + pictures_of(entry.result, "");
}

std::string tests_html(const SubmissionResult& result) {
    std::string html = fmt::format(
        "<details><summary>{} of {} passed</summary><div "
        "class=\"wide\"><table><thead><tr><th>Test<th>Verdict<th>CPU time, of {}<th>Memory, of "
        "{}<th>Message<tbody>",
        result.count(Verdict::AC), plural(result.tests.size(), "test"), describe(result.limits.time),
        describe(result.limits.memory));
    for (const auto& test : result.tests) {
        html += "<tr><td>" + escaped(test.name) + "<td>" + badge(test.verdict);
        html += test.is_withheld || test.verdict == Verdict::SKIP
                    ? "<td><td><td>"
                    : fmt::format("<td><meter value={:.2f}></meter> {}{}<td>{}<td>{}",
                                  in_seconds(test.cpu) / in_seconds(result.limits.time), describe(test.cpu),
                                  test.rerun ? ", run again alone" : "", describe(test.memory),
                                  escaped(clip(test.message, 200)));
    }
    return html + "</table></div></details>";
}

std::string source_html(const SubmissionResult& result, const SourceText& source) {
    std::string html =
        "<details><summary>Source of " + escaped(source.name) + "</summary><pre class=\"source\">";
    int number = 0;
    for (const auto& line : split_lines(escaped(source.text))) {
        ++number;
        const bool is_hinted = std::ranges::any_of(
            result.hints, [&](const Hint& hint) { return hint.file == source.name && hint.line == number; });
        html += is_hinted ? "<b></b><mark>" + line + "</mark>\n" : "<b></b>" + line + "\n";
    }
    return html + "</pre></details>";
}

std::string remarks_html(const Entry& entry) {
    const SubmissionResult& result = entry.result;
    std::string html;
    if (!entry.adjustment.empty()) {
        html += fmt::format("<p>Adjusted: {}. Before that: {}.</p>", escaped(entry.adjustment),
                            entry.raw_score ? format_score(*entry.raw_score) : "not graded");
    }
    if (!entry.identical_to.empty())
        html += "<p class=\"notice\">The same source as " + escaped(join(entry.identical_to, ", ")) + "</p>";
    if (!result.message.empty() && result.verdict != Verdict::SKIP) {
        html += result.tests.empty() ? "<pre>\n" + escaped(result.message) + "</pre>"
                                     : "<details><summary>Messages</summary><pre>\n" +
                                           escaped(result.message) + "</pre></details>";
    }
    for (const auto& hint : result.hints) html += "<p class=\"notice\">Hint: " + escaped(hint.text) + "</p>";
    std::vector<std::string> groups;
    for (const auto& group : result.groups) {
        if (!group.name.empty())
            groups.push_back(escaped(group.name) + " " + score_fraction(group.score, group.max_score));
    }
    return groups.empty() ? html : html + "<p>" + join(groups, " · ") + "</p>";
}

std::string entry_html(const Entry& entry, const GradedProblem& problem, std::size_t position) {
    const SubmissionResult& result = entry.result;
    std::string html =
        fmt::format(R"(<section data-problem="{}" tabindex="-1"><h3>{} <span>{} {}</span></h3>)", position,
                    escaped(problem.title), verdict_html(entry),
                    result.score ? score_fraction(*result.score, result.max_score) : "");
    if (!result.submission.empty()) {
        html += "<p class=\"quiet\">" + escaped(result.submission) +
                (result.is_points_only ? "" : " · " + words_for(result.verdict)) + "</p>";
    }
    html += remarks_html(entry);
    if (entry.counterexample) html += counterexample_html(entry);
    bool is_first = !entry.counterexample;
    for (const auto& test : result.tests) {
        if (test.evidence) html += failure_html(result, test, std::exchange(is_first, false));
    }
    if (!result.tests.empty()) html += tests_html(result);
    for (const auto& source : result.sources) html += source_html(result, source);
    return html + "</section>";
}

}  // namespace

std::string verdict_html(const Entry& entry) {
    if (entry.needs_attention) return "<span class=\"unsure\">needs attention</span>";
    if (entry.result.verdict == Verdict::JE) return "<span class=\"unsure\">not graded</span>";
    if (entry.result.verdict == Verdict::SKIP) return "<span class=\"quiet\">not handed in</span>";
    return entry.result.is_points_only ? "" : badge(entry.result.verdict);
}

std::string student_html(const Student& student, const std::vector<GradedProblem>& problems) {
    double most = 0;
    for (const auto& problem : problems) most += problem.points;
    std::string html = fmt::format(
        "<h2>{} <span>{}</span></h2>", escaped(student.label()),
        student.total ? score_fraction(*student.total, most > 0 ? std::optional(most) : std::nullopt)
                      : status_of(student));
    if (!student.submitted_at.empty() || student.late) {
        html += fmt::format("<p>Handed in {} {}</p>", escaped(student.submitted_at),
                            student.late ? "<strong>late</strong>" : "");
    }
    if (!student.adjustment.empty()) html += "<p>Total adjusted: " + escaped(student.adjustment) + "</p>";
    for (const auto& note : student.notes) html += "<p class=\"quiet\">" + escaped(note) + "</p>";
    for (std::size_t index = 0; index < student.entries.size(); ++index)
        html += entry_html(student.entries[index], problems[index], index);
    return html;
}

}  // namespace judge
