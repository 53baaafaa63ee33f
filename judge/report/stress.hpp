#pragma once

#include "model/stress_result.hpp"
#include "report/terminal.hpp"

namespace judge {

std::string render_stress(const StressResult& result, const std::string& submission, const Style& style,
                          Detail detail);
/// For a search for the slowest input that found no failure.
std::string render_slowest(const StressResult& result, const std::string& submission, Duration limit,
                           const Style& style, Detail detail);
std::string render_mutation(const MutationResult& result, const Style& style, Detail detail);

std::string stress_json(const StressResult& result, std::uint64_t seed);
std::string mutation_json(const MutationResult& result);

}  // namespace judge
