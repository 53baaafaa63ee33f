#include "problems/checking/screen_lines.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text.hpp"

namespace judge {
namespace {

std::vector<std::string_view> filled_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (!trim(line).empty()) lines.push_back(trim(line));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

bool has_word(std::string_view text) {
    return std::ranges::count(printed_tokens(text), PrintedToken::Kind::Word, &PrintedToken::kind) > 0;
}

bool is_question(std::string_view line, bool is_finished) {
    const bool ends_like_one =
        line.ends_with(':') || line.ends_with('?') || line.ends_with("：") || line.ends_with("？");
    if (ends_like_one && has_word(line)) return true;
    if (is_finished) return false;
    const bool ends_in_words =
        contains(line, " ") && printed_tokens(line).back().kind == PrintedToken::Kind::Word;
    return ends_in_words || line.ends_with('>') || line.ends_with('=');
}

/// Takes the lines with which the turn asks off its end, and returns them.
std::vector<ScreenLine> take_prompts(std::vector<std::string_view>& lines,
                                     const std::vector<std::string_view>& opening, const Turn& turn,
                                     std::size_t position) {
    std::vector<ScreenLine> prompts;
    // A result without a line feed runs into the next prompt, or into the first line of the menu.
    for (auto again = opening.rbegin();
         again != opening.rend() && !lines.empty() && lines.back().ends_with(*again); ++again) {
        const std::string_view line = lines.back();
        prompts.push_back({line.substr(line.size() - again->size()), position, ScreenLine::Role::Opening});
        lines.back() = trim(line.substr(0, line.size() - again->size()));
        if (!lines.back().empty()) break;
        lines.pop_back();
    }
    if (prompts.empty() && !lines.empty() && is_question(lines.back(), turn.printed.ends_with('\n'))) {
        prompts.push_back({lines.back(), position, ScreenLine::Role::Question});
        lines.pop_back();
    }
    std::ranges::reverse(prompts);
    return prompts;
}

}  // namespace

std::vector<ScreenLine> lines_of(const std::vector<Turn>& turns) {
    using enum ScreenLine::Role;
    // A program that gets no input may print its results, and then wait for a key.
    const bool has_opening = !turns.at(0).typed.empty();
    const auto opening = filled_lines(has_opening ? std::string_view(turns[0].printed) : "");
    std::set<std::string_view> menu;
    std::ranges::copy_if(opening, std::inserter(menu, menu.end()), has_word);
    std::vector<ScreenLine> lines;
    for (std::size_t position = 0; position < turns.size(); ++position) {
        const Turn& turn = turns[position];
        std::vector<std::string_view> own = filled_lines(turn.printed);
        const auto prompts =
            turn.waits ? take_prompts(own, opening, turn, position) : std::vector<ScreenLine>();
        for (const std::string_view line : own) {
            const auto usual = menu.contains(line) ? Opening : BetweenInputs;
            lines.push_back({line, position, turn.waits ? usual : AfterInputs});
        }
        lines.insert(lines.end(), prompts.begin(), prompts.end());
        if (turn.waits && !lines.empty() && lines.back().turn == position) lines.back().is_before_wait = true;
    }
    return lines;
}

std::string without_prompts(const std::vector<Turn>& turns) {
    const std::vector<ScreenLine> lines = lines_of(turns);
    std::vector<std::string> texts;
    std::ranges::transform(turns, std::back_inserter(texts), &Turn::printed);
    for (const ScreenLine& line : std::views::reverse(lines)) {
        if (!line.is_prompt()) continue;
        std::string& text = texts[line.turn];
        const auto begin = static_cast<std::size_t>(line.text.data() - turns[line.turn].printed.data());
        text.erase(begin, std::min(text.find('\n', begin), text.size() - 1) + 1 - begin);
    }
    for (std::string& text : texts) {
        if (!text.empty() && !is_space(text.back())) text += '\n';
    }
    return join(texts, "");
}

}  // namespace judge
