#include "programs/sandbox/forked_runs.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "programs/sandbox/protocol.hpp"

namespace judge {
namespace {

/// A solution, a reference, a generator, a validator and a checker may each have their own limits.
constexpr std::size_t most_interpreters = 6;

RunRequest moved_to(const fs::path& place, RunRequest request) {
    for (auto* texts : {&request.command, &request.environment, &request.readable}) {
        for (auto& text : *texts) text = replace_all(text, request.folder, place.native());
    }
    request.folder = place;
    if (!request.writable.empty()) request.writable = place;
    return request;
}

/// All that an interpreter keeps from its start.
std::string key_of_start(RunRequest request) {
    request.command.resize(request.interpreter_words);
    request.limits.wall = {};
    request.stop_at = {};
    return protocol::encode(std::move(request));
}

/// A fork has mapped less of the interpreter's own code, and its start was timed at another moment.
bool is_near_a_limit(const RunReport& report, const KillLimits& limits) {
    constexpr Bytes margin = Bytes::mib(16);
    if (report.killed_for == KilledFor::Memory) return limits.memory < margin * 2;
    return report.killed_for == KilledFor::Nothing &&
           (report.peak_memory + margin > limits.memory || report.cpu > scaled(limits.cpu, 0.8));
}

/// The interpreter that waits has the user id of its runs, so that id alone would let them signal it.
bool is_out_of_reach(const RunRequest& request) {
    return request.policy == Policy::OneProcess ||
           (request.policy == Policy::Processes &&
            (request.layers.landlock_abi >= 6 || !request.layers.confine_signals()));
}

class MovedFolder {
public:
    MovedFolder(fs::path from, fs::path to) : from_(std::move(from)), to_(std::move(to)) {
        fs::rename(from_, to_);
    }
    MovedFolder(MovedFolder&&) = delete;
    ~MovedFolder() {
        std::error_code ignored;
        fs::rename(to_, from_, ignored);
    }

private:
    fs::path from_;
    fs::path to_;
};

}  // namespace

ForkedRuns::ForkedRuns(const fs::path& home, fs::path hook, Launch launch)
    : place_(home / "000000000"),
      hook_folder_(home / "hook"),
      hook_(std::move(hook)),
      launch_(std::move(launch)) {}

// Without Landlock a run could write to the waiting interpreter's memory, through /proc.
bool ForkedRuns::suits(const RunRequest& request) const {
    return request.interpreter_words > 0 && !hook_.empty() && request.layers.landlock_abi > 0 &&
           request.layers.seccomp && is_out_of_reach(request) &&
           (request.writable.empty() || request.writable == request.folder) && !request.reads_own_proc &&
           request.keyboard == Keyboard::None &&
           fs::path(request.folder).parent_path() == place_.parent_path() &&
           Bytes::of(join(request.command, " ").size()) < Bytes::kib(32);
}

ForkedRuns::Interpreter* ForkedRuns::known_interpreter(const RunRequest& moved) {
    std::string key = key_of_start(moved);
    const auto known = std::ranges::find(interpreters_, key, &Interpreter::key);
    if (known != interpreters_.end()) {
        interpreters_.splice(interpreters_.begin(), interpreters_, known);
        return &interpreters_.front();
    }
    std::size_t slot = interpreters_.size();
    if (slot == most_interpreters) {
        slot = interpreters_.back().slot;
        interpreters_.pop_back();
    }
    interpreters_.push_front({std::move(key), slot});
    return moved.policy == Policy::Processes ? &interpreters_.front() : nullptr;
}

bool ForkedRuns::start_interpreter(RunRequest moved) {
    if (fs::create_directory(hook_folder_)) {
        fs::permissions(hook_folder_, static_cast<fs::perms>(0755));
        Content::at(hook_).copy_to(hook_folder_ / "sitecustomize.py", 0644);
    }
    const std::string prefix = "PYTHONPATH=";
    const auto path = std::ranges::find_if(
        moved.environment, [&](const std::string& variable) { return variable.starts_with(prefix); });
    if (path == moved.environment.end()) {
        moved.environment.push_back(prefix + hook_folder_.string());
    } else {
        path->insert(prefix.size(), hook_folder_.string() + ":");
    }
    moved.start = StartKind::KeepInterpreter;
    const OwnedFolder empty(place_, 0755);
    const bool waits = launch_(moved, {}).report.succeeded();
    log::debug(waits ? "later runs are forked from a started interpreter"
                     : "this interpreter cannot be kept waiting");
    return waits;
}

std::optional<RunOutcome> ForkedRuns::run(const RunRequest& request, const Content& input) {
    if (!suits(request)) return std::nullopt;
    RunRequest moved = moved_to(place_, request);
    Interpreter* interpreter = known_interpreter(moved);
    if (interpreter == nullptr) return std::nullopt;
    moved.interpreter_slot = interpreter->slot;
    if (interpreter->state == State::SeenOnce)
        interpreter->state = start_interpreter(moved) ? State::Waiting : State::Unfit;
    if (interpreter->state == State::Unfit) return std::nullopt;

    OwnedFolder untouched;
    if (!request.writable.empty()) {
        untouched = OwnedFolder(place_.parent_path() / "untouched", 0755);
        fs::copy(request.folder, untouched.path(),
                 fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    }
    moved.start = StartKind::Forked;
    RunOutcome outcome;
    {
        const MovedFolder folder(request.folder, place_);
        outcome = launch_(moved, input);
    }
    RunReport& report = outcome.report;
    if (!report.was_forked) interpreter->state = State::Unfit;
    if (report.was_forked && is_near_a_limit(report, request.limits)) {
        if (!request.writable.empty()) {
            remove_tree(request.folder);
            fs::rename(untouched.path(), request.folder);
        }
        return std::nullopt;
    }
    for (std::string* errors : {&report.errors_start, &report.errors_end})
        *errors = replace_all(*errors, place_.native(), request.folder);
    return outcome;
}

}  // namespace judge
