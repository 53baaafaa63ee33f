#pragma once

#include "insight/stress/oracle.hpp"

namespace judge {

/// An input that a program fails on.
struct Failure {
    GeneratedInput input;
    Counterexample found;
};

struct SearchOptions {
    std::uint64_t seed = 1;
    std::size_t runs = SIZE_MAX;
    std::optional<Duration> time;
    /// Whether to try inputs as large as the problem allows too, and to check that the generator heeds its
    /// seed.
    bool is_thorough = false;
    /// Whether it is an error if every input is dropped.
    bool needs_usable_input = true;
    /// The program built with sanitizers, to be run where the program itself passes. May be null.
    std::shared_ptr<const Program> sanitized;
    /// Reported if the search finds none of its own.
    std::optional<Failure> known_failure;
    /// Shrinking stops after this many edits, or this long.
    std::size_t shrink_edits = 5000;
    std::optional<Duration> shrink_time;
    /// Whether an input must not be reported.
    std::function<bool(const std::string&)> is_excluded = [](const std::string&) { return false; };
    /// Whether an interrupt during shrinking returns the failure as far as it got, in place of throwing.
    bool survives_interrupt = false;
    ProgressSink progress = [](const Progress&) {};
    /// Gets the first failure before it is shrunk.
    std::function<void(const Counterexample&)> on_failure = [](const Counterexample&) {};
    /// Work for a second core, since shrinking needs only one. It may be called several times.
    std::function<void(Runner&)> while_shrinking = [](Runner&) {};
};

}  // namespace judge
