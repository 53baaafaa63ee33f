#include "problems/inputs/guesses.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "problems/inputs/kept_rules.hpp"
#include "problems/inputs/layout.hpp"
#include "problems/inputs/stated_format.hpp"

namespace judge {
namespace {

/// Each rule is tried on every one of these, so large tests stay out.
std::vector<std::string> smallest_of(std::vector<std::string> tests) {
    std::ranges::stable_sort(tests, {}, &std::string::size);
    std::size_t count = 0;
    for (std::size_t size = 0; count < tests.size() && (count == 0 || size + tests[count].size() < 50'000);
         ++count)
        size += tests[count].size();
    tests.resize(count);
    return tests;
}

std::vector<std::string> pieces_of_tests(const std::vector<std::string>& tests) {
    std::set<std::string> pieces;
    for (const std::string& test : tests)
        std::ranges::move(split_words(test), std::inserter(pieces, pieces.end()));
    return {pieces.begin(), pieces.end()};
}

/// A few samples fit several layouts. The right one has a place for each value of the statement.
std::optional<InputLayout> best_layout(const std::vector<std::string>& tests,
                                       const std::vector<std::string>& small, const StatedLimits& limits) {
    const bool is_open = !limits.rules.empty() && tests.size() < 8 && small.size() == tests.size();
    std::optional<InputLayout> best;
    std::size_t most_understood = 0;
    for (const InputLayout& layout : find_layouts(tests, is_open ? 6 : 1)) {
        const auto format = infer_format(tests, layout, InferredLimits::Widened);
        if (!format) continue;
        DraftFormat draft(*format, small);
        const std::size_t understood = apply_stated_limits(limits, draft).understood.size();
        if (best && understood <= most_understood) continue;
        best = layout;
        most_understood = understood;
        if (understood == limits.rules.size()) break;
    }
    return best;
}

}  // namespace

std::optional<FormatGuesses> guess_formats(const std::vector<std::string>& tests,
                                           std::string_view statement) {
    const StatedLimits limits = read_stated_limits(statement);
    const std::vector<std::string> small = smallest_of(tests);
    const auto layout = best_layout(tests, small, limits);
    if (!layout) return std::nullopt;
    const std::vector<std::string> pieces = pieces_of_tests(small);
    FormatGuesses guesses;
    // Returns the position of the stage, which may be an earlier one.
    const auto add_stage = [&](InputFormat format) {
        format.pieces = pieces;
        const auto same = std::ranges::find(guesses.stages, format.text, &InputFormat::text);
        const auto position = static_cast<std::size_t>(same - guesses.stages.begin());
        if (same == guesses.stages.end()) guesses.stages.push_back(std::move(format));
        return position;
    };
    for (const InferredLimits reach :
         {InferredLimits::AsSeen, InferredLimits::Widened, InferredLimits::Far}) {
        const auto inferred = infer_format(tests, *layout, reach);
        if (!inferred) continue;
        DraftFormat draft(*inferred, small);
        find_adjacency_lists(draft);
        const UseOfLimits use = apply_stated_limits(limits, draft);
        const auto with_rules = [&](KeptRules which) {
            DraftFormat narrower = draft;
            add_kept_rules(narrower, which, limits.text, use.stated_places);
            return narrower.format();
        };
        const std::size_t earlier = guesses.stages.size();
        if (reach == InferredLimits::Far) {
            // Where a statement gives most limits, the others are seldom large.
            if (use.stated_places.size() * 2 < draft.places().size())
                guesses.goes_far = add_stage(with_rules(KeptRules::All)) == earlier;
            break;
        }
        guesses.usual = add_stage(with_rules(KeptRules::All));
        if (reach == InferredLimits::Widened) guesses.usual = add_stage(with_rules(KeptRules::Mentioned));
        guesses.understood = use.understood;
        guesses.unread = use.unread;
    }
    return guesses.stages.empty() ? std::nullopt : std::optional(std::move(guesses));
}

}  // namespace judge
