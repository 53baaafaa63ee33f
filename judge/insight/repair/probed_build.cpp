#include "insight/repair/probed_build.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "programs/languages/source.hpp"

namespace judge {
namespace {

Source with_probes(const Engine& engine, const Source& source, const std::string& text, std::size_t places) {
    const Language& language = *source.language;
    const std::string probes =
        language_part(engine.options().installation, language, language.traits().switches->probes_part,
                      {{"@PLACES@", std::to_string(places)}});
    Source probed = with_main_text(for_trials(source), text);
    language.syntax->add_probes(probed, static_cast<std::size_t>(main_file_of(source) - source.files.data()),
                                probes);
    return probed;
}

}  // namespace

Source for_trials(const Source& source) {
    return source.with_flags(source.language->traits().trial_flags);
}

void precompile_for_trials(Engine& engine, Runner& runner, const Source& source) {
    constexpr std::size_t usual_builds = 8;
    const HeaderSet leading = leading_headers(source);
    if (leading.empty()) return;
    PrecompiledHeaders& headers = engine.builder().headers_for(runner, for_trials(source));
    for (const HeaderSet& set : headers.plan_for(std::vector(usual_builds, leading)))
        headers.build(runner, set);
}

std::shared_ptr<const Program> build_with_switches(Engine& engine, Runner& runner, const Source& source,
                                                   const Limits& limits, Switches& switches,
                                                   const std::vector<Edit>& edits) {
    constexpr int most_rounds = 10;
    switches.forget_dropped_variants();
    for (int round = 0; round < most_rounds; ++round) {
        const Source probed = with_probes(engine, source, switches.text_with(edits), switches.size());
        const Build build = engine.builder().build(runner, probed, limits, BuildMode::Trial);
        if (build.program) return build.program;
        bool has_dropped = false;
        for (const auto& line : split_lines(build.message)) {
            if (!contains(line, "error")) continue;
            for (const SourcePlace& place : places_in(line, probed))
                has_dropped |= switches.drop_line(place.line);
        }
        if (!has_dropped) break;
    }
    return nullptr;
}

Source starting_in_script(const Engine& engine, Source source, const std::string& script) {
    const std::string text = language_part(engine.options().installation, *source.language, script,
                                           {{"@ENTRY@", to_hexadecimal(source.entry)},
                                            {"@STUDENTS_FILE@", to_hexadecimal(main_file_of(source)->name)}});
    source.entry = "judge_" + script;
    source.files.push_back({source.entry, source.entry, text, SourceFile::Origin::Judge});
    return source;
}

Arguments probe_environment(Duration time, const std::vector<std::pair<std::size_t, std::size_t>>& variants) {
    std::string setting =
        fmt::format("JUDGE_PROBES={}", std::chrono::ceil<std::chrono::milliseconds>(time).count());
    for (const auto& [place, variant] : variants) setting += fmt::format(" {} {}", place, variant);
    for (std::size_t count = variants.size(); count < 2; ++count) setting += " -1 -1";
    return {setting};
}

Tracer::Tracer(Engine& engine, Runner& runner, const FailingProgram& failing, const Source& source,
               const Structure& code)
    : runner_(runner), rules_(failing.rules) {
    const Limits& limits = failing.problem.compiler_limits;
    const SyntaxTraits& traits = code.language.traits();
    if (!traits.trace_script.empty()) {
        program_ = engine.builder()
                       .build(runner, starting_in_script(engine, source, traits.trace_script), limits)
                       .program;
    } else if (traits.switches) {
        program_ = build_with_switches(engine, runner, source, limits, switches_.emplace(code), {});
    }
}

Trace Tracer::trace(const TestData& test, Duration time) {
    if (!program_) return {};
    rules_.environment = probe_environment(time);
    rules_.limits.time = time + std::chrono::seconds(1);
    rules_.limits.output = std::max(rules_.limits.output, Bytes::mib(64));
    const RunReport report = run_test(runner_, *program_, test, rules_).outcome.report;
    Trace trace;
    for (const auto& line : split_lines(report.errors_start + "\n" + report.errors_end)) {
        const auto words = split_words(line);
        if (words.size() != 3 || words[0] != "judge-probe") continue;
        const auto place = parse_integer(words[1]).value_or(-1);
        if (place < 0 || std::cmp_greater_equal(place, switches_ ? switches_->size() : INT32_MAX)) continue;
        const int number =
            switches_ ? switches_->line_of(static_cast<std::size_t>(place)) : static_cast<int>(place);
        trace.reached_lines.insert(number);
        if (const auto count = parse_integer(words[2]).value_or(0); count > 0)
            trace.late_counts[number] = std::max(trace.late_counts[number], count);
    }
    return trace;
}

}  // namespace judge
