#pragma once

#include <list>

#include "programs/sandbox/runner.hpp"

namespace judge {

/// Decides which Python runs are forked from an interpreter that has already started, which saves most of a
/// short run. An interpreter learns its script's path as it starts, so each run's folder is moved to that
/// path meanwhile.
class ForkedRuns {
public:
    using Launch = std::function<RunOutcome(const RunRequest&, const Content& input)>;

    /// `home` holds the folders of runs. `hook` is our sitecustomize.py, or empty to fork nothing.
    ForkedRuns(const fs::path& home, fs::path hook, Launch launch);

    /// Empty if the run needs a plain start: it is of another kind, or it came so near a limit that the start
    /// could decide its verdict. Its folder is then as it was before.
    std::optional<RunOutcome> run(const RunRequest& request, const Content& input);

private:
    enum class State : std::uint8_t { SeenOnce, Waiting, Unfit };
    struct Interpreter {
        std::string key;
        std::size_t slot = 0;
        State state = State::SeenOnce;
    };

    [[nodiscard]] bool suits(const RunRequest& request) const;
    /// Null the first time, since one short run does not repay a start of its own. A run that may start
    /// processes is mostly a suite's, and long.
    Interpreter* known_interpreter(const RunRequest& moved);
    bool start_interpreter(RunRequest moved);

    fs::path place_;
    fs::path hook_folder_;
    fs::path hook_;
    Launch launch_;
    /// The most recently used comes first.
    std::list<Interpreter> interpreters_;
};

}  // namespace judge
