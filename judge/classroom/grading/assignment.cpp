#include "classroom/grading/assignment.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/yaml.hpp"
#include "problems/formats/course_rules.hpp"
#include "problems/formats/load.hpp"

namespace judge {
namespace {

std::chrono::seconds read_grace(const Yaml& yaml) {
    const std::string text = lowercase(yaml.text());
    const auto unit_at = std::min(text.find_first_not_of("0123456789. "), text.size());
    const auto amount = parse_number(trim(text.substr(0, unit_at)));
    for (const auto& [names, seconds] : {std::pair{"s sec second seconds", 1},
                                         {"m min minute minutes", 60},
                                         {"h hour hours", 3600},
                                         {"d day days", 86400}}) {
        if (amount && *amount < 1e6 && is_one_of(text.substr(unit_at), names))
            return std::chrono::seconds(static_cast<std::int64_t>(*amount * seconds));
    }
    if (amount != 0) yaml.fail("expected a time with its unit, such as 10m, 2h or 1d");
    return {};
}

bool starts_last_minute_of_hour(const Timestamp& time) {
    return time.reading - std::chrono::floor<std::chrono::hours>(time.reading) == std::chrono::minutes(59);
}

constexpr double most_points = 1e6;

bool is_all_or_nothing(const Yaml& scoring, bool fallback) {
    return scoring ? scoring.one_of<bool>({{"proportional", false}, {"all-or-nothing", true}}) : fallback;
}

void drop_empty_groups(ScoreGroup& group, const std::vector<std::string>& tests) {
    std::erase_if(group.groups, [&](const ScoreGroup& below) {
        return std::ranges::none_of(tests,
                                    [&](const std::string& test) { return is_in_folder(test, below.name); });
    });
    for (auto& below : group.groups) drop_empty_groups(below, tests);
}

void skip_tests(const Yaml& skip, Problem& problem) {
    if (!skip) return;
    if (problem.checking.score_is_required)
        skip.fail("the checker of " + problem.id +
                  " gives the points, so it is unknown what these tests are worth");
    const double full_before = problem.scoring ? full_score(*problem.scoring, problem.test_names()) : 0;
    for (const auto& pattern : skip.items()) {
        const auto matches = [&](const TestCase& test) { return glob_covers(pattern.text(), test.name); };
        if (std::ranges::any_of(problem.suites, [](const auto& suite) { return suite->has_cases(); }) &&
            !problem.scoring) {
            problem.suite_rules.skipped.emplace_back(pattern.text(), pattern.location());
            continue;
        }
        if (std::erase_if(problem.tests, matches) == 0)
            pattern.fail("'" + pattern.text() + "' matches no test of " + problem.id);
        if (problem.tests.empty()) pattern.fail("this leaves " + problem.id + " without tests");
    }
    if (full_before <= 0) return;
    // The points of what is left out must leave the maximum too.
    ScoreGroup& scoring = *problem.scoring;
    drop_empty_groups(scoring, problem.test_names());
    const double full = full_score(scoring, problem.test_names());
    if (full <= 0) skip.fail("this leaves " + problem.id + " without points");
    if (full != full_before) scoring.max_score = *scoring.max_score * full / full_before;
}

void read_folders(const Yaml& yaml, AssignedProblem& assigned) {
    const auto& tests = assigned.problem.tests;
    if (assigned.problem.checking.score_is_required)
        yaml["folders"].fail("the checker of " + assigned.problem.id +
                             " gives the points, so use 'points' to scale its total");
    double total = 0;
    for (const auto& entry : yaml["folders"].entries()) {
        if (entry.is_map()) entry.allow_keys({"points", "scoring"});
        FolderPoints folder{.folder = entry.key(), .all_or_nothing = assigned.all_or_nothing};
        const Yaml points = entry.is_map() ? entry["points"] : entry;
        folder.points = points.number(0, most_points);
        if (entry.is_map())
            folder.all_or_nothing = is_all_or_nothing(entry["scoring"], folder.all_or_nothing);
        if (folder.folder.ends_with('/')) folder.folder.pop_back();
        const auto has_tests = [&] {
            return std::ranges::any_of(
                tests, [&](const TestCase& test) { return is_in_folder(test.name, folder.folder); });
        };
        if (!has_tests()) folder.folder.insert(0, "secret/");
        if (!has_tests()) entry.fail(assigned.problem.id + " has no tests in such a folder");
        total += folder.points;
        assigned.folders.push_back(std::move(folder));
    }
    for (const auto& test : tests) {
        const auto holders = std::ranges::count_if(
            assigned.folders, [&](const FolderPoints& one) { return is_in_folder(test.name, one.folder); });
        if (holders > 1) yaml["folders"].fail(test.name + " is in two of these folders");
        if (holders == 0 && !test.is_public)
            yaml["folders"].fail(test.name + " is in none of these folders; give its folder points, even 0");
    }
    if (yaml["points"] && round_score(total) != round_score(assigned.points))
        yaml["points"].fail("the folders add up to " + format_score(total));
    assigned.points = total;
}

AssignedProblem with_default_points(Problem problem, const Location& where) {
    const std::optional<double> points = problem.scoring ? problem.scoring->max_score : 100;
    if (!points)
        throw InputError(where,
                         problem.id + " has no highest score, so there is nothing to scale its scores to");
    return {std::move(problem), *points};
}

Problem load_named(const Yaml& name, const fs::path& shipped, const Languages& languages) {
    const fs::path beside = name.location().file.parent_path() / name.text();
    const bool is_shipped =
        !fs::is_directory(beside) && !contains(name.text(), "/") && fs::is_directory(shipped / name.text());
    if (!is_shipped && !fs::exists(beside)) name.fail("there is no problem " + beside.string());
    return load_problem(is_shipped ? fs::canonical(shipped / name.text()) : beside, languages);
}

AssignedProblem read_problem(const Yaml& item, const Yaml& top, const fs::path& shipped,
                             const Languages& languages) {
    Problem problem = load_named(item.is_map() ? item["problem"] : item, shipped, languages);
    apply_rules(top, languages, problem);
    AssignedProblem assigned = with_default_points(std::move(problem), item.location());
    assigned.all_or_nothing = is_all_or_nothing(top["scoring"], false);
    if (!item.is_map()) return assigned;
    assigned.problem.id = item["name"].text_or(assigned.problem.id);
    if (assigned.problem.id.empty() || contains(assigned.problem.id, "/") ||
        assigned.problem.id.starts_with('.'))
        item["name"].fail("expected a plain name");
    apply_rules(item, languages, assigned.problem);
    skip_tests(item["skip"], assigned.problem);
    if (item["points"]) assigned.points = item["points"].number(0, most_points);
    assigned.all_or_nothing = is_all_or_nothing(item["scoring"], assigned.all_or_nothing);
    assigned.files = item["files"].texts();
    if (item["folders"]) read_folders(item, assigned);
    assigned.has_given_points = item["points"] || item["folders"];
    return assigned;
}

double earned_in(const FolderPoints& folder, const std::vector<TestResult>& tests, const Problem& problem) {
    const bool has_weights =
        !problem.suites.empty() && problem.scoring && !problem.scoring->test_points.empty();
    const auto weight_of = [&](const TestResult& test) {
        return has_weights ? problem.scoring->test_points.at(test.name) : 1;
    };
    const bool counts_equally = std::ranges::none_of(tests, [&](const TestResult& test) {
        return is_in_folder(test.name, folder.folder) && weight_of(test) > 0;
    });
    double counted = 0;
    double passed = 0;
    for (const auto& test : tests) {
        if (!is_in_folder(test.name, folder.folder)) continue;
        const double weight = counts_equally ? 1 : weight_of(test);
        counted += weight;
        if (test.verdict == Verdict::AC) passed += weight * (test.credit ? test.credit->share() : 1);
        passed += weight * test.partial_share();
    }
    if (counted == 0 || (folder.all_or_nothing && passed < counted)) return 0;
    return folder.points * passed / counted;
}

void read_times(const Yaml& yaml, Assignment& assignment) {
    if (const Yaml deadline = yaml["deadline"]) {
        assignment.deadline = parse_deadline(deadline.text());
        if (!assignment.deadline) deadline.fail(how_to_write_a_deadline);
    }
    assignment.late_penalty = read_late_penalty(yaml["late_penalty"]);
    if (const Yaml commit = yaml["commit"]) {
        assignment.takes_commit_at_deadline =
            commit.one_of<bool>({{"checked-out", false}, {"before-deadline", true}});
        if (assignment.takes_commit_at_deadline && !assignment.deadline) commit.fail("this needs a deadline");
    }
}

}  // namespace

double LatePenalty::share_for(int days) const {
    return std::min(most, flat + (per_day * days));
}

LatePenalty read_late_penalty(const Yaml& yaml) {
    if (!yaml) return {};
    if (!yaml.is_map()) return {.flat = share_in(yaml)};
    yaml.allow_keys({"per_day", "grace", "most"});
    return {.per_day = share_in(yaml["per_day"]),
            .most = yaml["most"] ? share_in(yaml["most"]) : 1,
            .grace = yaml["grace"] ? read_grace(yaml["grace"]) : std::chrono::seconds()};
}

int days_late(const Timestamp& time, const Timestamp& deadline, const LatePenalty& penalty) {
    if (time.time_after(deadline) <= penalty.grace) return 0;
    // By the clocks, since a day on which they change has 23 or 25 hours.
    const auto days = std::chrono::ceil<std::chrono::days>(time.reading_at(deadline) - deadline.reading);
    return std::max(1, static_cast<int>(days.count()));
}

std::optional<Timestamp> parse_deadline(const std::string& text) {
    auto deadline = parse_timestamp(text);
    if (deadline && starts_last_minute_of_hour(*deadline)) deadline->reading += std::chrono::seconds(59);
    return deadline;
}

bool is_assignment(const fs::path& path) {
    if (fs::is_directory(path)) return fs::exists(path / "assignment.yaml");
    const std::string ending = lowercase(path.extension().native());
    return (ending == ".yaml" || ending == ".yml") && path.filename() != "problem.yaml";
}

Assignment load_assignment(const fs::path& path, const fs::path& shipped, const Languages& languages) {
    if (!is_assignment(path)) {
        AssignedProblem only =
            with_default_points(load_problem(locate_problem(path, shipped), languages), {path});
        return {.title = only.problem.title, .problems = {only}};
    }
    const fs::path file = fs::is_directory(path) ? path / "assignment.yaml" : path;
    const Yaml yaml = Yaml::load(file);
    if (!LegacyEncoding().decode(read_input_file(file, Bytes::mib(4))))
        log::warning(file.string() + " is not UTF-8, so its letters beyond ASCII are lost; save it as UTF-8");
    yaml.allow_keys(with_rule_keys({"title", "problems", "deadline", "late_penalty", "absent", "feedback",
                                    "secret_visibility", "counterexamples", "scoring", "reveal", "manual",
                                    "commit", "show_fixes"}));
    const fs::path unnamed = file.stem() == "assignment"
                                 ? fs::absolute(file).lexically_normal().parent_path().filename()
                                 : file.stem();
    Assignment assignment{.file = file,
                          .title = yaml["title"].text_or(unnamed),
                          .counterexamples = yaml["counterexamples"].flag_or(true)};
    read_times(yaml, assignment);
    assignment.shows_fixes = yaml["show_fixes"].flag_or(false);
    if (yaml["reveal"]) assignment.reveal = yaml["reveal"].one_of(reveal_names);
    if (yaml["absent"])
        assignment.absent_is_zero =
            yaml["absent"].one_of<bool>({{"blank", false}, {"zero", true}, {"0", true}});
    if (yaml["feedback"]) assignment.feedback = yaml["feedback"].one_of(feedback_names);
    const std::vector<std::string> visibilities{"visible", "after_due_date", "after_published", "hidden"};
    if (yaml["secret_visibility"])
        assignment.secret_visibility = visibilities[yaml["secret_visibility"].choice(visibilities)];

    std::set<std::string> names;
    for (const auto& item : yaml["problems"].items()) {
        if (item.is_map())
            item.allow_keys(
                with_rule_keys({"problem", "name", "points", "scoring", "folders", "files", "skip"}));
        const std::string& id =
            assignment.problems.emplace_back(read_problem(item, yaml, shipped, languages)).problem.id;
        if (!names.insert(lowercase(id)).second)
            item.fail("two problems are named " + id + "; give one another 'name'");
    }
    for (const auto& item : yaml["manual"].entries()) {
        if (!names.insert(lowercase(item.key())).second) item.fail("a problem has this name too");
        assignment.manual.push_back({item.key(), item.number(0, most_points)});
    }
    if (assignment.problems.empty()) yaml["problems"].fail("list at least one problem");
    return assignment;
}

void award_points(const AssignedProblem& assigned, SubmissionResult& result) {
    const double most = result.max_score.value_or(0);
    result.max_score = assigned.points;
    if (!result.score || result.tests.empty()) return;
    if (assigned.folders.empty()) {
        const double scale = most > 0 ? assigned.points / most : 0;
        const bool loses_all = assigned.all_or_nothing && *result.score < most * (1 - 1e-12);
        const double share = most > 0 ? *result.score / most : 0;
        result.score = loses_all ? 0 : share * assigned.points;
        result.is_all_or_nothing = assigned.all_or_nothing;
        for (auto& group : result.groups) {
            group.score *= scale;
            if (group.max_score) *group.max_score *= scale;
        }
        return;
    }
    result.score = 0;
    result.groups.clear();
    for (const auto& folder : assigned.folders) {
        const double earned = earned_in(folder, result.tests, assigned.problem);
        result.groups.push_back({folder.folder, earned, folder.points, folder.all_or_nothing});
        *result.score += earned;
    }
}

}  // namespace judge
