#include "authoring/mutate.hpp"

#include "cli/console.hpp"
#include "insight/stress/saving.hpp"
#include "report/stress.hpp"

namespace judge {
namespace {

struct MutateFlags {
    std::string problem;
    std::string reference;
    std::optional<std::int64_t> runs;
    std::optional<std::int64_t> seed;
    bool save = false;
    SharedFlags shared;
};

ExitCode mutate(const MutateFlags& flags) {
    Console console(flags.shared);
    Engine engine(console.engine_options());
    Problem problem = flags.shared.load(flags.problem, engine.languages());
    if (!flags.reference.empty()) problem.reference = {existing(flags.reference)};
    if (flags.save) require_room_for_tests(problem);

    const PreparedProblem prepared = prepare(engine, std::move(problem));
    const MutationResult result =
        mutate_reference(engine, prepared,
                         {.seed = static_cast<std::uint64_t>(flags.seed.value_or(1)),
                          .runs = static_cast<std::size_t>(flags.runs.value_or(1000)),
                          .shrink_edits = 1000});
    console.print(render_mutation(result, console.style(), console.detail()));
    console.write(flags.shared.json, [&](const TextSink& sink) { sink(mutation_json(result)); });
    bool has_gap = false;
    std::set<fs::path> saved;
    for (const auto& survivor : result.survived) {
        if (!survivor.counterexample) continue;
        has_gap = true;
        if (flags.save)
            saved.insert(save_in_fitting_group(engine, prepared.problem, *survivor.counterexample));
    }
    for (const auto& file : saved) console.print("  saved " + one_line(file.native()) + "\n");
    return has_gap ? ExitCode::Failure : ExitCode::Success;
}

}  // namespace

Command mutate_command_line() {
    const auto flags = std::make_shared<MutateFlags>();
    return {"mutate", "Plant mistakes in the reference, and show those that the tests miss",
            "judge mutate my-problem --save",
            flags->shared.after(
                {{"PROBLEM", &flags->problem, "A problem folder, or a shipped problem's name"},
                 {"--reference FILE", &flags->reference, "Plant them in this solution instead"},
                 {"--runs N", &flags->runs, "Inputs to try on each survivor (default: 1000)", Range{1, 1e9}},
                 {"--seed N", &flags->seed, "Chooses those inputs (default: 1)", Range{0, 9e18}},
                 {"--save", &flags->save, "Close each proven gap with a new test"}}),
            [flags] { return mutate(*flags); }};
}

}  // namespace judge
