#pragma once

#include "model/limits.hpp"
#include "programs/toolchain/program.hpp"

namespace judge {

struct Invocation {
    Arguments arguments;
    Content input;
    Limits limits;
    /// The run is killed at this multiple of its time limit.
    double kill_factor = close_call_factor;
    std::vector<std::string> environment;
    /// A run that is alone also gets back the wall time that it spends waiting for a core.
    Company company = Company::WithOthers;
    Duration extra_wall{};
    /// Never for a submission.
    bool may_fork = false;
    /// Whether it is a solution on a test.
    bool is_judged = false;
};

enum class StageUse : std::uint8_t {
    /// Nothing is added or written, so the folder of an earlier run of the same program will do.
    ReadOnly,
    /// A fresh folder with a copy of the program.
    Fresh,
    /// A fresh folder, without the program if that is one executable.
    FreshAndBare,
};

/// The working folder of one run.
class Stage {
public:
    Stage(Runner& runner, const Program& program, StageUse use = StageUse::Fresh);

    [[nodiscard]] const fs::path& folder() const {
        return fresh_.path().empty() ? program_folder_ : fresh_.path();
    }
    /// Both return the full path. A file replaces one of the same name.
    fs::path add_file(const std::string& name, const Content& content);
    fs::path add_folder(const fs::path& name);

    RunOutcome run(const Invocation& invocation);

    /// The two halves of run(), for a caller that starts the program itself.
    [[nodiscard]] RunRequest request_for(const Invocation& invocation) const;
    [[nodiscard]] RunReport with_short_paths(RunReport report) const;

private:
    Runner& runner_;
    const Program& program_;
    OwnedFolder fresh_;
    fs::path program_folder_;
};

/// Runs a program in a folder of its own, with `files` beside it.
RunOutcome run_program(Runner& runner, const Program& program, const Invocation& invocation,
                       const std::vector<NamedContent>& files = {});

}  // namespace judge
