#pragma once

#include "model/class_json.hpp"

namespace judge {

/// A suite for each submission. It shows all that it is given, so filter first.
void write_junit(const ClassResults& results, const TextSink& sink);

}  // namespace judge
