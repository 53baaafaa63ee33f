#include "model/result.hpp"

#include <algorithm>
#include <cmath>

namespace judge {

const TestResult* SubmissionResult::deciding_test() const {
    auto found = std::ranges::find(tests, Verdict::JE, &TestResult::verdict);
    if (found == tests.end()) found = std::ranges::find_if(tests, is_failure, &TestResult::verdict);
    return found == tests.end() ? nullptr : &*found;
}

std::size_t SubmissionResult::count(Verdict wanted) const {
    return static_cast<std::size_t>(std::ranges::count(tests, wanted, &TestResult::verdict));
}

void conclude(SubmissionResult& result) {
    const bool complete = !result.tests.empty() && result.count(Verdict::SKIP) == 0;
    const TestResult* deciding = result.deciding_test();
    // Tests that never ran prove nothing, so they cannot add up to AC.
    result.verdict = complete ? Verdict::AC : Verdict::JE;
    if (deciding != nullptr) result.verdict = deciding->verdict;
    result.score.reset();
    if (!complete || result.verdict == Verdict::JE) return;

    const bool only_public = std::ranges::all_of(result.tests, &TestResult::is_public);
    double counted = 0;
    double passed = 0;
    for (const auto& test : result.tests) {
        if (test.is_public && !only_public) continue;
        ++counted;
        if (test.verdict == Verdict::AC) ++passed;
    }
    result.score = round_score(result.max_score * passed / counted);
}

double round_score(double score) {
    // The nudge puts a value such as 1.005, which binary stores as just below the half, on the right side.
    return std::floor((score * 100) + 0.5 + 1e-7) / 100;
}

}  // namespace judge
