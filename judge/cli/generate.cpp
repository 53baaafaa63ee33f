#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "engine/prepare.hpp"
#include "model/result_json.hpp"

namespace judge {
namespace {

struct GenerateFlags {
    std::string problem;
    std::string out;
    SharedFlags shared;
};

void save(const Content& content, const fs::path& path) {
    AtomicFile file(path);
    file.copy_from(content.open());
    file.commit();
}

ExitCode generate(const GenerateFlags& flags) {
    Console console(flags.shared);
    Engine engine(console.engine_options());
    Problem problem = flags.shared.load(flags.problem, engine.languages());
    if (fs::exists(flags.out) && !fs::is_directory(flags.out))
        throw InputError({flags.out}, "is not a folder");
    if (is_within(fs::weakly_canonical(fs::absolute(flags.out)),
                  fs::weakly_canonical(fs::absolute(problem.root / "data")))) {
        throw InputError(
            {flags.out},
            "is the problem's own data folder, where each generated test would then exist twice");
    }
    problem.checkers.clear();

    const PreparedProblem prepared = prepare_tests(engine, std::move(problem));
    for (const auto& test : prepared.tests) {
        if (!test.failure.empty())
            throw JudgeError(test.source.declared_at.text() + ": " + test.source.name + ": " + test.failure);
    }
    std::vector<std::string> names;
    for (const auto& test : prepared.tests) {
        save(test.data.input, fs::path(flags.out) / (test.source.name + ".in"));
        save(test.data.answer, fs::path(flags.out) / (test.source.name + ".ans"));
        names.push_back(test.source.name);
    }
    console.print("Wrote " + plural(names.size(), "test") + " to " + one_line(flags.out) + "\n");
    console.write(flags.shared.json, [&](const TextSink& sink) {
        sink(to_line({{"format", json_format}, {"tests", names}}) + "\n");
    });
    return ExitCode::Success;
}

}  // namespace

Command generate_command_line() {
    const auto flags = std::make_shared<GenerateFlags>();
    return {
        "generate", "Write every test, stored and generated, as NAME.in and NAME.ans",
        "judge generate lakes --out lakes-tests",
        flags->shared.after({{"PROBLEM", &flags->problem, "A problem folder, or a shipped problem's name"},
                             Option("--out DIR", &flags->out, "The folder to write to").required_if(true)}),
        [flags] { return generate(*flags); }};
}

}  // namespace judge
