#pragma once

#include <map>

#include "insight/repair/failing_program.hpp"
#include "programs/languages/edits.hpp"

namespace judge {

/// Rewrites a source so that one build holds many candidates, and a run chooses among them.
/// Each statement, condition and gap between statements becomes a numbered place, which also counts its
/// visits. The language's part with the probes is the other half.
class Switches {
public:
    explicit Switches(const Structure& code);

    [[nodiscard]] std::size_t size() const { return places_.size(); }
    [[nodiscard]] int line_of(std::size_t place) const { return places_.at(place).line; }
    /// Empty for an edit that needs a build of its own, such as one to a declaration.
    [[nodiscard]] std::optional<std::size_t> place_of(const Edit& edit) const;

    /// Each edit must have a place. Its position in the list is its variant's number.
    [[nodiscard]] std::string text_with(const std::vector<Edit>& edits);

    /// Leaves the variant or the place on this line of the last text out of later ones. False if there is
    /// none.
    bool drop_line(int line);
    [[nodiscard]] bool is_dropped(std::size_t variant, std::size_t place) const {
        return dropped_.contains(variant) || places_[place].is_dropped;
    }
    void forget_dropped_variants() { dropped_.clear(); }

private:
    enum class Form : std::uint8_t { Gap, Statement, Condition, Effect, Value };
    struct Place {
        std::size_t offset = 0;
        std::size_t length = 0;
        Form form = Form::Gap;
        int line = 0;
        bool is_dropped = false;
    };
    struct Owner {
        std::size_t place = 0;
        std::optional<std::size_t> variant;
    };

    void add(TokenRange range, Form form);
    void add_gap(std::size_t token);
    void add_places_of(const Statement& statement);
    [[nodiscard]] std::string as_branch(const Place& place, const std::string& text) const;
    void write(const std::string& text, std::optional<Owner> owner);
    void write_place(std::size_t index, const std::map<std::size_t, std::string>& variants);

    const Structure& code_;
    SwitchStyle style_;
    std::vector<Place> places_;
    std::set<std::size_t> dropped_;
    std::string text_;
    /// For each line of the text.
    std::vector<std::optional<Owner>> owners_;
};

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
