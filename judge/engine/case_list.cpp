#include "engine/case_list.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "engine/joint_runs.hpp"
#include "engine/reference_trial.hpp"
#include "problems/kinds/case_verdicts.hpp"

namespace judge {
namespace {

using CaseStatus = CaseOutcome::Status;

/// One student's odd program must not decide the list for a class.
constexpr std::size_t reports_to_compare = 3;

bool stands_for_its_suite(const PreparedTest& test) {
    const auto& suite = test.source.settings.suite;
    return suite && suite->has_cases() && test.source.input_text.empty();
}

bool has_every_case(const CaseReport& report) {
    return report.is_whole && report.doubt.empty() && !report.cases.empty() &&
           std::ranges::none_of(report.cases, &CaseOutcome::is_container);
}

std::set<std::string> ids_in(const CaseReport& report) {
    std::set<std::string> ids;
    for (const CaseOutcome& one : report.cases) ids.insert(one.id);
    return ids;
}

/// The report whose cases most others have too. One in which nothing passes may only tell of a failed start.
const CaseReport& usual_report(const std::vector<CaseReport>& reports) {
    return *std::ranges::max_element(reports, {}, [&](const CaseReport& report) {
        const bool has_passes =
            std::ranges::count(report.cases, CaseStatus::Passed, &CaseOutcome::status) > 0;
        return std::tuple(has_passes, std::ranges::count(reports, ids_in(report), ids_in),
                          report.cases.size());
    });
}

bool means_case(const std::string& pattern, const std::string& name) {
    return means_test(pattern, name) || means_test(pattern, name.substr(name.rfind('/') + 1));
}

class CaseLister {
public:
    CaseLister(Engine& engine, PreparedProblem& prepared, std::size_t position,
               const std::vector<Submission>& programs, bool is_reference)
        : engine_(engine),
          prepared_(prepared),
          position_(position),
          suite_(prepared.problem.suites[position]),
          programs_(programs),
          is_reference_(is_reference) {}

    void list() {
        const auto is_its_test = [&](const PreparedTest& test) {
            return test.source.settings.suite == suite_ && stands_for_its_suite(test);
        };
        const auto found = std::ranges::find_if(prepared_.tests, is_its_test);
        if (found == prepared_.tests.end()) return;
        // A copy, since the list of tests changes below.
        const PreparedTest whole = *found;  // NOLINT(performance-unnecessary-copy-initialization)
        const std::vector<CaseOutcome> cases = cases_that_count();
        if (cases.empty()) return;
        std::erase_if(prepared_.tests, is_its_test);
        const Arguments names = names_of(cases);
        for (std::size_t index = 0; index < cases.size(); ++index)
            add_test(whole, cases[index], names[index]);
    }

private:
    /// Empty if the program does not get that far, which judging will report.
    std::optional<CaseReport> report_of(Runner& runner, const Submission& submission,
                                        std::string_view selection) const try {
        const Source whole = submission.load();
        const Source& source = whole.with_suites.at(position_);
        if (!whole.refusal.empty()) return std::nullopt;
        const auto program =
            engine_.builder().build(runner, source, prepared_.problem.compiler_limits).program;
        if (!program) return std::nullopt;
        return run_jointly(engine_, runner, *program, suite_,
                           {prepared_.checker, prepared_.problem.limits_for(*source.language)}, selection)
            .report;
    } catch (const std::runtime_error& error) {
        log::debug(std::string("no list of cases: ") + error.what());
        return std::nullopt;
    }

    /// The first `count` that are of use, whatever the number of workers.
    std::vector<CaseReport> first_reports(std::string_view selection, std::size_t count,
                                          const std::function<bool(const CaseReport&)>& is_of_use) {
        std::vector<CaseReport> reports;
        for (std::size_t next = 0; next < programs_.size() && reports.size() < count;) {
            const std::size_t wanted =
                count == 1 && next == 0 ? 1 : std::max(count - reports.size(), engine_.pool().size());
            std::vector<std::optional<CaseReport>> batch(std::min(wanted, programs_.size() - next));
            engine_.for_each("Listing the cases of " + prepared_.problem.id, batch.size(),
                             [&](Runner& runner, std::size_t index) {
                                 batch[index] = report_of(runner, programs_[next + index], selection);
                             });
            next += batch.size();
            for (auto& report : batch) {
                if (report && is_of_use(*report) && reports.size() < count)
                    reports.push_back(*std::move(report));
            }
        }
        return reports;
    }

    std::vector<CaseOutcome> collected_cases() {
        if (suite_->framework->list.empty()) return {};
        auto lists =
            first_reports(list_of_cases, 1, [](const CaseReport& report) { return !report.cases.empty(); });
        return lists.empty() ? std::vector<CaseOutcome>() : std::move(lists[0].cases);
    }

    void note_what_has_run(const std::vector<CaseReport>& reports) {
        for (const CaseReport& report : reports) {
            for (const CaseOutcome& one : report.cases) {
                if (!one.is_skip()) have_run_.insert(one.id);
            }
        }
    }

    std::vector<CaseOutcome> cases_that_count() {
        const std::vector<CaseReport> reports =
            first_reports(all_cases, is_reference_ ? 1 : reports_to_compare, has_every_case);
        const bool asks_collector = reports.empty() || (!is_reference_ && suite_->framework->stands_in);
        const std::vector<CaseOutcome> collected =
            asks_collector ? collected_cases() : std::vector<CaseOutcome>();
        if (reports.empty() && std::ranges::any_of(collected, &CaseOutcome::is_container)) return {};
        std::vector<CaseOutcome> cases = reports.empty() ? collected : usual_report(reports).cases;
        std::set<std::string> known = ids_in({cases});
        std::set<std::string> disabled_for_all;
        for (const CaseOutcome& one : collected) {
            if (one.status == CaseStatus::Disabled) disabled_for_all.insert(one.id);
            if (one.status == CaseStatus::Listed) runs_without_skip_.insert(one.id);
            // Parameters may come from the student's module, for which the collector has only a stand-in.
            if (!one.is_container && !contains(one.id, "[") && known.insert(one.id).second)
                cases.push_back(one);
        }
        note_what_has_run(reports);
        const bool trusts_marks = !asks_collector || !suite_->framework->stands_in;
        std::erase_if(cases, [&](const CaseOutcome& one) {
            if (have_run_.contains(one.id)) return false;
            if (one.status == CaseStatus::Disabled) return trusts_marks || disabled_for_all.contains(one.id);
            return (is_reference_ && one.is_skip()) || skips_itself(code_of_case(one, *suite_));
        });
        if (cases.empty() && !known.empty())
            throw InputError(suite_->declared_at, "every case of these tests is skipped");
        if (!cases.empty()) prepared_.known_cases[position_] = std::move(known);
        drop_cases_of_others(cases);
        return cases;
    }

    /// A command runs the public cases again with the secret ones.
    void drop_cases_of_others(std::vector<CaseOutcome>& cases) const {
        if (cases.empty()) return;
        const bool repeats_public = suite_->framework->is_shell() && suite_->is_secret && position_ > 0;
        const auto is_public = [&](const CaseOutcome& one) {
            return prepared_.known_cases[0].contains(one.id);
        };
        if (repeats_public && !std::ranges::all_of(cases, is_public)) std::erase_if(cases, is_public);
        if (suite_->only_cases.empty()) return;
        std::erase_if(cases, [&](const CaseOutcome& one) {
            return !means_test(suite_->only_cases, one.name) &&
                   !means_test(suite_->only_cases + ".*", one.name);
        });
        if (cases.empty())
            throw InputError(suite_->declared_at, "no case has the name " + suite_->only_cases);
    }

    /// A slash would make a folder of part of a name.
    [[nodiscard]] Arguments names_of(const std::vector<CaseOutcome>& cases) const {
        std::map<std::string, int> uses;
        for (const CaseOutcome& one : cases) ++uses[one.name];
        std::map<std::string, int> taken;
        Arguments names;
        for (const CaseOutcome& one : cases) {
            std::string name = uses[one.name] > 1 && !one.file.empty()
                                   ? fs::path(one.file).stem().string() + "." + one.name
                                   : one.name;
            name = clip(replace_all(replace_all(name, "/", "|"), "\n", " "), 150);
            if (++taken[name] > 1) name += " #" + std::to_string(taken[name]);
            if (!one.title.empty()) name += " (" + clip(replace_all(one.title, "/", "|"), 100) + ")";
            names.push_back(suite_->group + "/" + name);
        }
        return names;
    }

    /// Java's annotation says "visible" by default, which is no decision of the teacher's.
    [[nodiscard]] bool is_made_visible(const CaseOutcome& outcome) const {
        const auto says_so = [&](const SourceFile& file) {
            return is_among(file.name, suite_->test_files) &&
                   (contains(file.text, "\"visible\"") || contains(file.text, "'visible'"));
        };
        return outcome.visibility == "visible" &&
               (suite_->framework->is_shell() || std::ranges::any_of(suite_->files, says_so));
    }

    void add_test(PreparedTest test, const CaseOutcome& outcome, const std::string& name) {
        TestSettings& settings = test.source.settings;
        test.source.name = name;
        test.source.input_text = outcome.id;
        settings.is_known_to_run =
            have_run_.contains(outcome.id) ||
            (outcome.status == CaseStatus::Disabled && runs_without_skip_.contains(outcome.id));
        if (outcome.score && !outcome.weight && !is_reference_)
            throw InputError(
                suite_->declared_at,
                "the report gives '" + clip(outcome.name, 60) +
                    "' a score without a max_score, so only a 'reference' can show what it is worth");
        settings.case_weight = outcome.weight.value_or(outcome.score.value_or(0));
        if (outcome.weight || outcome.score) prepared_.weighted_suites.insert(suite_.get());
        if (is_made_visible(outcome)) settings.shows_message = true;
        if (!outcome.visibility.empty() && outcome.visibility != "visible")
            settings.full_feedback = settings.shows_message = false;
        if (settings.full_feedback || settings.shows_message)
            test.disclosure = std::make_shared<const Disclosure>(
                Disclosure{.full_feedback = settings.full_feedback, .shows_message = settings.shows_message});
        test.data.settings = settings;
        test.data.input = engine_.store().keep(Content::of(outcome.id));
        prepared_.tests.push_back(std::move(test));
    }

    Engine& engine_;
    PreparedProblem& prepared_;
    std::size_t position_;
    std::shared_ptr<const Suite> suite_;
    const std::vector<Submission>& programs_;
    bool is_reference_;
    std::set<std::string> have_run_;
    /// Those that no mark skips when a stand-in takes the program's place.
    std::set<std::string> runs_without_skip_;
};

void leave_out_skipped_cases(PreparedProblem& prepared, bool are_all_listed) {
    for (const auto& [pattern, place] : prepared.problem.suite_rules.skipped) {
        const auto is_meant = [&](const PreparedTest& test) { return means_test(pattern, test.source.name); };
        if (std::erase_if(prepared.tests, is_meant) == 0 && are_all_listed)
            throw InputError(place, "'" + pattern + "' matches no test of " + prepared.problem.id);
        if (prepared.tests.empty())
            throw InputError(place, "this leaves " + prepared.problem.id + " without tests");
    }
}

void give_cases_their_points(PreparedProblem& prepared) {
    Problem& problem = prepared.problem;
    const auto& patterns = problem.suite_rules.case_points;
    if (patterns.empty() && prepared.weighted_suites.empty()) return;
    const Location where = problem.suites[0]->declared_at;
    if (problem.scoring && !patterns.empty())
        throw InputError(where, "the problem's groups give the points, so it can have no 'case_points'");
    if (problem.scoring) return;
    const bool has_secret_tests = !std::ranges::all_of(problem.tests, &TestCase::is_public);
    ScoreGroup group{.max_score = 0};
    for (const TestCase& test : problem.tests) {
        double points = test.is_public && has_secret_tests ? 0 : 1;
        if (prepared.weighted_suites.contains(test.settings.suite.get())) points = test.settings.case_weight;
        for (const auto& [pattern, given] : patterns) {
            if (means_case(pattern, test.name)) points = given;
        }
        *group.max_score += group.test_points[test.name] = points;
    }
    for (const auto& entry : patterns) {
        if (std::ranges::none_of(problem.tests,
                                 [&](const TestCase& test) { return means_case(entry.first, test.name); }))
            throw InputError(where, "'" + entry.first + "' under 'case_points' fits no case");
    }
    if (*group.max_score <= 0) throw InputError(where, "no case of these tests is worth any points");
    problem.scoring = std::move(group);
}

void list_cases(Engine& engine, PreparedProblem& prepared, const std::vector<Submission>& programs,
                bool is_reference) {
    if (programs.empty() || std::ranges::none_of(prepared.tests, stands_for_its_suite)) return;
    Problem& problem = prepared.problem;
    for (std::size_t position = 0; position < problem.suites.size(); ++position)
        CaseLister(engine, prepared, position, programs, is_reference).list();
    const bool are_all_listed = std::ranges::none_of(prepared.tests, stands_for_its_suite);
    if (are_all_listed || !is_reference) leave_out_skipped_cases(prepared, are_all_listed);
    std::ranges::stable_sort(prepared.tests, {},
                             [](const PreparedTest& test) -> const std::string& { return test.source.name; });
    problem.tests.clear();
    std::ranges::transform(prepared.tests, std::back_inserter(problem.tests), &PreparedTest::source);
    if (are_all_listed) give_cases_their_points(prepared);
}

}  // namespace

void list_cases_of_reference(Engine& engine, PreparedProblem& prepared) {
    if (prepared.problem.suites.empty() || !prepared.problem.reference) return;
    if (const auto reference = load_reference(engine, prepared.problem))
        list_cases(engine, prepared, {{.problem = &prepared, .load = [&] { return *reference; }}}, true);
}

void list_cases_of_programs(Engine& engine, PreparedProblem& prepared,
                            const std::vector<Submission>& programs) {
    list_cases(engine, prepared, programs, false);
}

}  // namespace judge
