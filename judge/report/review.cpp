#include "report/review.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/html_student.hpp"

namespace judge {
namespace {

void add_mistakes(const ClassResults& results, PageValues& page) {
    constexpr std::size_t always_shown = 5;
    const auto& mistakes = results.review.mistakes;
    const StudentsById students(results);
    for (std::size_t index = 0; index < mistakes.size(); ++index) {
        const CommonMistake& mistake = mistakes[index];
        PageValues group;
        group.number("number", index + 1)
            .number("size", mistake.students.size())
            .text("summary", mistake.summary);
        group.text("problem", mistake.problem)
            .optional_text("test", mistake.test)
            .optional_text("input", clip(mistake.input, 200));
        for (const auto& id : mistake.students) {
            if (const Student* student = students.find(id))
                group.add("members", PageValues().text("id", id).text("label", student->label()));
        }
        page.add(index < always_shown ? "mistakes" : "more_mistakes",
                 PageValues().text("html", group.render("mistake.html")));
    }
    if (!mistakes.empty()) page.number("mistake_count", mistakes.size());
    if (mistakes.size() > always_shown)
        page.text("more_mistake_count", plural(mistakes.size() - always_shown, "smaller group"));
}

void add_pairs(const ClassResults& results, PageValues& page) {
    const StudentsById students(results);
    std::size_t count = 0;
    for (const SimilarPair& pair : results.review.similar) {
        if (!pair.is_shown()) continue;
        PageValues row;
        row.number("position", count++).text("percent", percent_of(pair)).text("problem", pair.problem);
        row.text("one", students.name_of(pair.students[0])).text("other", students.name_of(pair.students[1]));
        page.add("pairs", row.text("evidence", further_evidence(pair)));
    }
    if (count > 0) page.number("pair_count", count).flag("has_few_pairs", count <= 8);
}

}  // namespace

StudentsById::StudentsById(const ClassResults& results) {
    for (const Student& student : results.students) students_[student.person.id] = &student;
}

const Student* StudentsById::find(const std::string& id) const {
    return students_.contains(id) ? students_.at(id) : nullptr;
}

std::string StudentsById::name_of(const std::string& id) const {
    const Student* student = find(id);
    return student == nullptr ? id : student->person.name_and_id();
}

std::string percent_of(const SimilarPair& pair) {
    return fmt::format("{:.0f}%", pair.score * 100);
}

std::string further_evidence(const SimilarPair& pair) {
    return pair.shared_failures.empty()
               ? ""
               : "the same rare wrong output on " + plural(pair.shared_failures.size(), "test");
}

std::string reason_to_suspect(const SuspectTest& suspect) {
    return fmt::format(
        "{} programs that pass nearly everything else agree on another answer, and {} it.",
        suspect.students.size(),
        suspect.passed_by == 0 ? "none passes" : fmt::format("only {} can pass", suspect.passed_by));
}

std::vector<std::string> mistake_list(const ClassResults& results) {
    std::vector<std::string> lines;
    for (const CommonMistake& mistake : results.review.mistakes) {
        std::string line = fmt::format("{} on {}: {}", plural(mistake.students.size(), "student"),
                                       mistake.problem, mistake.summary);
        if (!trim(mistake.input).empty())
            line += " [input: " + replace_all(trim(clip(mistake.input, 30)), "\n", " / ") + "]";
        lines.push_back(line + " (" + join(mistake.students, ", ") + ")");
    }
    return lines;
}

std::vector<std::string> suspect_list(const ClassResults& results) {
    std::vector<std::string> lines;
    lines.reserve(results.review.suspect_tests.size());
    for (const SuspectTest& suspect : results.review.suspect_tests)
        lines.push_back(suspect.problem + ": " + suspect.test + ": " + reason_to_suspect(suspect));
    return lines;
}

std::vector<std::string> similar_list(const ClassResults& results) {
    const StudentsById students(results);
    std::vector<std::string> lines;
    for (const SimilarPair& pair : results.review.similar) {
        if (!pair.is_shown()) continue;
        lines.push_back(fmt::format("{:>4} on {}: {} and {}", percent_of(pair), pair.problem,
                                    students.name_of(pair.students[0]), students.name_of(pair.students[1])));
        if (!pair.shared_failures.empty()) lines.back() += ", with " + further_evidence(pair);
    }
    return lines;
}

void add_review(const ClassResults& results, PageValues& page) {
    add_mistakes(results, page);
    add_pairs(results, page);
    for (const SuspectTest& suspect : results.review.suspect_tests) {
        PageValues values;
        values.text("name", suspect.problem + ": " + suspect.test).text("reason", reason_to_suspect(suspect));
        page.add("suspects", values.text("answer", suspect.answer).text("output", suspect.output));
    }
    page.text("lead_notice", lead_notice);
}

std::string pair_html(const SimilarPair& pair, const ClassResults& results) {
    const StudentsById students(results);
    PageValues values;
    values.text("percent", percent_of(pair)).text("problem", pair.problem).text("lead_notice", lead_notice);
    values.optional_text("failures", join(pair.shared_failures, ", "));
    for (std::size_t side = 0; side < 2; ++side) {
        const std::string& id = pair.students.at(side);
        std::vector<SourceText> sources;
        if (const Student* student = students.find(id)) {
            for (const Entry& entry : student->entries) {
                if (entry.result.problem == pair.problem) sources = entry.result.sources;
            }
        } else if (results.review.archived.contains(id)) {
            sources = results.review.archived.at(id);
        }
        PageValues column;
        MatchedLines matches = pair.matches.at(side);
        for (const SourceText& source : sources) {
            const auto& lines = matches[source.name];
            column.add("sources", PageValues()
                                      .text("name", source.name)
                                      .text("lines", source_html(source, {lines.begin(), lines.end()}, {})));
        }
        values.add("sides", column.text("author", students.name_of(id)));
    }
    return values.render("pair.html");
}

}  // namespace judge
