#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

/// JE means "not graded": the judge or the problem failed. SKIP is a test that was not run.
enum class Verdict : std::uint8_t { AC, WA, TLE, MLE, OLE, RTE, CE, JE, SKIP };

constexpr std::array<std::string_view, 9> verdict_codes{"AC",  "WA", "TLE", "MLE", "OLE",
                                                        "RTE", "CE", "JE",  "SKIP"};

inline std::string code_of(Verdict verdict) {
    return std::string(verdict_codes.at(static_cast<std::size_t>(verdict)));
}

inline std::string words_for(Verdict verdict) {
    constexpr std::array words{"accepted",
                               "wrong answer",
                               "time limit exceeded",
                               "memory limit exceeded",
                               "output limit exceeded",
                               "run-time error",
                               "compile error",
                               "not graded",
                               "not run"};
    return words.at(static_cast<std::size_t>(verdict));
}

constexpr std::optional<Verdict> parse_verdict(std::string_view code) {
    for (std::size_t index = 0; index < verdict_codes.size(); ++index) {
        if (verdict_codes[index] == code) return static_cast<Verdict>(index);
    }
    return std::nullopt;
}

constexpr bool is_failure(Verdict verdict) {
    return verdict != Verdict::AC && verdict != Verdict::SKIP;
}

}  // namespace judge
