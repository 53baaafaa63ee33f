#pragma once

#include "classroom/publish/output_folder.hpp"
#include "cli/report_flags.hpp"

namespace judge {

/// Where the results of a class go.
struct ClassFlags {
    std::string out;
    std::string gradebook;
    std::string gradebook_column;
    std::optional<double> gradebook_max;
    std::string id_column;
    std::string encoding;
    std::vector<std::string> archives;
    std::string sources;
    ReportFlags reports;

    std::vector<Option> after(std::vector<Option> own, bool out_is_required);

    /// Takes the roster, the gradebook and their options from the last run into `out`, unless they are given.
    void recall(std::string& roster);
    void remember(const std::string& roster) const;
    /// The programs of --archive. Refuses a bad folder now, before any work.
    [[nodiscard]] Archive earlier_terms(const Languages& languages) const;
    /// Writes the folder of --sources, if there is one.
    void write_sources(const ClassResults& results) const;

    /// Empty without --out. Refuses a bad gradebook or folder now, before any work. With `has_own_roster`,
    /// --id-column is about that file.
    [[nodiscard]] std::optional<OutputFolder> open_folder(Console& console, const std::string& title,
                                                          bool has_own_roster) const;
};

/// Finds common mistakes and similar sources. A failure costs only those.
void review_class(ClassResults& results, const Archive& earlier_terms, const Languages& languages);

/// For a command that runs no program, and so has no Engine.
Languages installed_languages();

/// The summary of a class on the terminal.
void print_class(Console& console, const ClassResults& results, const std::optional<OutputFolder>& folder,
                 Reader reader);

/// The exit code of `grade` and `merge`.
/// Makes the rows of `files` the folder's own, so that the next grading keeps them.
void keep_adjustments(const std::vector<std::string>& files, const ClassResults& results,
                      const OutputFolder& folder);

ExitCode exit_code_for(const ClassResults& results, const std::optional<OutputFolder>& folder);

}  // namespace judge
