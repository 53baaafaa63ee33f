#include "problems/kinds/case_verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problems/kinds/kinds.hpp"

namespace judge {
namespace {

bool is_file_of(const std::string& path, const SourceFile& file) {
    return fs::path(path).filename() == fs::path(file.name).filename();
}

/// The name under which a case stands in its source, such as test_a for T.test_a[1].
std::string own_name_of(const CaseOutcome& outcome) {
    std::string name = outcome.name.substr(0, outcome.name.find('['));
    if (contains(name, " > ")) return name.substr(name.rfind(" > ") + 3);
    if (contains(name, " ")) return name;
    name = name.substr(name.find_last_of(".:") + 1);
    return name.substr(0, name.find('/'));
}

/// From the start of a line to the brace that closes its block, or to the end of its indented lines.
std::string block_at(const std::vector<std::string>& lines, std::size_t first) {
    constexpr std::size_t most_lines = 40;
    const std::size_t indent = lines[first].find_first_not_of(" \t");
    std::string code;
    for (std::size_t next = first; next < lines.size() && next < first + most_lines; ++next) {
        const std::string& line = lines[next];
        const std::size_t start = line.find_first_not_of(" \t\r");
        const bool is_outside = next > first && start <= indent;
        if (is_outside && (start < indent || (line[start] != '{' && line[start] != '}'))) break;
        code += line.substr(std::min({indent, start, line.size()})) + "\n";
        if (is_outside && line[start] == '}') break;
    }
    return std::string(trim(code)) + "\n";
}

Judgement judgement_of_status(const CaseOutcome& outcome, const TestSettings& settings) {
    using enum CaseOutcome::Status;
    const std::string message =
        outcome.message.empty() ? "the case failed" : clip(trim(outcome.message), 1500);
    switch (outcome.status) {
        case Passed: return {};
        case Failed: return {Verdict::WA, message};
        case Raised:
            return {Verdict::RTE,
                    (outcome.is_container ? "loading the tests" : outcome.name) + " raised " + message};
        case Missing: return {Verdict::WA, std::string(missing_name_prefix) + message};
        case Broken: return {Verdict::JE, message};
        case Listed: return {Verdict::RTE, "the program exited before the test had come to its end"};
        case Skipped:
        case Disabled: break;
    }
    if (settings.is_known_to_run)
        return {Verdict::WA, "the case was skipped, though it runs with a right program"};
    return {Verdict::JE,
            "the case was skipped, and nothing shows whether that is the program's doing. Name a "
            "'reference', or leave the case out with 'skip' in the assignment"};
}

}  // namespace

void check_planted_cases(CaseReport& report, const Suite& suite) {
    std::size_t planted = 0;
    const auto is_planted = [&](const CaseOutcome& one) {
        return !suite.mark.empty() && contains(one.id, suite.mark);
    };
    for (const CaseOutcome& one : report.cases) {
        if (!is_planted(one) || one.is_container) continue;
        ++planted;
        if (one.status == CaseOutcome::Status::Passed)
            report.doubt = "the program makes a case pass that must fail";
    }
    report.is_whole = planted >= suite.planted.size();
    std::erase_if(report.cases, [&](const CaseOutcome& one) {
        const auto holds_it = [&](const SourceFile& file) { return is_file_of(one.file, file); };
        const bool is_students =
            !suite.framework->is_shell() && !one.file.empty() && std::ranges::none_of(suite.files, holds_it);
        return is_planted(one) || is_students;
    });
}

const CaseOutcome* outcome_in(const CaseReport& report, const std::string& id) {
    const CaseOutcome* own = nullptr;
    const CaseOutcome* above = nullptr;
    for (const CaseOutcome& one : report.cases) {
        // JUnit can list a method with parameters only as a whole.
        const bool is_own = !one.is_container && (one.id == id || one.id.starts_with(id + "/["));
        if (is_own && (own == nullptr || !own->has_failed())) own = &one;
        if (one.is_container && id.starts_with(one.id)) above = &one;
    }
    return own != nullptr ? own : above;
}

Judgement judge_case(const CaseOutcome& outcome, const TestSettings& settings) {
    Judgement judgement = judgement_of_status(outcome, settings);
    const double weight = settings.case_weight;
    if (outcome.score && weight > 0 && judgement.verdict != Verdict::JE) {
        if (*outcome.score < weight && judgement.verdict == Verdict::AC)
            judgement.message =
                trim(fmt::format("the case gives {} of its {} points\n{}", format_score(*outcome.score),
                                 format_score(weight), outcome.message));
        if (*outcome.score < weight || judgement.verdict != Verdict::AC) judgement.verdict = Verdict::WA;
        if (*outcome.score != weight || judgement.verdict != Verdict::AC)
            judgement.credit = {*outcome.score / weight, true};
    }
    if (judgement.verdict == Verdict::AC) return judgement;
    Evidence evidence{.input = code_of_case(outcome, *settings.suite),
                      .output = clip(outcome.output, 800),
                      .errors = clip(outcome.trace, 1500)};
    if (!outcome.public_message.empty()) judgement.team_message = outcome.public_message;
    judgement.evidence = std::make_shared<const Evidence>(std::move(evidence));
    return judgement;
}

std::string code_of_case(const CaseOutcome& outcome, const Suite& suite) {
    if (!outcome.code.empty() || outcome.is_container) return outcome.code;
    const std::string name = clip(own_name_of(outcome), 200);
    const Pattern function(R"((\b(void|def|fn|func) +|\w\(\w+, *))" + as_literal_pattern(name) + " *[()]");
    const Pattern title("['\"`]" + as_literal_pattern(name) + "['\"`]");
    for (const SourceFile& file : suite.files) {
        if (outcome.file.empty() ? !is_among(file.name, suite.test_files) : !is_file_of(outcome.file, file))
            continue;
        const auto lines = split_lines(file.text);
        if (outcome.line > 0 && std::cmp_less_equal(outcome.line, lines.size()))
            return block_at(lines, static_cast<std::size_t>(outcome.line - 1));
        if (const auto match = (function.is_in(file.text) ? function : title).find(file.text))
            return block_at(
                lines, static_cast<std::size_t>(std::ranges::count(file.text.substr(0, match->begin), '\n')));
    }
    return {};
}

bool skips_itself(const std::string& code) {
    static const Pattern skip(
        R"(\b(GTEST_SKIP|TEST_IGNORE\w*|SKIP|skipTest|[Ss]kip(f|Now)?|todo|xfail)\s*[(:]|assumeTrue\(false)");
    static const Pattern condition(
        R"(\b(if|else|except|catch|switch|while|for)\b|\?|&&|\|\||skip:\s*(?!true\b|['"]|\s))");
    const auto match = skip.find(code);
    if (!match) return false;
    // The heading may hold any word, as part of the case's name.
    static const Pattern quoted(R"("[^"\n]*"|'[^'\n]*'|(//|#).*)");
    std::string before = code.substr(0, code.find('\n', match->end));
    for (const auto& text : quoted.find_all(before))
        std::fill_n(&before[text.begin + 1], text.end - text.begin - 1, '_');
    return !condition.is_in(before);
}

}  // namespace judge
