#include "report/html_student.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "report/class_summary.hpp"
#include "report/page_template.hpp"
#include "report/style.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

const char* style_of(Verdict verdict) {
    if (verdict == Verdict::JE || verdict == Verdict::SKIP) return "unsure";
    return verdict == Verdict::AC ? "good" : "bad";
}

std::string badge(Verdict verdict) {
    return fmt::format(R"(<span class="{}">{}</span>)", style_of(verdict), words_for(verdict));
}

/// "secret/#2" is "secret test 2".
std::string name_in_words(const TestResult& test) {
    const std::size_t number = test.name.rfind('#');
    if (!test.is_withheld || test.is_public || number == std::string::npos) return "test " + test.name;
    const std::string folder = fs::path(test.name).parent_path();
    return "secret test #" + test.name.substr(number + 1) +
           (folder.empty() || folder == "secret" ? "" : " of " + folder);
}

std::string check_in_words(const CheckResult& check) {
    const char* what = check.name == "no_leaks" ? "No memory leaks" : "No compiler warnings";
    const NameTable<CheckResult::State> states{
        {"not checked", CheckResult::State::NotRun},
        {"passed", CheckResult::State::Passed},
        {"failed", CheckResult::State::Failed},
        {"not checked in this language", CheckResult::State::Unchecked}};
    return fmt::format("{}: {}, {}", what, name_in(states, check.state),
                       score_fraction(check.passed() ? check.points : 0, check.points));
}

PageValues excerpt_values(const std::string& title, const Excerpt& excerpt) {
    PageValues values;
    values.text("title", title).text("line", std::to_string(excerpt.line));
    values.text("before", with_visible_space(excerpt.before))
        .text("after", with_visible_space(excerpt.after));
    values.text("marked", excerpt.marked.empty() ? "(end)" : with_visible_space(excerpt.marked));
    return values;
}

/// `test` is empty for a counterexample.
std::string evidence_html(const Evidence& evidence, const SubmissionResult& result, const std::string& test) {
    PageValues values;
    values.flag("has_difference", evidence.difference.has_value());
    if (evidence.difference) {
        values.add("excerpts", excerpt_values("Expected", evidence.difference->expected));
        values.add("excerpts", excerpt_values("Your output", evidence.difference->actual));
    }
    const auto add_panel = [&](const std::string& title, const std::string& text) {
        values.add("panels", PageValues().text("title", title).optional_text("text", text));
    };
    values.flag("has_screen", !evidence.screen.empty());
    for (const auto& [kind, text] : evidence.screen)
        values.add("screen", PageValues()
                                 .optional_text("printed", kind == ScreenPart::Kind::Printed ? text : "")
                                 .optional_text("typed", kind == ScreenPart::Kind::Typed ? text : "")
                                 .optional_text("wrong", kind == ScreenPart::Kind::Wrong ? text : ""));
    if (evidence.screen.empty()) add_panel("Input", evidence.input);
    if (!evidence.screen.empty()) {
        add_panel("Expected", evidence.answer);
    } else if (evidence.transcript.empty()) {
        add_panel("Expected", evidence.answer);
        add_panel("Your output", evidence.output);
    } else {
        add_panel("Transcript (< interactor, > program)", evidence.transcript);
    }
    if (!evidence.errors.empty()) add_panel("Standard error", evidence.errors);
    std::vector<std::string> pictures;
    for (const auto& picture : result.pictures) {
        if (picture.test == test && picture.data_url.starts_with("data:image/"))
            pictures.push_back(picture.data_url);
    }
    return values.texts("pictures", pictures).render("evidence.html");
}

/// A message of several lines is shown again, with its line breaks.
std::string case_html(const TestResult& test) {
    const Evidence evidence = test.evidence ? *test.evidence : Evidence();
    PageValues values;
    for (const auto& [title, text] :
         {std::pair{"What failed", contains(test.message, "\n") ? test.message : ""},
          {"The case", evidence.input},
          {"Where it failed", evidence.errors},
          {"What was printed", evidence.output}}) {
        if (!text.empty()) values.add("panels", PageValues().text("title", title).text("text", text));
    }
    return values.render("evidence.html");
}

bool has_details(const TestResult& test) {
    return test.evidence || (test.is_case && is_failure(test.verdict));
}

void add_failures(const Entry& entry, PageValues& values) {
    const SubmissionResult& result = entry.result;
    if (const auto& found = entry.counterexample) {
        const Evidence evidence{
            .input = found->input, .answer = found->answer, .output = found->output, .errors = found->errors};
        PageValues section;
        section.flag("is_accepted", result.verdict == Verdict::AC).text("badge", badge(found->verdict));
        section.text("message", found->message).text("evidence", evidence_html(evidence, result, ""));
        section.text("caveat", found->caveat());
        values.add("counterexample", section);
    }
    bool is_first = !entry.counterexample;
    for (const auto& test : result.tests) {
        if (!has_details(test)) continue;
        PageValues section;
        section.flag("is_open", std::exchange(is_first, false))
            .text("badge", badge(test.verdict))
            .text("name", name_in_words(test))
            .optional_text("description", test.description);
        section.text("message", test.is_case ? test.message.substr(0, test.message.find('\n')) : test.message)
            .text("evidence",
                  test.is_case ? case_html(test) : evidence_html(*test.evidence, result, test.name));
        values.add("failures", section);
    }
    const auto without_output = std::ranges::count_if(result.tests, [](const TestResult& test) {
        return is_failure(test.verdict) && !has_details(test) && !test.is_withheld;
    });
    if (without_output > 0)
        values.text("without_output", plural(static_cast<std::size_t>(without_output), "more failed test"));
}

void add_test_table(const SubmissionResult& result, PageValues& values) {
    if (result.tests.empty()) return;
    values.text("test_count", plural(result.tests.size(), "test"))
        .number("passed", result.count(Verdict::AC));
    values.text("time_limit", describe(result.limits.time))
        .text("memory_limit", describe(result.limits.memory));
    for (const auto& test : result.tests) {
        PageValues row;
        row.text("name", test.is_withheld && !test.is_public ? name_in_words(test) : test.name)
            .text("badge", badge(test.verdict));
        if (!test.is_withheld && test.verdict != Verdict::SKIP) {
            row.text("cpu", describe(test.cpu) + (test.rerun ? ", run again alone" : ""));
            row.text("share", fmt::format("{:.2f}", in_seconds(test.cpu) / in_seconds(result.limits.time)));
            row.text("memory", describe(test.memory)).text("message", clip(test.message, 200));
        }
        values.add("tests", row);
    }
}

void add_sources(const Entry& entry, PageValues& values) {
    for (const auto& source : entry.result.sources) {
        std::set<int> hinted;
        for (const Hint& hint : entry.result.hints) {
            if (hint.file == source.name && hint.line > 0) hinted.insert(hint.line);
        }
        const auto comments = static_cast<std::size_t>(
            std::ranges::count(entry.grade.comments, source.name, &LineComment::file));
        PageValues section;
        section.text("name", source.name).text("lines", source_html(source, hinted, entry.grade.comments));
        section.optional_text("comments", comments > 0 ? plural(comments, "comment") : "");
        values.add("sources", section.flag("is_open", comments > 0 || !hinted.empty()));
    }
}

std::vector<std::string> rules_that_cost_points(const SubmissionResult& result) {
    std::vector<std::string> rules;
    if (result.count(Verdict::TLE) > 0)
        rules.push_back("Each test may take " + describe(result.limits.time) +
                        " of computing time. A program that needs more is stopped.");
    const auto is_paid_sample = [](const GroupScore& group) {
        return contains(lowercase(group.name), "sample") && group.max_score != 0;
    };
    const auto is_sample = [](const TestResult& test) { return test.is_public && !test.is_case; };
    const bool has_secret_tests = !std::ranges::all_of(result.tests, &TestResult::is_public);
    if (has_secret_tests && std::ranges::any_of(result.tests, is_sample) &&
        std::ranges::none_of(result.groups, is_paid_sample))
        rules.emplace_back("The samples are there to help you, and earn no points.");
    if (has_secret_tests && std::ranges::any_of(result.tests, &TestResult::is_withheld))
        rules.emplace_back("A secret test has a number in place of a name, and you see only how it went.");
    const auto has_passes = [&](const std::string& folder) {
        return std::ranges::any_of(result.tests, [&](const TestResult& test) {
            return test.verdict == Verdict::AC && is_in_folder(test.name, folder);
        });
    };
    if (result.is_all_or_nothing && result.verdict != Verdict::AC && has_passes(""))
        rules.emplace_back("This problem gives its points only if every test passes.");
    for (const auto& group : result.groups) {
        if (group.is_all_or_nothing && group.score == 0 && group.max_score != 0 && has_passes(group.name))
            rules.push_back((group.name.empty() ? "This problem" : "The group " + group.name) +
                            " gives its points only if all of its tests pass.");
    }
    return rules;
}

void add_remarks(const Entry& entry, const SubmissionResult& result, PageValues& values) {
    values.optional_text(entry.score() == entry.raw_score() ? "comment" : "adjustment", entry.grade.remarks);
    Arguments checks;
    std::ranges::transform(result.checks, std::back_inserter(checks), check_in_words);
    values.texts("checks", checks);
    values.text("raw_score", entry.raw_score() ? format_score(*entry.raw_score()) : "not graded");
    values.optional_text("identical_to", join(entry.identical_to, ", "));
    const bool message_is_the_news =
        result.tests.empty() || result.count(Verdict::CE) > 0 || entry.was_held();
    if (result.verdict != Verdict::SKIP)
        values.optional_text(message_is_the_news ? "main_message" : "side_message", result.message);
    if (!result.score && !entry.is_settled()) values.optional_text("remedy", entry.remedy());
    for (const auto& hint : result.hints) {
        values.add("hints", PageValues()
                                .optional_text("place", hint.place(result.sources.size() > 1))
                                .text("text", hint.text)
                                .optional_text("code", line_at(hint, result.sources))
                                .optional_text("fix", hint.fix));
    }
    values.texts("rules", rules_that_cost_points(result));
    std::vector<std::string> groups;
    for (const auto& group : result.groups) {
        if (!group.name.empty())
            groups.push_back(group.name + " " + score_fraction(group.score, group.max_score));
    }
    values.optional_text("groups", join(groups, " · "));
}

/// A file of one of several attempts is listed as "attempt: name".
std::string without_attempt(const std::string& file) {
    return contains(file, ": ") ? file.substr(file.rfind(": ") + 2) : file;
}

std::string entry_html(const Entry& entry, const GradedProblem& problem, std::size_t position) {
    const SubmissionResult result = entry.as_reported();
    PageValues values;
    values.number("position", position).text("title", problem.title).text("verdict", verdict_html(entry));
    if (result.score) values.text("score", score_fraction(*result.score, result.max_score));
    values.optional_text("submission", result.submission)
        .flag("is_held", entry.was_held() && !entry.is_manual);

    add_remarks(entry, result, values);
    add_failures(entry, values);
    add_test_table(result, values);
    add_sources(entry, values);
    return values.render("entry.html");
}

/// The scores as they are shown, so that a reader's own sum comes out the same.
std::optional<double> sum_as_shown(const Student& student) {
    double sum = 0;
    for (const Entry& entry : student.entries) {
        if (!entry.score()) return std::nullopt;
        sum += round_score(*entry.score());
    }
    return sum;
}

void add_summary(const Student& student, const ClassResults& results, PageValues& values) {
    const auto add_row = [&](const std::string& what, const std::string& points) {
        values.add("summary", PageValues().text("what", what).text("points", points));
    };
    for (std::size_t index = 0; index < student.entries.size(); ++index) {
        const auto score = student.entries[index].score();
        add_row(results.problems[index].title,
                score ? score_fraction(*score, results.problems[index].points) : "no score yet");
    }
    const auto sum = sum_as_shown(student);
    const double change = sum && student.total() ? round_score(round_score(*student.total()) - *sum) : 0;
    if (change != 0)
        add_row(student.has_adjusted_total() ? student.grade.remarks : "Rounding",
                (change > 0 ? "+" : "−") + format_score(std::abs(change)));
    values.flag("has_summary", true);
}

}  // namespace

// No template is used here, because a class has millions of lines.
std::string source_html(const SourceText& source, const std::set<int>& marked,
                        const std::vector<LineComment>& comments) {
    std::string html = R"(<ol class="source" data-file=")" + escaped(source.name) + "\">";
    int number = 0;
    for (const auto& line : split_lines(escaped(source.text))) {
        ++number;
        // The style sheet puts the number into the empty <b>.
        html +=
            "<li><b></b><code>" + (marked.contains(number) ? "<mark>" + line + "</mark>" : line) + "</code>";
        for (const LineComment& comment : comments) {
            if (comment.line == number && comment.file == source.name)
                html += "<aside>" + escaped(comment.text) + "</aside>";
        }
    }
    return html + "</ol>";
}

std::string verdict_html(const Entry& entry) {
    if (entry.is_manual)
        return entry.score() || entry.verdict() == Verdict::SKIP
                   ? ""
                   : "<span class=\"unsure\">not marked yet</span>";
    if (entry.is_settled()) return "<span class=\"quiet\">settled</span>";
    if (entry.was_held()) return "<span class=\"unsure\">needs attention</span>";
    if (entry.verdict() == Verdict::JE) return "<span class=\"unsure\">not graded</span>";
    if (entry.verdict() == Verdict::SKIP) return "<span class=\"quiet\">not handed in</span>";
    return entry.result.is_points_only ? "" : badge(entry.verdict());
}

std::string short_verdict_html(const Entry& entry) {
    // One wide cell would widen its whole column.
    if (entry.verdict() == Verdict::SKIP) return R"(<abbr class="quiet" title="not handed in">–</abbr>)";
    if (entry.verdict() == Verdict::JE && !entry.is_settled())
        return entry.is_manual ? R"(<span class="unsure">to mark</span>)"
                               : R"(<span class="unsure">held</span>)";
    if (entry.is_manual || entry.is_settled() || entry.result.is_points_only) return verdict_html(entry);
    return fmt::format(R"(<abbr class="{}" title="{}">{}</abbr>)", style_of(entry.verdict()),
                       words_for(entry.verdict()), code_of(entry.verdict()));
}

std::string student_html(const Student& student, const ClassResults& results) {
    PageValues values;
    values.text("label", student.label())
        .text("total", total_or_status(student, results))
        .optional_text("team", student.team);
    values.flag("has_time", !student.submitted_at.empty() || student.is_late());
    values.text("submitted_at", student.submitted_at).flag("is_late", student.is_late());
    if (student.entries.size() > 1) add_summary(student, results, values);
    const bool is_in_summary =
        student.entries.size() > 1 && student.has_adjusted_total() && sum_as_shown(student);
    if (!is_in_summary)
        values.optional_text(student.has_adjusted_total() ? "adjustment" : "comment", student.grade.remarks);
    values.texts("notes", student.notes);
    for (const FileFate& fate : student.files) {
        if (!fate.text.empty())
            values.add("unused", PageValues()
                                     .text("name", fate.file)
                                     .text("lines", source_html({fate.file, fate.text}, {}, {})));
    }
    std::vector<std::string> notices = student.grade.warnings;
    for (const auto& doubt : student.open_doubts())
        notices.push_back(with_remedy(doubt.reason, doubt.remedy));
    std::vector<std::string> entries;
    entries.reserve(student.entries.size());
    for (std::size_t index = 0; index < student.entries.size(); ++index)
        entries.push_back(entry_html(student.entries[index], results.problems[index], index));
    values.texts("notices", notices).texts("entries", entries).flag("has_files", !student.files.empty());
    for (const auto& fate : student.files)
        values.add("files", PageValues()
                                .text("file", fate.file)
                                .optional_text("choice", fate.state == FileFate::State::SetAside
                                                             ? ""
                                                             : without_attempt(fate.file))
                                .text("fate", name_in(fate_names, fate.state))
                                .text("detail", fate.detail));
    return values.render("student.html");
}

}  // namespace judge
