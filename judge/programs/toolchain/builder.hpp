#pragma once

#include "base/shared_by_key.hpp"
#include "programs/toolchain/precompiled.hpp"
#include "programs/toolchain/prepared_files.hpp"

namespace judge {

struct Build {
    /// Null after a compile error.
    std::shared_ptr<const Program> program;
    /// What the compiler said, with the author's file names.
    std::string message;
};

/// Only Normal is ever judged. Dynamic leaves out the language's `link` flags. Trial is Normal for a source
/// that may well not compile, so an error is not confirmed.
enum class BuildMode : std::uint8_t { Normal, Dynamic, Trial };

/// Compiles in the sandbox and keeps the outcome in the cache. Thread-safe.
class Builder {
public:
    /// Without `reuse_earlier`, only what this builder has built comes from the cache.
    Builder(const Store& store, Scratch& scratch, Toolchains& toolchains, bool reuse_earlier)
        : store_(store), scratch_(scratch), toolchains_(toolchains), reuse_earlier_(reuse_earlier) {}

    /// A fault in the source is a Build without a program. A fault of the host or the toolchain throws.
    Build build(Runner& runner, const Source& source, const Limits& limits,
                BuildMode mode = BuildMode::Normal);

    /// What an earlier build gave, without the program's files: enough to look up its results, but not to run
    /// it. Reading and checking the files is most of the cost of a cached build.
    std::optional<Build> recall(Runner& runner, const Source& source, const Limits& limits);
    /// The precompiled headers that suit a source's compiler and flags.
    PrecompiledHeaders& headers_for(Runner& runner, const Source& source);

private:
    Build build_whole(Runner& runner, const Source& source, const Limits& limits, BuildMode mode);
    bool may_reuse(const Program& program);
    PreparedFiles& prepared_for(const std::shared_ptr<const Toolchain>& toolchain);
    std::shared_ptr<const Toolchain> toolchain_for(Runner& runner, const Source& source);
    void require_working_toolchain(Runner& runner, const Source& source, BuildMode mode);

    const Store& store_;
    Scratch& scratch_;
    Toolchains& toolchains_;
    bool reuse_earlier_;
    std::mutex mutex_;
    std::set<Digest> proven_;
    std::set<Digest> built_now_;
    std::map<std::pair<Digest, Arguments>, PrecompiledHeaders> headers_;
    std::map<std::pair<Digest, std::string>, PreparedFiles> prepared_;
    SharedByKey<std::mutex> in_progress_;
};

}  // namespace judge
