#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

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
    /// Of a source that was not used, where the teacher may have to choose.
    std::string text;
};

inline const NameTable<FileFate::State> fate_names{{"used", FileFate::State::Used},
                                                   {"set aside", FileFate::State::SetAside},
                                                   {"not used", FileFate::State::InDoubt}};

/// Nothing was judged, or too little for a score.
struct NotScored {};

struct Graded {
    double points = 0;
};

/// It has no score of its own, and the teacher has set one. Empty if they have set the total.
struct Settled {
    std::optional<double> points;
};

/// Empty unless the rules or the teacher give points even so.
struct NotHandedIn {
    std::optional<double> points;
};

/// A person has to look. A total that is held for one of its problems has no doubts of its own.
struct Held {
    std::vector<Doubt> doubts;
};

struct AwaitingMark {};

/// The time budget ended before every test and check had run.
struct TimeRanOut {
    double earned_so_far = 0;
};

/// The judge or the problem failed, and not the student's files.
struct JudgeFault {};

/// The state of a grade, for one problem or in total.
using Outcome =
    std::variant<NotScored, Graded, Settled, NotHandedIn, Held, AwaitingMark, TimeRanOut, JudgeFault>;

template <class State>
bool is(const Outcome& outcome) {
    return std::holds_alternative<State>(outcome);
}

/// Empty if there is no grade.
inline std::optional<double> points_of(const Outcome& outcome) {
    if (const auto* graded = std::get_if<Graded>(&outcome)) return graded->points;
    if (const auto* settled = std::get_if<Settled>(&outcome)) return settled->points;
    if (const auto* left_out = std::get_if<NotHandedIn>(&outcome)) return left_out->points;
    return std::nullopt;
}

/// The same, but with what was earned before time ran out.
inline std::optional<double> points_so_far(const Outcome& outcome) {
    if (const auto* cut_short = std::get_if<TimeRanOut>(&outcome)) return cut_short->earned_so_far;
    return points_of(outcome);
}

}  // namespace judge
