#pragma once

#include "base/errors.hpp"

namespace judge {

/// Unpacks a problem into the empty folder `into`, and returns the folder that holds the problem. Links are
/// kept if they stay inside. Refuses more than 200,000 entries or 8 GiB.
fs::path unpack_problem(const fs::path& archive, const fs::path& into);

}  // namespace judge
