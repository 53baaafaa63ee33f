#pragma once

#include "base/content.hpp"
#include "model/comparison_options.hpp"
#include "model/result.hpp"

namespace judge {

/// The Problem Package Format's default comparison, in constant memory. Empty if the output is accepted.
std::optional<Difference> first_difference(const Content& answer, const Content& output,
                                           const ComparisonOptions& options);

/// One line, such as `output line 2: expected "7", found "8"`.
std::string describe(const Difference& difference);

}  // namespace judge
