#include "report/html.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/archive.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "report/class_summary.hpp"
#include "report/html_assets.hpp"
#include "report/html_student.hpp"
#include "report/markup.hpp"
#include "report/student_view.hpp"

namespace judge {
namespace {

constexpr std::string_view page_start =
    "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"generator\" "
    "content=\"judge\">\n";

std::string page_head(const std::string& title, bool has_script) {
    return std::string(page_start) +
           fmt::format(
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
               "style-src 'unsafe-inline'{}\">\n"
               "<title>{}</title><style>{}</style>\n<body><main><h1>{}</h1>",
               has_script ? "; script-src 'sha256-" + base64_digest_of(report_script) + "'" : "",
               escaped(title), page_style, escaped(title));
}

std::string list_html(std::string_view title, const std::vector<std::string>& items, bool open) {
    if (items.empty()) return {};
    std::string html = fmt::format("<details{}><summary>{} ({})</summary><ul>",
                                   open && items.size() <= 12 ? " open" : "", title, items.size());
    for (const auto& item : items) html += "<li>" + escaped(item);
    return html + "</ul></details>";
}

std::string bar_row(const std::string& label, std::size_t count, std::size_t most) {
    return fmt::format("<tr><th>{}<td class=\"number\">{}<td class=\"bar\"><div style=\"width:{}%\"></div>",
                       escaped(label), count, count * 100 / std::max<std::size_t>(most, 1));
}

std::string distribution_html(const ClassResults& results) {
    std::array<std::size_t, 11> counts{};
    for (const auto& student : results.students) {
        if (student.total && results.max_total() > 0)
            ++counts.at(static_cast<std::size_t>(
                std::clamp(round_score(*student.total * 100 / results.max_total()) / 10, 0.0, 10.0)));
    }
    std::string html = "<table class=\"chart\"><caption>Students by score</caption>";
    for (std::size_t band = counts.size(); band-- > 0;) {
        html += bar_row(band == 10 ? "100%" : fmt::format("{}–{}%", band * 10, (band * 10) + 9),
                        counts.at(band), std::ranges::max(counts));
    }
    return html + "</table>";
}

std::string failing_tests_html(const ClassResults& results) {
    std::map<std::string, std::size_t> counts;
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries) {
            for (const auto& test : entry.result.tests) {
                if (is_failure(test.verdict)) ++counts[entry.result.problem + ": " + test.name];
            }
        }
    }
    std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, std::size_t>::second);
    ranked.resize(std::min<std::size_t>(ranked.size(), 11));
    std::string html = "<table class=\"chart\"><caption>Tests that fail most</caption>";
    for (const auto& [name, count] : ranked) html += bar_row(name, count, ranked[0].second);
    return html + (ranked.empty() ? "<tr><td>None</table>" : "</table>");
}

std::string score_cell(std::optional<double> score, const std::string& content) {
    return fmt::format(R"(<td class="number" data-key="{}">{})", score ? format_score(*score) : "-1",
                       content);
}

std::string student_row(const Student& student, std::size_t position) {
    std::string html = fmt::format(R"(<tr data-student="{}"><th scope="row"><button>{}</button>)", position,
                                   escaped(student.label()));
    if (student.label() != student.person.id)
        html += " <span class=\"quiet\">" + escaped(student.person.id) + "</span>";
    for (std::size_t index = 0; index < student.entries.size(); ++index) {
        const Entry& entry = student.entries[index];
        const auto& score = entry.result.score;
        html += score_cell(score, fmt::format(R"(<button data-problem="{}">{}{} {}</button>)", index,
                                              score ? format_score(*score) : "",
                                              score == entry.raw_score ? "" : "*", verdict_html(entry)));
    }
    const std::string raw = student.raw_total && student.raw_total != student.total
                                ? " <span class=\"quiet\">raw " + format_score(*student.raw_total) + "</span>"
                                : "";
    return html +
           score_cell(student.total,
                      student.total ? "<strong>" + format_score(*student.total) + "</strong>" + raw : "–") +
           "<td>" + escaped(join(flags_of(student), ", "));
}

std::string table_head(const ClassResults& results) {
    std::string html =
        R"(<p class="filters"><label>Find <input id="find" type="search" placeholder="a name, a verdict, late…"></label>
<label>Show <select id="show"><option value="">everyone<option value=".bad">with a failure<option value=".unsure">not graded</select></label>
<output id="shown" class="quiet"></output></p><div class="wide"><table id="class"><thead><tr><th><button>Student</button>)";
    for (const auto& problem : results.problems) {
        html += fmt::format("<th class=\"number\"><button>{} <span class=\"quiet\">/{}</span></button>",
                            escaped(problem.id), format_score(problem.points));
    }
    return html + fmt::format(
                      "<th class=\"number\"><button>Total <span "
                      "class=\"quiet\">/{}</span></button><th><button>Remarks</button><tbody>",
                      format_score(results.max_total()));
}

}  // namespace

void write_report_html(const ClassResults& results, const TextSink& sink) {
    if (results.students.size() == 1 && results.unplaced.empty()) {
        sink(page_head(results.title, false) + student_html(results.students[0], results.problems) +
             "</main>\n");
        return;
    }
    sink(page_head(results.title, true) + "<p>" + escaped(class_headline(results)) + "</p>");
    sink(list_html("Needs attention", attention_list(results), true) +
         list_html("Accepted, but wrong", wrongly_accepted_list(results), true) +
         list_html("Identical sources", identical_list(results), false) +
         list_html("Repairs and notes", repair_list(results), false));
    sink("<div class=\"panels\">" + distribution_html(results) + failing_tests_html(results) + "</div>" +
         table_head(results));
    for (std::size_t index = 0; index < results.students.size(); ++index)
        sink(student_row(results.students[index], index) + "\n");
    sink(
        "</table></div></main><dialog aria-label=\"One student's results\"><form "
        "method=\"dialog\"><button>Close (Esc)</button></form><div></div></dialog>\n");
    // Each student's details stay packed until they are asked for, or a large class would be slow to open.
    for (std::size_t index = 0; index < results.students.size(); ++index) {
        sink(fmt::format("<script type=\"application/gzip\" id=\"s{}\">{}</script>\n", index,
                         to_base64(gzipped(student_html(results.students[index], results.problems)))));
    }
    sink(fmt::format("<script>{}</script>\n", report_script));
}

std::string feedback_html(const ClassResults& results, const Student& student, Feedback level) {
    return page_head(results.title, false) + student_html(for_student(student, level), results.problems) +
           "</main>\n";
}

bool is_feedback_page(std::string_view start) {
    return start.starts_with(page_start);
}

}  // namespace judge
