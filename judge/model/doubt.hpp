#pragma once

#include <cstdint>
#include <string>

#include "base/names.hpp"

namespace judge {

/// Something that was guessed, or could not be told, and that could change a grade.
struct Doubt {
    /// When the grade is held. A program that does well has shown the guess to be right.
    enum class Holds : std::uint8_t { Always, UnlessFullMarks, IfNothingEarned };

    Holds holds = Holds::Always;
    std::string reason;
    /// What the teacher can do to settle it.
    std::string remedy;
    /// Whether the reason tells only of the student's own files, so that they may read it. Any other could
    /// name a classmate.
    bool is_for_student = false;

    [[nodiscard]] bool holds_score(double score, double most) const {
        if (holds == Holds::IfNothingEarned) return score <= 0 && most > 0;
        return holds == Holds::Always || score < most * (1 - 1e-12);
    }
};

/// What became of one file that was handed in, or of a whole folder.
struct FileFate {
    enum class State : std::uint8_t { Used, SetAside, InDoubt };

    std::string file;
    State state = State::InDoubt;
    /// Such as "the main file for pots", or the rule that set it aside.
    std::string detail;
};

inline const NameTable<FileFate::State> fate_names{{"used", FileFate::State::Used},
                                                   {"set aside", FileFate::State::SetAside},
                                                   {"not used", FileFate::State::InDoubt}};

}  // namespace judge
