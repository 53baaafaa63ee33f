#pragma once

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

}  // namespace judge
