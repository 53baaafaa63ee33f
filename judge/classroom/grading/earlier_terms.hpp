#pragma once

#include "base/files.hpp"
#include "model/review.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// The sources below a folder, each cut at 64 KiB and named by its path there.
std::vector<SourceText> sources_below(const fs::path& folder, const Languages& languages);

/// Reads the folders of --archive. One with a results.json gives the programs in that, and any other each of
/// its sources.
Archive read_earlier_terms(const std::vector<std::string>& folders, const Languages& languages);

}  // namespace judge
