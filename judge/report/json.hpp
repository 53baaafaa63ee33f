#pragma once

#include "model/class_json.hpp"
#include "model/findings.hpp"

namespace judge {

/// Of a class, or of `judge run`.
void write_results_json(const ClassResults& results, const TextSink& sink);
void write_verifications_json(const std::vector<Verification>& verifications, const TextSink& sink);

}  // namespace judge
