#pragma once

#include "base/errors.hpp"
#include "base/files.hpp"
#include "model/class_json.hpp"
#include "model/review.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// Reads a results file, or the results.json of a folder. Throws InputError.
ClassResults load_results(const fs::path& path, ResultParts parts = ResultParts::All);

/// A line for each student whose score on a problem or in total differs, or who came or went.
std::vector<std::string> score_changes(const ClassResults& before, const ClassResults& after);

/// Such as "Ann (1001) on add", wherever adjustments that were made for one program now apply to another.
std::vector<std::string> marks_on_replaced_programs(const ClassResults& before, const ClassResults& after);

/// Keeps a results file in `history/` beside it, named by the time when it was written.
fs::path keep_in_history(const fs::path& file);

/// Empty if both come from the same assignment and submissions, else such as "from other problems".
std::string difference_in_work(const ClassResults& one, const ClassResults& other);

/// Joins shards, given in any order. Throws InputError, naming the folder, for one that is missing,
/// repeated, or made from other problems or submissions. Warns if the shards' tools differ.
ClassResults merge_shards(const std::vector<fs::path>& folders);

/// The sources below a folder, each cut at 64 KiB and named by its path there.
std::vector<SourceText> sources_below(const fs::path& folder, const Languages& languages);

/// Reads the folders of --archive. One with a results.json gives the programs in that, and any other each of
/// its sources.
Archive read_earlier_terms(const std::vector<std::string>& folders, const Languages& languages);

}  // namespace judge
