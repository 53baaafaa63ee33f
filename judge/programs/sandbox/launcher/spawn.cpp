#include "programs/sandbox/launcher/spawn.hpp"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "programs/sandbox/landlock.hpp"
#include "programs/sandbox/launcher/private_view.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

/// Runs in the child. A failed step goes to the parent over a pipe that exec closes, so no exit
/// code of the program can be mistaken for one.
class ChildSetup {
public:
    explicit ChildSetup(const Fd& failures) : failures_(failures) {}

    void require(bool worked, const std::string& step) const {
        if (!worked) fail("cannot " + step + ": " + std::strerror(errno));
    }

    void hide_other_files(const RunRequest& request) const {
        try {
            enter_private_view(request);
        } catch (const std::exception& error) {
            fail(error.what());
        }
    }

    void set_limits(const RunRequest& request) const {
        const KillLimits& limits = request.limits;
        const bool tree = request.policy == Policy::ProcessTree;
        // A backstop only: it counts whole seconds per process, and the watchdog comes first.
        limit(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(limits.cpu + 2s).count());
        // A limit of 0 would not stop a dump that the host pipes to a handler; 1 does.
        limit(RLIMIT_CORE, 1);
        limit(RLIMIT_FSIZE, request.writable.empty() ? 0 : limits.output.count + 1);
        limit(RLIMIT_NOFILE, tree ? 1024 : most_open_files);
        if (request.layers.user_id != 0) limit(RLIMIT_NPROC, std::int64_t{limits.tasks} * 2);

        const Bytes stack = tree ? tree_stack : limits.memory + Bytes::mib(64);
        // The hard limit stays, because honest programs ask for an unlimited stack and stop if refused.
        rlimit current{};
        getrlimit(RLIMIT_STACK, &current);
        current.rlim_cur = std::min<rlim_t>(stack.size(), current.rlim_max);
        require(setrlimit(RLIMIT_STACK, &current) == 0, "set the stack limit");
        // Loose, because glibc reserves a whole stack for each thread.
        if (limits.cap_address_space) limit(RLIMIT_AS, (Bytes::gib(4) + stack * 128).count);
    }

    void become(std::uint32_t id) const {
        require(setgroups(0, nullptr) == 0 && setresgid(id, id, id) == 0 && setresuid(id, id, id) == 0,
                "drop the user id");
    }

    void drop_privileges(std::uint32_t user_id) const {
        if (user_id != 0) become(user_id);
        __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
        std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
        require(syscall(SYS_capset, &header, none.data()) == 0, "drop capabilities");
        // This also keeps exec from handing the capabilities back to user 0.
        require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "set no_new_privs");
    }

private:
    [[noreturn]] void fail(const std::string& message) const {
        [[maybe_unused]] const auto written = write(failures_.get(), message.data(), message.size());
        _exit(1);
    }

    void limit(int resource, std::int64_t value) const {
        rlimit current{};
        getrlimit(resource, &current);
        current.rlim_cur = current.rlim_max = std::min(static_cast<rlim_t>(value), current.rlim_max);
        require(setrlimit(resource, &current) == 0, "set a resource limit");
    }

    const Fd& failures_;
};

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (const auto& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

/// Runs `child`, which must end in exec or _exit, as a process that borrows our memory until then. That
/// spares copying the page tables, and we wait meanwhile.
template <class Work>
pid_t start_process(Work child) {
    alignas(16) std::array<char, 131072> stack;
    const auto enter = [](void* work) {
        (*static_cast<Work*>(work))();
        return 1;
    };
    const pid_t id = clone(enter, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | SIGCHLD, &child);
    if (id < 0) throw_errno("cannot start a process");
    return id;
}

}  // namespace

// Opening /dev/stdout checks the mode of the pipe, which a dropped user id does not own.
Pipe make_stream() {
    Pipe pipe = Pipe::create();
    if (fchmod(pipe.writer.get(), 0666) != 0 || fcntl(pipe.reader.get(), F_SETFL, O_NONBLOCK) != 0) {
        throw_errno("cannot set up a pipe");
    }
    return pipe;
}

Child spawn_confined(const RunRequest& request, const Fd& input, const Fd& direct_output,
                     SyscallFilter* filter) {
    const auto arguments = pointers_to(request.command);
    const auto environment = pointers_to(request.environment);
    const Fd ruleset = request.layers.landlock_abi > 0 ? landlock::make_ruleset(request) : Fd();
    const bool is_direct = request.direct_output || request.keyboard != Keyboard::None;
    Pipe output = is_direct ? Pipe() : make_stream();
    Pipe errors = make_stream();
    Pipe failures = Pipe::create();
    const pid_t launcher = getpid();

    const auto started = Clock::now();
    const pid_t id = start_process([&] {
        const ChildSetup setup(failures.writer);
        setup.require(setsid() >= 0, "start a session");
        setup.require(dup2(input.get(), STDIN_FILENO) >= 0 &&
                          dup2((is_direct ? direct_output : output.writer).get(), STDOUT_FILENO) >= 0 &&
                          dup2(errors.writer.get(), STDERR_FILENO) >= 0,
                      "connect the streams");
        if (request.layers.namespaces) setup.hide_other_files(request);
        setup.require(chdir(request.folder.c_str()) == 0, "enter " + request.folder);

        // Some containers refuse this, and the run goes on without it.
        if (request.is_judged) personality(ADDR_NO_RANDOMIZE);
        setup.set_limits(request);
        setup.drop_privileges(request.layers.user_id);
        // After the change of user id, which clears it.
        setup.require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == launcher, "follow the launcher");
        if (ruleset && request.reads_own_proc)
            setup.require(landlock::allow_own_proc(ruleset), "grant /proc/self");
        if (ruleset) setup.require(landlock::enforce(ruleset), "apply Landlock");
        if (filter != nullptr) setup.require(filter->install(), "apply seccomp");
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, nullptr);
        // The file is busy while a process that judge forked still holds the descriptor that wrote it.
        for (int attempt = 0; attempt < 100; ++attempt) {
            execve(arguments[0], arguments.data(), environment.data());
            if (errno != ETXTBSY) break;
            usleep(5000);
        }
        setup.require(false, "execute " + request.command[0]);
    });
    failures.writer.close();
    if (const std::string failure = failures.reader.read_up_to(Bytes::kib(8)); !failure.empty()) {
        waitpid(id, nullptr, 0);
        throw JudgeError(failure);
    }
    return {id, started, std::move(output.reader), std::move(errors.reader)};
}

bool user_has_access(const AccessQuery& query) {
    Pipe failures = Pipe::create();
    const pid_t id = start_process([&] {
        ChildSetup(failures.writer).drop_privileges(query.user_id);
        _exit(access(query.path.c_str(), query.mode) == 0 ? 0 : 1);
    });
    failures.writer.close();
    const std::string failure = failures.reader.read_up_to(Bytes::kib(8));
    int status = 0;
    waitpid(id, &status, 0);
    if (!failure.empty()) throw JudgeError(failure);
    return status == 0;
}

}  // namespace judge
