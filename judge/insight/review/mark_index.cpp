#include "insight/review/mark_index.hpp"

#include <algorithm>

namespace judge {

MarkIndex::MarkIndex(const std::vector<SourceText>& starter, const Languages& languages)
    : languages_(languages) {
    for (const CodeMark& mark : marks_of(starter, languages)) {
        const std::uint32_t number = number_of(mark);
        marks_[number].is_in_starter = true;
    }
}

std::uint32_t MarkIndex::number_of(const CodeMark& mark) {
    const auto [found, is_new] = numbers_.try_emplace(mark.hash, marks_.size());
    if (is_new) marks_.push_back({.is_string = mark.is_string});
    return found->second;
}

void MarkIndex::add(const std::vector<SourceText>& sources) {
    std::vector<std::uint32_t> numbers;
    for (const CodeMark& mark : marks_of(sources, languages_)) {
        numbers.push_back(number_of(mark));
        marks_[numbers.back()].programs.push_back(static_cast<std::uint32_t>(programs_.size()));
    }
    std::ranges::sort(numbers);
    numbers.shrink_to_fit();
    programs_.push_back(std::move(numbers));
}

void MarkIndex::weigh() {
    constexpr double string_weight = 3;
    // Three of a class of three are too few to call their code common.
    const double others = std::max(8.0, static_cast<double>(programs_.size()) - 2);
    for (Shared& mark : marks_) {
        const double share = std::max(0.0, static_cast<double>(mark.programs.size()) - 2) / others;
        mark.weight = mark.is_in_starter ? 0 : (1 - share) * (mark.is_string ? string_weight : 1);
    }
    for (const auto& program : programs_) {
        double total = 0;
        for (const std::uint32_t number : program) total += marks_[number].weight;
        totals_.push_back(total);
    }
}

std::vector<std::uint32_t> MarkIndex::neighbours_of(std::uint32_t program) const {
    constexpr std::size_t most_visits = 20'000;
    constexpr std::size_t most_neighbours = 100;
    std::vector<std::uint32_t> rarest_first = programs_[program];
    std::ranges::stable_sort(rarest_first, {},
                             [&](std::uint32_t number) { return marks_[number].programs.size(); });
    std::unordered_map<std::uint32_t, double> shared;
    std::size_t visits = 0;
    for (const std::uint32_t number : rarest_first) {
        const Shared& mark = marks_[number];
        if (visits > most_visits) break;
        if (mark.weight == 0) continue;
        visits += mark.programs.size();
        for (const std::uint32_t other : mark.programs) shared[other] += mark.weight;
    }
    shared.erase(program);
    std::vector<std::pair<double, std::uint32_t>> ranked;
    ranked.reserve(shared.size());
    for (const auto& [other, weight] : shared)
        ranked.emplace_back(-weight / std::max(totals_[other], totals_[program]), other);
    const std::size_t count = std::min(most_neighbours, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count));
    std::vector<std::uint32_t> neighbours(count);
    for (std::size_t index = 0; index < count; ++index) neighbours[index] = ranked[index].second;
    return neighbours;
}

double MarkIndex::similarity(std::uint32_t one, std::uint32_t other) const {
    // Less than a statement or two is no evidence, even if it is all that two programs have.
    constexpr double least_weight = 12;
    const auto& others = programs_[other];
    auto at = others.begin();
    double shared = 0;
    for (const std::uint32_t number : programs_[one]) {
        while (at != others.end() && *at < number) ++at;
        if (at != others.end() && *at == number) shared += marks_[number].weight;
    }
    const auto [smaller, larger] = std::minmax(totals_[one], totals_[other]);
    return shared / std::max(least_weight, (0.8 * smaller) + (0.2 * larger));
}

bool MarkIndex::is_telling(const CodeMark& mark) const {
    const auto found = numbers_.find(mark.hash);
    return found != numbers_.end() && marks_[found->second].weight > (mark.is_string ? 0.3 : 0.1);
}

}  // namespace judge
