#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/result.hpp"
#include "programs/sandbox/runner.hpp"

namespace judge {

/// What a program wrote from its start, or from one typed line, until it waited or ended. Colours and the
/// echo of a line editor are left out.
struct Turn {
    std::string printed;
    std::string errors;
    bool waits = false;
    /// What it got then, with its line feed. Empty for the end of the input.
    std::string typed;
};

/// There is always one. A run that was not at a keyboard has no other.
std::vector<Turn> turns_of(std::string_view input, const RunOutcome& run);

/// The report of a run that was stopped as it waited, as if it had exited there. Any other stays as it is.
RunReport as_if_ended(RunReport report, int exit_code);

/// Python writes its prompts to standard error. These are the turns with that among what is printed, as on a
/// screen.
std::vector<Turn> with_prompts_from_errors(std::vector<Turn> turns);

/// Standard error without the unfinished lines that stood before a wait.
std::string errors_without_prompts(const std::vector<Turn>& turns);

/// Bytes in what one turn has printed. With none, it is where something is missing.
struct ScreenPlace {
    std::size_t turn = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// About two thousand bytes of the screen: those around the wrong part, or else the first.
std::vector<ScreenPart> screen_of(const std::vector<Turn>& turns,
                                  std::optional<ScreenPlace> wrong = std::nullopt);

}  // namespace judge
