#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "classroom/lms/gradebook.hpp"
#include "classroom/lms/platform.hpp"
#include "classroom/publish/student_view.hpp"
#include "model/class_results.hpp"

namespace judge {

/// A file name for each student that is safe on any system, where no two differ only in letter case.
std::vector<std::string> feedback_page_names(const ClassResults& results);

/// Writes the zip file that a platform takes as feedback: a page for each folder of the download, which for a
/// team holds nothing that concerns only one member.
void write_feedback_zip(const ClassResults& results, const Platform& platform, const AtomicFile& file);

/// Writes each graded program to PROBLEM/STUDENT/, and the starter code to PROBLEM-starter/. A team's work is
/// written once.
void write_source_folders(const ClassResults& results, const fs::path& folder);

/// The folder of `grade`, `merge` and `report`. No file is replaced until all the new ones are written, and
/// none that belongs to other grades stays beside them.
class OutputFolder {
public:
    /// Throws InputError if the gradebook is one of the files that would be written.
    OutputFolder(fs::path folder, std::optional<Gradebook> gradebook);

    /// May be called again with the same grades and more explanations.
    void write(const ClassResults& results);
    /// Saves grades that still lack their explanations, unless the folder has the same grades already.
    void save_grades(const ClassResults& results);
    /// Like write(), for results that were read from this folder's own results.json, which stays as it is.
    void render_again(const ClassResults& results);
    /// Makes these adjustments the folder's own, so that the next grading reads them. The earlier file goes
    /// to the history.
    void keep_adjustments(const std::vector<AdjustmentRow>& rows) const;
    /// Writes the counterexamples to accepted programs as tests, in place of any earlier ones.
    void write_new_tests(const ClassResults& results) const;

    [[nodiscard]] const fs::path& path() const { return folder_; }
    /// A line for each student whose score changed. Empty if there were no earlier results.
    [[nodiscard]] const std::optional<std::vector<std::string>>& changes() const { return changes_; }
    /// Where the earlier results were kept, or empty.
    [[nodiscard]] const fs::path& earlier_results() const { return earlier_results_; }
    [[nodiscard]] const std::optional<FilledGradebook>& filled_gradebook() const { return filled_; }

private:
    class Batch;

    void compare_with_earlier(const ClassResults& results);
    void stage_class_files(const ClassResults& results, Batch& batch);
    void clear_away_stale_files(const Batch& batch) const;
    void move_to_history(const std::string& name) const;
    [[nodiscard]] bool grades_changed() const { return changes_ && !changes_->empty(); }

    fs::path folder_;
    std::optional<Gradebook> gradebook_;
    bool has_compared_ = false;
    std::optional<std::vector<std::string>> changes_;
    fs::path earlier_results_;
    std::optional<FilledGradebook> filled_;
};

}  // namespace judge
