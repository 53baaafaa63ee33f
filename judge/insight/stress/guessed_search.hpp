#pragma once

#include "insight/stress/search.hpp"
#include "problems/inputs/guesses.hpp"

namespace judge {

/// The problem with one of the guesses as its format.
Problem with_guessed_format(Problem problem, const FormatGuesses& guesses, std::size_t stage);

/// Searches under each guess in turn, and shares the runs and the time among them. Unless a validator vouches
/// for the first failure, that input may be invalid, so the later guesses get a short search for up to two
/// more.
StressResult search_guesses(Engine& engine, const Problem& problem, const FormatGuesses& guesses,
                            const Program& program, const SearchOptions& options);

}  // namespace judge
