#pragma once

#include <vector>

#include "problems/checking/printed_tokens.hpp"
#include "problems/checking/screen.hpp"

namespace judge {

/// A line that a program has printed, and what its time shows about it.
struct ScreenLine {
    enum class Role : std::uint8_t {
        /// It was printed before any input, then or again, so it holds no result.
        Opening,
        /// It ends like a question, and the program then waited.
        Question,
        /// Any other line before a wait. It may be a prompt or a result.
        BetweenInputs,
        AfterInputs,
    };
    /// Without space around it, and never empty.
    std::string_view text;
    std::size_t turn = 0;
    Role role = Role::AfterInputs;
    bool is_before_wait = false;

    [[nodiscard]] bool is_prompt() const { return role == Role::Opening || role == Role::Question; }
};

/// The turns must outlive the lines.
std::vector<ScreenLine> lines_of(const std::vector<Turn>& turns);

/// What a reference solution has printed besides its prompts, which is the answer.
std::string without_prompts(const std::vector<Turn>& turns);

}  // namespace judge
