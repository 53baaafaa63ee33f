#include "engine/doctor.hpp"

#include "cli/console.hpp"
#include "report/findings.hpp"

namespace judge {
namespace {

ExitCode doctor(const SharedFlags& flags) {
    Console console(flags);
    EngineOptions options = console.engine_options();
    // Only our own probes and samples run, and a host without confinement is what we are here to explain.
    options.allow_unconfined = true;
    Engine engine(options);
    Diagnosis diagnosis;
    diagnose_host(engine, [&](const Check& check) {
        const bool starts_section = diagnosis.empty() || diagnosis.back().section != check.section;
        if (starts_section) console.print(console.style().bold(check.section) + "\n");
        console.print(render_check(check, console.style()));
        diagnosis.push_back(check);
    });
    console.write(flags.json, [&](const TextSink& sink) { sink(diagnosis_json(diagnosis)); });
    return std::ranges::count(diagnosis, Check::State::Bad, &Check::state) == 0 ? ExitCode::Success
                                                                                : ExitCode::Failure;
}

}  // namespace

Command doctor_command_line() {
    const auto flags = std::make_shared<SharedFlags>();
    return {"doctor", "Check this host: confinement, languages and timing", "judge doctor",
            flags->general_options(), [flags] { return doctor(*flags); }};
}

}  // namespace judge
