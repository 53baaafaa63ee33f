#include "report/class_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/csv.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::string cause_of(const Entry& entry) {
    const SubmissionResult& result = entry.result;
    const TestResult* test = result.deciding_test();
    return test != nullptr && test->verdict == Verdict::JE
               ? test->name + ": " + test->message
               : result.message.substr(0,
                                       entry.needs_attention ? result.message.find('\n') : std::string::npos);
}

/// Each cause once, with the problems that it holds for.
std::vector<std::string> causes_of(const Student& student) {
    std::map<std::string, std::vector<std::string>> problems;
    for (const auto& entry : student.entries) {
        if (entry.result.verdict == Verdict::JE && !entry.result.score && !student.total &&
            !cause_of(entry).empty())
            problems[cause_of(entry)].push_back(entry.result.problem);
    }
    std::vector<std::string> causes;
    causes.reserve(problems.size());
    for (const auto& [cause, ids] : problems)
        causes.push_back((ids.size() == student.entries.size() ? "" : join(ids, ", ") + ": ") +
                         clip(cause, 400));
    return causes;
}

std::string cell_of(std::optional<double> score) {
    return score ? format_score(*score) : "";
}

std::string padded(const std::string& text, std::size_t width) {
    return text + std::string(width - std::min(width, character_count(text)), ' ');
}

/// Columns of plain text, as wide as their widest cell.
std::string render_table(const std::vector<std::vector<std::string>>& rows, const Style& style) {
    std::vector<std::size_t> widths(rows.at(0).size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] =
                std::max(widths[column], std::min<std::size_t>(40, character_count(one_line(row[column]))));
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column)
            line += padded(one_line(row[column]), widths[column]) + "  ";
        text += (&row == rows.data() ? style.bold(trim(line)) : std::string(trim(line))) + "\n";
    }
    return text;
}

std::vector<std::string> heading_row(const ClassResults& results) {
    std::vector<std::string> row{"student"};
    for (const auto& problem : results.problems) row.push_back(problem.id);
    return row;
}

std::string score_table(const ClassResults& results, const Style& style) {
    std::vector<std::vector<std::string>> rows{heading_row(results)};
    rows[0].insert(rows[0].end(), {"total", ""});
    for (const auto& student : results.students) {
        auto& row = rows.emplace_back(std::vector{student.person.name_and_id()});
        for (const auto& [result, raw, partial, adjustment, attention, fingerprint, same, counterexample] :
             student.entries) {
            const std::string code =
                attention ? "?" : (result.verdict == Verdict::SKIP ? "-" : code_of(result.verdict));
            row.push_back(fmt::format("{:<3} {:>5}", code, cell_of(result.score)));
        }
        row.insert(row.end(), {fmt::format("{:>5}", cell_of(student.total)), join(flags_of(student), ", ")});
    }
    return render_table(rows, style) + "\n";
}

}  // namespace

std::string class_headline(const ClassResults& results) {
    std::map<std::string, std::size_t> statuses;
    std::vector<double> totals;
    for (const auto& student : results.students) {
        ++statuses[status_of(student)];
        if (student.total && !student.is_absent()) totals.push_back(*student.total);
    }
    std::vector<std::string> parts;
    for (const char* status : {"graded", "needs attention", "not graded", "absent"}) {
        if (statuses[status] > 0)
            parts.push_back(std::to_string(statuses[status]) + " " +
                            (statuses[status] > 1 ? replace_all(status, "needs", "need") : status));
    }
    std::string line =
        plural(results.students.size(), "student") + (parts.empty() ? "." : ": " + join(parts, ", ") + ".");
    if (totals.empty()) return line;
    std::ranges::sort(totals);
    return fmt::format(
        "{} Mean {}, median {}, of {}.", line,
        format_score(std::accumulate(totals.begin(), totals.end(), 0.0) / static_cast<double>(totals.size())),
        format_score((totals[(totals.size() - 1) / 2] + totals[totals.size() / 2]) / 2),
        format_score(results.max_total()));
}

std::vector<std::string> flags_of(const Student& student) {
    std::vector<std::string> flags;
    const auto any = [&](const auto& condition) { return std::ranges::any_of(student.entries, condition); };
    if (status_of(student) != "graded") flags.push_back(status_of(student));
    if (student.late) flags.emplace_back("late");
    if (!student.adjustment.empty() || any([](const Entry& entry) { return !entry.adjustment.empty(); }))
        flags.emplace_back("adjusted");
    if (any([](const Entry& entry) { return !entry.identical_to.empty(); }))
        flags.emplace_back("identical source");
    if (any([](const Entry& entry) { return entry.counterexample && entry.result.verdict == Verdict::AC; }))
        flags.emplace_back("accepted but wrong");
    return flags;
}

std::vector<std::string> attention_list(const ClassResults& results) {
    std::vector<std::string> lines;
    lines.reserve(results.unplaced.size());
    for (const auto& name : results.unplaced) lines.push_back(name + ": cannot tell whose file this is");
    for (const auto& student : results.students) {
        for (const auto& cause : causes_of(student))
            lines.push_back(student.person.name_and_id() + ": " + cause);
    }
    return lines;
}

std::vector<std::string> identical_list(const ClassResults& results) {
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> authors;
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries) {
            if (!entry.identical_to.empty())
                authors[{entry.result.problem, entry.fingerprint}].push_back(student.person.name_and_id());
        }
    }
    std::vector<std::string> lines;
    lines.reserve(authors.size());
    for (const auto& [source, names] : authors) lines.push_back(source.first + ": " + join(names, ", "));
    std::ranges::sort(lines);
    return lines;
}

std::vector<std::string> wrongly_accepted_list(const ClassResults& results) {
    std::vector<std::string> lines;
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries) {
            if (!entry.counterexample || entry.result.verdict != Verdict::AC) continue;
            lines.push_back(
                fmt::format("{}: {} gets {} on {}", student.person.name_and_id(), entry.result.problem,
                            code_of(entry.counterexample->verdict),
                            replace_all(trim(clip(entry.counterexample->input, 80)), "\n", " / ")));
        }
    }
    return lines;
}

std::vector<std::string> repair_list(const ClassResults& results) {
    std::vector<std::string> lines = results.notes;
    for (const auto& student : results.students) {
        for (const auto& note : student.notes) lines.push_back(student.person.name_and_id() + ": " + note);
    }
    return lines;
}

std::string render_list(const std::string& title, const std::vector<std::string>& lines, const Style& style,
                        Detail detail) {
    if (lines.empty() || detail == Detail::VerdictOnly) return {};
    const std::size_t shown = detail == Detail::EveryTest || lines.size() <= 12 ? lines.size() : 10;
    std::string text = style.bold(title) + "\n";
    for (std::size_t index = 0; index < shown; ++index)
        text += "  " + one_line(detail == Detail::EveryTest ? lines[index] : clip(lines[index], 300)) + "\n";
    return text + (shown < lines.size() ? fmt::format("  and {} more; -v lists all\n\n", lines.size() - shown)
                                        : "\n");
}

std::string render_class(const ClassResults& results, const Style& style, Detail detail) {
    const bool shows_table =
        detail == Detail::EveryTest || (detail == Detail::Summary && results.students.size() <= 40);
    std::vector<std::string> absent;
    for (const auto& student : results.students) {
        if (student.is_absent() && !shows_table) absent.push_back(student.person.name_and_id());
    }
    return (shows_table ? score_table(results, style) : "") +
           render_list("Repairs and notes", repair_list(results), style, detail) +
           render_list("Identical sources", identical_list(results), style, detail) +
           render_list("Absent", absent, style, detail) +
           render_list("Needs attention", attention_list(results), style,
                       detail == Detail::Summary ? Detail::EveryTest : detail) +
           style.bold(one_line(results.title)) + ": " + class_headline(results) + "\n";
}

std::string render_hand_ins(const ClassResults& results, const Style& style) {
    std::vector<std::vector<std::string>> rows{heading_row(results)};
    rows[0].emplace_back();
    for (const auto& student : results.students) {
        auto& row = rows.emplace_back(std::vector{student.person.name_and_id()});
        for (const auto& entry : student.entries)
            row.push_back(entry.needs_attention
                              ? "?"
                              : (entry.result.submission.empty() ? "-" : entry.result.submission));
        row.push_back(student.is_absent()
                          ? "absent"
                          : std::string(trim(student.submitted_at + (student.late ? " late" : ""))));
    }
    return render_table(rows, style) + "\n" +
           render_list("Repairs and notes", repair_list(results), style, Detail::EveryTest) +
           render_list("Identical sources", identical_list(results), style, Detail::EveryTest) +
           render_list("Needs attention", attention_list(results), style, Detail::EveryTest) +
           fmt::format("{}; layout: {}. Nothing was graded.\n", plural(results.students.size(), "student"),
                       layout_names.at(static_cast<std::size_t>(results.layout)));
}

void write_grades_csv(const ClassResults& results, const TextSink& sink) {
    std::vector<std::string> header = heading_row(results);
    header.insert(header.begin() + 1, {"name", "email"});
    header.insert(header.end(),
                  {"raw_total", "total", "max_total", "status", "late", "submitted_at", "notes"});
    // Without the mark, Excel reads UTF-8 as its local code page.
    sink("\xEF\xBB\xBF" + csv_line(header));
    for (const auto& student : results.students) {
        std::vector<std::string> row{student.person.id, student.person.name, student.person.email};
        std::vector<std::string> notes = causes_of(student);
        for (const auto& entry : student.entries) {
            row.push_back(cell_of(entry.result.score));
            if (!entry.adjustment.empty()) notes.push_back(entry.result.problem + ": " + entry.adjustment);
        }
        if (!student.adjustment.empty()) notes.push_back(student.adjustment);
        row.insert(row.end(), {cell_of(student.raw_total), cell_of(student.total),
                               format_score(results.max_total()), status_of(student),
                               student.late ? "yes" : "", student.submitted_at, one_line(join(notes, "; "))});
        sink(csv_line(row));
    }
}

}  // namespace judge
