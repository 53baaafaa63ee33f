#include "engine/sanitizers.hpp"

#include "engine/test_run.hpp"
#include "programs/languages/arrangement.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

const Arguments& flags_to_watch(const Language& language, Watch watch) {
    return watch == Watch::Leaks ? language.traits().leak_flags : language.sanitize;
}

}  // namespace

bool can_watch(const Language& language, Watch watch) {
    return !flags_to_watch(language, watch).empty();
}

Source sanitized(const Source& source, Watch watch) {
    Source watched = source.with_flags(flags_to_watch(*source.language, watch));
    watched.may_leak = watch == Watch::Faults;
    return watched;
}

Limits with_room_for_sanitizers(Limits limits, Watch watch) {
    limits.memory = limits.memory * 3;
    if (watch == Watch::Faults) {
        limits.time *= 3;
        return limits;
    }
    // This build is not optimised at all, and points depend on its running to the end.
    limits.time = (limits.time * 10) + std::chrono::seconds(2);
    limits.memory += Bytes::mib(128);
    return limits;
}

void require_working_sanitizers(Engine& engine, Runner& runner, const Source& source, Bytes memory) {
    if (source.language->sample.empty()) return;
    Source sample = source_from_text(*source.language, source.language->sample);
    sample.flags = source.flags;
    sample.may_leak = source.may_leak;
    const auto program = engine.build_own(runner, sample, "with these flags, a correct program");
    const Limits limits{.time = std::chrono::seconds(10), .memory = memory};
    const RunReport report = run_program(runner, *program, invocation_for({}, limits)).report;
    if (!report.succeeded())
        throw JudgeError("with the sanitizers in these flags, a correct program " + describe_failure(report));
}

Build build_sanitized(Engine& engine, Runner& runner, const Source& source, const Problem& problem,
                      Watch watch) {
    const Source watched = sanitized(source, watch);
    require_working_sanitizers(engine, runner, watched,
                               with_room_for_sanitizers(problem.limits_for(*source.language), watch).memory);
    return engine.builder().build(runner, watched, problem.compiler_limits);
}

}  // namespace judge
