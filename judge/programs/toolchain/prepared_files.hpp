#pragma once

#include "base/files.hpp"
#include "programs/store/store.hpp"
#include "programs/toolchain/program.hpp"

namespace judge {

/// What a language's `prepare` command makes once for all its programs, such as a compiled standard library.
/// No submission has a part in it, and compilers and programs can only read it. It is only ever a short cut.
/// Thread-safe.
class PreparedFiles {
public:
    PreparedFiles(const Store& store, Scratch& scratch, std::shared_ptr<const Toolchain> toolchain);

    /// Counts one build, and returns the folder for it. Empty until there have been builds enough to repay
    /// the command, and if that fails.
    fs::path folder_for_build(Runner& runner);
    /// The same for a run, which prepares nothing.
    fs::path folder_if_ready();

private:
    bool expose_stored();
    void prepare(Runner& runner);

    const Store& store_;
    Scratch& scratch_;
    std::shared_ptr<const Toolchain> toolchain_;
    Digest key_;
    std::unique_ptr<Ledger> ledger_;
    std::mutex mutex_;
    bool has_tried_ = false;
    OwnedFolder folder_;
};

}  // namespace judge
