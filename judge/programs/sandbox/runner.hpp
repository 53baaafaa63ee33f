#pragma once

#include <functional>
#include <memory>

#include "base/content.hpp"
#include "base/files.hpp"
#include "programs/sandbox/confinement.hpp"
#include "programs/sandbox/run.hpp"
#include "programs/sandbox/run_gate.hpp"

namespace judge {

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
