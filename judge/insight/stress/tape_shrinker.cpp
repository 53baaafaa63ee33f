#include "insight/stress/tape_shrinker.hpp"

#include <algorithm>
#include <set>

namespace judge {
namespace {

class TapeShrinker {
public:
    TapeShrinker(Tape failing, const TapeTrial& trial) : best_(std::move(failing)), trial_(trial) {}

    Tape run() {
        // Cutting a long tape part by part is slow. Its counts come first, and bisecting them is quick.
        if (size() > 500) {
            lower_values(4);
            zero_runs();
        }
        // Each pass is dearer than the one before, and a success may open the way for a cheaper one.
        while (cut_parts() || zero_runs() || lower_values(size()) || cut_and_adjust() || edit_pairs())
            continue;
        return best_;
    }

private:
    [[nodiscard]] std::size_t size() const { return best_.choices.size(); }

    bool attempt(const Choices& edited) {
        if (!is_simpler(edited, best_.choices)) return false;
        auto tape = trial_(edited, best_.choices);
        if (!tape) return false;
        best_ = *std::move(tape);
        return true;
    }

    [[nodiscard]] std::vector<Tape::Cut> parts_counted_at(std::size_t position) const {
        std::vector<Tape::Cut> parts;
        std::ranges::copy_if(best_.cuts, std::back_inserter(parts),
                             [&](const Tape::Cut& cut) { return cut.count_at == position; });
        return parts;
    }

    /// The choices without some parts of one list. Unchanged if the list may not be that short.
    [[nodiscard]] Choices without(const std::vector<Tape::Cut>& parts) const {
        Choices choices = best_.choices;
        if (choices[parts[0].count_at] < parts.size()) return choices;
        choices[parts[0].count_at] -= parts.size();
        std::vector<bool> dropped(size());
        for (const auto& part : parts) {
            for (const auto& [begin, end] : part.spans) {
                for (std::size_t at = begin; at < end; ++at) dropped[at] = true;
            }
        }
        Choices kept;
        for (std::size_t at = 0; at < size(); ++at) {
            if (!dropped[at]) kept.push_back(choices[at]);
        }
        return kept;
    }

    bool cut_parts() {
        std::set<std::size_t> counts;
        for (const auto& cut : best_.cuts) counts.insert(cut.count_at);
        bool changed = false;
        for (const std::size_t position : counts) {
            changed |=
                remove_runs([&] { return parts_counted_at(position).size(); },
                            [&](std::size_t first, std::size_t length) {
                                const auto parts = parts_counted_at(position);
                                const auto begin = parts.begin() + static_cast<std::ptrdiff_t>(first);
                                return attempt(without({begin, begin + static_cast<std::ptrdiff_t>(length)}));
                            });
        }
        return changed;
    }

    bool zero_runs() {
        return remove_runs([&] { return size(); },
                           [&](std::size_t first, std::size_t length) {
                               Choices edited = best_.choices;
                               std::fill_n(&edited[first], length, 0);
                               return attempt(edited);
                           });
    }

    bool lower_values(std::size_t how_many) {
        bool changed = false;
        for (std::size_t at = 0; at < std::min(how_many, size()); ++at) {
            changed |= lower_value(best_.choices[at], [&](std::uint64_t value) {
                Choices edited = best_.choices;
                if (at < edited.size()) edited[at] = value;
                return attempt(edited);
            });
        }
        return changed;
    }

    /// A later choice often points into a list, and must move down when an earlier part goes.
    bool cut_and_adjust() {
        constexpr std::size_t last_choices = 6;
        // A copy, since a successful attempt replaces the tape.
        for (const Tape::Cut& part : std::vector(best_.cuts)) {
            const Choices cut = without({part});
            if (cut == best_.choices) continue;
            Choices all_lowered = cut;
            for (std::size_t at = cut.size(); at-- > 0 && at + last_choices >= cut.size();) {
                if (cut[at] == 0) continue;
                Choices lowered = cut;
                --lowered[at];
                --all_lowered[at];
                if (attempt(lowered) || attempt(all_lowered)) return true;
            }
        }
        return false;
    }

    /// For values that only matter together: lowers both, or moves an amount to the later one.
    bool edit_pairs() {
        constexpr std::size_t reach = 3;
        for (std::size_t one = 0; one < size(); ++one) {
            for (std::size_t other = one + 1; other < size() && other <= one + reach; ++other) {
                const Choices start = best_.choices;
                for (std::uint64_t amount = start[one]; amount > 0; amount /= 2) {
                    Choices edited = start;
                    edited[one] -= amount;
                    edited[other] = start[other] - std::min(amount, start[other]);
                    if (attempt(edited)) return true;
                    edited[other] = start[other] + amount;
                    if (attempt(edited)) return true;
                }
            }
        }
        return false;
    }

    Tape best_;
    const TapeTrial& trial_;
};

}  // namespace

Tape shrink_tape(Tape failing, const TapeTrial& trial) {
    return TapeShrinker(std::move(failing), trial).run();
}

}  // namespace judge
