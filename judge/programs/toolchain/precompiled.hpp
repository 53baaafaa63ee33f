#pragma once

#include <atomic>
#include <set>

#include "base/files.hpp"
#include "programs/languages/source.hpp"
#include "programs/store/store.hpp"
#include "programs/toolchain/program.hpp"

/// Which standard headers are worth precompiling, and for whom that is safe.
namespace judge {

using HeaderSet = std::set<std::string>;

/// The slow standard headers that a one-file C++ program includes before anything else. Their order has no
/// meaning and no macro or pragma precedes them, so including any of them first changes nothing.
HeaderSet leading_headers(const Source& source);

/// Roughly what a compiler spends on these headers. Only the ratios matter.
Duration parsing_time(const HeaderSet& headers);

/// The set among `available` that saves a program the most, or null.
const HeaderSet* best_subset(const HeaderSet& program, const std::vector<HeaderSet>& available);

/// New sets that save these programs more time than they take to build.
std::vector<HeaderSet> sets_worth_building(const std::vector<HeaderSet>& programs,
                                           std::vector<HeaderSet> available);

/// The precompiled headers of one compiler with one list of flags. They are only ever a short cut: whatever
/// goes wrong with one, the program is compiled without it. Thread-safe.
class PrecompiledHeaders {
public:
    PrecompiledHeaders(const Store& store, Scratch& scratch, std::shared_ptr<const Toolchain> toolchain,
                       Arguments flags);

    /// The sets to build for new programs with these headers. The last few that earned none count too, so
    /// that editing and judging one program earns a set in time.
    std::vector<HeaderSet> plan_for(std::vector<HeaderSet> programs);
    /// Builds the set that most programs can use, unless it is there or was tried.
    void build_commonest(Runner& runner);
    void build(Runner& runner, const HeaderSet& headers);
    /// A header file for `-include` that holds some of these headers, or empty.
    fs::path find(const HeaderSet& leading);

private:
    [[nodiscard]] std::vector<HeaderSet> available() const;

    const Store& store_;
    Scratch& scratch_;
    std::shared_ptr<const Toolchain> toolchain_;
    Arguments flags_;
    Digest key_;
    std::unique_ptr<Ledger> ledger_;
    std::atomic_flag tried_commonest_;
    mutable std::mutex mutex_;
    std::map<HeaderSet, Digest> stored_;
    std::map<HeaderSet, OwnedFolder> staged_;
};

}  // namespace judge
