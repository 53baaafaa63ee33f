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
    return {
        "mutate", "Plant mistakes in the reference, and show those that the tests miss",
        "judge mutate my-problem --save",
        flags->shared.after(
            {{.names = "PROBLEM",
              .target = &flags->problem,
              .help = "A problem folder, or a shipped problem's name",
              .required = true},
             {.names = "--reference",
              .target = &flags->reference,
              .help = "Plant them in this solution instead",
              .value_name = "FILE"},
             {.names = "--runs",
              .target = &flags->runs,
              .help = "Inputs to try on each survivor (default: 1000)",
              .value_name = "N",
              .least = 1,
              .most = 1e9},
             {.names = "--seed",
              .target = &flags->seed,
              .help = "Chooses those inputs (default: 1)",
              .value_name = "N",
              .least = 0,
              .most = 9e18},
             {.names = "--save", .target = &flags->save, .help = "Close each proven gap with a new test"}}),
        [flags] { return mutate(*flags); }};
}

}  // namespace judge
