#pragma once

#include <functional>
#include <string>

namespace judge {

struct Progress {
    /// Such as "Judging".
    std::string stage;
    std::size_t done = 0;
    /// 0 if it is not known.
    std::size_t total = 0;
};

/// Called from any thread.
using ProgressSink = std::function<void(const Progress&)>;

}  // namespace judge
