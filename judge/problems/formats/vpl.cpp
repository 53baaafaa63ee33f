#include "problems/formats/vpl.hpp"

#include <algorithm>
#include <numeric>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/comparison_options.hpp"
#include "problems/formats/listed_tests.hpp"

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
    /// In lower case and without spaces.
    std::string tag;
    std::string value;
    Location where;
};

/// Empty unless the line starts a statement.
std::string tag_in(const std::string& line) {
    const auto equals = line.find('=');
    std::string tag =
        equals == std::string::npos ? "" : join(split_words(lowercase(line.substr(0, equals))), "");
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
        if (statement.tag.empty()) {
            if (contains(lines[at], "=") && !trim(lines[at]).starts_with('#'))
                throw InputError(statement.where, "unknown statement '" + clip(lines[at], 40) + "'");
            continue;
        }
        statement.value = lines[at].substr(lines[at].find('=') + 1);
        if (statement.tag.ends_with("end")) end_marks[statement.tag] = trim(statement.value);
        if (statement.tag == "input" || statement.tag == "output") {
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
    for (const auto& statement : statements_in(file)) {
        const bool is_unnamed_first = cases.empty() && is_one_of(statement.tag, "input output");
        if (statement.tag == "case" || is_unnamed_first)
            cases.emplace_back(defaults).test.declared_at = statement.where;
        if (statement.tag == "case") cases.back().title = to_utf8(trim(statement.value));
        apply_statement(statement, cases.empty() ? defaults : cases.back());
    }
    if (cases.empty()) throw InputError({file}, "has no case");
    return cases;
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

void read_vpl(Problem& problem, const ProblemFiles& files, const fs::path& file) {
    auto cases = cases_in(file);

    std::vector<double> points;
    for (auto& [title, test, reduction] : cases) {
        if (!test.answer_text) throw InputError(test.declared_at, "this case has no output");
        test.name = listed_test_name(points.size(), cases.size(), title);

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
