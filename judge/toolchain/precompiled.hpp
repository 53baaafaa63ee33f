#pragma once

#include "store/store.hpp"
#include "toolchain/header_sets.hpp"
#include "toolchain/program.hpp"

namespace judge {

/// The precompiled headers of one compiler with one list of flags. They are only ever a short cut: whatever
/// goes wrong with one, the program is compiled without it. Thread-safe.
class PrecompiledHeaders {
public:
    PrecompiledHeaders(const Store& store, Scratch& scratch, std::shared_ptr<const Toolchain> toolchain,
                       Arguments flags);

    [[nodiscard]] std::vector<HeaderSet> available() const;
    void build(Sandbox& sandbox, const HeaderSet& headers);
    /// A header file for `-include` that holds some of these headers, or empty.
    fs::path find(const HeaderSet& leading);

private:
    const Store& store_;
    Scratch& scratch_;
    std::shared_ptr<const Toolchain> toolchain_;
    Arguments flags_;
    Digest key_;
    std::unique_ptr<Ledger> ledger_;
    mutable std::mutex mutex_;
    std::map<HeaderSet, Digest> stored_;
    std::map<HeaderSet, OwnedFolder> staged_;
};

}  // namespace judge
