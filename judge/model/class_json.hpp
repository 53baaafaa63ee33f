#pragma once

#include <functional>
#include <iosfwd>

#include "model/class_results.hpp"
#include "model/result_json.hpp"
#include "model/review.hpp"

namespace judge {

Json sources_json(const std::vector<SourceText>& sources);
std::vector<SourceText> sources_from(const Json& json);

/// The fields of results.json that hold a review. Older results have none.
Json review_json(const Review& review);
Review review_from(const Json& results);

/// Receives a document piece by piece, so that a large one is never in memory whole.
using TextSink = std::function<void(std::string_view)>;

void write_class_json(const ClassResults& results, const TextSink& sink);

enum class ResultParts : std::uint8_t { All, ScoresOnly };

/// Reads what write_class_json() or `judge run --json` wrote. Throws invalid_argument for anything else.
ClassResults read_class_json(std::istream& stream, ResultParts parts = ResultParts::All);

Json adjustments_json(const std::vector<AdjustmentRow>& rows);

}  // namespace judge
