#pragma once

#include "cli/command.hpp"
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

}  // namespace judge
