#include "problems/formats/score_groups.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problems/formats/test_data.hpp"

namespace judge {
namespace {

constexpr double largest_score = 1e15;

fs::path configuration_file(const Problem& problem, const std::string& folder) {
    const fs::path modern = problem.root / "data" / folder / "test_group.yaml";
    return fs::exists(modern) ? modern : problem.root / "data" / folder / "testdata.yaml";
}

Yaml configuration_of(const Problem& problem, const std::string& folder) {
    return load_settings(configuration_file(problem, folder), problem);
}

/// The folders directly inside `folder` that hold tests.
std::set<std::string> folders_in(const Problem& problem, const std::string& folder) {
    std::set<std::string> folders;
    for (const auto& test : problem.tests) {
        const auto slash = test.name.find('/', folder.size() + 1);
        if (is_in_folder(test.name, folder) && slash != std::string::npos)
            folders.insert(test.name.substr(0, slash));
    }
    return folders;
}

void apply_grader_flags(const Yaml& flags, ScoreGroup& group) {
    const std::map<std::string, Aggregation> modes{{"sum", Aggregation::Sum},
                                                   {"avg", Aggregation::Average},
                                                   {"min", Aggregation::Min},
                                                   {"max", Aggregation::Max}};
    ScoreGroup::Legacy& rules = *group.legacy;
    group.aggregation = Aggregation::Sum;
    rules.always_accepts = rules.any_acceptance_suffices = rules.ignores_sample = false;
    for (const auto& flag : flags.words()) {
        if (modes.contains(flag)) {
            group.aggregation = modes.at(flag);
        } else if (is_one_of(flag, "worst_error first_error no_errors always_accept")) {
            rules.always_accepts = flag == "always_accept";
        } else if (flag == "accept_if_any_accepted") {
            rules.any_acceptance_suffices = true;
        } else if (flag == "ignore_sample") {
            rules.ignores_sample = true;
        } else {
            flags.fail("the default grader has no flag '" + flag + "'");
        }
    }
}

/// `group` comes with the settings of the folder above.
ScoreGroup read_legacy_group(const Problem& problem, ScoreGroup group) {
    const Yaml yaml = configuration_of(problem, group.name);
    ScoreGroup::Legacy& rules = *group.legacy;
    if (yaml["grading"] && yaml["grading"].choice({"default", "custom"}) == 1)
        yaml["grading"].fail("custom graders are not supported");
    if (yaml["on_reject"]) rules.stops_at_failure = yaml["on_reject"].choice({"break", "continue"}) == 0;
    if (yaml["accept_score"]) rules.accept_score = yaml["accept_score"].number(-largest_score, largest_score);
    if (yaml["reject_score"]) rules.reject_score = yaml["reject_score"].number(-largest_score, largest_score);
    if (yaml["grader_flags"]) apply_grader_flags(yaml["grader_flags"], group);
    const auto range = yaml["range"].words();
    if (yaml["range"] && range.size() != 2) yaml["range"].fail("expected two numbers");
    group.max_score = range.empty() ? std::nullopt : parse_number(range[1]);
    const ScoreGroup inherited = group;
    for (const auto& folder : folders_in(problem, group.name)) {
        ScoreGroup below = inherited;
        below.name = folder;
        group.groups.push_back(read_legacy_group(problem, std::move(below)));
    }
    return group;
}

ScoreGroup read_group(const Problem& problem, ScoreGroup group) {
    const Yaml yaml = configuration_of(problem, group.name);
    // Drafts of 2025-09 had these under one key.
    const Yaml draft = yaml["scoring"];
    draft.allow_keys({"score", "aggregation", "require_pass"});
    for (const Yaml& value : {draft["score"], yaml["max_score"]}) {
        if (value)
            group.max_score =
                value.text() == "unbounded" ? std::nullopt : std::optional(value.number(0, largest_score));
    }
    for (const Yaml& value : {draft["aggregation"], yaml["score_aggregation"]}) {
        if (value) group.aggregation = static_cast<Aggregation>(value.choice({"pass-fail", "sum", "min"}));
    }
    for (const Yaml& value : {draft["require_pass"], yaml["require_pass"]}) {
        for (const auto& name : value.texts()) {
            const bool is_earlier_group = folders_in(problem, "secret").contains(name) && name < group.name;
            if (name != "sample" && !is_earlier_group)
                value.fail("'" + name + "' is neither sample nor an earlier group");
            group.required.push_back(name);
        }
    }
    if (!group.max_score && group.aggregation == Aggregation::AllOrNothing) {
        throw InputError({configuration_file(problem, group.name)}, "a pass-fail group needs a max_score");
    }
    return group;
}

ScoreGroup read_secret(const Problem& problem) {
    ScoreGroup secret = read_group(problem, {.name = "secret", .max_score = 100});
    double total = 0;
    for (const auto& folder : folders_in(problem, "secret")) {
        if (!fs::exists(configuration_file(problem, folder))) continue;
        const ScoreGroup& group = secret.groups.emplace_back(
            read_group(problem, {.name = folder, .aggregation = Aggregation::AllOrNothing}));
        if (secret.max_score && !group.max_score)
            throw InputError({configuration_file(problem, folder)},
                             "needs a max_score, since the total is bounded");
        total += group.max_score.value_or(0);
    }
    if (secret.aggregation == Aggregation::Sum && total > secret.max_score.value_or(total) + 1e-9) {
        throw InputError({problem.root / "data/secret"}, "the groups add up to " + format_score(total) +
                                                             ", more than its max_score of " +
                                                             format_score(*secret.max_score));
    }
    std::set<fs::path> checked;
    for (const auto& test : problem.tests) {
        const fs::path folder = fs::path(test.name).parent_path();
        if (std::distance(folder.begin(), folder.end()) > 2 && checked.insert(folder).second) {
            if (const Yaml score = configuration_of(problem, folder)["max_score"])
                score.fail("groups within groups are not supported");
        }
        const auto holds_it = [&](const ScoreGroup& group) { return is_in_folder(test.name, group.name); };
        if (!test.is_public && !secret.groups.empty() && std::ranges::none_of(secret.groups, holds_it)) {
            throw InputError(test.declared_at, "this test is in no test group, so it would not count");
        }
    }
    return secret;
}

}  // namespace

ScoreGroup read_score_groups(const Problem& problem, const PackageFormat& format) {
    // Early drafts of 2025-09 still scored as the legacy format does.
    std::set<std::string> folders = folders_in(problem, "secret");
    folders.insert({"", "secret"});
    const bool uses_grader = std::ranges::any_of(folders, [&](const std::string& folder) {
        const Yaml yaml = configuration_of(problem, folder);
        return yaml["grader_flags"] || yaml["accept_score"] || yaml["range"] || yaml["grading"];
    });
    if (!format.is_legacy && !uses_grader) return read_secret(problem);
    ScoreGroup root = read_legacy_group(problem, {.legacy = ScoreGroup::Legacy()});
    if (!root.max_score && !problem.checking.score_is_required)
        root.max_score = full_score(root, problem.test_names());
    return root;
}

}  // namespace judge
