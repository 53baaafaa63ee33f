#include "report/class_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/yaml.hpp"
#include "report/review.hpp"

namespace judge {
namespace {

constexpr const char* similar_heading = "Similar sources (leads, not proof)";

std::string cause_of(const Entry& entry) {
    const SubmissionResult& result = entry.result;
    const TestResult* test = result.deciding_test();
    if (test != nullptr && test->verdict == Verdict::JE && !test->is_withheld)
        return clip(test->name + ": " + test->message, 400);
    const std::string message = entry.message();
    if (!entry.was_held()) return clip(message, 400);
    return with_remedy(clip(message.substr(0, message.find('\n')), 400), entry.remedy());
}

/// Each cause once, with the problems that it holds for.
std::vector<std::string> causes_of(const Student& student, bool names_missing_marks = true) {
    std::map<std::string, std::vector<std::string>> problems;
    for (const auto& entry : student.entries) {
        if (entry.is_manual && !names_missing_marks) continue;
        if (!entry.score() && !is<NotHandedIn>(entry.grade.own) && !student.total() &&
            !cause_of(entry).empty())
            problems[cause_of(entry)].push_back(entry.result.problem);
    }
    std::vector<std::string> causes;
    causes.reserve(student.open_doubts().size() + problems.size());
    for (const auto& doubt : student.open_doubts()) causes.push_back(with_remedy(doubt.reason, doubt.remedy));
    for (const auto& [cause, ids] : problems) {
        const bool is_about_all = ids.size() == student.entries.size();
        causes.push_back(is_about_all ? cause : join(ids, ", ") + ": " + cause);
    }
    return causes;
}

std::string short_verdict(const Entry& entry) {
    if (entry.is_manual && entry.verdict() != Verdict::SKIP) return entry.score() ? "" : "?";
    if (entry.is_settled()) return "set";
    if (entry.was_held()) return "?";
    if (entry.verdict() == Verdict::SKIP) return "-";
    return code_of(entry.verdict());
}

std::string late_cell(const Student& student) {
    if (student.lateness == Lateness::Unknown) return "unknown";
    return student.is_late() ? "yes" : "";
}

std::string main_file_cell(const Entry& entry) {
    if (entry.was_held()) return "?";
    return entry.result.submission.empty() ? "-" : entry.result.submission;
}

std::string render_fates(const std::string& title, const std::vector<FileFate>& fates, const Style& style) {
    std::vector<std::string> lines;
    lines.reserve(fates.size());
    for (const auto& fate : fates)
        lines.push_back(
            fmt::format("{:<9}  {}: {}", name_in(fate_names, fate.state), fate.file, fate.detail));
    return render_list(one_line(title), lines, style, Detail::EveryTest);
}

std::string cell_of(std::optional<double> score) {
    return score ? format_score(*score) : "";
}

std::string padded(const std::string& text, std::size_t width) {
    return text + std::string(width - std::min(width, display_width(text)), ' ');
}

/// Columns of plain text, as wide as their widest cell.
std::string render_table(const std::vector<std::vector<std::string>>& rows, const Style& style) {
    std::vector<std::size_t> widths(rows.at(0).size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] =
                std::max(widths[column], std::min<std::size_t>(40, display_width(one_line(row[column]))));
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
        for (const auto& entry : student.entries)
            row.push_back(fmt::format("{:<3} {:>5}", short_verdict(entry), cell_of(entry.score())));
        row.insert(row.end(),
                   {fmt::format("{:>5}", cell_of(student.total())), join(flags_of(student), ", ")});
    }
    return render_table(rows, style) + "\n";
}

/// One line for each problem and check, since a whole class may be in such a language.
std::vector<std::string> unchecked_list(const ClassResults& results) {
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> languages_by_check;
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries) {
            for (const auto& check : entry.result.checks) {
                if (check.is_unchecked())
                    languages_by_check[{entry.result.problem, check.name}].push_back(entry.result.language);
            }
        }
    }
    std::vector<std::string> lines;
    for (const auto& [check, languages] : languages_by_check) {
        const std::set<std::string> distinct(languages.begin(), languages.end());
        lines.push_back(
            fmt::format("{}: {} got the points for {} unchecked, since there is no such check for {}",
                        check.first, plural(languages.size(), "program"), check.second,
                        join({distinct.begin(), distinct.end()}, ", ")));
    }
    return lines;
}

std::vector<std::string> prompt_list(const ClassResults& results) {
    std::map<std::string, std::size_t> counts;
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries) {
            const auto would_pass = [](const Hint& hint) {
                return hint.kind == "prompts" || hint.kind == "keyboard-only";
            };
            if (std::ranges::any_of(entry.result.hints, would_pass)) ++counts[entry.result.problem];
        }
    }
    std::vector<std::string> lines;
    lines.reserve(counts.size());
    for (const auto& [problem, count] : counts)
        lines.push_back(problem + ": " + plural(count, "more program") +
                        " would pass with 'compare: prompts'");
    return lines;
}

}  // namespace

std::vector<std::string> wording_list(const ClassResults& results) {
    std::map<std::pair<std::string, std::string>, Arguments> users;
    std::map<std::string, std::string> examples;
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries) {
            if (entry.is_settled()) continue;
            for (const auto& [wording, example] : entry.result.open_wordings)
                users[{entry.result.problem, wording}].push_back(student.person.id);
            examples.insert(entry.result.open_wordings.begin(), entry.result.open_wordings.end());
        }
    }
    std::vector<std::string> lines;
    lines.reserve(users.size());
    for (const auto& [wording, ids] : users)
        lines.push_back(fmt::format("{}: accept or reject  # {}, as in '{}', by {}",
                                    yaml_text(wording.second), wording.first, examples.at(wording.second),
                                    join(ids, ", ")));
    return lines;
}

std::string class_headline(const ClassResults& results) {
    std::map<Status, std::size_t> statuses;
    std::vector<double> totals;
    for (const auto& student : results.students) {
        ++statuses[status_of(student)];
        if (student.total() && !student.counts_as_absent()) totals.push_back(*student.total());
    }
    std::vector<std::string> parts;
    for (const auto& [status, count] : statuses) {
        const bool is_plural_verb = status == Status::NeedsAttention && count > 1;
        parts.push_back(std::to_string(count) + " " +
                        (is_plural_verb ? "need attention" : name_in(status_names, status)));
    }
    std::string line = plural(results.students.size(), results.is_of_a_class() ? "student" : "program") +
                       (parts.empty() ? "." : ": " + join(parts, ", ") + ".");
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
    if (is<AwaitingMark>(student.grade.outcome)) {
        flags.emplace_back("to mark");
    } else if (status_of(student) != Status::Graded) {
        flags.push_back(name_in(status_names, status_of(student)));
    }
    if (student.is_unlisted) flags.emplace_back("not in the roster");
    if (student.is_late()) flags.emplace_back("late");
    if (student.lateness == Lateness::Unknown) flags.emplace_back("time unknown");
    if (!student.team.empty()) flags.push_back("team: " + student.team);
    if (!student.grade.remarks.empty() || any([](const Entry& entry) {
            return !entry.grade.remarks.empty() || !entry.grade.comments.empty();
        })) {
        const bool is_adjusted = student.has_adjusted_total() ||
                                 any([](const Entry& entry) { return entry.score() != entry.raw_score(); });
        flags.emplace_back(is_adjusted ? "adjusted" : "commented");
    }
    if (any([](const Entry& entry) { return !entry.identical_to.empty(); }))
        flags.emplace_back("identical source");
    if (any([](const Entry& entry) { return entry.counterexample && entry.verdict() == Verdict::AC; }))
        flags.emplace_back("accepted but wrong");
    for (const auto& entry : student.entries) {
        const auto edits = std::ranges::count(entry.result.hints, "repair", &Hint::kind);
        if (edits > 0)
            flags.push_back((student.entries.size() > 1 ? entry.result.problem + ": " : "") +
                            (edits <= 2
                                 ? std::array{"one edit", "two edits"}.at(static_cast<std::size_t>(edits - 1))
                                 : "a few edits") +
                            " from full marks");
    }
    if (any([](const Entry& entry) { return entry.result.is_unstable; })) flags.emplace_back("unstable");
    if (any([](const Entry& entry) { return entry.result.has_legacy_text; })) flags.emplace_back("not UTF-8");
    return flags;
}

std::string with_remedy(const std::string& reason, const std::string& remedy) {
    return remedy.empty() ? reason : reason + " (" + remedy + ")";
}

std::vector<std::string> warning_list(const ClassResults& results) {
    std::vector<std::string> lines = unchecked_list(results);
    if (results.is_of_a_class()) append(lines, prompt_list(results));
    for (const auto& student : results.students) {
        for (const auto& warning : student.grade.warnings)
            lines.push_back(student.person.name_and_id() + ": " + warning);
        for (const auto& entry : student.entries) {
            const std::string subject =
                student.person.name_and_id() + ": the program for " + entry.result.problem;
            if (entry.result.is_unstable)
                lines.push_back(subject + " is unstable, so another run could give another grade");
            if (entry.result.has_legacy_text && entry.verdict() != Verdict::AC)
                lines.push_back(subject +
                                " has text in another encoding than UTF-8, which may be why it fails");
        }
    }
    return lines;
}

std::vector<std::string> attention_for(const Student& student, const ClassResults& results) {
    std::vector<std::string> lines;
    if (student.is_unlisted)
        lines.push_back(
            with_remedy(student.person.name_and_id() + " is in the download but not in " + results.roster,
                        "add a row, or put this id in a 'folder' column beside the right student"));
    for (const auto& cause : causes_of(student, false))
        lines.push_back(student.person.name_and_id() + ": " + cause);
    return lines;
}

std::vector<std::string> unplaced_list(const ClassResults& results) {
    std::vector<std::string> lines;
    lines.reserve(results.unplaced.size());
    for (const auto& name : results.unplaced) lines.push_back(name + ": cannot tell whose file this is");
    return lines;
}

std::string marking_progress(const ClassResults& results, std::size_t problem) {
    const auto due = std::ranges::count(results.students, false, &Student::is_absent);
    const auto missing = std::ranges::count_if(results.students, [&](const Student& student) {
        return is<AwaitingMark>(student.entries[problem].grade.outcome);
    });
    return fmt::format("{} of {} marked", due - missing, due);
}

std::vector<std::string> attention_list(const ClassResults& results) {
    std::vector<std::string> lines = unplaced_list(results);
    for (const auto& student : results.students) append(lines, attention_for(student, results));
    for (std::size_t index = 0; index < results.problems.size(); ++index) {
        const auto awaits_mark = [&](const Student& student) {
            return is<AwaitingMark>(student.entries[index].grade.outcome);
        };
        if (std::ranges::any_of(results.students, awaits_mark))
            lines.push_back(results.problems[index].id + ": " + marking_progress(results, index));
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
            if (!entry.counterexample || entry.verdict() != Verdict::AC) continue;
            lines.push_back(
                fmt::format("{}: {} gets {} on {}{}", student.person.name_and_id(), entry.result.problem,
                            code_of(entry.counterexample->verdict),
                            replace_all(trim(clip(entry.counterexample->input, 80)), "\n", " / "),
                            entry.counterexample->limits_are_inferred ? " (inferred limits)" : ""));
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
    if (shown < lines.size()) text += fmt::format("  and {} more; -v lists all\n", lines.size() - shown);
    return text + "\n";
}

std::string render_class(const ClassResults& results, const Style& style, Detail detail) {
    const bool shows_table =
        detail == Detail::EveryTest || (detail == Detail::Summary && results.students.size() <= 40);
    std::vector<std::string> absent;
    for (const auto& student : results.students) {
        if (student.counts_as_absent() && !shows_table) absent.push_back(student.person.name_and_id());
    }
    return (shows_table ? score_table(results, style) : "") +
           render_list("Repairs and notes", repair_list(results), style, detail) +
           render_list("Common mistakes", mistake_list(results), style, detail) +
           render_list("Tests that look wrong", suspect_list(results), style, detail) +
           render_list("Identical sources", identical_list(results), style, detail) +
           render_list(similar_heading, similar_list(results), style, detail) +
           render_list("Absent", absent, style, detail) +
           render_list(wording_heading, wording_list(results), style,
                       detail == Detail::Summary ? Detail::EveryTest : detail) +
           render_list("Needs attention", attention_list(results), style,
                       detail == Detail::Summary ? Detail::EveryTest : detail) +
           style.bold(one_line(results.title)) + ": " + class_headline(results) + "\n";
}

std::string render_hand_ins(const ClassResults& results, const Style& style, Detail detail) {
    std::vector<std::vector<std::string>> rows{heading_row(results)};
    rows[0].emplace_back();
    for (const auto& student : results.students) {
        auto& row = rows.emplace_back(std::vector{student.person.name_and_id()});
        for (const auto& entry : student.entries) row.push_back(main_file_cell(entry));
        std::vector<std::string> remarks = flags_of(student);
        std::erase(remarks, name_in(status_names, Status::NotGraded));
        if (!student.submitted_at.empty()) remarks.insert(remarks.begin(), student.submitted_at);
        row.push_back(join(remarks, ", "));
    }
    std::string fates;
    if (detail == Detail::EveryTest) {
        for (const auto& student : results.students)
            fates += render_fates("Files of " + student.person.name_and_id(), student.files, style);
        fates += render_fates("Other files", results.files, style);
    }
    return render_table(rows, style) + "\n" + fates +
           render_list("Repairs and notes", repair_list(results), style, Detail::EveryTest) +
           render_list("Identical sources", identical_list(results), style, Detail::EveryTest) +
           render_list(similar_heading, similar_list(results), style, detail) +
           render_list("Needs attention", attention_list(results), style, Detail::EveryTest) +
           fmt::format("{}; layout: {}. Nothing was graded.\n", plural(results.students.size(), "student"),
                       results.layout);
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
            row.push_back(cell_of(entry.score()));
            if (!entry.grade.remarks.empty())
                notes.push_back(entry.result.problem + ": " + entry.grade.remarks);
        }
        if (!student.grade.remarks.empty()) notes.push_back(student.grade.remarks);
        if (student.is_unlisted) notes.push_back("not in " + results.roster);
        row.insert(row.end(), {cell_of(student.grade.raw_total), cell_of(student.total()),
                               format_score(results.max_total()), name_in(status_names, status_of(student)),
                               late_cell(student), student.submitted_at, join(notes, "; ")});
        sink(csv_line(row));
    }
}

}  // namespace judge
