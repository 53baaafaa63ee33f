#pragma once

#include "model/result.hpp"
#include "programs/languages/source.hpp"

namespace judge {

/// Strongest first.
enum class Strength : std::uint8_t {
    /// It accounts for the whole failure.
    Proven,
    /// It was seen to happen in a failing run, or is wrong wherever it stands.
    Observed,
    /// It describes the failure, or often goes with one.
    Likely,
    Guess,
};

struct Clue {
    Hint hint;
    Strength strength = Strength::Observed;

    /// A place without a file leaves the clue as it is.
    Clue& at(const SourcePlace& place);
    Clue& on_test(const std::string& test);
    Clue& rated(Strength wanted);
};

using Clues = std::vector<Clue>;

/// At most three hints, best first, with no kind or line twice. A guess says that it is one, and is left out
/// beside a proof.
std::vector<Hint> best_of(Clues clues);

}  // namespace judge
