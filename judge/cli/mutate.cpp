#include "authoring/strengthen.hpp"
#include "classroom/grading/saved_results.hpp"
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "insight/stress/saving.hpp"
#include "report/stress.hpp"

namespace judge {
namespace {

struct MutateFlags {
    std::string problem;
    std::vector<std::string> programs;
    std::string reference;
    std::optional<std::int64_t> runs;
    std::optional<std::int64_t> seed;
    bool save = false;
    SharedFlags shared;
};

/// The programs that a class handed in for this problem, as its results have kept them.
void add_class(const fs::path& graded, Engine& engine, const Problem& problem,
               std::vector<Suspect>& suspects) {
    const std::size_t before = suspects.size();
    for (const Student& student : load_results(graded).students) {
        for (const Entry& entry : student.entries) {
            if (entry.result.problem != problem.id || entry.result.verdict != Verdict::AC ||
                entry.result.sources.empty())
                continue;
            std::vector<SourceFile> files;
            files.reserve(entry.result.sources.size());
            for (const SourceText& source : entry.result.sources)
                files.push_back({source.name, source.name, source.text});
            suspects.push_back({{.file = student.person.name_and_id()},
                                [&engine, &problem, files, language = entry.result.language] {
                                    return engine.sources().submission(files, {files[0].name, language},
                                                                       problem);
                                }});
        }
    }
    if (suspects.size() == before) throw InputError({graded}, "holds no accepted program for " + problem.id);
}

std::vector<Suspect> named_suspects(const MutateFlags& flags, Engine& engine, const Problem& problem) {
    std::vector<Suspect> suspects;
    for (const std::string& path : flags.programs) {
        if (fs::exists(existing(path) / "results.json")) {
            add_class(path, engine, problem, suspects);
        } else {
            suspects.push_back(
                {{.file = path}, [source = SourceFlags().read(engine, path, problem)] { return source; }});
        }
    }
    return suspects;
}

ExitCode mutate(const MutateFlags& flags) {
    Console console(flags.shared);
    Engine engine(console.engine_options());
    Problem problem = flags.shared.load(flags.problem, engine.languages());
    if (!flags.reference.empty()) problem.reference = {existing(flags.reference)};
    if (flags.save) require_room_for_tests(problem);

    const PreparedProblem prepared = prepare(engine, std::move(problem));
    const MutationResult result = find_gaps(engine, prepared, named_suspects(flags, engine, prepared.problem),
                                            {.seed = static_cast<std::uint64_t>(flags.seed.value_or(1)),
                                             .runs = static_cast<std::size_t>(flags.runs.value_or(1000)),
                                             .shrink_edits = 1000});
    console.print(render_mutation(result, console.style(), console.detail()));
    console.write(flags.shared.json, [&](const TextSink& sink) { sink(mutation_json(result)); });
    bool has_gap = false;
    std::set<fs::path> saved;
    for (const auto& survivor : result.survived) {
        has_gap |= survivor.counterexample || survivor.is_known_wrong;
        if (flags.save && survivor.counterexample)
            saved.insert(
                save_in_fitting_group(engine, prepared.problem, prepared.tests, *survivor.counterexample));
    }
    for (const auto& file : saved) console.print("  saved " + one_line(file.native()) + "\n");
    return has_gap ? ExitCode::Failure : ExitCode::Success;
}

}  // namespace

Command mutate_command_line() {
    const auto flags = std::make_shared<MutateFlags>();
    return {"mutate", "Find wrong programs that the tests miss, and few inputs that catch them",
            "judge mutate my-problem --save",
            flags->shared.after(
                {{"PROBLEM", &flags->problem, "A problem folder, or a shipped problem's name"},
                 {"[PROGRAMS]", &flags->programs,
                  "Programs or graded classes (default: mistakes planted in the reference)"},
                 {"--reference FILE", &flags->reference, "Plant them in this solution instead"},
                 {"--runs N", &flags->runs, "Inputs to try on each survivor (default: 1000)", Range{1, 1e9}},
                 {"--seed N", &flags->seed, "Chooses those inputs (default: 1)", Range{0, 9e18}},
                 {"--save", &flags->save, "Add those inputs to the problem as tests"}}),
            [flags] { return mutate(*flags); }};
}

}  // namespace judge
