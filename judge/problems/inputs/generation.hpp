#pragma once

#include <numeric>
#include <vector>

#include "problems/inputs/chooser.hpp"
#include "problems/inputs/format.hpp"

namespace judge {

/// Which vertices the edges so far connect. Vertices count from 0.
class Components {
public:
    explicit Components(std::size_t vertices) : leaders_(vertices), count_(vertices) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    void connect(std::size_t one, std::size_t other) {
        one = leader_of(one);
        other = leader_of(other);
        if (one != other) --count_;
        leaders_[one] = other;
    }
    [[nodiscard]] std::size_t count() const { return count_; }

private:
    std::size_t leader_of(std::size_t vertex) {
        while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
        return vertex;
    }

    std::vector<std::size_t> leaders_;
    std::size_t count_;
};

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
