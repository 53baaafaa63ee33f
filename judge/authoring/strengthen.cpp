#include "authoring/strengthen.hpp"

#include <algorithm>

#include "authoring/statements.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "engine/judging.hpp"
#include "insight/stress/guessed_search.hpp"
#include "insight/stress/own_tests.hpp"
#include "insight/stress/text_shrinker.hpp"

namespace judge {
namespace {

std::vector<Suspect> wrong_examples(Engine& engine, const Problem& problem) {
    std::vector<Suspect> suspects;
    for (const Example& example : problem.examples) {
        const auto must_fail = [](const Expectation& expectation) {
            return !expectation.required.contains(Verdict::AC);
        };
        if (std::ranges::any_of(example.expectations, must_fail))
            suspects.push_back(
                {{.file = example.name, .is_known_wrong = true}, [&engine, &problem, &example] {
                     return engine.sources().example(example.program, problem);
                 }});
    }
    return suspects;
}

void require_right_reference(Engine& engine, const PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    if (!problem.reference)
        throw InputError({problem.root}, "there is no reference solution to give the answers");
    const auto load = [&] {
        return engine.sources().example(problem.reference.value_or(ProgramPath()), problem);
    };
    const SubmissionResult result =
        judge_submissions(engine, {{&prepared, "the reference", load}},
                          {.stage = "Judging the reference", .fail_fast = true, .evidence_limit = 0})[0];
    check_interrupt();
    if (result.verdict != Verdict::AC)
        throw JudgeError("the reference itself gets " + code_of(result.verdict) + "; see 'judge verify'");
}

/// Leaves only those that pass every test, and counts the others into `result`.
void keep_survivors(Engine& engine, const PreparedProblem& prepared, std::vector<Suspect>& suspects,
                    MutationResult& result) {
    std::vector<Submission> submissions;
    submissions.reserve(suspects.size());
    for (const Suspect& suspect : suspects)
        submissions.push_back({&prepared, suspect.description.file, suspect.load});
    const auto verdicts = judge_submissions(
        engine, submissions,
        {.stage = "Judging the programs on " + prepared.problem.id, .fail_fast = true, .evidence_limit = 0});
    check_interrupt();
    std::vector<Suspect> survivors;
    for (std::size_t index = 0; index < suspects.size(); ++index) {
        const SubmissionResult& judged = verdicts[index];
        const TestResult* test = judged.deciding_test();
        if (judged.verdict == Verdict::JE && test != nullptr)
            throw JudgeError(judged.submission + " could not be judged: " + test->name + ": " +
                             test->message);
        if (judged.verdict == Verdict::JE) log::warning(judged.submission + " is left out", judged.message);
        if (judged.verdict == Verdict::AC) survivors.push_back(std::move(suspects[index]));
        if (judged.verdict != Verdict::AC && judged.verdict != Verdict::JE) ++result.killed;
    }
    suspects = std::move(survivors);
}

/// Null if no input can be made. A guessed one is fit to be a test only if a validator has accepted it.
std::unique_ptr<Oracle> oracle_for(Engine& engine, const PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    if (problem.can_make_inputs()) return std::make_unique<Oracle>(engine, problem);
    const auto guesses = problem.validators.empty() ? std::nullopt
                                                    : guess_formats(inputs_to_infer_from(prepared.tests),
                                                                    text_of_statement(problem));
    if (!guesses) return nullptr;
    auto oracle = std::make_unique<Oracle>(engine, with_guessed_format(problem, *guesses, guesses->usual));
    return oracle->can_validate() ? std::move(oracle) : nullptr;
}

/// Gives each survivor one of the few inputs that catch all that can be caught.
void share_counterexamples(Engine& engine, Oracle& oracle,
                           const std::vector<std::shared_ptr<const Program>>& programs,
                           const SearchOptions& options, std::vector<Survivor>& survivors) {
    std::set<std::string, decltype(&is_smaller_input)> distinct(is_smaller_input);
    for (const Survivor& survivor : survivors) {
        if (survivor.counterexample) distinct.insert(survivor.counterexample->input);
    }
    const std::vector<std::string> inputs(distinct.begin(), distinct.end());
    std::vector<std::map<std::size_t, Counterexample>> failures(survivors.size());
    engine.for_each("Choosing the inputs", survivors.size(), [&](Runner& runner, std::size_t index) {
        const Trials trials({}, oracle, *programs[index], options);
        const auto& own = survivors[index].counterexample;
        for (std::size_t input = 0; input < inputs.size(); ++input) {
            if (own && own->input == inputs[input]) {
                failures[index][input] = *own;
            } else if (InputTrial trial = trials.run(runner, {.text = inputs[input]}, trials.time_limit());
                       trial.outcome == InputTrial::Outcome::Failed) {
                trial.found.confirmed =
                    trials.run(runner, {.text = inputs[input]}, trials.time_limit()).outcome == trial.outcome;
                if (trial.found.confirmed) failures[index][input] = std::move(trial.found);
            }
        }
    });
    std::vector<std::set<std::size_t>> caught(inputs.size());
    for (std::size_t index = 0; index < survivors.size(); ++index) {
        for (const auto& [input, found] : failures[index]) caught[input].insert(index);
    }
    for (const std::size_t input : fewest_covering(caught)) {
        for (const std::size_t index : caught[input])
            survivors[index].counterexample = failures[index].at(input);
    }
}

}  // namespace

std::vector<std::size_t> fewest_covering(const std::vector<std::set<std::size_t>>& sets) {
    std::vector<std::size_t> chosen;
    std::map<std::size_t, int> covers;
    const auto gain_of = [&](const std::set<std::size_t>& set) {
        return std::ranges::count_if(set, [&](std::size_t member) { return !covers.contains(member); });
    };
    while (!sets.empty()) {
        const auto best = std::ranges::max_element(sets, {}, gain_of);
        if (gain_of(*best) == 0) break;
        chosen.push_back(static_cast<std::size_t>(best - sets.begin()));
        for (const std::size_t member : *best) ++covers[member];
    }
    // Later choices may have made an early one needless.
    std::erase_if(chosen, [&](std::size_t position) {
        if (std::ranges::any_of(sets[position], [&](std::size_t member) { return covers[member] == 1; }))
            return false;
        for (const std::size_t member : sets[position]) --covers[member];
        return true;
    });
    return chosen;
}

MutationResult find_gaps(Engine& engine, const PreparedProblem& prepared, std::vector<Suspect> suspects,
                         const SearchOptions& options) {
    const Problem& problem = prepared.problem;
    require_right_reference(engine, prepared);
    MutationResult result{.problem = problem.id};
    if (suspects.empty()) suspects = mutants_of_reference(engine, prepared, result);
    std::ranges::move(wrong_examples(engine, problem), std::back_inserter(suspects));
    if (suspects.empty())
        throw InputError({problem.root},
                         "has no wrong examples, and mistakes can be planted only in C, C++, Java and "
                         "Python; name programs to catch");
    keep_survivors(engine, prepared, suspects, result);
    for (const Suspect& suspect : suspects) result.survived.push_back(suspect.description);
    const auto oracle = oracle_for(engine, prepared);
    result.searched = oracle != nullptr;
    if (!oracle) return result;

    std::vector<std::shared_ptr<const Program>> programs(suspects.size());
    engine.for_each("Stress-testing the survivors", suspects.size(), [&](Runner& runner, std::size_t index) {
        programs[index] =
            engine.builder().build(runner, suspects[index].load(), problem.compiler_limits).program;
        if (!programs[index]) throw JudgeError(suspects[index].description.file + " no longer builds");
        SearchOptions own = options;
        // A whole program may be wrong only in its speed, or in a number's size.
        own.is_thorough = suspects[index].description.line == 0;
        auto found = search(runner, *oracle, *programs[index], own).counterexample;
        // A failure that comes and goes would make a test that proves nothing.
        if (found && found->confirmed) result.survived[index].counterexample = std::move(found);
    });
    share_counterexamples(engine, *oracle, programs, options, result.survived);
    return result;
}

}  // namespace judge
