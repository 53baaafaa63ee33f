#pragma once

#include "problems/checking/checker.hpp"

namespace judge {

/// Accepted programs that stand in for a reference, or vouch for its answers.
struct Witnesses {
    std::vector<std::shared_ptr<const Program>> programs;
    /// More than this share of them must agree.
    double share = 0.5;
};

/// The answer that at least two of the outputs, and more than `share` of them, agree on. An empty output is
/// of a program that failed. Only the first `candidates` outputs can be the answer.
std::optional<std::string> agreed_answer(
    const std::vector<std::optional<std::string>>& outputs, std::size_t candidates, double share,
    const std::function<bool(const std::string& answer, const std::string& output)>& accepts);

}  // namespace judge
