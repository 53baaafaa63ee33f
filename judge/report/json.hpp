#pragma once

#include "model/class_json.hpp"
#include "model/verification.hpp"

namespace judge {

void write_results_json(const std::vector<SubmissionResult>& results, const TextSink& sink);
void write_verifications_json(const std::vector<Verification>& verifications, const TextSink& sink);

}  // namespace judge
