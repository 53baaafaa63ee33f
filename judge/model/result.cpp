#include "model/result.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {

const TestResult* SubmissionResult::deciding_test() const {
    auto found = std::ranges::find(tests, Verdict::JE, &TestResult::verdict);
    if (found == tests.end()) found = std::ranges::find_if(tests, is_failure, &TestResult::verdict);
    return found == tests.end() ? nullptr : &*found;
}

std::size_t SubmissionResult::count(Verdict wanted) const {
    return static_cast<std::size_t>(std::ranges::count(tests, wanted, &TestResult::verdict));
}

bool SubmissionResult::awaits_checks() const {
    return score && count(Verdict::AC) > 0 &&
           std::ranges::count(checks, CheckResult::State::NotRun, &CheckResult::state) > 0;
}

std::string Hint::place(bool names_file) const {
    if (!cell.empty()) return cell + (names_file ? " of " + file : "");
    return line <= 0 ? "" : "Line " + std::to_string(line) + " of " + (names_file ? file : "the program");
}

std::string Hint::in_full(bool names_file) const {
    return (line > 0 ? place(names_file) + ": " : "") + text + (fix.empty() ? "" : " Fix: " + fix + ".");
}

std::string line_at(const Hint& hint, const std::vector<SourceText>& sources) {
    const auto source = std::ranges::find(sources, hint.file, &SourceText::name);
    if (source == sources.end() || hint.line <= 0) return {};
    const auto lines = split_lines(source->text);
    const auto index = static_cast<std::size_t>(hint.line - 1);
    return index < lines.size() ? clip(trim(lines[index]), 200) : "";
}

}  // namespace judge
