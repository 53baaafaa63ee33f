#include "programs/languages/edits.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"

namespace judge {

std::string Candidate::applied_to(std::string text) const {
    for (const Edit& edit : std::views::reverse(edits))
        text.replace(edit.offset, edit.length, edit.replacement);
    return text;
}

Edit CandidateList::replacing(TokenRange range, std::string text) const {
    return {code_.offset(range.first), code_.text_of(range).size(), std::move(text), code_.line(range.first)};
}

Edit CandidateList::inserting_before(std::size_t token, std::string text) const {
    return {code_.offset(token), 0, std::move(text), code_.line(token)};
}

void CandidateList::add(Candidate candidate) {
    // Far more than any budget can try.
    constexpr std::size_t most = 100'000;
    if (candidates_.size() == most) return;
    std::ranges::sort(candidate.edits, {},
                      [](const Edit& edit) { return std::pair(edit.offset, edit.length); });
    std::string key;
    std::size_t end = 0;
    for (const Edit& edit : candidate.edits) {
        if (edit.offset < end || code_.text.substr(edit.offset, edit.length) == edit.replacement) return;
        end = edit.offset + edit.length;
        key += std::to_string(edit.offset) + " " + std::to_string(end) + " " + edit.replacement + "\n";
    }
    if (seen_.insert(key).second) candidates_.push_back(std::move(candidate));
}

void CandidateList::replace(TokenRange range, std::string text, Mistake mistake, double cost) {
    if (!range.empty()) add({{replacing(range, std::move(text))}, mistake, cost});
}

void CandidateList::exchange_within(std::size_t token, std::string_view words, Mistake mistake, double cost) {
    if (!is_one_of(code_.word(token), words)) return;
    for (const auto& word : split_words(words)) replace(token, word, mistake, cost);
}

void CandidateList::vary_number(std::size_t token) {
    const auto value = parse_integer(code_.word(token));
    if (!value || *value > 2'000'000'000) return;
    for (const std::int64_t other : {*value + 1, *value - 1})
        replace(token, (other < 0 && code_.word(token - 1) == "-" ? " " : "") + std::to_string(other),
                Mistake::OffByOne, rank::very_likely);
    for (const char* other : {"0", "1", "2"}) replace(token, other, Mistake::Constant, rank::plausible);
    if (is_one_of(code_.word(token - 1), "+ -") &&
        !is_one_of(code_.word(token - 2), "( , = [ : return < > <= >= == !="))
        replace({token - 1, token + 1}, "", Mistake::OffByOne, rank::very_likely);
}

void CandidateList::vary_operands(TokenRange range, std::string_view operators, Mistake mistake,
                                  double cost) {
    const auto parts = code_.split(range, operators);
    for (std::size_t index = 1; index < parts.size(); ++index) {
        const TokenRange both{parts[index - 1].first, parts[index].end};
        const std::string left = code_.text_of(parts[index - 1]);
        const std::string right = code_.text_of(parts[index]);
        if (left.empty() || right.empty()) continue;
        const std::string sign(code_.word(parts[index].first - 1));
        replace(both, right + (sign == "," ? "" : " ") + sign + " " + left, Mistake::Order, cost);
        replace(both, left, mistake, cost + rank::step);
        replace(both, right, mistake, cost + rank::step);
    }
}

}  // namespace judge
