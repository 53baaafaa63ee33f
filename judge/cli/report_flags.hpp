#pragma once

#include "cli/console.hpp"

namespace judge {

/// The reports that any command with results can write, besides JSON.
struct ReportFlags {
    std::string junit;
    std::string html;
    std::string gradescope;
    std::string classroom50;
    std::string feedback;

    /// `own`, followed by these options.
    std::vector<Option> after(std::vector<Option> own);
    /// Call it before any work: it refuses a destination that cannot be written, and quietens a log that
    /// students will read.
    void reserve(Console& console) const;

    /// What students may see.
    [[nodiscard]] Feedback for_students(Feedback usual) const;
    /// What the terminal, JSON and HTML show: everything, unless asked otherwise or in a CI job.
    [[nodiscard]] Feedback for_this_user(Feedback usual) const;

    /// Writes the reports for students and their platforms, GitHub's too if its environment is there.
    void write_for_platforms(Console& console, const ClassResults& results) const;
    void write_gradescope(Console& console, const ClassResults& results) const;
    /// Writes --json and --html. `results` is written as it is.
    void write_for_user(Console& console, const ClassResults& results, const std::string& json) const;
};

}  // namespace judge
