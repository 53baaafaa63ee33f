#include "authoring/expectations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "engine/judging.hpp"
#include "engine/time_limit.hpp"

namespace judge {
namespace {

Verdict in_package_terms(Verdict verdict) {
    return verdict == Verdict::MLE || verdict == Verdict::OLE ? Verdict::RTE : verdict;
}

std::string either_of(const std::set<Verdict>& verdicts) {
    std::vector<std::string> codes;
    std::ranges::transform(verdicts, std::back_inserter(codes), code_of);
    return join(codes, " or ");
}

std::string check_verdicts(const Expectation& expectation, const SubmissionResult& result) {
    bool has_tests = false;
    bool has_required = false;
    bool has_message = false;
    for (const auto& test : result.tests) {
        if (!expectation.covers(test.name)) continue;
        if (!expectation.permitted.contains(in_package_terms(test.verdict))) {
            return fmt::format("got {} on {}, where only {} is permitted{}", code_of(test.verdict), test.name,
                               either_of(expectation.permitted),
                               test.message.empty() ? "" : ": " + test.message);
        }
        has_tests = true;
        has_required = has_required || expectation.required.contains(in_package_terms(test.verdict));
        has_message = has_message || contains(test.message, expectation.message);
    }
    if (!has_tests) return "has rules for '" + expectation.tests + "', which matches no test";
    if (!has_required) {
        return fmt::format("should get {} on some test{}, but got {}", either_of(expectation.required),
                           expectation.tests.empty() ? "" : " of " + expectation.tests,
                           code_of(result.verdict));
    }
    return has_message ? "" : "never made the checker say '" + expectation.message + "'";
}

std::string range_of_points(const std::pair<double, double>& range) {
    return format_score(range.first) +
           (range.first == range.second ? "" : " to " + format_score(range.second));
}

std::string check_score(const Expectation& expectation, const SubmissionResult& result) {
    if (!expectation.score) return {};
    const auto [least, most] = *expectation.score;
    const std::vector<GroupScore> whole{{"the tests", result.score.value_or(0)}};
    for (const auto& group : expectation.tests.empty() ? whole : result.groups) {
        const bool is_meant = expectation.tests.empty() || expectation.covers(group.name);
        if (!is_meant ||
            (round_score(group.score) >= round_score(least) && round_score(group.score) <= round_score(most)))
            continue;
        return fmt::format("scores {} on {}, where {} is expected", format_score(group.score), group.name,
                           range_of_points(*expectation.score));
    }
    return {};
}

std::string check_margins(const Expectation& expectation, const SubmissionResult& result,
                          const TimingRules& timing) {
    const TestResult* slowest = slowest_test(result, expectation);
    const Duration limit = result.limits.time;
    if (slowest == nullptr) return {};
    // An inferred limit has this margin by its making, and a second timing would only add noise.
    if (timing.limit_is_given && expectation.bounds_time_from_below &&
        scaled(slowest->cpu, timing.accepted_margin) > limit) {
        return fmt::format("needs {} on {}; the time limit of {} should be at least {} times that",
                           describe(slowest->cpu), slowest->name, describe(limit), timing.accepted_margin);
    }
    const auto clearly_too_slow = [&](const TestResult& test) {
        const bool waited = test.cpu <= limit;
        return expectation.covers(test.name) && test.verdict == Verdict::TLE &&
               (waited || test.cpu >= scaled(limit, timing.too_slow_margin));
    };
    if (expectation.bounds_time_from_above && std::ranges::none_of(result.tests, clearly_too_slow)) {
        return fmt::format(
            "needs only {} on {}; a slow submission should need at least {} times the time limit of {}",
            describe(slowest->cpu), slowest->name, timing.too_slow_margin, describe(limit));
    }
    return {};
}

constexpr double longest_factor = 4;

/// Null if there is none. A program that only waits has no margin to measure.
const PreparedTest* largest_slow_test(const PreparedProblem& prepared, const SubmissionResult& result) {
    const PreparedTest* largest = nullptr;
    for (std::size_t index = 0; index < result.tests.size(); ++index) {
        const PreparedTest& test = prepared.tests[index];
        const bool is_slow =
            result.tests[index].verdict == Verdict::TLE && result.tests[index].cpu > result.limits.time;
        if (is_slow && (largest == nullptr || test.data.input.size() > largest->data.input.size()))
            largest = &test;
    }
    return largest;
}

}  // namespace

std::vector<std::string> unmet_expectations(const Example& example, const SubmissionResult& result,
                                            const TimingRules& timing) {
    if (result.verdict == Verdict::CE) return {"does not compile:\n" + result.message};
    std::vector<std::string> unmet;
    for (const auto& expectation : example.expectations) {
        std::string complaint = check_verdicts(expectation, result);
        if (complaint.empty()) complaint = check_score(expectation, result);
        if (complaint.empty()) complaint = check_margins(expectation, result, timing);
        if (!complaint.empty() && std::ranges::count(unmet, complaint) == 0)
            unmet.push_back(std::move(complaint));
    }
    return unmet;
}

std::string expected_points(const Example& example) {
    std::vector<std::string> parts;
    for (const Expectation& expectation : example.expectations) {
        const std::string place = expectation.tests.empty() ? "" : " on " + expectation.tests;
        if (expectation.score) {
            parts.push_back(range_of_points(*expectation.score) + place);
        } else if (expectation.permitted == std::set{Verdict::AC}) {
            parts.push_back("all" + place);
        } else if (!expectation.required.contains(Verdict::AC)) {
            parts.push_back("less than all" + place);
        }
    }
    return join(parts, ", ");
}

std::vector<SlowMargin> measure_slow_margins(Engine& engine, const PreparedProblem& prepared,
                                             const std::vector<SubmissionResult>& results) {
    std::deque<PreparedProblem> single_tests;
    std::vector<Submission> submissions;
    for (std::size_t index = 0; index < results.size(); ++index) {
        const PreparedTest* test = largest_slow_test(prepared, results[index]);
        if (test == nullptr) continue;
        single_tests.push_back({.problem = prepared.problem, .checker = prepared.checker, .tests = {*test}});
        single_tests.back().problem.scoring.reset();
        submissions.push_back(
            example_submission(engine, single_tests.back(), prepared.problem.examples[index]));
    }
    std::vector<SlowMargin> margins;
    for (const auto& result : judge_submissions(
             engine, submissions, {.stage = "Timing the slow examples", .kill_factor = longest_factor})) {
        if (result.tests.empty() || result.verdict == Verdict::JE) continue;
        const double factor = in_seconds(result.tests[0].cpu) / in_seconds(result.limits.time);
        margins.push_back({result.submission, result.tests[0].name, std::min(factor, longest_factor),
                           factor >= longest_factor});
    }
    check_interrupt();
    return margins;
}

}  // namespace judge
