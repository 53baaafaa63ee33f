#pragma once

#include "classroom/publish/reports.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace judge {

/// The reports that any command with results can write, and who will read them.
struct ReportFlags {
    std::string junit;
    std::string html;
    std::string gradescope;
    std::string classroom50;
    std::string feedback;
    std::string show;

    /// `own`, followed by these options.
    std::vector<Option> after(std::vector<Option> own);

    /// Call it before any work: it refuses a destination that cannot be written, and quietens a log that
    /// students will read.
    [[nodiscard]] Reports prepare(Console& console, const std::string& json) const;

    /// The level for students that --feedback names, or else `usual`.
    [[nodiscard]] Feedback level_or(Feedback usual) const;
    /// Whom the terminal, --json and --html are for.
    [[nodiscard]] Reader reader() const;
    /// The same for the summary of a class, which --feedback leaves whole.
    [[nodiscard]] Reader reader_of_summary() const;
    /// The results of `judge run`, or of a class of one, as reader() may see them.
    void print(Console& console, const ClassResults& results) const;
};

}  // namespace judge
