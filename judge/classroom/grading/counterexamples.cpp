#include "classroom/grading/counterexamples.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/judging.hpp"
#include "insight/explain/pictures.hpp"
#include "insight/stress/own_tests.hpp"
#include "model/result_json.hpp"
#include "programs/languages/source.hpp"

namespace judge {
namespace {

/// Far from the small seeds that authors give their secret tests.
constexpr std::uint64_t fixed_seed = 61;
constexpr Bytes largest_shown = Bytes::kib(16);

bool needs_voters(const Problem& problem, Audience audience) {
    return !problem.reference || (audience == Audience::Student && problem.format_is_inferred);
}

}  // namespace

bool needs_counterexample(const SubmissionResult& result) {
    return result.verdict != Verdict::JE && result.count(Verdict::WA) + result.count(Verdict::RTE) > 0;
}

std::optional<Problem> problem_to_search(const PreparedProblem& prepared) {
    Problem problem = prepared.problem;
    // An interactor's input is seldom what the program reads, and mostly has rules that no test shows.
    if (!problem.interactor.empty() && !problem.can_make_inputs()) return std::nullopt;
    return infer_missing_format(problem, prepared.tests) ? std::optional(std::move(problem)) : std::nullopt;
}

Voters voters_for(Engine& engine, const Problem& problem, Audience audience,
                  const std::vector<const Submission*>& accepted) {
    constexpr std::size_t most = 12;
    Voters voters{.share = audience == Audience::Student ? 0.8 : 0.5};
    if (!needs_voters(problem, audience) || !problem.interactor.empty()) return voters;
    engine.pool().run([&](Runner& runner) {
        std::set<Digest> known;
        for (const Submission* submission : accepted) {
            if (voters.programs.size() == most) break;
            auto program =
                engine.builder().build(runner, submission->load(), problem.compiler_limits).program;
            if (program && known.insert(program->key).second) voters.programs.push_back(std::move(program));
        }
    });
    return voters;
}

bool has_answers(const Problem& problem, const Voters& voters, Audience audience) {
    // A program that fails a test needs no majority against it. An accepted one does.
    const std::size_t fewest = audience == Audience::Student ? 1 : 2;
    return !needs_voters(problem, audience) || voters.programs.size() + (problem.reference ? 1 : 0) >= fewest;
}

CounterexampleFinder::CounterexampleFinder(Engine& engine, const PreparedProblem& prepared, Problem searched,
                                           Voters voters, Audience audience)
    : engine_(engine),
      prepared_(prepared),
      oracle_(engine, std::move(searched), std::move(voters)),
      options_{.seed = fixed_seed,
               .runs = audience == Audience::Student ? 200U : 1000U,
               .time = std::chrono::seconds(audience == Audience::Student ? 10 : 30),
               .shrink_edits = 400,
               .shrink_time = std::chrono::seconds(20)} {
    KeyBuilder key("counterexample 3");
    key.add("oracle", oracle_.key()).add("runs", static_cast<std::int64_t>(options_.runs));
    if (audience == Audience::Student) {
        options_.is_excluded = [secrets = SecretInputs(prepared.tests, oracle_.problem().format_is_inferred)](
                                   const std::string& input) { return secrets.would_show(input); };
    }
    key_ = key.finish();
}

void CounterexampleFinder::add_to(Runner& runner, const Source& source, Entry& entry) {
    const auto program = engine_.builder().build(runner, source, prepared_.problem.compiler_limits).program;
    if (!program) return;
    const Rules rules{oracle_.checker(), entry.result.limits};
    const auto ledger = results_ledger(engine_, *program);
    const Digest key = KeyBuilder("search")
                           .add("search", key_)
                           .add("time", rules.limits.time.count())
                           .add("memory", rules.limits.memory.count)
                           .finish();
    const auto parse = [](const std::optional<std::string>& record) {
        return record && *record != "null" ? std::optional(Json::parse(*record).get<Counterexample>())
                                           : std::nullopt;
    };
    auto record = engine_.options().reuse_results ? ledger->find(key) : std::nullopt;
    // An input that was shown before may have become a secret test since.
    if (!record || (parse(record) && options_.is_excluded(parse(record)->input))) {
        auto found = search(runner, oracle_, *program, options_).counterexample;
        const bool is_useful = found && found->confirmed &&
                               Bytes::of(found->input.size() + found->answer.size()) <= largest_shown;
        if (is_useful) found->output = clip(found->output, largest_shown.size());
        record = is_useful ? to_line(*found) : "null";
        ledger->add(key, *record);
    }
    entry.counterexample = parse(record);
    if (!entry.counterexample) return;
    entry.counterexample->errors = source.for_author(entry.counterexample->errors);
    if (const DriverFilter filter(source); filter.is_needed()) {
        entry.counterexample->errors = filter.apply(entry.counterexample->errors);
        entry.counterexample->output = filter.apply(entry.counterexample->output);
        entry.counterexample->message = filter.apply(entry.counterexample->message);
        entry.counterexample->difference.reset();
    }
    if (!prepared_.visualizer || entry.counterexample->verdict != Verdict::WA) return;
    const TestData test = oracle_.test_of(entry.counterexample->input, entry.counterexample->answer);
    std::ranges::move(draw_output(runner, *prepared_.visualizer, *program, test, rules, *ledger),
                      std::back_inserter(entry.result.pictures));
}

}  // namespace judge
