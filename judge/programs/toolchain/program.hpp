#pragma once

#include "model/limits.hpp"
#include "programs/toolchain/toolchain.hpp"

namespace judge {

/// A built program, ready to run.
struct Program {
    /// Covers the source, the flags, the compiler and the command that runs it.
    Digest key;
    std::shared_ptr<const Toolchain> toolchain;
    std::string entry;
    Arguments flags;
    /// For Java's class path, each after a colon.
    std::string jars;
    /// The command, with its placeholders.
    Arguments run;
    /// NAME=VALUE, besides the language's.
    Arguments environment;
    std::vector<NamedContent> files;
    /// What its language has prepared, or empty.
    fs::path prepared_folder;
    bool sanitized = false;
    /// Whether the course's own flags ask for a sanitizer that looks for leaks at the end.
    bool checks_leaks = false;
};

/// Whether compiler flags ask for AddressSanitizer or LeakSanitizer.
bool asks_for_leak_check(const Arguments& flags);

/// Fills in `{prepared}`. Without a folder, the arguments that have it are left out.
Arguments with_prepared_folder(Arguments command, const fs::path& folder);

/// The environment of every confined program. Nothing comes from the user's.
std::vector<std::string> fixed_environment(const Toolchain& toolchain, const fs::path& home);

/// Makes the folders from `root` down to `relative`, readable by any user whatever the umask.
void make_open_folders(fs::path root, const fs::path& relative);

struct Invocation {
    Arguments arguments;
    Content input;
    Limits limits;
    /// The run is killed at this multiple of its time limit.
    double kill_factor = close_call_factor;
    /// Comes before the usual variables, and so counts in their place.
    std::vector<std::string> environment;
    /// A run that is alone also gets back the wall time that it spends waiting for a core.
    Company company = Company::WithOthers;
    Duration extra_wall{};
    /// Never for a submission.
    bool may_fork = false;
    /// Whether it is a solution on a test.
    bool is_judged = false;
    Keyboard keyboard = Keyboard::None;
    StopAt stop_at = StopAt::Nothing;
    /// For a run that may not write in its working folder. May be empty.
    fs::path temporary_folder;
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
