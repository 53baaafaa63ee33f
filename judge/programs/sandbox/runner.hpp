#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>

#include "base/content.hpp"
#include "base/files.hpp"
#include "base/units.hpp"
#include "programs/sandbox/confinement.hpp"
#include "programs/sandbox/run.hpp"

namespace judge {

enum class Company : std::uint8_t { WithOthers, Alone };

/// Admits runs in order of arrival while their memory fits a budget. A run that must be alone takes it all.
class RunGate {
public:
    explicit RunGate(Bytes budget) : budget_(budget) {}

    /// Blocks until the run may start, and holds its share until destroyed.
    class Pass {
    public:
        Pass(RunGate& gate, Bytes memory_limit, Company company);
        Pass(Pass&&) = delete;
        ~Pass();

    private:
        RunGate& gate_;
        Bytes share_;
    };

private:
    Bytes budget_;
    Bytes taken_;
    std::uint64_t arrived_ = 0;
    std::uint64_t admitted_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
};

struct RunOutcome {
    RunReport report;
    Content output;
};

/// Runs programs and reports facts about them. Everything above the sandbox knows only this interface, so
/// that it can be tested without processes. Use a runner from one thread at a time.
class Runner {
public:
    virtual ~Runner() = default;

    /// An empty working folder for one run. Destroy it before running another party's program here: where
    /// modes alone protect files, that program could read it.
    virtual OwnedFolder make_folder() = 0;

    /// A folder that stays for further read-only runs of one program, made by `fill` the first time. The last
    /// few are kept. Empty without Landlock, where one program could read another's.
    virtual fs::path kept_folder(const Digest& key, const std::function<void(const fs::path&)>& fill) = 0;

    /// Fills in `request.layers` and runs it. Throws JudgeError if the program could not be started, and
    /// Interrupted, with the program dead, if the user asked to stop.
    virtual RunOutcome run(RunRequest request, const Content& input, Company company) = 0;

    /// A program that is under way. Destroying this before finish() kills it.
    class Running {
    public:
        virtual ~Running() = default;
        /// Becomes readable when the program has ended.
        [[nodiscard]] virtual int descriptor() const = 0;
        virtual void stop() = 0;
        virtual RunReport finish() = 0;
    };

    /// Starts a program on two pipes. The caller holds the pass, which it gets from admit().
    virtual std::unique_ptr<Running> start(RunRequest request, const Fd& input, const Fd& output) = 0;
    virtual RunGate::Pass admit(Bytes memory, Company company) = 0;
    /// A second runner, for a program that must run at the same time.
    virtual Runner& partner() = 0;

    /// Whether programs can execute this file, as far as file modes go.
    virtual bool can_execute(const fs::path& tool) = 0;

    /// Throws JudgeError if file modes are all that protects `secret` (a file or a tree) and programs could
    /// read it.
    virtual void require_hidden(const fs::path& secret) = 0;

    [[nodiscard]] virtual const Confinement& confinement() const = 0;
};

}  // namespace judge
