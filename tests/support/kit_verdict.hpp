#pragma once

#include "judgekit/checker.hpp"

namespace judge {

/// What a kit checker says, without a process: "AC", or "WA: reason", or "JE: reason".
inline std::string kit_verdict(void (*check)(judgekit::Streams&), const std::string& input,
                               const std::string& answer, const std::string& output) {
    try {
        judgekit::Streams streams(input, answer, output);
        check(streams);
        streams.output.end();
        return "AC";
    } catch (const judgekit::Rejection& rejection) {
        return (rejection.blame == judgekit::Blame::Jury ? "JE: " : "WA: ") + rejection.message;
    }
}

}  // namespace judge
