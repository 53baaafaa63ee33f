#include "report/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/archive.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/class_json.hpp"
#include "model/row_versions.hpp"
#include "model/scoring.hpp"
#include "report/class_summary.hpp"
#include "report/html_student.hpp"
#include "report/review.hpp"

namespace judge {
namespace {

/// The words that Find knows, such as "late", "wrong answer" and the names of tests. A row lists its own by
/// number.
class Tags {
public:
    Tags() {
        using enum Verdict;
        for (const Verdict verdict : {AC, WA, TLE, MLE, OLE, RTE, CE, JE}) {
            number_of(code_of(verdict));
            number_of(words_for(verdict));
        }
        for (const char* word :
             {"late", "absent", "adjusted", "commented", "needs attention", "not graded", "unstable"})
            number_of(word);
    }

    std::size_t number_of(const std::string& tag) {
        const auto [found, is_new] = numbers_.try_emplace(tag, words_.size());
        if (is_new) words_.push_back(tag);
        return found->second;
    }
    [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

private:
    std::map<std::string, std::size_t> numbers_;
    std::vector<std::string> words_;
};

std::string tag_of_test(const Entry& entry, const TestResult& test) {
    return entry.result.problem + ": " + test.name;
}

std::set<std::size_t> tags_of(const Student& student, Tags& tags) {
    std::set<std::size_t> numbers;
    for (const auto& flag : flags_of(student)) numbers.insert(tags.number_of(flag));
    for (const Entry& entry : student.entries) {
        if (entry.is_manual || entry.is_settled()) continue;
        if (entry.verdict() != Verdict::SKIP)
            numbers.insert(
                {tags.number_of(code_of(entry.verdict())), tags.number_of(words_for(entry.verdict()))});
        for (const TestResult& test : entry.result.tests) {
            if (is_failure(test.verdict))
                numbers.insert({tags.number_of(tag_of_test(entry, test)), tags.number_of(test.name)});
        }
    }
    return numbers;
}

void add_list(PageValues& page, const std::string& heading, const std::vector<std::string>& lines,
              bool is_urgent) {
    if (lines.empty()) return;
    PageValues list;
    list.text("heading", heading).number("count", lines.size()).texts("lines", lines);
    page.add(is_urgent ? "urgent_lists" : "lists", list.flag("is_open", lines.size() <= 12));
}

void add_attention(const ClassResults& results, PageValues& page) {
    std::size_t count = results.unplaced.size();
    page.texts("unplaced", unplaced_list(results));
    for (const Student& student : results.students) {
        for (const auto& line : attention_for(student, results)) {
            page.add("attention", PageValues().text("id", student.person.id).text("line", line));
            ++count;
        }
    }
    if (count > 0) page.number("attention_count", count).flag("has_little_attention", count <= 12);
}

void add_histogram(const ClassResults& results, PageValues& page) {
    std::array<std::size_t, 11> counts{};
    for (const auto& student : results.students) {
        if (!student.total() || student.counts_as_absent() || results.max_total() <= 0) continue;
        const double percent =
            std::clamp(round_score(*student.total() * 100 / results.max_total()), 0.0, 100.0);
        ++counts.at(static_cast<std::size_t>(percent / 10));
    }
    const std::size_t most = std::max<std::size_t>(1, std::ranges::max(counts));
    for (std::size_t tenth = 0; tenth < counts.size(); ++tenth) {
        PageValues bar;
        bar.number("from", tenth * 10).number("height", counts.at(tenth) * 100 / most);
        page.add("histogram",
                 bar.text("count", counts.at(tenth) > 0 ? std::to_string(counts.at(tenth)) : ""));
    }
}

void add_failing_tests(const ClassResults& results, PageValues& page) {
    constexpr std::size_t always_shown = 7;
    std::map<std::string, std::size_t> counts;
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries) {
            for (const auto& test : entry.result.tests) {
                if (is_failure(test.verdict) && !entry.is_settled()) ++counts[tag_of_test(entry, test)];
            }
        }
    }
    std::vector<std::pair<std::string, std::size_t>> tests(counts.begin(), counts.end());
    std::ranges::stable_sort(tests, std::greater(), [](const auto& test) { return test.second; });
    std::size_t ties = 0;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const auto& [name, count] = tests[index];
        page.add(index < always_shown ? "tests" : "more_tests",
                 PageValues()
                     .text("name", name)
                     .number("count", count)
                     .number("width", count * 100 / tests[0].second));
        if (index >= always_shown && count == tests[always_shown - 1].second) ++ties;
    }
    if (tests.size() <= always_shown) return;
    page.text("more_test_count",
              plural(tests.size() - always_shown, "more test") +
                  (ties > 0 ? fmt::format(", {} of them tied with the last above", ties) : ""));
}

std::string sort_key(std::optional<double> score) {
    return format_score(score.value_or(-1));
}

PageValues student_row(const Student& student) {
    PageValues row;
    row.text("label", student.label()).flag("is_held", !student.open_doubts().empty() || student.is_unlisted);
    row.texts("remarks", flags_of(student));
    if (student.label() != student.person.id) row.text("id", student.person.id);
    for (std::size_t index = 0; index < student.entries.size(); ++index) {
        const Entry& entry = student.entries[index];
        PageValues cell;
        cell.number("position", index)
            .text("key", sort_key(entry.score()))
            .text("verdict", short_verdict_html(entry));
        if (entry.score()) cell.text("score", format_score(*entry.score()));
        row.add("cells", cell.flag("is_adjusted", entry.score() != entry.raw_score()));
    }
    row.text("total_key", sort_key(student.total()));
    if (student.total()) row.text("total", format_score(*student.total()));
    row.flag("is_total_adjusted", student.total() && student.grade.raw_total != student.total());
    if (student.total() && student.grade.raw_total && student.grade.raw_total != student.total())
        row.text("raw_total", format_score(*student.grade.raw_total));
    return row;
}

Json scores_before_adjustments(const Student& student) {
    Json scores = Json::array();
    for (const Entry& entry : student.entries) {
        const auto score = entry.is_manual && is<Graded>(entry.grade.own) ? std::nullopt : entry.raw_score();
        scores.push_back(score ? Json(*score) : Json());
    }
    return scores;
}

/// Results from before there were ids get those that their file would.
std::vector<AdjustmentRow> with_ids(std::vector<AdjustmentRow> rows) {
    RowNamer namer;
    for (AdjustmentRow& row : rows) {
        namer.name(row);
        update_history(row);
    }
    return rows;
}

/// As PageData in pages/data.js describes it.
std::string page_data(const ClassResults& results) {
    Tags tags;
    Json data{{"title", results.title},
              {"problems", Json::array()},
              {"students", Json::array()},
              {"groups", Json::array()}};
    std::map<std::string, std::vector<std::size_t>> groups_of;
    for (const CommonMistake& mistake : results.review.mistakes) {
        data["groups"].push_back({{"problem", mistake.problem}, {"students", mistake.students}});
        for (const auto& id : mistake.students)
            groups_of[id].push_back(tags.number_of("mistake " + std::to_string(data["groups"].size())));
    }
    for (const auto& problem : results.problems)
        data["problems"].push_back(
            {{"id", problem.id}, {"isManual", problem.is_manual}, {"points", problem.points}});
    for (const Student& student : results.students) {
        const Person& person = student.person;
        auto numbers = tags_of(student, tags);
        numbers.insert(groups_of[person.id].begin(), groups_of[person.id].end());
        data["students"].push_back(
            {{"id", person.id},
             {"names", join({person.id, person.name, without_accents(person.name), student.team}, " ")},
             {"tags", numbers},
             {"label", person.name_and_id()},
             {"status", name_in(status_names, status_of(student))},
             {"scores", scores_before_adjustments(student)},
             {"lateShare", student.rules.late_share.value_or(0)},
             {"isAbsent", student.is_absent()},
             {"isInDoubt", !student.doubts.empty()}});
    }
    data["tags"] = tags.words();
    data["adjustments"] = results.adjustments ? adjustments_json(with_ids(*results.adjustments)) : Json();
    return replace_all(to_line(data), "<", "\\u003c");
}

std::string joined_files(std::string_view names) {
    std::string text;
    for (const auto& name : split_words(names)) text += embedded_file(name);
    return text;
}

std::string page_head(const std::string& title, const std::string& style, const std::string& script) {
    PageValues values;
    values.text("title", title).text("style", style);
    if (!script.empty()) values.text("script_hash", base64_digest_of(script));
    return values.render("head.html");
}

/// What a dialog shows stays packed until it is asked for, or a large class would be slow to open.
std::string packed(const std::string& id, const std::string& html) {
    return fmt::format("<script type=\"application/gzip\" id=\"{}\">{}</script>\n", id,
                       to_base64(gzipped(html)));
}

}  // namespace

std::string class_html(const ClassResults& results) {
    PageValues page;
    page.text("title", results.title).text("headline", class_headline(results));
    page.text("noun", results.is_of_a_class() ? "Student" : "Program")
        .flag("can_edit", results.adjustments.has_value());
    add_attention(results, page);
    for (std::size_t index = 0; index < results.problems.size(); ++index) {
        if (results.problems[index].is_manual)
            page.add("progress", PageValues()
                                     .number("position", index)
                                     .text("problem", results.problems[index].id)
                                     .text("count", marking_progress(results, index)));
    }
    add_list(page, wording_heading, wording_list(results), true);
    add_list(page, "Warnings", warning_list(results), true);
    add_list(page, "Accepted, but wrong", wrongly_accepted_list(results), true);
    add_list(page, "Identical sources", identical_list(results), false);
    add_list(page, "Repairs and notes", repair_list(results), false);
    add_histogram(results, page);
    add_failing_tests(results, page);
    add_review(results, page);
    for (const auto& problem : results.problems)
        page.add("columns",
                 PageValues().text("heading", problem.id).text("points", format_score(problem.points)));
    page.text("max_total", format_score(results.max_total()));
    for (const Student& student : results.students) page.add("rows", student_row(student));
    return page.text("data", page_data(results)).render("class.html");
}

std::string one_student_html(const ClassResults& results) {
    PageValues page;
    page.text("title", results.title).text("student", student_html(results.students.at(0), results));
    return plain_page(results.title, "student.css print.css", page.render("feedback.html"));
}

void write_report_html(const ClassResults& results, const TextSink& sink) {
    if (results.students.size() == 1 && results.unplaced.empty()) {
        sink(one_student_html(results));
        return;
    }
    const std::string script = joined_files(
        "data.js find.js table.js edits.js totals.js forms.js saving.js dialog.js marking.js address.js");
    sink(page_head(results.title, joined_files("base.css student.css class.css print.css"), script) +
         class_html(results));
    for (std::size_t index = 0; index < results.students.size(); ++index)
        sink(packed("s" + std::to_string(index), student_html(results.students[index], results)));
    std::size_t shown_pairs = 0;
    for (const SimilarPair& pair : results.review.similar) {
        if (pair.is_shown()) sink(packed("p" + std::to_string(shown_pairs++), pair_html(pair, results)));
    }
    sink("<script>" + script + "</script>\n");
}

std::string plain_page(const std::string& title, const std::string& style_file, const std::string& body,
                       const std::string& script) {
    return page_head(title, joined_files("base.css " + style_file), script) + body +
           (script.empty() ? "" : "<script>" + script + "</script>\n");
}

bool is_our_page(std::string_view start) {
    return start.starts_with("<!doctype html>") &&
           contains(start, R"(<meta name="generator" content="judge">)");
}

}  // namespace judge
