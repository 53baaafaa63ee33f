#include "insight/repair/repair.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "insight/repair/printed_text.hpp"
#include "insight/repair/probed_build.hpp"
#include "insight/repair/quick_tester.hpp"
#include "insight/stress/search.hpp"
#include "problems/checking/comparison.hpp"

namespace judge {
namespace {

/// Ochiai's measure, from 0 to 1. Empty for a line that no test reached, such as a declaration.
std::optional<double> suspicion_of(int line, const std::vector<Coverage>& coverage) {
    double failed = 0;
    double failed_here = 0;
    double here = 0;
    for (const Coverage& test : coverage) {
        failed += test.passed ? 0 : 1;
        if (!test.lines.contains(line)) continue;
        ++here;
        failed_here += test.passed ? 0 : 1;
    }
    if (here == 0 || failed == 0) return std::nullopt;
    return failed_here / std::sqrt(failed * here);
}

using namespace std::chrono_literals;

/// Candidates are tried on the smallest tests. Only a repair has to pass them all.
constexpr std::size_t most_tried_tests = 8;

/// An edit that mends a part of the failures, or brings an output closer.
struct PartialRepair {
    Candidate candidate;
    std::size_t tests_passed = 0;
    double closeness = 0;
};

class RepairSearch {
public:
    RepairSearch(Engine& engine, Runner& runner, const FailingProgram& failing, Oracle* oracle,
                 Duration budget)
        : engine_(engine),
          runner_(runner, budget),
          failing_(failing),
          oracle_(oracle),
          text_(main_file_of(failing.source)->text) {
        for (auto some : {failing.tests_with(Verdict::AC), failing.failed_tests()}) {
            some.resize(std::min(some.size(), most_tried_tests));
            tests_.insert(tests_.end(), some.begin(), some.end());
        }
    }

    /// Half of the budget is for single candidates. A wrong form would hide that an edit mends the logic, so
    /// a quarter is for one after the form is mended. The rest goes to a second edit after the best partial
    /// repairs.
    std::optional<Repair> run() {
        precompile_for_trials(engine_, runner_, failing_.source);
        std::vector<PartialRepair> partial_repairs;
        std::string text = text_;
        std::vector<Candidate> steps = mend_form(text);
        if (const auto found = search(text_, 2, steps.empty() ? 0.5 : 0.3, partial_repairs))
            return repair_from({*found});
        if (!steps.empty()) {
            std::vector<PartialRepair> unused;
            const auto found = is_right(text) ? Candidate() : search(text, 2, 0.75, unused);
            if (found) steps.push_back(*found);
            if (found) return repair_from(steps);
        }
        std::ranges::stable_sort(partial_repairs, std::greater(), [](const PartialRepair& partial) {
            return static_cast<double>(partial.tests_passed) + partial.closeness -
                   (partial.candidate.cost * 0.6);
        });
        std::map<int, int> tries_on_line;
        for (const PartialRepair& partial : partial_repairs) {
            if (partial.candidate.edits.size() > 1 || ++tries_on_line[partial.candidate.edits[0].line] > 2)
                continue;
            std::vector<PartialRepair> unused;
            if (const auto found =
                    search(partial.candidate.applied_to(text_), 1, runner_.share_spent() + 0.125, unused))
                return repair_from({partial.candidate, *found});
        }
        return std::nullopt;
    }

private:
    static std::vector<Pattern::Match> numbers_in(const std::string& text) {
        static const Pattern number(R"(-?\d+(\.\d+)?)");
        return number.find_all(text);
    }

    /// A text's characters apart from its numbers, which are the logic's business.
    static std::string form_of(const std::string& text) {
        std::string form = text.substr(0, 2000);
        const auto numbers = numbers_in(form);
        for (const Pattern::Match& one : std::views::reverse(numbers))
            form.replace(one.begin, one.end - one.begin, "0");
        return form;
    }

    /// What the output would be if only its form were mended.
    static std::string with_numbers_of(const std::string& output, std::string answer) {
        const auto found = numbers_in(output);
        const auto wanted = numbers_in(answer);
        for (std::size_t index = found.size() == wanted.size() ? found.size() : 0; index-- > 0;)
            answer.replace(wanted[index].begin, wanted[index].end - wanted[index].begin, output,
                           found[index].begin, found[index].end - found[index].begin);
        return answer;
    }

    /// The number of tests whose output has the form of some answer, and the wrong outputs.
    std::size_t well_formed_outputs(const Source& source, std::map<const JudgedTest*, std::string>& wrong) {
        const auto program =
            engine_.builder().build(runner_, source, failing_.problem.compiler_limits).program;
        std::size_t count = 0;
        for (const JudgedTest* test : program ? tests_ : std::vector<const JudgedTest*>()) {
            if (test->passed_a_limit() || !test->data.settings.has_printed_answer()) continue;
            const std::string output =
                run_test(runner_, *program, test->data, failing_.rules).outcome.output.start(Bytes::kib(2));
            const bool is_well_formed = std::ranges::any_of(tests_, [&](const JudgedTest* any) {
                return !first_difference(Content::of(form_of(any->data.answer.start(Bytes::kib(2)))),
                                         Content::of(form_of(output)), test->data.settings.comparison);
            });
            if (is_well_formed) ++count;
            if (!is_well_formed) wrong[test] = output;
        }
        return count;
    }

    /// The correction of one printed string that gives more outputs the form of an answer, if there is one.
    std::optional<Candidate> better_form(const std::string& text) {
        constexpr std::size_t most_tried = 6;
        const Source source = with_main_text(failing_.source, text);
        std::map<const JudgedTest*, std::string> wrong;
        const std::size_t before = well_formed_outputs(source, wrong);
        const Structure code(text, *source.language);
        CandidateList list(code);
        for (const JudgedTest* test : tests_) {
            if (!wrong.contains(test)) continue;
            const std::string answer = test->data.answer.start(Bytes::kib(2));
            for (const std::string& wanted : {with_numbers_of(wrong.at(test), answer), answer})
                add_text_edits(code, strings_that_printed(code, wrong.at(test), wanted), test->name, list);
        }
        std::vector<Candidate> candidates = list.take();
        const auto digits_in = [](std::string_view part) { return std::ranges::count_if(part, is_digit); };
        std::erase_if(candidates, [&](const Candidate& one) {
            return one.quoted_test.empty() || digits_in(one.applied_to(text)) > digits_in(text);
        });
        std::ranges::stable_sort(candidates, {}, &Candidate::cost);
        candidates.resize(std::min(candidates.size(), most_tried));
        for (const Candidate& candidate : candidates) {
            if (well_formed_outputs(with_main_text(failing_.source, candidate.applied_to(text)), wrong) >
                before)
                return candidate;
        }
        return std::nullopt;
    }

    /// Returns the edits that it has made to `text`. None adds a line.
    std::vector<Candidate> mend_form(std::string& text) {
        constexpr std::size_t most_edits = 3;
        std::vector<Candidate> steps;
        while (steps.size() < most_edits && runner_.share_spent() < 0.15) {
            const auto step = better_form(text);
            if (!step) break;
            text = steps.emplace_back(*step).applied_to(text);
        }
        return steps;
    }

    std::vector<Candidate> candidates_for(const Source& source, const Structure& code) {
        CandidateList list(code);
        const Build build = engine_.builder().build(runner_, source, failing_.problem.compiler_limits);
        if (!build.program) return {};
        Tracer tracer(engine_, runner_, failing_, source, code);
        std::vector<Coverage> coverage;
        for (const JudgedTest* test : tests_) {
            if (test->passed_a_limit() && !coverage.empty() && !coverage.back().passed) continue;
            coverage.push_back({tracer.trace(test->data, 100ms).reached_lines, test->verdict == Verdict::AC});
            if (test->verdict != Verdict::WA || !test->data.settings.has_printed_answer()) continue;
            const std::string output = run_test(runner_, *build.program, test->data, failing_.rules)
                                           .outcome.output.start(Bytes::mib(1));
            add_text_edits(code, strings_that_printed(code, output, test->data.answer.start(Bytes::mib(1))),
                           test->name, list);
        }
        code.language.syntax->add_edits(code, list);
        auto candidates = list.take();
        rank_candidates(candidates, coverage);
        return candidates;
    }

    std::optional<Candidate> search(const std::string& text, std::size_t most_places, double until_share,
                                    std::vector<PartialRepair>& partial_repairs) {
        const Source source = with_main_text(failing_.source, text);
        if (main_file_of(source) == nullptr) return std::nullopt;
        const Structure code(text, *source.language);
        std::vector<Candidate> candidates = candidates_for(source, code);
        std::erase_if(candidates,
                      [&](const Candidate& candidate) { return candidate.edits.size() > most_places; });
        candidates.insert(candidates.begin(), Candidate());
        const TestingWork work{engine_, runner_, failing_, source, code, candidates};
        auto tester = make_script_tester(work);
        if (!tester) tester = make_building_tester(work);

        std::vector<Trial> unchanged = tester->run({0}, tests_).at(0);
        const std::size_t hardest = first_to_try(unchanged);
        for (std::size_t first = 1; first < candidates.size() && runner_.share_spent() < until_share;
             first += tester->group_size()) {
            std::vector<std::size_t> group(std::min(tester->group_size(), candidates.size() - first));
            std::iota(group.begin(), group.end(), first);
            const auto first_trials = tester->run(group, {tests_[hardest]});
            std::vector<std::size_t> promising;
            for (std::size_t index = 0; index < group.size(); ++index) {
                const Trial& trial = first_trials[index][0];
                if (trial.passed) promising.push_back(group[index]);
                if (!trial.passed && trial.closeness > unchanged[hardest].closeness)
                    partial_repairs.push_back(
                        {candidates[group[index]], passes_in(unchanged), trial.closeness});
            }
            const auto rows = tester->run(promising, tests_);
            for (std::size_t index = 0; index < promising.size(); ++index) {
                const Candidate& candidate = candidates[promising[index]];
                if (passes_in(rows[index]) == tests_.size() && is_right(candidate.applied_to(text)))
                    return candidate;
                if (passes_in(rows[index]) > passes_in(unchanged))
                    partial_repairs.push_back({candidate, passes_in(rows[index]), 1});
            }
        }
        return std::nullopt;
    }

    static std::size_t passes_in(const std::vector<Trial>& row) {
        return static_cast<std::size_t>(std::ranges::count(row, true, &Trial::passed));
    }

    /// Among the tests that fail, the one with the longest answer is the hardest to pass by chance.
    [[nodiscard]] std::size_t first_to_try(const std::vector<Trial>& unchanged) const {
        const auto merit = [&](std::size_t index) {
            const JudgedTest& test = *tests_[index];
            return std::tuple(!unchanged[index].passed, test.verdict != Verdict::AC,
                              test.cpu < 100ms || test.passed_a_limit(),
                              std::min(test.data.answer.size(), Bytes{20}));
        };
        std::size_t best = 0;
        for (std::size_t index = 1; index < tests_.size(); ++index) {
            if (merit(index) > merit(best)) best = index;
        }
        return best;
    }

    bool is_right(const std::string& text) {
        const auto program =
            engine_.builder()
                .build(runner_, with_main_text(failing_.source, text), failing_.problem.compiler_limits)
                .program;
        if (!program) return false;
        for (const auto& tests : {failing_.failed_tests(), failing_.tests_with(Verdict::AC),
                                  failing_.tests_with(Verdict::SKIP)}) {
            for (const JudgedTest* test : tests) {
                if (run_test(runner_, *program, test->data, failing_.rules).result.verdict != Verdict::AC)
                    return false;
            }
        }
        return oracle_ == nullptr ||
               !judge::search(runner_, *oracle_, *program, {.runs = 200, .time = 2s, .shrink_edits = 0})
                    .counterexample;
    }

    /// Each candidate is an edit of what those before it have made. Only the first of two may add lines.
    [[nodiscard]] Repair repair_from(const std::vector<Candidate>& candidates) const {
        Repair repair;
        std::string text = text_;
        for (const Candidate& candidate : candidates) {
            for (const Edit& edit : candidate.edits) {
                const Edit& earlier = candidates[0].edits[0];
                const auto added_lines = std::ranges::count(text, '\n') - std::ranges::count(text_, '\n');
                const int line = text != text_ && edit.line > earlier.line
                                     ? std::max(earlier.line, edit.line - static_cast<int>(added_lines))
                                     : edit.line;
                repair.steps.push_back({candidate.mistake, line, describe_edit(edit, text)});
            }
            const auto quoted = std::ranges::find(failing_.tests, candidate.quoted_test, &JudgedTest::name);
            if (quoted != failing_.tests.end() && (repair.quoted_test.empty() || !quoted->is_public))
                repair.quoted_test = quoted->name;
            text = candidate.applied_to(text);
        }
        return repair;
    }

    Engine& engine_;
    MeteredRunner runner_;
    const FailingProgram& failing_;
    Oracle* oracle_;
    std::string text_;
    /// Those that passed come first.
    std::vector<const JudgedTest*> tests_;
};

std::string as_one_line(std::string_view code) {
    return "`" + clip(join(split_words(code), " "), 200) + "`";
}

}  // namespace

void rank_candidates(std::vector<Candidate>& candidates, const std::vector<Coverage>& coverage) {
    constexpr double never = 100;
    for (Candidate& candidate : candidates) {
        double best = 0;
        for (const Edit& edit : candidate.edits) {
            // These also change what runs beside their own lines.
            const bool reaches_further = edit.length == 0 || candidate.mistake == Mistake::Placement ||
                                         candidate.mistake == Mistake::Condition;
            const bool is_declaration =
                candidate.mistake == Mistake::InitialValue || candidate.mistake == Mistake::Size;
            best = std::max({best, suspicion_of(edit.line, coverage).value_or(is_declaration ? 0.8 : 0.1),
                             reaches_further ? 0.3 : 0});
        }
        candidate.cost += best == 0 ? never : 2 * (1 - best);
    }
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.cost >= never; });
    std::ranges::stable_sort(candidates, {}, &Candidate::cost);
}

std::string describe_edit(const Edit& edit, const std::string& text) {
    if (edit.length == 0)
        return "add " + as_one_line(edit.replacement) +
               (edit.replacement.starts_with('\n') ? " after this line" : " before this line");
    const std::size_t first = text.rfind('\n', edit.offset) + 1;
    const std::size_t end = std::min(text.find('\n', edit.offset + edit.length), text.size());
    const std::string before = text.substr(first, end - first);
    const std::string after = std::string(before).replace(edit.offset - first, edit.length, edit.replacement);
    if (is_one_of(trim(after), "; pass") || trim(after).empty()) return "remove " + as_one_line(before);
    if (split_words(before) == split_words(after) && trim(before) == trim(after))
        return after.size() < before.size() ? "indent this line less" : "indent this line more";
    return "change it to `" + clip(replace_all(trim(after), "\n", " ⏎ "), 240) + "`";
}

std::optional<Repair> find_repair(Engine& engine, Runner& runner, const FailingProgram& failing,
                                  Oracle* oracle, Duration budget) {
    if (main_file_of(failing.source) == nullptr || failing.failed_tests().empty()) return std::nullopt;
    try {
        return RepairSearch(engine, runner, failing, oracle, budget).run();
    } catch (const MeteredRunner::Spent&) {
        return std::nullopt;
    }
}

}  // namespace judge
