#include <fcntl.h>
#include <unistd.h>

#include "base/errors.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "cli/command.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

void prepare_process() {
    // With a standard stream closed, the next file that we opened would take its place.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    raise_soft_limits();
    install_signal_handlers();
    log::configure(log::Verbosity::Normal, false);
}

ExitCode run(int argc, char** argv) {
    try {
        prepare_process();
        std::vector commands{run_command_line(),      stress_command_line(), receive_command_line(),
                             grade_command_line(),    merge_command_line(),  report_command_line(),
                             new_command_line(),      verify_command_line(), mutate_command_line(),
                             generate_command_line(), export_command_line(), doctor_command_line(),
                             cache_command_line()};
        commands.push_back(manual_command_line(commands));
        const ExitCode code = dispatch(commands, argc, argv);
        check_interrupt();
        return code;
    } catch (const Interrupted&) {
        log::error("interrupted");
        return ExitCode::Interrupted;
    } catch (const InputError& error) {
        log::error(error.what());
        return ExitCode::BadInput;
    } catch (const std::bad_alloc&) {
        log::error("out of memory" + ulimit_advice(ENOMEM));
        return ExitCode::JudgeError;
    } catch (const std::exception& error) {
        log::error(error.what());
        return was_interrupted() ? ExitCode::Interrupted : ExitCode::JudgeError;
    }
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
    return static_cast<int>(judge::run(argc, argv));
}
