#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "programs/sandbox/launcher/waiting.hpp"
#include "programs/sandbox/terminal.hpp"

namespace judge {

/// Types a program's input into its terminal, a line at a time.
class Typist {
public:
    Typist(Terminal terminal, const Fd& input, std::uint32_t user_id);

    [[nodiscard]] const Terminal& terminal() const { return terminal_; }
    /// A program waits only once it has read all that was typed.
    [[nodiscard]] Activity activity(const std::vector<pid_t>& processes) const;
    [[nodiscard]] bool is_inside_a_line() const {
        return typed_ > 0 && !has_finished() && text_[typed_ - 1] != '\n';
    }
    [[nodiscard]] bool has_finished() const { return typed_ == text_.size(); }
    /// Types a line, or as much of it as the terminal takes. After the last, it types the end of input.
    void type();

private:
    Terminal terminal_;
    dev_t device_ = 0;
    std::uint32_t user_id_;
    std::string text_;
    std::size_t typed_ = 0;
};

}  // namespace judge
