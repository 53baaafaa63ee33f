#pragma once

#include "insight/repair/failing_program.hpp"
#include "insight/repair/switches.hpp"

namespace judge {

/// A source as candidates are tried: with its syntax's trial flags.
Source for_trials(const Source& source);

/// Precompiles the slow headers of a C++ source for its trials, unless an earlier search has.
void precompile_for_trials(Engine& engine, Runner& runner, const Source& source);

/// Builds the source with switches for these edits. Those that do not compile are dropped. Null if it still
/// fails.
std::shared_ptr<const Program> build_with_switches(Engine& engine, Runner& runner, const Source& source,
                                                   const Limits& limits, Switches& switches,
                                                   const std::vector<Edit>& edits);

/// The source with one of its language's parts as its entry.
Source starting_in_script(const Engine& engine, Source source, const std::string& script);

/// The environment that stops such a program after a time, and turns on up to two variants, each given by its
/// place and its number.
Arguments probe_environment(Duration time,
                            const std::vector<std::pair<std::size_t, std::size_t>>& variants = {});

/// What one run did in the main file.
struct Trace {
    std::set<int> reached_lines;
    /// If the time ran out, how often each line ran in its second half.
    std::map<int, std::int64_t> late_counts;
};

/// Runs a program with probes. The source and the structure must outlive it.
class Tracer {
public:
    Tracer(Engine& engine, Runner& runner, const FailingProgram& failing, const Source& source,
           const Structure& code);

    /// Empty if the program cannot be built with probes.
    Trace trace(const TestData& test, Duration time);

private:
    Runner& runner_;
    Rules rules_;
    std::optional<Switches> switches_;
    std::shared_ptr<const Program> program_;
};

}  // namespace judge
