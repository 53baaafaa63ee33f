#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Empty if it is not set.
inline std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// A trusted program that runs unconfined, such as the launcher or `g++ --version`. It starts in `/`:
/// version managers obey files in the current folder, and that may be a student's.
class ChildProcess {
public:
    /// `command[0]` is a path. Throws JudgeError if it cannot be started.
    ChildProcess(const std::vector<std::string>& command, const Fd& input, const Fd& output,
                 const Fd& errors);
    ChildProcess(ChildProcess&&) = delete;
    /// Waits for the process, so make it end first.
    ~ChildProcess();

    /// Returns the exit code, or the number of the signal that ended it.
    int wait();
    [[nodiscard]] int id() const;

private:
    struct Handle;
    std::unique_ptr<Handle> handle_;
};

struct CommandResult {
    int exit_code = 0;
    std::string output;
    std::string errors;
};

/// Runs a trusted command to its end, with no input.
CommandResult run_command(const std::vector<std::string>& command);

/// Every executable of this name on PATH, in order. A name with a slash is its own only match.
std::vector<fs::path> find_on_path(const std::string& name);

}  // namespace judge
