#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/units.hpp"

namespace judge {

enum class Policy : std::uint8_t {
    /// Threads but no processes: submissions, checkers, validators, generators.
    OneProcess,
    /// May fork: compilers and a package's scripts.
    ProcessTree,
    /// One process, and the helper with which a sanitizer stops its threads to look for leaks.
    WithLeakCheck,
    /// A submission that may fork, make process groups and, where the host can confine that, send signals.
    Processes,
};

/// A refused call fails, and the program goes on. To learn that it made one, a run can end there instead,
/// with SIGSYS.
enum class StopAt : std::uint8_t {
    Nothing,
    /// A new process. Under Policy::Processes, shared memory or a signal that is refused.
    Process,
    /// Also a new file, where nothing is writable.
    ProcessOrFile,
};

constexpr Bytes tree_stack = Bytes::mib(64);
/// For a run that is no process tree.
constexpr std::int64_t most_open_files = 128;

/// A run that waits for a core for more than one part in this many of its time is on a busy host.
constexpr int starved_share = 5;
/// Such a run gets this much more CPU time before it is killed.
constexpr double busy_host_factor = 1.25;

/// The points at which the launcher kills a run.
struct KillLimits {
    Duration cpu{};
    Duration wall{};
    Bytes memory;
    /// Standard output, standard error and the growth of the working folder, together.
    Bytes output;
    /// Standard output and standard error alone.
    Bytes streams;
    /// Threads of all processes.
    int tasks = 256;
    /// Whether to cap the address space too. Runtimes that reserve huge ranges cannot bear it.
    bool cap_address_space = false;
    /// Whether time spent waiting for a core moves the wall deadline, up to five times its length.
    bool forgive_core_wait = false;
};

/// The layers of confinement. Zero turns a layer off.
struct Layers {
    int landlock_abi = 0;
    std::uint32_t user_id = 0;
    bool seccomp = true;
    /// Needs a launcher that was started with `namespaces_option`.
    bool namespaces = false;

    /// Whether a signal can reach nothing outside the run.
    [[nodiscard]] bool confine_signals() const { return landlock_abi >= 6 || user_id != 0 || namespaces; }
};

constexpr const char* namespaces_option = "--namespaces";

enum class StartKind : std::uint8_t {
    Plain,
    /// Runs nothing: starts the interpreter and keeps it waiting. Exit code 0 says that it waits.
    KeepInterpreter,
    /// Forks from the interpreter that waits, or starts plainly if it has gone.
    Forked,
};

/// At a keyboard, standard input and output are a terminal, and each line of the input is typed once the
/// program waits for one. The two ways differ in what a program gets that waits after the last line.
enum class Keyboard : std::uint8_t { None, ThenEndOfInput, ThenStop };

/// A report has a `Wait` for each line, and must fit in one message.
constexpr std::size_t most_typed_lines = 2000;

/// How much a program had written to its two streams when it waited for input.
struct Wait {
    Bytes output;
    Bytes errors;
};

struct RunRequest {
    /// `command[0]` is a path.
    std::vector<std::string> command;
    std::vector<std::string> environment;
    /// The working folder, which is always readable.
    std::string folder;
    /// The one folder that may be written, or empty.
    std::string writable;
    /// Files and folders that may be read and executed. Those that do not exist are passed over.
    std::vector<std::string> readable;
    /// Whether it may read its own folder in /proc, as the sanitizers must.
    bool reads_own_proc = false;
    /// Whether standard output is the descriptor itself. The launcher then neither copies nor counts it.
    bool direct_output = false;
    /// Whether it is a solution on a test. Its addresses are then the same in every run, if the host allows.
    bool is_judged = false;
    Keyboard keyboard = Keyboard::None;
    /// The device of that keyboard. The sandbox sets it.
    std::string terminal;
    Policy policy = Policy::OneProcess;
    StopAt stop_at = StopAt::Nothing;
    KillLimits limits;
    Layers layers;
    /// For CPython, how many words of the command are not the program's arguments. 0 for any other program.
    std::size_t interpreter_words = 0;
    /// The sandbox sets these two.
    StartKind start = StartKind::Plain;
    std::size_t interpreter_slot = 0;
};

enum class KilledFor : std::uint8_t { Nothing, CpuTime, WallTime, Memory, Output, Tasks, Request, Waiting };

/// What happened in a run. Facts only: the engine turns them into a verdict.
struct RunReport {
    /// Not empty if the program could not be started or watched. That is never the program's fault.
    std::string failure;
    KilledFor killed_for = KilledFor::Nothing;
    int exit_code = 0;
    /// The signal that ended the program, or 0.
    int signal = 0;
    Duration cpu{};
    Duration wall{};
    /// Time in which some thread was ready to run, and none had a core. It is sampled.
    Duration core_wait{};
    /// Whether the grader stood still meanwhile. `wall` leaves that time out where it can.
    bool was_paused = false;
    /// Whether it was forked from a started interpreter. That start counts in `cpu`.
    bool was_forked = false;
    /// Names an inherited ulimit that may have ended the program, or is empty.
    std::string host_limit;
    /// Whether a judged run has made or removed a file at the top of its writable folder.
    bool made_files = false;
    Bytes peak_memory;
    /// Size of the main stack. Known only for a run that was killed for memory.
    Bytes stack;
    Bytes output;
    std::string errors_start;
    /// The last bytes of standard error, where runtimes put the cause of a crash.
    std::string errors_end;

    /// At a keyboard: one before each line that was typed, and one more if the program waited after the last.
    std::vector<Wait> waits;

    [[nodiscard]] bool exited() const { return killed_for == KilledFor::Nothing && signal == 0; }
    [[nodiscard]] bool succeeded() const { return exited() && exit_code == 0; }
};

/// Ends the current run, if there still is one. It has no reply of its own.
struct StopRequest {};

/// Asks whether a user id has `mode` (as for access(2)) on a path.
struct AccessQuery {
    std::string path;
    int mode = 0;
    std::uint32_t user_id = 0;
};

}  // namespace judge
