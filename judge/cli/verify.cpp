#include "authoring/verify.hpp"

#include "base/log.hpp"
#include "classroom/grading/assignment.hpp"
#include "cli/console.hpp"

namespace judge {
namespace {

struct VerifyFlags {
    std::vector<std::string> problems;
    SharedFlags shared;
};

std::vector<Problem> problems_in(const std::string& name, const SharedFlags& flags,
                                 const Languages& languages) {
    if (!is_assignment(name)) return {flags.load(name, languages)};
    std::vector<Problem> problems;
    for (auto& assigned :
         load_assignment(name, Installation::of_this_program().problems(), languages).problems)
        flags.apply_to(problems.emplace_back(std::move(assigned.problem)));
    return problems;
}

ExitCode verify(const VerifyFlags& flags) {
    Console console(flags.shared);
    Engine engine(console.engine_options());
    std::vector<Verification> verifications;
    ExitCode worst = ExitCode::Success;
    for (const auto& name : flags.problems) {
        try {
            for (auto& problem : problems_in(name, flags.shared, engine.languages())) {
                const Verification& found =
                    verifications.emplace_back(verify_problem(engine, std::move(problem)));
                console.print(render_verification(found, console.style(), console.detail()));
                if (found.count(Severity::Error) > 0) worst = std::max(worst, ExitCode::Failure);
                if (found.own_program_failed) worst = ExitCode::JudgeError;
            }
        } catch (const InputError& error) {
            log::error(error.what());
            verifications.push_back({.problem = name, .findings = {{Severity::Error, {name}, error.what()}}});
            worst = std::max(worst, ExitCode::BadInput);
        }
    }
    console.write(flags.shared.json,
                  [&](const TextSink& sink) { write_verifications_json(verifications, sink); });
    return worst;
}

}  // namespace

Command verify_command_line() {
    const auto flags = std::make_shared<VerifyFlags>();
    return {"verify", "Check problems: their tests, checker, examples and time limit",
            "judge verify problems/*",
            flags->shared.after(
                {{"PROBLEM", &flags->problems, "Problems, shipped problems' names, or assignments"}}),
            [flags] { return verify(*flags); }};
}

}  // namespace judge
