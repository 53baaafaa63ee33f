#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>

#include "base/content.hpp"
#include "base/process.hpp"
#include "base/scratch.hpp"
#include "sandbox/confinement.hpp"
#include "sandbox/protocol.hpp"
#include "sandbox/run_gate.hpp"

namespace judge {

struct RunOutcome {
    RunReport report;
    Content output;
};

/// One launcher and the folder where its programs run. Use it from one thread at a time.
class Sandbox {
public:
    Sandbox(fs::path launcher, const Confinement& confinement, Scratch& scratch, RunGate& gate);

    /// An empty working folder for one run. Destroy it before running another party's program here: where
    /// modes alone protect files, that program could read it.
    OwnedFolder make_folder();

    /// A folder that stays for further read-only runs of one program, made by `fill` the first time. The last
    /// few are kept. Empty without Landlock, where one program could read another's.
    fs::path kept_folder(const Digest& key, const std::function<void(const fs::path&)>& fill);

    /// Fills in `request.layers` and runs it. Throws JudgeError if the program could not be started, and
    /// Interrupted, with the program dead, if the user asked to stop.
    RunOutcome run(RunRequest request, const Content& input, Company company = Company::WithOthers);

    /// A program that is under way. Destroying this before finish() kills it.
    class Running {
    public:
        explicit Running(Sandbox& sandbox) : sandbox_(&sandbox) {}
        Running(Running&&) = delete;
        ~Running() {
            if (sandbox_ != nullptr) sandbox_->drop_launcher();
        }
        /// Becomes readable when the program has ended.
        [[nodiscard]] int descriptor() const { return sandbox_->socket_.get(); }
        void stop() { sandbox_->send(StopRequest{}, {}); }
        RunReport finish() { return std::exchange(sandbox_, nullptr)->receive(); }

    private:
        Sandbox* sandbox_;
    };

    /// Starts a program on two pipes. The caller holds the pass, which it gets from admit().
    Running start(RunRequest request, const Fd& input, const Fd& output);
    RunGate::Pass admit(Bytes memory, Company company) { return {gate_, memory, company}; }
    /// A second sandbox, for a program that must run at the same time.
    Sandbox& partner();

    /// Whether programs can execute this file, as far as file modes go.
    bool can_execute(const fs::path& tool);

    /// Throws JudgeError if file modes are all that protects `secret` (a file or a tree) and programs could
    /// read it.
    void require_hidden(const fs::path& secret);

    [[nodiscard]] const Confinement& confinement() const { return confinement_; }

private:
    void claim_user_id();
    bool user_may(const fs::path& path, int mode);
    bool user_can_execute(const fs::path& path);
    void confine(RunRequest& request);
    void send(protocol::Request request, const std::vector<int>& descriptors);
    RunReport receive();
    /// Ends the launcher and its program. The next request starts a new one.
    void drop_launcher();

    fs::path launcher_path_;
    Confinement confinement_;
    Scratch& scratch_;
    RunGate& gate_;
    std::unique_ptr<Sandbox> partner_;
    Fd user_claim_;
    std::uint32_t user_id_ = 0;
    OwnedFolder home_;
    int folders_made_ = 0;
    /// The most recently used comes first.
    std::list<std::pair<Digest, OwnedFolder>> kept_;
    std::map<fs::path, bool> executable_;
    // The socket closes first, which is what ends the launcher.
    std::unique_ptr<ChildProcess> launcher_;
    Fd socket_;
};

}  // namespace judge
