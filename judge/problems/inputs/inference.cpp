#include "problems/inputs/inference.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "problems/inputs/description.hpp"
#include "problems/inputs/validation.hpp"

namespace judge {
namespace {

/// The search runs on a few short inputs. One that its result does not fit joins them.
std::optional<InputLayout> layout_of(const std::vector<TokenLines>& inputs) {
    std::vector<const TokenLines*> searched;
    searched.reserve(inputs.size());
    for (const TokenLines& input : inputs) searched.push_back(&input);
    std::ranges::stable_sort(searched, {}, &TokenLines::size);
    while (searched.size() > 2 && searched.back()->size() > 300) searched.pop_back();
    while (searched.size() > 16)
        searched.erase(searched.begin() + static_cast<std::ptrdiff_t>(searched.size() * 7 % 16));
    for (int round = 0; round < 5; ++round) {
        auto layout = find_layout(searched);
        if (!layout) break;
        const auto misfit = std::ranges::find_if(
            inputs, [&](const TokenLines& input) { return !walk_through(input, *layout); });
        if (misfit == inputs.end()) return layout;
        searched.push_back(&*misfit);
    }
    return std::nullopt;
}

}  // namespace

std::optional<InputFormat> infer_format(const std::vector<std::string>& inputs, InferredLimits limits) {
    constexpr std::size_t enough_inputs = 8;
    std::vector<TokenLines> lines;
    lines.reserve(inputs.size());
    for (const auto& input : inputs) lines.push_back(token_lines_of(input));
    auto layout = layout_of(lines);
    if (!layout) return std::nullopt;
    layout = with_kinds_of_queries(*layout, observe(lines, *layout));
    std::string text = describe_format(*layout, observe(lines, *layout),
                                       inputs.size() < enough_inputs ? limits : InferredLimits::AsSeen);
    for (std::size_t column = 0; layout->has_sentinel && column < lines[0].back().size(); ++column)
        text += (column == 0 ? "; \"" : " \"") + std::string(lines[0].back()[column]) + "\"";
    try {
        InputFormat format(text, {});
        if (std::ranges::none_of(
                inputs, [&](const std::string& input) { return objection_to(input, format).has_value(); }))
            return format;
        return std::nullopt;
    } catch (const InputError&) {
        // The notation cannot say it, as with letters outside ASCII.
        return std::nullopt;
    }
}

}  // namespace judge
