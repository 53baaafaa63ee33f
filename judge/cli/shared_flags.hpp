#pragma once

#include "base/units.hpp"
#include "cli/command.hpp"
#include "engine/engine.hpp"
#include "problems/problem.hpp"

namespace judge {

/// The flags of every command that runs programs.
struct SharedFlags {
    std::optional<std::int64_t> jobs;
    std::optional<double> time_limit;
    std::optional<std::int64_t> memory_limit;
    std::string checker;
    std::string checker_protocol;
    std::string compare;
    std::optional<double> float_tolerance;
    std::string json;
    bool no_cache = false;
    bool unconfined = false;
    bool quiet = false;
    bool verbose = false;

    /// `own`, followed by the options of a command that runs no program. All point into this object.
    std::vector<Option> with_output_options(std::vector<Option> own);
    /// Those, and the others that concern no problem.
    std::vector<Option> general_options();
    /// `own`, followed by every shared option.
    std::vector<Option> after(std::vector<Option> own);

    /// Reads the problem that a PROBLEM argument names, and applies the flags to it.
    [[nodiscard]] Problem load(const std::string& argument, const Languages& languages) const;
    void apply_to(Problem& problem) const;
    /// The flags that change a problem, as arguments for another command line.
    [[nodiscard]] Arguments problem_arguments() const;
};

/// Throws InputError if there is no such file or folder.
fs::path existing(const std::string& argument);

/// How `run` and `stress` read and build the user's own program.
struct SourceFlags {
    std::string language;
    std::vector<std::string> include_folders;
    std::vector<std::string> definitions;

    std::vector<Option> after(std::vector<Option> own);
    /// Throws InputError.
    [[nodiscard]] Source read(Engine& engine, const std::string& path, const Problem& problem) const;
    /// The flags as they were given.
    [[nodiscard]] Arguments arguments() const;
};

/// Says which of the language's usual flags the problem's own have replaced, if any.
void note_replaced_flags(const Source& source, const Problem& problem);

/// --repair and its budget, for `run` and `grade`.
struct RepairFlags {
    bool is_wanted = false;
    std::optional<double> seconds;

    /// `own`, followed by these options, which point into this object.
    std::vector<Option> after(std::vector<Option> own) {
        own.push_back({"--repair", &is_wanted,
                       "Search each failing program for a small edit that makes every test pass"});
        own.push_back({"--repair-seconds S", &seconds,
                       "The CPU time for each such search (default: 20); implies --repair",
                       Range{0.1, 3600}});
        return own;
    }

    [[nodiscard]] std::optional<Duration> time() const {
        return is_wanted || seconds ? std::optional(from_seconds(seconds.value_or(20))) : std::nullopt;
    }
};

}  // namespace judge
