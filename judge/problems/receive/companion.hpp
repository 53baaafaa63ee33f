#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/units.hpp"

namespace judge {

/// What the Competitive Companion extension sends for one problem. Any web page may have written it.
struct ReceivedProblem {
    struct Sample {
        std::string input;
        std::string answer;
    };

    std::string name;
    std::vector<Sample> samples;
    std::optional<Duration> time_limit;
    std::optional<Bytes> memory_limit;
    /// What the samples alone cannot judge, for the user.
    std::vector<std::string> warnings;
    /// The problems of one contest share a batch.
    std::string batch;
    std::size_t batch_size = 1;
};

/// Throws InputError.
ReceivedProblem read_companion_json(const std::string& text);

/// Letters, digits and dashes only, such as "g-castle-defense".
std::string folder_name_for(const std::string& problem_name);

/// Writes a new problem folder below `parent`, and returns it. A name that is taken gets a number.
fs::path save_received(const ReceivedProblem& problem, const fs::path& parent);

}  // namespace judge
