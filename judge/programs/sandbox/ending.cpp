#include "programs/sandbox/ending.hpp"

#include <csignal>

#include "base/text.hpp"

namespace judge {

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
