#include "insight/stress/agreement.hpp"

#include <algorithm>

namespace judge {

std::optional<std::string> agreed_answer(
    const std::vector<std::optional<std::string>>& outputs, std::size_t candidates, double share,
    const std::function<bool(const std::string& answer, const std::string& output)>& accepts) {
    std::set<std::string> refused;
    for (std::size_t index = 0; index < std::min(candidates, outputs.size()); ++index) {
        const auto& answer = outputs[index];
        if (!answer || !refused.insert(*answer).second) continue;
        const auto votes = std::ranges::count_if(outputs, [&](const std::optional<std::string>& output) {
            return output && (*output == *answer || accepts(*answer, *output));
        });
        if (votes >= 2 && static_cast<double>(votes) > share * static_cast<double>(outputs.size()))
            return answer;
    }
    return std::nullopt;
}

}  // namespace judge
