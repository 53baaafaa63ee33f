#pragma once

#include <set>
#include <string>

#include "model/class_results.hpp"

namespace judge {

// A row of the adjustments keeps its `id` for life. Its `history` lists the versions that it has had, the
// present one last. So of two copies, the one whose history goes on from the other's is the newer.
// report/pages/edits.js keeps the same two columns.

/// Five letters for what the row says. A spreadsheet's way of writing numbers does not change them.
std::string version_of(const AdjustmentRow& row);

/// Whether it says nothing. That is what remains of a removed row, so that no older copy brings it back.
bool is_removed(const AdjustmentRow& row);

/// Adds the present version to the history, if the row has changed since that was written.
void update_history(AdjustmentRow& row);

/// Names the rows of one file that have no id, or that of an earlier row. The same file gets the same names.
class RowNamer {
public:
    void name(AdjustmentRow& row);

private:
    std::set<std::string> taken_;
};

}  // namespace judge
