#pragma once

#include "problems/inputs/chooser.hpp"
#include "problems/inputs/format.hpp"

namespace judge {

struct MadeInput {
    std::string text;
    Tape tape;
};

struct GenerationOptions {
    /// Narrower ranges for some names.
    std::map<std::string, std::pair<std::int64_t, std::int64_t>> ranges;
    std::size_t most_values = 500'000;
};

/// Empty if the choices lead to an empty range, or to too many values.
std::optional<MadeInput> make_input(const InputFormat& format, Chooser chooser,
                                    const GenerationOptions& options = {});

/// Tries several seeds, and smaller sizes. Empty if none gives an input.
std::optional<MadeInput> random_input(const InputFormat& format, std::uint64_t seed, InputScale scale,
                                      const GenerationOptions& options = {});

/// The input of a test "format SEED name=7 name=2..9". Throws InputError.
std::string input_for_test(const InputFormat& format, const std::vector<std::string>& arguments,
                           const Location& where);

}  // namespace judge
