#pragma once

#include <cstdint>
#include <string>

#include "base/errors.hpp"

namespace judge {

enum class Severity : std::uint8_t {
    /// Worth knowing, and nothing to mend.
    Note,
    Warning,
    Error,
};

/// Something that `judge verify` has to say about a problem.
struct Finding {
    Severity severity = Severity::Error;
    Location where;
    std::string message;
};

}  // namespace judge
