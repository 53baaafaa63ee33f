#pragma once

#include "base/files.hpp"
#include "base/installation.hpp"
#include "engine/pool.hpp"
#include "model/progress.hpp"
#include "problems/source_loader.hpp"
#include "programs/toolchain/builder.hpp"

namespace judge {

struct EngineOptions {
    Installation installation;
    fs::path cache;
    /// Languages to add or change, or empty.
    fs::path user_languages;
    Confinement confinement;
    bool allow_unconfined = false;
    /// 0 for one per core.
    int jobs = 0;
    bool reuse_results = true;
    /// Every run that would go past it throws OutOfTime.
    Deadline deadline;
    ProgressSink progress = [](const Progress&) {};
    /// Replaces the sandbox, in tests of the logic above it.
    std::function<std::unique_ptr<Runner>(Scratch&)> make_runner;
};

/// The machinery that every command runs programs with. It holds no state of any problem or submission.
class Engine {
public:
    /// Throws JudgeError if the host cannot confine programs and that is not allowed.
    explicit Engine(EngineOptions options);

    [[nodiscard]] const EngineOptions& options() const { return options_; }
    [[nodiscard]] const Languages& languages() const { return languages_; }
    [[nodiscard]] const SourceLoader& sources() const { return sources_; }
    [[nodiscard]] const Store& store() const { return store_; }
    Toolchains& toolchains() { return toolchains_; }
    Builder& builder() { return builder_; }
    Pool& pool() { return pool_; }
    Scratch& scratch() { return scratch_; }
    [[nodiscard]] bool is_out_of_time() const { return has_passed(options_.deadline); }

    /// Throws JudgeError, now or before a program is built, unless programs are unable to read `secret`.
    void protect(const fs::path& secret);

    /// Builds one of the problem's own programs. A compile error throws JudgeError that names `what`.
    std::shared_ptr<const Program> build_own(Runner& runner, const Source& source, const std::string& what);

    /// Gets ready to build many sources: gives the pool tasks that precompile the headers which enough of
    /// them share, and does not wait for those. Returns the sources' positions, with those last that have
    /// most to gain by waiting. One that cannot be loaded is passed over.
    std::vector<std::size_t> anticipate(std::size_t count, const std::function<Source(std::size_t)>& load,
                                        const Limits& limits);

    /// Pool::for_each, with progress reported under the name of `stage`.
    void for_each(const std::string& stage, std::size_t count,
                  const std::function<void(Runner&, std::size_t)>& work);

private:
    EngineOptions options_;
    Languages languages_;
    SourceLoader sources_;
    Store store_;
    Scratch scratch_;
    RunGate gate_;
    Toolchains toolchains_;
    Builder builder_;
    Pool pool_;
};

}  // namespace judge
