#include "authoring/subtasks.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace judge {
namespace {

using PassedTests = std::function<bool(const std::string& test)>;

double score_with(const ScoreGroup& scoring, const std::vector<std::string>& tests,
                  const PassedTests& passes) {
    SubmissionResult result;
    for (const auto& name : tests)
        result.tests.push_back({.name = name, .verdict = passes(name) ? Verdict::AC : Verdict::WA});
    conclude(result, scoring);
    return round_score(result.score.value_or(0));
}

/// Tries each folder passing alone, failing alone, and with only its first or its last test failing or
/// passing.
bool score_alike(const ScoreGroup& one, const ScoreGroup& other, const std::vector<std::string>& tests) {
    const auto agree = [&](const PassedTests& passes) {
        const auto others = [&](const std::string& test) { return !passes(test); };
        return score_with(one, tests, passes) == score_with(other, tests, passes) &&
               score_with(one, tests, others) == score_with(other, tests, others);
    };
    const auto folder_of = [&](std::size_t index) {
        return index < tests.size() ? tests[index].substr(0, tests[index].rfind('/')) : "";
    };
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const std::string folder = folder_of(index);
        if (folder == folder_of(index - 1) && folder == folder_of(index + 1)) continue;
        if (!agree([&](const std::string& test) { return test == tests[index]; }) ||
            !agree([&](const std::string& test) { return is_in_folder(test, folder); }))
            return false;
    }
    return agree([](const std::string&) { return true; });
}

/// In the legacy format every folder is a group, so those inside a subtask get its rules too.
ScoreGroup legacy_subtask(const std::string& folder, double points, const std::vector<std::string>& tests) {
    ScoreGroup group{.name = folder,
                     .aggregation = Aggregation::Min,
                     .max_score = points,
                     .legacy = ScoreGroup::Legacy{.accept_score = points}};
    std::set<std::string> inner;
    for (const std::string& test : tests) {
        const std::size_t slash = test.find('/', folder.size() + 1);
        if (is_in_folder(test, folder) && slash != std::string::npos) inner.insert(test.substr(0, slash));
    }
    for (const std::string& name : inner) group.groups.push_back(legacy_subtask(name, points, tests));
    return group;
}

ScoreGroup as_legacy(ScoreGroup secret, const std::vector<std::string>& tests) {
    for (ScoreGroup& group : secret.groups)
        group = legacy_subtask(group.name, group.max_score.value_or(0), tests);
    secret.legacy = {.stops_at_failure = false, .any_acceptance_suffices = true};
    ScoreGroup root{.max_score = secret.max_score,
                    .groups = {secret},
                    .legacy = ScoreGroup::Legacy{.stops_at_failure = false, .ignores_sample = true}};
    if (std::ranges::any_of(tests, [](const std::string& test) { return is_in_folder(test, "sample"); }))
        root.groups.push_back({.name = "sample",
                               .max_score = 0,
                               .legacy = ScoreGroup::Legacy{.accept_score = 0, .stops_at_failure = false}});
    return root;
}

ScoreGroup as_modern(const ScoreGroup& root, const std::vector<std::string>& tests) {
    ScoreGroup secret{.name = "secret", .max_score = root.max_score};
    const auto earlier = std::ranges::find(root.groups, "secret", &ScoreGroup::name);
    for (const ScoreGroup& group : earlier == root.groups.end() ? secret.groups : earlier->groups) {
        const double points =
            score_with(root, tests, [&](const std::string& test) { return is_in_folder(test, group.name); });
        secret.groups.push_back(
            {.name = group.name, .aggregation = Aggregation::AllOrNothing, .max_score = points});
    }
    return secret;
}

}  // namespace

std::optional<ScoreGroup> in_other_version(const ScoreGroup& scoring, const std::vector<std::string>& tests) {
    ScoreGroup other = scoring.legacy ? as_modern(scoring, tests) : as_legacy(scoring, tests);
    const ScoreGroup& modern = scoring.legacy ? other : scoring;
    const auto is_plain = [](const ScoreGroup& group) {
        return group.aggregation == Aggregation::AllOrNothing && group.required.empty();
    };
    if (modern.groups.empty() || !std::ranges::all_of(modern.groups, is_plain) ||
        !score_alike(scoring, other, tests))
        return std::nullopt;
    return other;
}

}  // namespace judge
