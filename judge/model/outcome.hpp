#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "model/doubt.hpp"

namespace judge {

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
