#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"

namespace judge {

/// What the `python3` of the user's shell can import, besides the standard library.
struct PythonEnvironment {
    /// The interpreter inside the active virtual environment. Empty if none is active.
    fs::path launcher;
    /// The folders of installed packages.
    std::vector<std::string> packages;
    /// The one of those that `pip install --user` fills, or empty.
    std::string users_packages;
};

/// Asks the interpreter. Empty if it gives no answer.
std::optional<PythonEnvironment> ask_python(const fs::path& interpreter);

}  // namespace judge
