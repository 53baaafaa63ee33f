#include "classroom/publish/github.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/markup.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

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
        for (const std::string& lead : {source + ":", source + "\", line "}) {
            const auto at = line.find(lead);
            const long number =
                at == std::string::npos ? 0 : std::strtol(&line[at + lead.size()], nullptr, 10);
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

}  // namespace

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

}  // namespace judge
