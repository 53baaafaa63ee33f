#pragma once

#include <optional>
#include <string>
#include <vector>

namespace judge {

/// The arguments of the Problem Package Format's default output validator.
struct ComparisonOptions {
    bool case_sensitive = false;
    bool space_change_sensitive = false;
    std::optional<double> absolute_tolerance;
    std::optional<double> relative_tolerance;

    /// Throws invalid_argument for arguments that the format does not allow.
    static ComparisonOptions parse(const std::vector<std::string>& arguments);
};

}  // namespace judge
