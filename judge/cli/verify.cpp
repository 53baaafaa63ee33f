#include "verify/verify.hpp"

#include "base/log.hpp"
#include "cli/console.hpp"

namespace judge {
namespace {

struct VerifyFlags {
    std::vector<std::string> problems;
    SharedFlags shared;
};

ExitCode verify(const VerifyFlags& flags) {
    Console console(flags.shared);
    Engine engine(console.engine_options());
    std::vector<Verification> verifications;
    ExitCode worst = ExitCode::Success;
    for (const auto& name : flags.problems) {
        try {
            const Verification& found =
                verifications.emplace_back(verify_problem(engine, flags.shared.load(name)));
            console.print(render_verification(found, console.style(), console.detail()));
            if (found.count(Severity::Error) > 0) worst = std::max(worst, ExitCode::Failure);
            if (found.own_program_failed) worst = ExitCode::JudgeError;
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
                {{"PROBLEM", &flags->problems, "Problem folders, or shipped problems' names", "", true}}),
            [flags] { return verify(*flags); }};
}

}  // namespace judge
