#include "programs/sandbox/launcher/syscall_filter.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <memory>

#include "base/fd.hpp"

namespace judge {
namespace {

// Stands for the child's own id until install() knows it. No real id is this large.
constexpr std::uint32_t own_id = 0x7FAB1DED;

constexpr std::string_view computing_calls =
    "brk munmap mremap mprotect msync mincore futex set_robust_list set_tid_address rseq membarrier "
    "arch_prctl exit exit_group execve restart_syscall sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu getrandom uname sysinfo "
    "getpid gettid getppid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups capget "
    "getrlimit getrusage getpriority times time gettimeofday clock_gettime clock_getres clock_nanosleep "
    "nanosleep pause alarm getitimer setitimer timer_create timer_settime timer_gettime timer_getoverrun "
    "timer_delete timerfd_create timerfd_settime timerfd_gettime rt_sigaction rt_sigprocmask rt_sigreturn "
    "rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack wait4 waitid";
constexpr std::string_view descriptor_calls =
    "read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range dup "
    "dup2 dup3 pipe pipe2 eventfd eventfd2 poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl "
    "epoll_wait epoll_pwait epoll_pwait2 stat lstat fstat newfstatat statx statfs fstatfs access faccessat "
    "faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir umask fadvise64 sendfile "
    "recvfrom getsockname getsockopt shutdown";
constexpr std::string_view making_calls = "creat mkdir mkdirat";
constexpr std::string_view changing_calls = "rmdir unlink unlinkat rename renameat renameat2 ftruncate";
// Landlock does not check these, so they would reach any file of the user. Linkers and shutil.copy stop if
// they fail, so a run that may write is told that they worked.
constexpr std::string_view metadata_calls = "chmod fchmod fchmodat utime utimes utimensat futimesat";
constexpr std::string_view forbidden_calls =
    "socket truncate chown fchown lchown fchownat link linkat mknod mknodat tkill";
/// No process can leave its session, so the launcher finds them all whatever their groups.
constexpr std::string_view group_calls = "setpgid getpgid getsid";

/// What the launcher needs and no program may do. The shared filter allows these, and each run's refuses
/// them.
constexpr std::string_view launcher_calls =
    "setfsuid setfsgid sendmsg recvmsg setsid setgroups capset memfd_create personality unshare mount chroot "
    "symlink symlinkat landlock_create_ruleset landlock_add_rule landlock_restrict_self";
/// The launcher needs these too. make asks each child to keep its ids, and stops if that fails.
constexpr std::string_view id_calls = "setresuid setresgid";
/// A real lock could be on any file that a program can read. Processes of one run are told that they have it.
constexpr std::string_view lock_calls = "flock";
constexpr std::string_view signal_calls = "kill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";

scmp_arg_cmp equals(unsigned argument, std::uint64_t value) {
    return {argument, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp masked(unsigned argument, std::uint64_t mask, std::uint64_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Rules {
public:
    explicit Rules(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
        if (!context_) throw JudgeError("cannot make a seccomp filter");
        // Covers 32-bit calls and, on x86-64, those with the x32 bit.
        seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
        seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
    }

    void allow(std::string_view names, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        add(SCMP_ACT_ALLOW, names, conditions);
    }
    /// Error 0 reports success and does nothing.
    void answer(unsigned error, std::string_view names, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        add(SCMP_ACT_ERRNO(error), names, conditions);
    }

    void stop_at(std::string_view names, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        add(SCMP_ACT_KILL_PROCESS, names, conditions);
    }
    /// Without `stops`, the call fails with EPERM.
    void refuse(bool stops, std::string_view names, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        add(stops ? SCMP_ACT_KILL_PROCESS : SCMP_ACT_ERRNO(EPERM), names, conditions);
    }

    [[nodiscard]] std::vector<sock_filter> compile() const {
        const Fd file = Fd::in_memory();
        if (seccomp_export_bpf(context_.get(), file.get()) != 0)
            throw JudgeError("cannot compile the filter");
        std::vector<sock_filter> program(file.size().size() / sizeof(sock_filter));
        if (pread(file.get(), program.data(), file.size().size(), 0) <= 0)
            throw_errno("cannot read the filter");
        return program;
    }

private:
    void add(std::uint32_t action, std::string_view names, std::initializer_list<scmp_arg_cmp> conditions) {
        while (!names.empty()) {
            const std::string name(names.substr(0, names.find(' ')));
            names.remove_prefix(std::min(names.size(), name.size() + 1));
            const int call = seccomp_syscall_resolve_name(name.c_str());
            // What this architecture or libseccomp does not know stays off the allow-list.
            if (call < 0) continue;
            if (seccomp_rule_add_array(context_.get(), action, call, static_cast<unsigned>(conditions.size()),
                                       conditions.begin()) != 0) {
                throw JudgeError("cannot add a seccomp rule for " + name);
            }
        }
    }

    std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

void add_file_rules(Rules& rules) {
    // Before ABI 3, Landlock lets O_TRUNC empty a file unless the file is also opened for writing.
    for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
        rules.allow(call, {masked(flags, O_TRUNC, 0)});
        rules.allow(call, {masked(flags, O_ACCMODE, O_WRONLY)});
        rules.allow(call, {masked(flags, O_ACCMODE, O_RDWR)});
    }
    for (const unsigned command : {F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC}) {
        rules.allow("fcntl", {equals(1, command)});
    }
    for (const unsigned command : {TCGETS, TIOCGWINSZ, FIONREAD, FIOCLEX, FIONCLEX}) {
        rules.allow("ioctl", {equals(1, command)});
    }
    // A line editor stops if it cannot change the terminal's modes. It is told that it has, and they stay
    // ours.
    for (const unsigned command : {TCSETS, TCSETSW, TCSETSF, TCFLSH})
        rules.answer(0, "ioctl", {equals(1, command)});
    // Output stays blocking. Otherwise Node drops whatever did not fit in the pipe when it exits.
    rules.answer(0, "ioctl", {equals(0, STDOUT_FILENO), equals(1, FIONBIO)});
    rules.answer(0, "ioctl", {equals(0, STDERR_FILENO), equals(1, FIONBIO)});
    rules.allow("ioctl", {equals(0, STDIN_FILENO), equals(1, FIONBIO)});
    rules.allow("ioctl", {{0, SCMP_CMP_GT, STDERR_FILENO, 0}, equals(1, FIONBIO)});
    // SQLite will not work without these locks, so it is told that it has them. Nobody else has a run's
    // files.
    for (const unsigned command : {F_SETLK, F_SETLKW})
        rules.answer(0, "fcntl", {{0, SCMP_CMP_GT, STDERR_FILENO, 0}, equals(1, command)});
    rules.answer(0, "fsync fdatasync");
    rules.answer(EOPNOTSUPP, "fallocate listxattr llistxattr flistxattr");
}

void add_memory_rules(Rules& rules) {
    // Shared anonymous pages outlive their mapping, so they could be kept outside the resident set.
    rules.allow("mmap", {masked(3, MAP_SHARED, 0)});
    rules.allow("mmap", {masked(3, MAP_ANONYMOUS, 0)});
    // Leaves out the advice that pushes pages to swap, which would hide them too.
    rules.allow("madvise", {{2, SCMP_CMP_LE, MADV_DODUMP, 0}});
}

void add_self_rules(Rules& rules) {
    rules.allow("sched_setaffinity", {equals(0, 0)});
    rules.allow("setpriority", {equals(0, PRIO_PROCESS), equals(1, 0)});
    rules.allow("prlimit64", {equals(0, 0), equals(2, 0)});
    for (const unsigned limit : {RLIMIT_STACK, RLIMIT_NOFILE, RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU,
                                 RLIMIT_FSIZE, RLIMIT_NPROC, RLIMIT_CORE}) {
        rules.allow("prlimit64", {equals(0, 0), equals(1, limit)});
        if (limit != RLIMIT_CORE) rules.allow("setrlimit", {equals(0, limit)});
    }
    for (const unsigned option : {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_PTRACER,
                                  PR_SET_NO_NEW_PRIVS, PR_SET_PDEATHSIG, PR_SET_SECCOMP})
        rules.allow("prctl", {equals(0, option)});
}

void add_process_rules(Rules& rules) {
    constexpr std::uint64_t escapes = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                      CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;

    rules.allow("clone", {masked(0, escapes, 0)});
    rules.allow("fork vfork");
    // Without an address, as on a pair of sockets.
    rules.allow("sendto", {equals(4, 0)});
    // Enough to stop a thread and read its registers. Landlock or the user id keeps that inside the run.
    for (const unsigned request : {PTRACE_ATTACH, PTRACE_DETACH, PTRACE_CONT, PTRACE_GETREGSET})
        rules.allow("ptrace", {equals(0, request)});
    // A datagram pair could send to any address.
    for (const unsigned type : {SOCK_STREAM, SOCK_SEQPACKET}) {
        rules.allow("socketpair", {equals(0, AF_UNIX), masked(1, 0xF, type)});
    }
}

void restrict_writing(Rules& rules, bool stops) {
    rules.answer(EACCES, changing_calls);
    if (!stops) {
        rules.answer(EACCES, making_calls);
        return;
    }
    rules.stop_at(making_calls);
    for (const std::uint64_t flag : {O_CREAT, O_TMPFILE}) {
        rules.stop_at("open", {masked(1, flag, flag)});
        rules.stop_at("openat", {masked(2, flag, flag)});
    }
}

void restrict_processes(Rules& rules, const FilterRules& wanted) {
    const Policy policy = wanted.policy;
    const bool stops = wanted.stop_at != StopAt::Nothing;
    if (policy != Policy::WithLeakCheck) rules.answer(EPERM, "ptrace");
    if (policy != Policy::Processes) rules.answer(EPERM, group_calls);
    if (policy != Policy::Processes || !wanted.are_signals_confined)
        rules.refuse(stops && policy == Policy::Processes, signal_calls, {{0, SCMP_CMP_NE, own_id, 0}});
    constexpr std::uint64_t shared_memory = MAP_SHARED | MAP_ANONYMOUS;
    if (policy == Policy::Processes && stops)
        rules.stop_at("mmap", {masked(3, shared_memory, shared_memory)});
    const bool may_fork = policy == Policy::ProcessTree || policy == Policy::Processes;
    rules.answer(may_fork ? 0 : EPERM, id_calls);
    rules.answer(may_fork ? 0 : EPERM, lock_calls);
    if (may_fork) return;
    rules.refuse(stops, "fork vfork");
    // A forked run is the parent of the interpreter that waits for the next one.
    if (policy == Policy::OneProcess) rules.answer(ECHILD, "wait4 waitid");
    // Threads share one table of descriptors, or each could fill its own with pipes.
    for (const std::uint64_t flag : {policy == Policy::OneProcess ? CLONE_THREAD : CLONE_VM, CLONE_FILES})
        rules.refuse(stops, "clone", {masked(0, flag, 0)});
}

bool install_program(std::vector<sock_filter>& program) {
    const sock_fprog header{static_cast<unsigned short>(program.size()), program.data()};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &header) == 0;
}

}  // namespace

void install_shared_filter() {
    // That of Linux 4.14. libseccomp could not ask the kernel once this filter stands.
    seccomp_api_set(3);
    Rules rules(SCMP_ACT_ERRNO(ENOSYS));
    for (const auto calls : {computing_calls, descriptor_calls, making_calls, changing_calls, group_calls,
                             lock_calls, metadata_calls, signal_calls, launcher_calls, id_calls})
        rules.allow(calls);
    rules.answer(EPERM, forbidden_calls);
    add_file_rules(rules);
    add_memory_rules(rules);
    add_self_rules(rules);
    add_process_rules(rules);
    auto program = rules.compile();
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !install_program(program))
        throw_errno("cannot apply seccomp");
}

SyscallFilter::SyscallFilter(const FilterRules& wanted) {
    Rules rules(SCMP_ACT_ALLOW);
    rules.answer(EPERM, launcher_calls);

    // The shared filter passes these options and resources only with their upper halves clear.
    for (const unsigned option : {PR_SET_PDEATHSIG, PR_SET_SECCOMP})
        rules.answer(EPERM, "prctl", {equals(0, option)});
    rules.answer(EPERM, "prlimit64", {equals(1, RLIMIT_CORE), {2, SCMP_CMP_NE, 0, 0}});
    if (!wanted.may_write) restrict_writing(rules, wanted.stop_at == StopAt::ProcessOrFile);
    rules.answer(wanted.may_write ? 0 : EPERM, metadata_calls);
    restrict_processes(rules, wanted);
    program_ = rules.compile();
    for (std::size_t at = 0; at < program_.size(); ++at) {
        if (program_[at].k == own_id) own_id_places_.push_back(at);
    }
}

bool SyscallFilter::install() {
    const auto id = static_cast<std::uint32_t>(getpid());
    for (const std::size_t at : own_id_places_) program_[at].k = id;
    return install_program(program_);
}

std::string SyscallFilter::as_bytes() const {
    std::vector<sock_filter> program = program_;
    for (const std::size_t at : own_id_places_) program[at].k = own_id;
    return {reinterpret_cast<const char*>(program.data()), program.size() * sizeof(sock_filter)};
}

}  // namespace judge
