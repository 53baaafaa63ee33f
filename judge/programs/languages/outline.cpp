#include "programs/languages/outline.hpp"

#include <algorithm>
#include <functional>

namespace judge {
namespace {

bool uses(const EntryCandidate& user, const EntryCandidate& used) {
    return user.members.contains(used.file) && !used.members.contains(user.file);
}

std::vector<EntryCandidate> those_that(const std::vector<EntryCandidate>& candidates,
                                       const std::function<bool(const EntryCandidate&)>& holds) {
    std::vector<EntryCandidate> found;
    std::ranges::copy_if(candidates, std::back_inserter(found), holds);
    return found;
}

}  // namespace

std::vector<EntryCandidate> without_libraries(const std::vector<EntryCandidate>& candidates) {
    const auto kept = those_that(candidates, [&](const EntryCandidate& one) {
        const bool is_used =
            std::ranges::any_of(candidates, [&](const EntryCandidate& other) { return uses(other, one); });
        return !is_used || (one.start == Start::Yes && (one.has_problems_name || one.has_usual_name));
    });
    return kept.empty() ? candidates : kept;
}

std::optional<EntryChoice> choose_entry(const std::vector<EntryCandidate>& candidates) {
    if (candidates.size() == 1) return EntryChoice{candidates[0].file};
    const auto named = those_that(candidates, &EntryCandidate::has_problems_name);
    const auto usual = those_that(candidates, &EntryCandidate::has_usual_name);
    const auto is_part_of_usual = [&](const EntryCandidate& one) {
        return usual[0].members.contains(one.file);
    };
    if (usual.size() == 1 && std::ranges::all_of(named, is_part_of_usual))
        return EntryChoice{.file = usual[0].file, .is_guess = true};
    if (named.size() == 1) {
        const bool is_used =
            std::ranges::any_of(candidates, [&](const EntryCandidate& one) { return uses(one, named[0]); });
        return EntryChoice{.file = named[0].file, .is_guess = is_used || !usual.empty()};
    }
    const auto sure =
        those_that(candidates, [](const EntryCandidate& one) { return one.start == Start::Yes; });
    if (named.empty() && sure.size() == 1) return EntryChoice{.file = sure[0].file, .is_guess = true};
    return std::nullopt;
}

}  // namespace judge
