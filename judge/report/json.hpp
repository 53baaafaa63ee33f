#pragma once

#include <functional>

#include "model/verification.hpp"

namespace judge {

/// Receives a document piece by piece, so that a large one is never in memory whole.
using TextSink = std::function<void(std::string_view)>;

void write_results_json(const std::vector<SubmissionResult>& results, const TextSink& sink);
void write_verifications_json(const std::vector<Verification>& verifications, const TextSink& sink);

}  // namespace judge
