#include "base/glob.hpp"

#include <fnmatch.h>

#include <sstream>
#include <vector>

#include "base/errors.hpp"

namespace judge {

bool glob_covers(const std::string& pattern, const std::string& path) {
    std::vector<std::string> pending{pattern};
    for (int tried = 0; !pending.empty(); ++tried) {
        if (tried > 1000) throw InputError("the pattern '" + pattern + "' has too many alternatives");
        const std::string current = std::move(pending.back());
        pending.pop_back();
        const auto close = current.find('}');
        const auto open = close == std::string::npos ? close : current.rfind('{', close);
        if (open == std::string::npos) {
            if (fnmatch(current.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0) return true;
            continue;
        }
        std::istringstream choices(current.substr(open + 1, close - open - 1) + ",");
        for (std::string choice; std::getline(choices, choice, ',');) {
            pending.push_back(current.substr(0, open) + choice + current.substr(close + 1));
        }
    }
    return false;
}

}  // namespace judge
