#pragma once

#include <optional>
#include <string>
#include <vector>

#include "programs/languages/outline.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {

struct ForbiddenUse {
    std::string name;
    int line = 0;
};

/// The first use of one of the names outside comments and strings. A function of the source's own may have
/// such a name.
std::optional<ForbiddenUse> find_forbidden_use(const std::string& text, const Notation& notation,
                                               const std::vector<std::string>& names);

}  // namespace judge
