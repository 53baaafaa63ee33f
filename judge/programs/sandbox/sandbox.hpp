#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>

#include "base/files.hpp"
#include "base/process.hpp"
#include "programs/sandbox/forked_runs.hpp"
#include "programs/sandbox/host_limits.hpp"
#include "programs/sandbox/protocol.hpp"
#include "programs/sandbox/runner.hpp"

namespace judge {

/// The real runner: one launcher, and the folder where its programs run. A run that would go past the
/// deadline throws OutOfTime.
class Sandbox final : public Runner {
public:
    Sandbox(fs::path launcher, const Confinement& confinement, Scratch& scratch, RunGate& gate,
            Deadline deadline = {}, fs::path python_hook = {});

    OwnedFolder make_folder() override;
    fs::path kept_folder(const Digest& key, const std::function<void(const fs::path&)>& fill) override;
    RunOutcome run(RunRequest request, const Content& input, Company company) override;
    std::unique_ptr<Running> start(RunRequest request, const Fd& input, const Fd& output) override;
    RunGate::Pass admit(Bytes memory, Company company) override { return {gate_, memory, company}; }
    Runner& partner() override;
    bool can_execute(const fs::path& tool) override;
    void require_hidden(const fs::path& secret) override;
    [[nodiscard]] const Confinement& confinement() const override { return confinement_; }

private:
    class LaunchedProgram;

    void claim_user_id();
    bool user_may(const fs::path& path, int mode);
    bool user_can_execute(const fs::path& path);
    void confine(RunRequest& request);
    RunOutcome launch(const RunRequest& request, const Content& input);
    void send(protocol::Request request, const std::vector<int>& descriptors);
    RunReport receive();
    RunReport receive_report_of(const RunRequest& request);
    bool can_drop_user(const RunRequest& request);
    /// Ends the launcher and its program. The next request starts a new one.
    void drop_launcher();

    fs::path launcher_path_;
    Confinement confinement_;
    Scratch& scratch_;
    RunGate& gate_;
    Deadline deadline_;
    HostLimits host_ = HostLimits::inherited();
    std::unique_ptr<Sandbox> partner_;
    Fd user_claim_;
    std::uint32_t user_id_ = 0;
    OwnedFolder home_;
    fs::path python_hook_;
    ForkedRuns forked_runs_;
    int folders_made_ = 0;
    /// The most recently used comes first.
    std::list<std::pair<Digest, OwnedFolder>> kept_;
    std::map<fs::path, bool> executable_;
    std::map<std::string, bool> reachable_;
    // The socket closes first, which is what ends the launcher.
    std::unique_ptr<ChildProcess> launcher_;
    Fd socket_;
};

}  // namespace judge
