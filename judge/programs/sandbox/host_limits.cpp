#include "programs/sandbox/host_limits.hpp"

#include <sys/resource.h>

#include <csignal>

#include "base/text.hpp"

namespace judge {
namespace {

template <class Amount>
bool is_below(const std::optional<Amount>& limit, Amount needed) {
    return limit && *limit < needed;
}

std::optional<std::int64_t> hard_limit(int resource) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_max == RLIM_INFINITY) return std::nullopt;
    return static_cast<std::int64_t>(limit.rlim_max);
}

std::optional<Bytes> hard_size(int resource) {
    const auto count = hard_limit(resource);
    return count ? std::optional(Bytes{*count}) : std::nullopt;
}

std::string complaint(const std::string& option, const std::string& value) {
    return "the host's 'ulimit " + option + "' of " + value +
           " is too low for this run; start judge without it";
}

std::string memory_complaint(const HostLimits& host, Bytes needed) {
    if (is_below(host.address_space, needed)) return complaint("-v", describe(*host.address_space));
    if (is_below(host.data, needed)) return complaint("-d", describe(*host.data));
    return {};
}

}  // namespace

HostLimits HostLimits::inherited() {
    HostLimits host{.stack = hard_size(RLIMIT_STACK),
                    .address_space = hard_size(RLIMIT_AS),
                    .data = hard_size(RLIMIT_DATA),
                    .file_size = hard_size(RLIMIT_FSIZE),
                    .open_files = hard_limit(RLIMIT_NOFILE),
                    .processes = hard_limit(RLIMIT_NPROC)};
    if (const auto seconds = hard_limit(RLIMIT_CPU)) host.cpu = std::chrono::seconds(*seconds);
    return host;
}

std::string HostLimits::obstacle_to(const RunRequest& request) const {
    if (!request.is_judged) return {};
    if (is_below(file_size, request.limits.output)) return complaint("-f", describe(*file_size));
    return memory_complaint(*this, request.limits.memory);
}

std::string HostLimits::suspect_in(const RunRequest& request, const RunReport& report) const {
    if (report.succeeded() || report.killed_for != KilledFor::Nothing) return {};
    const KillLimits& limits = request.limits;
    const bool is_tree = request.policy == Policy::ProcessTree;
    // A compiler driver reports the crash of a child with another code than a fault in the source.
    const bool child_crashed = is_tree && report.exit_code != 1;
    const bool may_be_overflow =
        child_crashed || report.signal == SIGSEGV || report.signal == SIGBUS || report.signal == SIGABRT;
    if (may_be_overflow && is_below(stack, is_tree ? tree_stack : limits.memory))
        return complaint("-s", describe(*stack));
    if ((is_tree || report.signal == SIGKILL || report.signal == SIGXCPU) && is_below(cpu, limits.cpu))
        return complaint("-t", describe(*cpu));
    if (!request.writable.empty() && is_below(file_size, limits.output))
        return complaint("-f", describe(*file_size));
    if (is_below(open_files, most_open_files)) return complaint("-n", std::to_string(*open_files));
    if (is_below(processes, std::int64_t{KillLimits().tasks}))
        return complaint("-u", std::to_string(*processes));
    // Runtimes and threads reserve far more than they touch.
    const bool reserves_little = is_tree || limits.cap_address_space;
    return memory_complaint(*this,
                            reserves_little ? (limits.memory * 2) + Bytes::gib(4) : Bytes::gib(1 << 20));
}

void raise_soft_limits() {
    for (const int resource :
         {RLIMIT_NOFILE, RLIMIT_AS, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_CPU, RLIMIT_NPROC}) {
        rlimit limit{};
        getrlimit(resource, &limit);
        limit.rlim_cur = limit.rlim_max;
        setrlimit(resource, &limit);
    }
}

std::string describe_signal(int signal) {
    switch (signal) {
        case SIGSEGV: return "invalid memory access (SIGSEGV)";
        case SIGBUS: return "access to memory that does not exist (SIGBUS)";
        case SIGFPE: return "arithmetic error, usually an integer division by zero (SIGFPE)";
        case SIGABRT: return "abort, as after a failed assertion or an uncaught exception (SIGABRT)";
        case SIGILL: return "illegal instruction, as when a function ends without returning a value (SIGILL)";
        case SIGTRAP: return "a trap instruction (SIGTRAP)";
        case SIGKILL: return "killed (SIGKILL)";
        case SIGTERM: return "asked to terminate (SIGTERM)";
        case SIGPIPE: return "a write to a closed pipe (SIGPIPE)";
        case SIGALRM: return "its own alarm went off (SIGALRM)";
        case SIGXCPU: return "a limit on CPU time (SIGXCPU)";
        case SIGXFSZ: return "a write to a file past the allowed size (SIGXFSZ)";
        default: return "signal " + std::to_string(signal);
    }
}

std::string describe_ending(const RunReport& report) {
    switch (report.killed_for) {
        case KilledFor::CpuTime: return "was stopped after " + describe(report.cpu) + " of CPU time";
        case KilledFor::WallTime: return "was stopped after " + describe(report.wall) + " of wall time";
        case KilledFor::Memory: return "was stopped at " + describe(report.peak_memory) + " of memory";
        case KilledFor::Output: return "was stopped for writing too much";
        case KilledFor::Tasks: return "was stopped for starting too many threads or processes";
        case KilledFor::Waiting:
        case KilledFor::Request: return "was stopped";
        case KilledFor::Nothing: break;
    }
    const std::string ending = report.signal != 0 ? "crashed: " + describe_signal(report.signal)
                                                  : "exited with code " + std::to_string(report.exit_code);
    return report.host_limit.empty() ? ending : ending + " (" + report.host_limit + ")";
}

std::string describe_failure(const RunReport& report) {
    const std::string errors = clip(trim(report.errors_start), 1000);
    return describe_ending(report) + (errors.empty() ? "" : ": " + errors);
}

}  // namespace judge
