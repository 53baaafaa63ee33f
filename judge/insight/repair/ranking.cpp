#include "insight/repair/ranking.hpp"

#include <algorithm>
#include <cmath>

namespace judge {
namespace {

/// Ochiai's measure, from 0 to 1. Empty for a line that no test reached, such as a declaration.
std::optional<double> suspicion_of(int line, const std::vector<Coverage>& coverage) {
    double failed = 0;
    double failed_here = 0;
    double here = 0;
    for (const Coverage& test : coverage) {
        failed += test.passed ? 0 : 1;
        if (!test.lines.contains(line)) continue;
        ++here;
        failed_here += test.passed ? 0 : 1;
    }
    if (here == 0 || failed == 0) return std::nullopt;
    return failed_here / std::sqrt(failed * here);
}

}  // namespace

void rank_candidates(std::vector<Candidate>& candidates, const std::vector<Coverage>& coverage) {
    constexpr double never = 100;
    for (Candidate& candidate : candidates) {
        double best = 0;
        for (const Edit& edit : candidate.edits) {
            // These also change what runs beside their own lines.
            const bool reaches_further = edit.length == 0 || candidate.mistake == Mistake::Placement ||
                                         candidate.mistake == Mistake::Condition;
            const bool is_declaration =
                candidate.mistake == Mistake::InitialValue || candidate.mistake == Mistake::Size;
            best = std::max({best, suspicion_of(edit.line, coverage).value_or(is_declaration ? 0.8 : 0.1),
                             reaches_further ? 0.3 : 0});
        }
        candidate.cost += best == 0 ? never : 2 * (1 - best);
    }
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.cost >= never; });
    std::ranges::stable_sort(candidates, {}, &Candidate::cost);
}

}  // namespace judge
