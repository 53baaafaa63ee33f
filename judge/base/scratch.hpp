#pragma once

#include <atomic>

#include "base/files.hpp"

namespace judge {

/// This process's folder under $TMPDIR. Making one also removes those that killed runs left behind.
class Scratch {
public:
    Scratch();

    [[nodiscard]] const fs::path& path() const { return folder_.path(); }
    /// A new folder that only this user can enter. Thread-safe.
    OwnedFolder make_folder();

private:
    Fd lock_;
    OwnedFolder folder_;
    std::atomic<int> folders_made_ = 0;
};

}  // namespace judge
