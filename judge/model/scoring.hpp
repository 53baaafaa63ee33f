#pragma once

#include <map>

#include "model/result.hpp"

namespace judge {

enum class Aggregation : std::uint8_t { AllOrNothing, Sum, Min, Max, Average };

/// A folder of tests, or of further groups, and how its score comes about.
struct ScoreGroup {
    /// The folder, such as "secret/small". Empty for all tests.
    std::string name;
    Aggregation aggregation = Aggregation::Sum;
    /// Empty if unbounded.
    std::optional<double> max_score;
    /// Folders whose tests must all pass for this group to score.
    std::vector<std::string> required;
    /// Where tests do not share `max_score` equally.
    std::map<std::string, double> test_points;
    /// What a program that builds earns besides. Where failures cost more than all points, it is negative,
    /// and the score stops at 0.
    double offset = 0;
    std::vector<ScoreGroup> groups;

    /// The rules of the legacy format's default grader, which scores tests and groups side by side.
    struct Legacy {
        double accept_score = 1;
        double reject_score = 0;
        bool stops_at_failure = true;
        bool always_accepts = false;
        bool any_acceptance_suffices = false;
        bool ignores_sample = false;
    };
    std::optional<Legacy> legacy;
};

/// Whether a test lies in or below a folder.
bool is_in_folder(const std::string& test, const std::string& folder);

/// Whether a user's pattern means this test: by its name or a folder above it, or for a case by its name
/// without the parameters and the title.
bool means_test(const std::string& pattern, const std::string& test);

/// Sets the verdict and the score from the tests. Without `scoring` the score is the share of secret tests
/// passed, or of the public ones if none is secret. A checker's score that the rules forbid makes its test
/// JE.
void conclude(SubmissionResult& result, const std::optional<ScoreGroup>& scoring = {});

/// The score for passing all these tests, where the checker gives no scores.
double full_score(const ScoreGroup& root, const std::vector<std::string>& tests);

/// Rounds half up to two decimals. Scores are rounded once, when they are final.
double round_score(double score);

/// "40" or "66.67".
std::string format_score(double score);

/// Adds the points of the result's checks to its score, its maximum and its groups.
void add_check_points(SubmissionResult& result);

}  // namespace judge
