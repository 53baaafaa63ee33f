#pragma once

#include "insight/repair/repair.hpp"
#include "model/result.hpp"

namespace judge {

/// A hint of the kind "repair" for each place. Its text names the kind of mistake, and only its fix the edit.
std::vector<Hint> hints_for_repair(const Repair& repair, const Source& source);

}  // namespace judge
