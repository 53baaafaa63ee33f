#include "problems/checking/alignment.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace judge {
namespace {

using Cost = std::int64_t;
constexpr Cost impossible = std::numeric_limits<Cost>::max() / 2;
constexpr Cost cost_of_broken_list = 20;
constexpr Cost cost_of_new_piece = 1;
/// Lines of one form mostly hold one result each.
constexpr Cost cost_of_second_piece_on_a_line = 8;

/// What a start of the output ends in.
enum Ending : std::uint8_t { Label, LabelAfterAnswerOnItsLine, AnswerToken };
constexpr std::array all_endings{AnswerToken, LabelAfterAnswerOnItsLine, Label};

/// For each ending: its least cost, and the ending before it on that way.
struct Costs {
    std::array<Cost, 3> of{impossible, impossible, impossible};
};
using Ways = std::array<Ending, 3>;

/// For each start of the output, the fewest tokens of the answer that it must hold.
std::vector<std::uint32_t> fewest_needed(const std::vector<OutputToken>& output,
                                         const std::vector<PrintedToken>& answer,
                                         const ComparisonOptions& options) {
    std::vector<std::uint32_t> needed(output.size() + 1, static_cast<std::uint32_t>(answer.size()));
    for (std::size_t index = output.size(); index-- > 0;) {
        const std::uint32_t after = needed[index + 1];
        needed[index] =
            after > 0 && output[index].token.passes_for(answer[after - 1], options) ? after - 1 : after;
    }
    return needed;
}

/// Takes one more token, as a label after `same`, or as the answer's next after `fewer`.
Costs take_token(const OutputToken& token, bool starts_line, const Costs& same, const Costs& fewer,
                 Ways& ways) {
    Costs costs;
    const auto offer = [&](Ending from, Ending to, Cost cost) {
        if (cost >= costs.of[to]) return;
        costs.of[to] = cost;
        ways[to] = from;
    };
    const Cost change = token.continues_list ? cost_of_broken_list : 0;
    for (const Ending from : all_endings) {
        const bool line_has_answer = from != Label && !starts_line;
        offer(from, line_has_answer ? LabelAfterAnswerOnItsLine : Label,
              same.of[from] + token.cost_as_label + (from == AnswerToken ? change : 0));
        const Cost new_piece =
            change + (line_has_answer ? cost_of_second_piece_on_a_line : cost_of_new_piece);
        offer(from, AnswerToken,
              fewer.of[from] + token.cost_as_answer + (from == AnswerToken ? 0 : new_piece));
    }
    return costs;
}

}  // namespace

void align(std::vector<OutputToken>& output, const std::vector<PrintedToken>& answer,
           const ComparisonOptions& options) {
    constexpr std::size_t most_choices = 2'000'000;
    const auto needed = fewest_needed(output, answer, options);
    const std::size_t widest = std::min(answer.size(), output.size() - answer.size()) + 1;
    const std::size_t width = std::min(widest, std::max<std::size_t>(most_choices / (output.size() + 1), 2));
    // Column c of a row stands for c more tokens of the answer than that start of the output needs.
    std::vector<Costs> row(width);
    std::vector<Costs> next(width);
    std::vector<Ways> ways(output.size() * width);
    row[0].of[Label] = 0;
    for (std::size_t index = 0; index < output.size(); ++index) {
        const OutputToken& token = output[index];
        const bool starts_line = index == 0 || output[index - 1].line != token.line;
        const auto before = [&](std::size_t count) {
            return count >= needed[index] && count - needed[index] < width ? row[count - needed[index]]
                                                                           : Costs();
        };
        for (std::size_t column = 0; column < width; ++column) {
            const std::size_t count = needed[index + 1] + column;
            const bool fits =
                count > 0 && count <= answer.size() && token.token.passes_for(answer[count - 1], options);
            next[column] = take_token(token, starts_line, before(count), fits ? before(count - 1) : Costs(),
                                      ways[(index * width) + column]);
        }
        row.swap(next);
    }
    Ending ending = std::ranges::min(all_endings, {}, [&](Ending one) { return row[0].of[one]; });
    for (std::size_t index = output.size(), count = answer.size(); index-- > 0;) {
        output[index].is_answer = ending == AnswerToken;
        ending = ways[(index * width) + count - needed[index + 1]][ending];
        if (output[index].is_answer) --count;
    }
}

}  // namespace judge
