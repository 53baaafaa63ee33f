#include "problems/formats/listed_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/comparison_options.hpp"
#include "problems/formats/pairing.hpp"

namespace judge {
namespace {

constexpr std::string_view read_tags =
    "case input output inputend outputend gradereduction failmessage failoutputmessage programarguments";
constexpr std::string_view unsupported_tags = "expectedexitcode programtorun variation timelimit";
/// These only word VPL's own report.
constexpr std::string_view report_tags =
    "passmessage passmark failmark timeoutmessage timeoutmark errormark failexitcodemessage casetitleformat "
    "finalreportmessage multilineend";

struct Statement {
    /// Its letters alone, in lower case.
    std::string tag;
    std::string value;
    Location where;
};

/// Empty unless the line starts a statement.
std::string tag_in(const std::string& line) {
    const auto equals = line.find('=');
    std::string tag = equals == std::string::npos ? "" : lowercase(line.substr(0, equals));
    std::erase_if(tag, [](char byte) { return byte < 'a' || byte > 'z'; });
    const bool is_known = !tag.empty() && (is_one_of(tag, read_tags) || is_one_of(tag, unsupported_tags) ||
                                           is_one_of(tag, report_tags));
    return is_known ? tag : "";
}

/// A program may well print "Pass mark = 50" or "Time limit = 3".
bool ends_a_value(const std::string& line) {
    const std::string tag = tag_in(line);
    return !tag.empty() && tag != "timelimit" && (!is_one_of(tag, report_tags) || tag.ends_with("message"));
}

/// An input or an output goes on to the next statement, or to the mark that "inputend" or "outputend" has
/// set.
std::vector<Statement> statements_in(const fs::path& file) {
    const auto lines = split_lines(
        replace_all(without_bom(from_utf16(read_input_file(file, Bytes::mib(32)))), "\r\n", "\n"));
    std::vector<Statement> statements;
    std::map<std::string, std::string> end_marks;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        Statement statement{.tag = tag_in(lines[at]), .where = {file, static_cast<int>(at) + 1}};
        if (statement.tag.empty() || trim(lines[at]).starts_with('#')) {
            if (contains(lines[at], "=") && !trim(lines[at]).starts_with('#'))
                throw InputError(statement.where, "unknown statement '" + clip(lines[at], 40) + "'");
            continue;
        }
        statement.value = lines[at].substr(lines[at].find('=') + 1);
        if (statement.tag.ends_with("end")) end_marks[statement.tag] = trim(statement.value);
        if (statement.tag == "input" || statement.tag == "output" || statement.tag.ends_with("message")) {
            const std::string& mark = end_marks[statement.tag + "end"];
            const auto goes_on = [&] {
                return mark.empty() ? !ends_a_value(lines[at + 1]) : !contains(lines[at], mark);
            };
            while (at + 1 < lines.size() && goes_on()) statement.value += "\n" + lines[++at];
            if (!mark.empty()) statement.value = statement.value.substr(0, statement.value.rfind(mark));
            if (mark.empty() && statement.tag == "input") statement.value += "\n";
        }
        statements.push_back(std::move(statement));
    }
    return statements;
}

/// VPL has two evaluators. The newer, GIOTES, is the one that a file is for if only that knows one of its
/// tags.
bool is_for_giotes(const std::vector<Statement>& statements) {
    return std::ranges::any_of(statements, [](const Statement& statement) {
        return is_one_of(statement.tag, report_tags) || statement.tag == "failoutputmessage";
    });
}

std::string as_giotes_reads(const Statement& statement) {
    std::string value = statement.value.substr(statement.value.starts_with(' ') ? 1 : 0);
    if (statement.tag != "output" || !trim(value).starts_with('/')) return value;
    constexpr std::string_view escaped = "ntr\\\"'";
    for (std::size_t at = 0; at + 1 < value.size(); ++at) {
        const std::size_t which = value[at] == '\\' ? escaped.find(value[at + 1]) : std::string_view::npos;
        if (which != std::string_view::npos) value.replace(at, 2, 1, "\n\t\r\\\"'"[which]);
    }
    return value;
}

struct VplCase {
    std::string title;
    TestCase test;
    /// In percent. Empty for an equal share.
    std::optional<double> reduction;
};

double percent_in(const Statement& statement) {
    const std::string_view value = trim(statement.value);
    const auto percent =
        value.ends_with('%') ? parse_number(trim(value.substr(0, value.size() - 1))) : std::nullopt;
    if (!percent || *percent < 0)
        throw InputError(statement.where,
                         "write the grade reduction as a percentage, such as 10%; this file does not say "
                         "what the activity's highest grade is");
    return *percent;
}

void apply_statement(const Statement& statement, VplCase& current) {
    const auto& [tag, value, where] = statement;
    TestCase& test = current.test;
    if (is_one_of(tag, unsupported_tags) || tag == "multilineend")
        throw InputError(where,
                         "VPL's '" + tag + "' is not supported; take this case out of a copy of the file");
    if (tag == "input") test.input_text += value;
    if (tag == "output")
        test.answer_text =
            test.answer_text ? *test.answer_text + std::string(vpl_output_separator) + value : value;
    if (tag == "gradereduction") current.reduction = percent_in(statement);
    if (tag == "failmessage" || tag == "failoutputmessage") test.settings.hint = to_utf8(trim(value));
    if (tag == "programarguments") test.settings.submission_arguments = split_quoted(value);
}

std::vector<VplCase> cases_in(const fs::path& file) {
    // What stands before the first case goes for all.
    VplCase defaults{.test = {.declared_at = {file, 1},
                              .settings = {.comparison = {.style = ComparisonOptions::Style::Vpl}}}};
    std::vector<VplCase> cases;
    std::vector<Statement> statements = statements_in(file);
    const bool is_giotes = is_for_giotes(statements);
    for (Statement& statement : statements) {
        if (is_giotes) statement.value = as_giotes_reads(statement);
        const bool is_unnamed_first = cases.empty() && is_one_of(statement.tag, "input output");
        if (statement.tag == "case" || is_unnamed_first)
            cases.emplace_back(defaults).test.declared_at = statement.where;
        if (statement.tag == "case") cases.back().title = to_utf8(trim(statement.value));
        apply_statement(statement, cases.empty() ? defaults : cases.back());
    }
    if (cases.empty()) throw InputError({file}, "has no case");
    return cases;
}

/// A hint is the same for every student, so it can only refer to their output.
std::string with_placeholders_filled(const TestCase& test, const std::string& title, std::size_t number) {
    const std::string answer = test.answer_text->substr(0, test.answer_text->find(vpl_output_separator));
    const std::map<std::string, std::string> values{{"input", test.input_text},
                                                    {"expected_output", answer},
                                                    {"program_output", "your output"},
                                                    {"case_title", title},
                                                    {"case_id", std::to_string(number)}};
    std::string text = test.settings.hint;
    for (const auto& [name, value] : values) {
        const std::string shown = clip(trim(value), 400);
        text = replace_all(text, "<<<" + name + ">>>", shown);
        text = replace_all(text, "<<<" + name + "_inline>>>", replace_all(shown, "\n", "↵"));
    }
    return replace_all(text, "\n", " ");
}

void report_scripts(Problem& problem, const ProblemFiles& files) {
    const auto does_something = [](const std::string& line) {
        return !trim(line).empty() && !trim(line).starts_with('#');
    };
    for (const char* script : {"vpl_evaluate.sh", "vpl_run.sh", "pre_vpl_run.sh"}) {
        if (std::ranges::none_of(split_lines(files.start_of(script)), does_something)) continue;
        problem.remarks.push_back({Severity::Error,
                                   {problem.root / script},
                                   "this script changes how VPL grades, and is not run. If the cases can do "
                                   "without it, name it under 'ignore' in judge.yaml"});
    }
}

}  // namespace

std::string listed_test_name(std::size_t position, std::size_t count, const std::string& title) {
    const std::string words = join(letter_runs(folded(clip(title, 60))), "-");
    return fmt::format("secret/{:0{}}{}{}", position + 1, std::to_string(count).size(),
                       words.empty() ? "" : "-", words);
}

Arguments split_quoted(std::string_view text) {
    Arguments words;
    bool is_in_word = false;
    char quote = 0;
    for (const char byte : text) {
        if (quote == 0 && is_space(byte)) {
            is_in_word = false;
            continue;
        }
        if (!std::exchange(is_in_word, true)) words.emplace_back();
        if (byte == quote) {
            quote = 0;
        } else if (quote == 0 && (byte == '"' || byte == '\'')) {
            quote = byte;
        } else {
            words.back() += byte;
        }
    }
    return words;
}

void give_points(Problem& problem, const std::vector<double>& points, double offset, double most) {
    const auto is_equal_share = [&](double value) {
        return std::abs((value * static_cast<double>(points.size())) - 100) < 1e-9;
    };
    if (most == 100 && std::ranges::all_of(points, is_equal_share)) return;
    ScoreGroup group{.name = "secret", .max_score = most, .offset = offset};
    for (std::size_t index = 0; index < points.size(); ++index)
        group.test_points[problem.tests[index].name] = points[index];
    problem.scoring = std::move(group);
}

void add_named_files(Problem& problem) {
    std::map<std::string, fs::path> data;
    for (const auto& entry : visible_entries(problem.root)) {
        const bool is_data = fs::is_regular_file(entry) && !read_test_file_name(entry.filename()).key.empty();
        if (is_data && entry.filename() != problem.list_of_tests.filename()) data[entry.filename()] = entry;
    }
    for (auto& test : problem.tests) {
        for (const auto& word :
             split_words(test.input_text + " " + join(test.settings.submission_arguments, " "))) {
            if (data.contains(word)) test.named_files[word] = data.at(word);
        }
    }
}

void read_vpl(Problem& problem, const ProblemFiles& files, const fs::path& file) {
    auto cases = cases_in(file);

    std::vector<double> points;
    for (auto& [title, test, reduction] : cases) {
        if (!test.answer_text) throw InputError(test.declared_at, "this case has no output");
        test.name = listed_test_name(points.size(), cases.size(), title);

        test.settings.hint = with_placeholders_filled(test, title, points.size() + 1);
        points.push_back(reduction.value_or(100.0 / static_cast<double>(cases.size())));
        problem.tests.push_back(std::move(test));
    }
    problem.limits.may_write_files = true;
    give_points(problem, points, 100 - std::accumulate(points.begin(), points.end(), 0.0), 100);
    report_scripts(problem, files);
    problem.remarks.push_back({Severity::Note,
                               {},
                               "read " + plural(cases.size(), "case") + " from " + file.filename().string() +
                                   "; of the files beside it, a program gets those that its input names"});
}

}  // namespace judge
