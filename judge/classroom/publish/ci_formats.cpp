#include "classroom/publish/ci_formats.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "model/result_json.hpp"
#include "report/style.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

double earned(const ShownWork& work) {
    return points_so_far(work.outcome).value_or(0);
}

std::string why_ungraded(const ShownStudent& student) {
    if (is<JudgeFault>(student.outcome))
        return "The judge could not grade this submission. Tell your teacher.";
    std::string text = "This submission has no grade yet. If you cannot mend it yourself, tell your teacher.";
    for (const ShownWork& work : student.works) {
        if (is<Held>(work.outcome)) text += "\n" + work.problem + ": " + printable(work.message);
    }
    return text;
}

/// Rounding must not turn a failure into full marks.
std::int64_t whole_points(double score, double points, std::int64_t maximum) {
    if (score >= points) return maximum;
    const std::int64_t rounded = std::llround(score / points * static_cast<double>(maximum));
    return std::clamp<std::int64_t>(rounded, 0, std::max<std::int64_t>(maximum - 1, 0));
}

/// GitHub shows no more of one kind in a step.
constexpr std::size_t most_annotations = 10;

std::string as_message(const std::string& text) {
    return replace_all(replace_all(printable(text), "%", "%25"), "\n", "%0A");
}

std::string as_property(const std::string& text) {
    return replace_all(replace_all(as_message(text), ":", "%3A"), ",", "%2C");
}

/// The submission is a folder that holds the sources, or else the path of one of them.
std::string path_of(const ShownWork& work, const std::string& file) {
    fs::path root = work.submission;
    for (const auto& source : work.source_names) {
        if (("/" + work.submission).ends_with("/" + source))
            root = work.submission.substr(0, work.submission.size() - source.size());
    }
    return (root / file).lexically_normal();
}

std::string annotation(const ShownWork& work, const Hint& place, const std::string& title) {
    return fmt::format(
        "::error file={},line={},title={}::{}\n", as_property(path_of(work, place.file)), place.line,
        as_property(title),
        as_message(clip(place.text + (place.fix.empty() ? "" : " Fix: " + place.fix + "."), 1200)));
}

/// Most compilers write "NAME:LINE", and Python `"NAME", line LINE`.
std::optional<Hint> place_in(const std::string& line, const ShownWork& work) {
    for (const auto& source : work.source_names) {
        for (const std::string& prefix : {source + ":", source + "\", line "}) {
            const auto at = line.find(prefix);
            const long number =
                at == std::string::npos ? 0 : std::strtol(&line[at + prefix.size()], nullptr, 10);
            if (number > 0 && number < 1'000'000)
                return Hint{.text = line, .file = source, .line = static_cast<int>(number)};
        }
    }
    return std::nullopt;
}

std::vector<Hint> compile_errors(const ShownWork& work) {
    std::vector<Hint> errors;
    std::optional<Hint> first;
    for (const auto& line : split_lines(work.message)) {
        const auto place = place_in(line, work);
        if (place && contains(line, "error: ")) errors.push_back(*place);
        if (!first) first = place;
    }
    if (errors.empty() && first)
        errors.push_back({.text = work.message, .file = first->file, .line = first->line});
    return errors;
}

/// GitLab keeps one of any two cases whose names agree in their letters and digits.
class UniqueNames {
public:
    std::string make(const std::string& suite, const std::string& name) {
        std::string key = lowercase(suite + name);
        std::erase_if(key, [](char byte) { return !is_digit(byte) && (byte < 'a' || byte > 'z'); });
        const int earlier = uses_[key]++;
        return earlier == 0 ? name : make(suite, fmt::format("{} (no. {})", name, earlier + 1));
    }

private:
    std::map<std::string, int> uses_;
};

struct Case {
    std::string name;
    Verdict verdict;
    Duration time{};
    std::string reason;
};

std::vector<Case> cases_of(const ShownWork& work) {
    std::vector<Case> cases;
    cases.reserve(work.tests.size() + 1);
    for (const ShownTest& test : work.tests)
        cases.push_back({test.name, test.verdict, test.cpu, test.decides ? work.summary : test.failure});
    // A hold or the end of the time budget is no test's fault, and must not pass for success.
    if (!work.tests.empty() && !is<Held>(work.outcome) && !is<TimeRanOut>(work.outcome)) return cases;
    const bool is_left_out_for_zero = work.verdict == Verdict::SKIP && points_of(work.outcome);
    cases.push_back({.name = work.verdict == Verdict::CE ? "compile" : "submission",
                     .verdict = is_left_out_for_zero ? Verdict::WA : work.verdict,
                     .reason = work.summary});
    return cases;
}

std::string outcome_xml(const Case& one, bool is_points_only) {
    if (one.verdict == Verdict::AC) return {};
    if (one.verdict == Verdict::SKIP) return "<skipped>not run</skipped>";
    return fmt::format(
        R"(<{0} type="{1}" message="{2}">{3}</{0}>)", one.verdict == Verdict::JE ? "error" : "failure",
        is_points_only ? "points" : code_of(one.verdict),
        is_points_only ? "points were lost" : words_for(one.verdict), escaped(trim(one.reason)));
}

}  // namespace

std::string gradescope_json(const StudentView& view) {
    const ShownStudent student = view.students().at(0);
    Json json{{"output_format", "text"},
              {"test_output_format", "text"},
              {"test_name_format", "text"},
              {"visibility", "visible"},
              {"stdout_visibility", "hidden"}};
    const std::optional<double> total = points_so_far(student.outcome);
    if (!total) {
        json["output"] = why_ungraded(student);
        // The reason for holding a program that has run tells what it has earned.
        const auto tells_of_tests = [](const ShownWork& work) {
            return is<Held>(work.outcome) && !work.tests.empty();
        };
        if (!view.has_public_tests_only() && std::ranges::any_of(student.works, tells_of_tests))
            json["visibility"] = view.secret_visibility();
        return to_line(json) + "\n";
    }
    Json tests = Json::array();
    for (const ShownWork& work : student.works) {
        const bool failed_before_tests =
            work.tests.empty() && work.verdict != Verdict::AC && !work.is_points_only;
        tests.push_back(
            {{"name", work.problem},
             {"score", score_json(earned(work))},
             {"max_score", score_json(work.max_score.value_or(earned(work)))},
             {"status", work.verdict == Verdict::AC ? "passed" : "failed"},
             {"output", work.summary},
             {"visibility",
              view.has_public_tests_only() || failed_before_tests ? "visible" : view.secret_visibility()}});
        for (const ShownTest& test : work.tests) {
            tests.push_back(
                {{"name", work.problem + ": " + test.name},
                 {"status", test.verdict == Verdict::AC ? "passed" : "failed"},
                 {"output", test.has_evidence ? std::string(trim(test.failure)) : words_for(test.verdict)},
                 {"visibility", test.is_public ? "visible" : view.secret_visibility()}});
        }
    }
    json["score"] = score_json(total);
    json["output"] = std::string(is<TimeRanOut>(student.outcome)
                                     ? "Time ran out. Tests and checks that did not run earn nothing. "
                                     : "") +
                     (view.has_public_tests_only() ? public_only_notice : "");
    json["tests"] = tests;
    return to_line(json) + "\n";
}

std::optional<std::string> classroom50_json(const StudentView& view,
                                            const std::function<std::string(const char*)>& variable,
                                            std::time_t now) {
    const ShownStudent student = view.students().at(0);
    if (!points_so_far(student.outcome)) return std::nullopt;
    Json tests = Json::array();
    std::int64_t total = 0;
    std::int64_t most = 0;
    for (const ShownWork& work : student.works) {
        const double points = work.max_score.value_or(earned(work));
        const auto maximum = static_cast<std::int64_t>(std::ceil(points));
        const std::int64_t score = whole_points(earned(work), points, maximum);
        tests.push_back(
            {{"test-name", work.problem + (view.has_public_tests_only() ? " (public tests only)" : "")},
             {"passed", work.verdict == Verdict::AC},
             {"score", score},
             {"max-score", maximum},
             {"output", work.summary}});
        total += score;
        most += maximum;
    }
    Json json{{"schema", "classroom50/result/v1"}};
    for (const auto& [key, name] : {std::pair{"classroom", "CLASSROOM"},
                                    {"assignment", "ASSIGNMENT"},
                                    {"assignment_type", "ASSIGNMENT_TYPE"},
                                    {"owner", "OWNER"},
                                    {"submission", "SUBMISSION_TAG"},
                                    {"commit", "COMMIT_URL"},
                                    {"release", "RELEASE_URL"},
                                    {"review", "REVIEW_URL"}}) {
        if (!variable(name).empty()) json[key] = variable(name);
    }
    if (!json.contains("review")) json["review"] = variable("COMMIT_URL");
    json.update({{"datetime", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(now))},
                 {"score", total},
                 {"max-score", most},
                 {"tests", tests}});
    return to_line(json) + "\n";
}

std::string github_annotations(const StudentView& view) {
    std::vector<std::string> commands;
    for (const auto& student : view.students()) {
        for (const ShownWork& work : student.works) {
            for (const auto& place : work.verdict == Verdict::CE ? compile_errors(work) : work.hints) {
                if (place.line > 0)
                    commands.push_back(
                        annotation(work, place, work.problem + ": " + words_for(work.verdict)));
            }
        }
    }
    commands.resize(std::min(commands.size(), most_annotations));
    return join(commands, "");
}

std::string github_summary(const StudentView& view, Bytes room) {
    // All of it is HTML blocks, where Markdown in users' text has no effect.
    std::string table =
        "<h2>" + escaped(one_line(view.title())) + "</h2>\n" +
        (view.has_public_tests_only() ? std::string("<p>") + public_only_notice + "</p>\n" : "") +
        "<table><tr><th>Problem</th><th>File</th><th>Result</th><th>Score</th></tr>\n";
    std::string details;
    const std::size_t half = room.size() / 2;
    bool is_cut = false;
    for (const auto& student : view.students()) {
        for (const ShownWork& work : student.works) {
            const std::optional<double> score = points_of(work.outcome);
            const std::string row =
                fmt::format("<tr><td>{}</td><td><code>{}</code></td><td>{} {}</td><td>{}</td></tr>\n",
                            escaped(one_line(work.problem)), escaped(one_line(work.submission)),
                            work.verdict == Verdict::AC ? "✅" : "❌", work.verdict_in_words,
                            score ? score_fraction(*score, work.max_score) : "");
            const bool has_details = work.verdict != Verdict::AC && work.verdict != Verdict::SKIP;
            const std::string detail = has_details ? "<pre>" + escaped(work.summary) + "</pre>\n\n" : "";
            is_cut =
                is_cut || table.size() + row.size() + 100 > half || details.size() + detail.size() > half;
            if (table.size() + row.size() + 100 <= half) table += row;
            if (!is_cut) details += detail;
        }
    }
    const std::string summary =
        table + "</table>\n\n" + details + (is_cut ? "The rest is in the log.\n" : "");
    return summary.size() <= room.size() ? summary : "";
}

void write_junit(const StudentView& view, const TextSink& sink) {
    sink("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    UniqueNames names;
    for (const auto& student : view.students()) {
        for (const ShownWork& work : student.works) {
            const std::string suite = one_line(work.problem + "." + student.id);
            const auto cases = cases_of(work);
            const auto count = [&](Verdict verdict) {
                return std::ranges::count(cases, verdict, &Case::verdict);
            };
            std::string body;
            Duration total{};
            for (const auto& one : cases) {
                total += one.time;
                body +=
                    fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.4f}\">{}</testcase>\n",
                                escaped(suite), escaped(names.make(suite, one_line(one.name))),
                                in_seconds(one.time), outcome_xml(one, work.is_points_only));
            }
            sink(
                fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
                            "skipped=\"{}\" time=\"{:.3f}\">\n{}  </testsuite>\n",
                            escaped(suite), cases.size(),
                            std::ranges::count_if(cases, is_failure, &Case::verdict) - count(Verdict::JE),
                            count(Verdict::JE), count(Verdict::SKIP), in_seconds(total), body));
        }
    }
    sink("</testsuites>\n");
}

}  // namespace judge
