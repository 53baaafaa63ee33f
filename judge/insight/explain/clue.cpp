#include "insight/explain/clue.hpp"

#include <algorithm>

namespace judge {

Clue& Clue::at(const SourcePlace& place) {
    if (place.file == nullptr) return *this;
    hint.file = place.file->original_name;
    hint.line = place.line;
    return *this;
}

Clue& Clue::on_test(const std::string& test) {
    hint.test = test;
    return *this;
}

Clue& Clue::rated(Strength wanted) {
    strength = wanted;
    return *this;
}

std::vector<Hint> best_of(Clues clues) {
    constexpr std::size_t most = 3;
    std::ranges::stable_sort(clues, {}, &Clue::strength);
    std::vector<Hint> hints;
    for (Clue& clue : clues) {
        Hint& hint = clue.hint;
        const auto repeats = [&](const Hint& earlier) {
            return earlier.kind == hint.kind ||
                   (hint.line > 0 && earlier.line == hint.line && earlier.file == hint.file);
        };
        const bool is_needless = clue.strength == Strength::Guess && clues[0].strength == Strength::Proven;
        if (hints.size() == most || is_needless || std::ranges::any_of(hints, repeats)) continue;
        if (clue.strength == Strength::Guess) {
            hint.text = "This is a guess. " + hint.text;
            hint.general_text = "This is a guess. " + hint.general_text;
        }
        hints.push_back(hint);
    }
    return hints;
}

}  // namespace judge
