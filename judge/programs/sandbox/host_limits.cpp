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
    if (request.writable && is_below(file_size, limits.output)) return complaint("-f", describe(*file_size));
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

}  // namespace judge
