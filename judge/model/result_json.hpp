#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "model/stress_result.hpp"

/// The one JSON form of results, used by the cache and by the files that users read.
namespace judge {

using Json = nlohmann::ordered_json;

constexpr int json_format = 1;

void to_json(Json& json, const Difference& difference);
void to_json(Json& json, const TestResult& test);
void from_json(const Json& json, TestResult& test);
void to_json(Json& json, const Picture& picture);
void from_json(const Json& json, Picture& picture);
void to_json(Json& json, const Hint& hint);
void from_json(const Json& json, Hint& hint);
void to_json(Json& json, const Counterexample& found);
void from_json(const Json& json, Counterexample& found);
void to_json(Json& json, const SubmissionResult& result);
void from_json(const Json& json, SubmissionResult& result);

/// A score as JSON: null, a whole number, or a number with at most two decimals.
Json score_json(std::optional<double> score);
std::optional<double> score_from(const Json& json);

/// One line of valid JSON, whatever bytes the strings hold.
std::string to_line(const Json& json);

}  // namespace judge
