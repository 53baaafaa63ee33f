#include "model/scoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/files.hpp"

namespace judge {
namespace {

double aggregate(Aggregation aggregation, const std::vector<double>& scores) {
    if (scores.empty()) return 0;
    if (aggregation == Aggregation::Min) return std::ranges::min(scores);
    if (aggregation == Aggregation::Max) return std::ranges::max(scores);
    const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
    return aggregation == Aggregation::Average ? sum / static_cast<double>(scores.size()) : sum;
}

class Scorer {
public:
    explicit Scorer(SubmissionResult& result) : result_(result) {}

    double score(const ScoreGroup& group) {
        if (group.legacy) return legacy_score(group).score;
        const auto tests = tests_in(group.name);
        std::vector<double> scores;
        scores.reserve(tests.size());
        for (const auto& below : group.groups) scores.push_back(score(below));
        if (group.groups.empty()) {
            for (TestResult* test : tests) scores.push_back(test_score(*test, group, tests.size()));
        }
        double total = std::max(0.0, group.offset + aggregate(group.aggregation, scores));
        if (group.aggregation == Aggregation::AllOrNothing)
            total = passes(group.name) ? group.max_score.value_or(0) : 0;
        if (!std::ranges::all_of(group.required, [&](const std::string& name) { return passes(name); })) {
            total = 0;
            not_run_.push_back(group.name);
        }
        result_.groups.push_back(
            {group.name, total, group.max_score, group.aggregation == Aggregation::AllOrNothing});
        return total;
    }

private:
    struct Outcome {
        bool accepted = false;
        double score = 0;
    };

    std::vector<TestResult*> tests_in(const std::string& folder) {
        std::vector<TestResult*> tests;
        for (auto& test : result_.tests) {
            if (is_in_folder(test.name, folder)) tests.push_back(&test);
        }
        return tests;
    }

    bool passes(const std::string& folder) {
        return std::ranges::count(not_run_, folder) == 0 &&
               std::ranges::all_of(tests_in(folder),
                                   [](const TestResult* test) { return test->verdict == Verdict::AC; });
    }

    static double refuse(TestResult& test, const std::string& reason) {
        test.verdict = Verdict::JE;
        test.message = "the checker " + reason;
        return 0;
    }

    static double test_score(TestResult& test, const ScoreGroup& group, std::size_t tests) {
        if (test.verdict != Verdict::AC &&
            (test.partial_share() == 0 || !group.max_score || group.aggregation == Aggregation::AllOrNothing))
            return 0;
        if (group.aggregation == Aggregation::AllOrNothing) {
            return test.credit ? refuse(test, "gave a score in a pass-fail group") : 0;
        }
        auto most = group.max_score;
        if (most && group.aggregation == Aggregation::Sum) *most /= static_cast<double>(tests);
        if (group.test_points.contains(test.name)) most = group.test_points.at(test.name);
        if (!most)
            return test.credit && !test.credit->is_share
                       ? test.credit->value
                       : refuse(test, "must write score.txt in an unbounded group");
        if (!test.credit) return *most;
        test.credit->most = *most;
        if (test.credit->is_share) return *most * test.credit->value;
        if (test.credit->value <= *most + 1e-9) return test.credit->value;
        return refuse(test, fmt::format("gave {} points where the most is {}", test.credit->value, *most));
    }

    Outcome legacy_score(const ScoreGroup& group) {
        const ScoreGroup::Legacy& rules = *group.legacy;
        std::map<std::string, Outcome> parts;
        for (const auto& below : group.groups) parts[below.name] = legacy_score(below);
        for (TestResult* test : tests_in(group.name)) {
            if (test->name.find('/', group.name.size() + 1) != std::string::npos) continue;
            const bool accepted = test->verdict == Verdict::AC;
            if (accepted && test->credit && test->credit->is_share)
                refuse(*test, "wrote score_multiplier.txt, which legacy scoring does not know");
            if (test->credit) test->credit->most = rules.accept_score;
            const double given = test->credit ? test->credit->value : rules.accept_score;
            parts[test->name] = {accepted, accepted ? given : rules.reject_score};
        }
        std::vector<double> scores;
        std::size_t accepted = 0;
        for (const auto& [name, part] : parts) {
            if (!rules.ignores_sample || name != "sample") {
                scores.push_back(part.score);
                accepted += part.accepted ? 1 : 0;
            }
            if (!part.accepted && rules.stops_at_failure) break;
        }
        const bool is_accepted = rules.always_accepts || accepted == scores.size() ||
                                 (rules.any_acceptance_suffices && accepted > 0);
        // The format ignores the score that a grader gives to a rejected group.
        const double total = is_accepted ? aggregate(group.aggregation, scores) : 0;
        result_.groups.push_back(
            {group.name, total, group.max_score, !rules.always_accepts && !rules.any_acceptance_suffices});
        return {is_accepted, total};
    }

    SubmissionResult& result_;
    std::vector<std::string> not_run_;
};

double share_passed(const std::vector<TestResult>& tests) {
    const bool only_public = std::ranges::all_of(tests, &TestResult::is_public);
    double counted = 0;
    double passed = 0;
    for (const auto& test : tests) {
        if (test.is_public && !only_public) continue;
        ++counted;
        passed += test.verdict == Verdict::AC ? 1 : test.partial_share();
    }
    return passed / counted;
}

}  // namespace

bool is_in_folder(const std::string& test, const std::string& folder) {
    return folder.empty() ||
           (test.starts_with(folder) && (test.size() == folder.size() || test[folder.size()] == '/'));
}

bool means_test(const std::string& pattern, const std::string& test) {
    const std::string bare = test.substr(0, std::min(test.find('['), test.find(" (")));
    return pattern == test || glob_covers(pattern, test) || glob_covers(pattern, bare);
}

void conclude(SubmissionResult& result, const std::optional<ScoreGroup>& scoring) {
    const auto is_open = [](const TestResult& test) {
        return test.verdict == Verdict::SKIP && !test.is_forfeited;
    };
    const bool complete = !result.tests.empty() && std::ranges::none_of(result.tests, is_open);
    result.groups.clear();
    result.score.reset();
    if (scoring) result.max_score = scoring->max_score;
    if (complete)
        result.score = scoring ? Scorer(result).score(*scoring)
                               : result.max_score.value_or(0) * share_passed(result.tests);

    const TestResult* deciding = result.deciding_test();
    // Tests that never ran prove nothing, so they cannot add up to AC.
    result.verdict = complete ? Verdict::AC : Verdict::JE;
    if (deciding != nullptr) result.verdict = deciding->verdict;
    if (result.verdict != Verdict::JE) return;
    result.score.reset();
    result.groups.clear();
}

double full_score(const ScoreGroup& root, const std::vector<std::string>& tests) {
    SubmissionResult perfect;
    for (const auto& name : tests) perfect.tests.push_back({.name = name, .verdict = Verdict::AC});
    conclude(perfect, root);
    return perfect.score.value_or(0);
}

double round_score(double score) {
    // The nudge puts a value such as 1.005, which binary stores as just below the half, on the right side.
    return std::floor((score * 100) + 0.5 + 1e-7) / 100;
}

std::string format_score(double score) {
    std::string text = fmt::format("{:.2f}", round_score(score));
    while (text.ends_with('0')) text.pop_back();
    if (text.ends_with('.')) text.pop_back();
    return text;
}

void add_check_points(SubmissionResult& result) {
    for (const auto& check : result.checks) {
        if (result.max_score) *result.max_score += check.points;
        if (!result.score) continue;
        const double earned = check.passed() ? check.points : 0;
        *result.score += earned;
        result.groups.push_back({check.name, earned, check.points});
    }
}

}  // namespace judge
