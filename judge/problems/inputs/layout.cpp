#include "problems/inputs/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "problems/inputs/description.hpp"
#include "problems/inputs/validation.hpp"

namespace judge {
namespace {

using Shape = Block::Shape;

/// How far an input has been read.
struct Cursor {
    const TokenLines* input = nullptr;
    std::size_t line = 0;
    /// Where each block last started.
    std::vector<std::size_t> starts;

    [[nodiscard]] std::optional<std::size_t> count(const Announced& announced, std::size_t block,
                                                   std::size_t own_line) const {
        const auto& tokens =
            (*input)[announced.slot.block == block ? own_line : starts[announced.slot.block]];
        const auto value = announced.slot.column < tokens.size()
                               ? parse_integer(tokens[announced.slot.column])
                               : std::nullopt;
        if (!value || *value < 0 || *value > 100'000'000 ||
            (*value * announced.factor) + announced.offset < 0)
            return std::nullopt;
        return (*value * announced.factor) + announced.offset;
    }

    bool read_line(const Block& block, std::size_t index, std::map<std::string_view, std::size_t>& widths) {
        const bool may_be_empty = block.shape == Shape::List && block.columns == 0;
        if (may_be_empty && count(block.length, index, line) == 0) return true;
        if (line == input->size()) return false;
        const auto& tokens = (*input)[line++];
        if (block.shape == Shape::Keyed)
            return widths.emplace(tokens[0], tokens.size()).first->second == tokens.size() &&
                   widths.size() <= 8;
        if (block.shape == Shape::List)
            return tokens.size() >= block.columns &&
                   count(block.length, index, line - 1) == tokens.size() - block.columns;
        return block.shape == Shape::Open || tokens.size() == block.columns;
    }

    bool read(const Block& block, std::size_t index) {
        starts.resize(index + 1);
        starts[index] = line;
        const auto lines = block.lines ? count(*block.lines, index, line) : 1;
        if (!lines || *lines > input->size() + 1000) return false;
        std::map<std::string_view, std::size_t> widths;
        for (std::size_t done = 0; done < *lines; ++done) {
            if (!read_line(block, index, widths)) return false;
        }
        return true;
    }
};

bool has_words(const std::vector<std::string_view>& tokens) {
    return std::ranges::any_of(tokens, [](std::string_view token) { return !parse_number(token); });
}

/// Depth first, from the top of the inputs, and within the first case of each.
class LayoutSearch {
public:
    LayoutSearch(const std::vector<const TokenLines*>& inputs, const std::vector<InputLayout>& known)
        : inputs_(inputs), known_(known) {}

    std::optional<InputLayout> run() {
        std::vector<Cursor> cursors;
        cursors.reserve(inputs_.size());
        for (const TokenLines* input : inputs_) cursors.push_back({input});
        // Simple layouts come first, so that the budget is not spent on one deep branch.
        for (const double limit : {5.0, 8.0, 12.0, 18.0, 30.0}) {
            best_cost_ = limit;
            extend(cursors, 0);
            if (best_) break;
        }
        return best_;
    }

private:
    struct Option {
        Block block;
        double cost = 0;
    };

    [[nodiscard]] bool is_used(const Slot& slot) const {
        return (layout_.cases && layout_.cases->slot == slot) ||
               std::ranges::any_of(layout_.blocks, [&](const Block& block) {
                   return (block.lines && block.lines->slot == slot) ||
                          (block.shape == Shape::List && block.length.slot == slot);
               });
    }

    /// The counts that earlier lines give, with their costs. One that is never above 1 shows nothing.
    [[nodiscard]] std::vector<std::pair<Announced, double>> counts(const std::vector<Cursor>& cursors) const {
        std::vector<std::pair<Announced, double>> found;
        for (std::size_t block = 0; block < layout_.blocks.size(); ++block) {
            const Block& earlier = layout_.blocks[block];
            for (std::size_t column = 0; !earlier.lines && column < std::min<std::size_t>(earlier.columns, 5);
                 ++column) {
                const double extra =
                    (is_used({block, column}) ? 0.2 : 0) + (0.02 * static_cast<double>(column));
                for (const auto& [factor, offset, cost] :
                     {std::tuple(1, 0, 0.0), {1, -1, 0.5}, {1, 1, 1.2}, {2, 0, 1.4}}) {
                    const Announced count{{block, column}, factor, offset};
                    if (std::ranges::any_of(cursors, [&](const Cursor& cursor) {
                            return cursor.count(count, SIZE_MAX, 0) > 1;
                        }))
                        found.emplace_back(count, cost + extra);
                }
            }
        }
        return found;
    }

    [[nodiscard]] std::vector<Option> options(const std::vector<Cursor>& cursors) const {
        const auto announced = counts(cursors);
        std::set<std::size_t> widths;
        bool is_text = false;
        for (const Cursor& cursor : cursors) {
            if (cursor.line == cursor.input->size()) continue;
            widths.insert((*cursor.input)[cursor.line].size());
            is_text |= has_words((*cursor.input)[cursor.line]);
        }
        std::vector<Option> lines{{{Shape::Open}, is_text ? 4.5 : 5.5}};
        for (const std::size_t width : widths) {
            if (width <= 12)
                lines.push_back({{Shape::Fixed, width}, 1 + (0.35 * static_cast<double>(width))});
        }
        for (const auto& [length, cost] : announced) lines.push_back({{Shape::List, 0, length}, 1.3 + cost});
        for (const std::size_t columns : {1U, 2U, 3U})
            lines.push_back({{Shape::List, columns, {{layout_.blocks.size(), columns - 1}}},
                             2.2 + (0.4 * static_cast<double>(columns))});
        std::vector<Option> all = lines;
        lines.push_back({{Shape::Keyed}, 3.8});
        for (const auto& [count, cost] : announced) {
            for (Option option : lines) {
                option.block.lines = count;
                option.cost += 0.4 + cost + (option.block.shape == Shape::Open && !is_text ? 3 : 0);
                all.push_back(option);
            }
        }
        return all;
    }

    [[nodiscard]] bool ends_with_sentinel() const {
        return std::ranges::all_of(inputs_, [&](const TokenLines* input) {
            const auto is_mark = [](std::string_view token) { return is_one_of(token, "0 -1 # * END end"); };
            return input->size() > 1 && input->back() == inputs_[0]->back() &&
                   std::ranges::all_of(input->back(), is_mark);
        });
    }

    void accept_if_whole(double cost) {
        if (layout_.blocks.size() <= layout_.case_start.value_or(0) ||
            std::ranges::count(known_, layout_) > 0)
            return;
        if (!std::ranges::all_of(inputs_,
                                 [&](const TokenLines* input) { return walk_through(*input, layout_); }))
            return;
        best_ = layout_;
        best_cost_ = cost;
    }

    void start_cases(const std::vector<Cursor>& cursors, double cost) {
        const auto announced = counts(cursors);
        layout_.case_start = layout_.blocks.size();
        for (const auto& [count, extra] : announced) {
            if (count.factor != 1 || count.offset != 0) continue;
            layout_.cases = count;
            std::vector<Cursor> with_cases;
            std::ranges::copy_if(cursors, std::back_inserter(with_cases), [&](const Cursor& cursor) {
                return cursor.count(*layout_.cases, SIZE_MAX, 0) > 0;
            });
            extend(with_cases, cost + 1 + extra);
        }
        layout_.cases.reset();
        layout_.has_sentinel = ends_with_sentinel();
        extend(cursors, cost + (layout_.has_sentinel ? 1.5 : 5));
        layout_.has_sentinel = false;
        layout_.case_start.reset();
    }

    void extend(const std::vector<Cursor>& cursors, double cost) {
        if (cost >= best_cost_ || steps_left_ == 0) return;
        --steps_left_;
        accept_if_whole(cost);
        if (cost + 1.3 >= best_cost_) return;
        for (const Option& option : options(cursors)) {
            // Any lines at all are open lines up to the end.
            const bool says_nothing = option.block.shape == Shape::Open && layout_.case_start &&
                                      !layout_.cases &&
                                      (inputs_[0]->empty() || !has_words(inputs_[0]->back()));
            if (says_nothing || cost + option.cost >= best_cost_) continue;
            std::vector<Cursor> next;
            for (Cursor cursor : cursors) {
                if (!cursor.read(option.block, layout_.blocks.size())) break;
                next.push_back(std::move(cursor));
            }
            if (next.size() < cursors.size()) continue;
            layout_.blocks.push_back(option.block);
            extend(next, cost + option.cost);
            layout_.blocks.pop_back();
        }
        if (!layout_.case_start) start_cases(cursors, cost);
    }

    const std::vector<const TokenLines*>& inputs_;
    const std::vector<InputLayout>& known_;
    InputLayout layout_;
    std::optional<InputLayout> best_;
    double best_cost_ = 0;
    std::size_t steps_left_ = 4000;
};

/// The first and the last are among those that are kept.
void keep_evenly_spaced(std::vector<const TokenLines*>& inputs, std::size_t most) {
    if (inputs.size() <= most) return;
    for (std::size_t index = 0; index < most; ++index)
        inputs[index] = inputs[index * (inputs.size() - 1) / (most - 1)];
    inputs.resize(most);
}

/// The search runs on a few short inputs. One that its result does not fit joins them.
std::optional<InputLayout> layout_of(const std::vector<TokenLines>& inputs,
                                     const std::vector<InputLayout>& known) {
    std::vector<const TokenLines*> searched;
    searched.reserve(inputs.size());
    for (const TokenLines& input : inputs) searched.push_back(&input);
    std::ranges::stable_sort(searched, {}, &TokenLines::size);
    while (searched.size() > 2 && searched.back()->size() > 300) searched.pop_back();
    keep_evenly_spaced(searched, 16);
    for (int round = 0; round < 5; ++round) {
        auto layout = LayoutSearch(searched, known).run();
        if (!layout) break;
        const auto misfit = std::ranges::find_if(
            inputs, [&](const TokenLines& input) { return !walk_through(input, *layout); });
        if (misfit == inputs.end()) return layout;
        searched.push_back(&*misfit);
    }
    return std::nullopt;
}

std::vector<TokenLines> token_lines_of_each(const std::vector<std::string>& inputs) {
    std::vector<TokenLines> lines;
    lines.reserve(inputs.size());
    for (const auto& input : inputs) lines.push_back(token_lines_of(input));
    return lines;
}

}  // namespace

TokenLines token_lines_of(std::string_view input) {
    TokenLines lines(1);
    while (!input.empty()) {
        const std::string_view token(input.begin(), std::ranges::find_if(input, is_space));
        if (!token.empty()) lines.back().push_back(token);
        if (input[0] == '\n' && !lines.back().empty()) lines.emplace_back();
        input.remove_prefix(std::max<std::size_t>(token.size(), 1));
    }
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

bool walk_through(const TokenLines& input, const InputLayout& layout, const BlockVisitor& visit) {
    Cursor cursor{&input};
    const auto read_blocks = [&](std::size_t first, std::size_t end) {
        for (std::size_t block = first; block < end; ++block) {
            const auto start = input.begin() + static_cast<std::ptrdiff_t>(cursor.line);
            if (!cursor.read(layout.blocks[block], block)) return false;
            if (visit) visit(block, start, input.begin() + static_cast<std::ptrdiff_t>(cursor.line));
        }
        return true;
    };
    if (!read_blocks(0, layout.case_start.value_or(layout.blocks.size()))) return false;
    if (!layout.case_start) return cursor.line == input.size();
    const std::size_t end = input.size() - (layout.has_sentinel && !input.empty() ? 1 : 0);
    std::size_t cases = 0;
    for (; cursor.line < end; ++cases) {
        const std::size_t start = cursor.line;
        if (!read_blocks(*layout.case_start, layout.blocks.size()) || cursor.line == start) return false;
    }
    return cursor.line == end && (!layout.cases || cursor.count(*layout.cases, SIZE_MAX, 0) == cases);
}

std::vector<InputLayout> find_layouts(const std::vector<std::string>& inputs, std::size_t most) {
    const std::vector<TokenLines> lines = token_lines_of_each(inputs);
    std::vector<InputLayout> layouts;
    while (!inputs.empty() && layouts.size() < most) {
        auto layout = layout_of(lines, layouts);
        if (!layout) break;
        layouts.push_back(*std::move(layout));
    }
    return layouts;
}

std::optional<InputFormat> infer_format(const std::vector<std::string>& inputs, InferredLimits limits) {
    const auto layouts = find_layouts(inputs, 1);
    return layouts.empty() ? std::nullopt : infer_format(inputs, layouts[0], limits);
}

std::optional<InputFormat> infer_format(const std::vector<std::string>& inputs, const InputLayout& layout,
                                        InferredLimits limits) {
    constexpr std::size_t enough_inputs = 8;
    const std::vector<TokenLines> lines = token_lines_of_each(inputs);
    const InputLayout keyed = with_kinds_of_queries(layout, observe(lines, layout));
    std::string text = describe_format(keyed, observe(lines, keyed),
                                       inputs.size() < enough_inputs ? limits : InferredLimits::AsSeen);
    for (std::size_t column = 0; layout.has_sentinel && column < lines[0].back().size(); ++column)
        text += (column == 0 ? "; \"" : " \"") + std::string(lines[0].back()[column]) + "\"";
    try {
        InputFormat format(text, {});
        if (std::ranges::none_of(
                inputs, [&](const std::string& input) { return objection_to(input, format).has_value(); }))
            return format;
        return std::nullopt;
    } catch (const InputError&) {
        // A format cannot say it, as with letters outside ASCII.
        return std::nullopt;
    }
}

}  // namespace judge
