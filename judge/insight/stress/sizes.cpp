#include "insight/stress/sizes.hpp"

#include <algorithm>
#include <cmath>

namespace judge {

InputScale SizeSchedule::usual(std::size_t run) const {
    return small(run, ceiling_);
}

InputScale SizeSchedule::small(std::size_t run, std::int64_t most) const {
    const auto grown = static_cast<std::int64_t>(std::sqrt(run % 10'000));
    return {.size = 1 + (grown % std::min(most, ceiling_)), .has_small_values = has_small_values_};
}

std::vector<InputScale> SizeSchedule::large() const {
    std::vector<InputScale> scales;
    for (const std::int64_t size : {30, 100, 300, 1000, 3000, 10'000, 30'000, 100'000, 300'000, 1'000'000}) {
        if (size <= ceiling_)
            scales.push_back({.size = size, .fills_up = true, .has_small_values = has_small_values_});
    }
    return scales;
}

void SizeSchedule::note_too_slow(InputScale scale) {
    constexpr std::int64_t tiny = 8;
    if (scale.size <= tiny && !has_small_values_) {
        has_small_values_ = true;
        return;
    }
    ceiling_ = std::min(ceiling_, std::max<std::int64_t>(2, scale.size / 2));
}

}  // namespace judge
