#include "cli/console.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <thread>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

bool is_capable_terminal(int stream) {
    return isatty(stream) != 0 && environment_variable("TERM") != "dumb";
}

bool wants_colour() {
    return is_capable_terminal(STDOUT_FILENO) && environment_variable("NO_COLOR").empty();
}

std::size_t terminal_width() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

std::string progress_text(const Progress& progress, Duration elapsed) {
    if (progress.total == 0) return fmt::format("{}: {}", one_line(progress.stage), progress.done);
    constexpr std::size_t bar_width = 20;
    const std::size_t filled = std::min(bar_width, bar_width * progress.done / progress.total);
    std::string text = fmt::format("{} [{:<{}}] {}/{}", one_line(progress.stage), std::string(filled, '#'),
                                   bar_width, progress.done, progress.total);
    if (elapsed > 3s && progress.done > 0 && progress.done < progress.total) {
        const double share_left =
            static_cast<double>(progress.total - progress.done) / static_cast<double>(progress.done);
        const auto left = std::chrono::ceil<std::chrono::seconds>(scaled(elapsed, share_left)).count();
        text += fmt::format(", about {}:{:02} left", left / 60, left % 60);
    }
    return text;
}

/// A device or a pipe, such as /dev/stdout, must be written in place and never replaced.
bool is_stream(const fs::path& path) {
    return fs::is_other(path) || path.native().starts_with("/dev/std") ||
           path.native().starts_with("/dev/fd/");
}

using namespace std::chrono_literals;
using ChangeTimes = std::map<fs::path, fs::file_time_type>;

/// Polling sees an editor that replaces a file, and folders that Windows or a file server share.
void add_change_times(const fs::path& path, ChangeTimes& times, int depth) {
    constexpr std::size_t most_files = 5000;
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        times[path] = fs::last_write_time(path, error);
        return;
    }
    for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (depth > 0 && times.size() < most_files && !name.starts_with('.') && !is_clutter(name))
            add_change_times(entry->path(), times, depth - 1);
    }
}

ChangeTimes change_times(const std::vector<fs::path>& paths) {
    ChangeTimes times;
    for (const auto& path : paths) add_change_times(path, times, 8);
    return times;
}

}  // namespace

Console::Console(const SharedFlags& flags)
    : flags_(flags), style_{wants_colour()}, live_(!flags.quiet && is_capable_terminal(STDERR_FILENO)) {
    log::Verbosity verbosity = flags.verbose ? log::Verbosity::Verbose : log::Verbosity::Normal;
    if (flags.quiet) verbosity = log::Verbosity::Quiet;
    log::configure(verbosity, live_);
    reserve(flags.json);
}

Console::~Console() {
    erase_progress();
}

EngineOptions Console::engine_options() {
    const Installation installation = Installation::of_this_program();
    EngineOptions options{.installation = installation,
                          .cache = cache_folder(),
                          .user_languages = user_languages_file(),
                          .confinement = Confinement::detect(installation.launcher()),
                          .allow_unconfined = flags_.unconfined,
                          .jobs = static_cast<int>(flags_.jobs.value_or(0)),
                          .reuse_results = !flags_.no_cache};
    if (live_) options.progress = [this](const Progress& progress) { show(progress); };
    if (flags_.unconfined && !options.confinement.is_safe())
        log::warning("programs run unconfined: they can read and change your files");
    return options;
}

void Console::expect_students() {
    if (flags_.verbose && !flags_.quiet) log::configure(log::Verbosity::Normal, live_);
    log::hide_secrets();
}

Detail Console::detail() const {
    if (flags_.quiet) return Detail::VerdictOnly;
    return flags_.verbose ? Detail::EveryTest : Detail::Summary;
}

void Console::print(std::string_view text) {
    if (!output_reserved_) write_out(text);
}

void Console::print_anyway(std::string_view text) {
    print(text);
    if (output_reserved_) std::fwrite(text.data(), 1, text.size(), stderr);
}

void Console::reserve(const std::string& destination) {
    if (destination == "-") {
        if (std::exchange(output_reserved_, true))
            throw InputError("only one report can go to standard output");
    } else if (!destination.empty() && !is_stream(destination)) {
        if (fs::is_directory(destination)) throw InputError({destination}, "is a folder; name a file");
        try {
            const AtomicFile trial(destination);
        } catch (const std::system_error& error) {
            throw InputError({destination}, "cannot be written: " + error.code().message());
        }
    }
}

void Console::write(const std::string& destination, const std::function<void(const TextSink&)>& render) {
    if (destination == "-") {
        render([&](std::string_view text) { write_out(text); });
    } else if (is_stream(destination)) {
        const Fd stream = Fd::open(destination, O_WRONLY | O_APPEND);
        render([&](std::string_view text) { writing_to(destination, [&] { stream.write(text); }); });
    } else if (!destination.empty()) {
        AtomicFile file(destination);
        render([&](std::string_view text) { file.write(text); });
        file.commit();
    }
}

void Console::write_out(std::string_view text) {
    erase_progress();
    const bool written =
        std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    // A reader such as `head` may leave early, which is no fault.
    if (!written && errno != EPIPE) throw_errno("cannot write to standard output");
}

void Console::show(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    const auto now = Clock::now();
    if (progress.stage != stage_) {
        stage_ = progress.stage;
        stage_started_ = now;
    } else if (now - last_drawn_ < 80ms) {
        return;
    }
    last_drawn_ = now;
    std::fputs(
        ("\r\x1b[K" + clip(progress_text(progress, since(stage_started_)), terminal_width() - 2)).c_str(),
        stderr);
}

void Console::erase_progress() {
    const std::scoped_lock lock(mutex_);
    if (!stage_.empty()) std::fputs("\r\x1b[K", stderr);
    stage_.clear();
}

std::string read_pasted(const std::string& flag, Bytes most) {
    if (isatty(STDIN_FILENO) != 0)
        log::note("paste the text for " + flag + ", and end it with Ctrl-D on an empty line");
    std::string text;
    std::vector<char> block(Bytes::kib(64).size());
    while (Bytes::of(text.size()) <= most) {
        wait_to_read(STDIN_FILENO);
        const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
        if (count < 0) throw_errno("cannot read standard input");
        if (count == 0) return text;
        text.append(block.data(), static_cast<std::size_t>(count));
    }
    throw InputError({flag}, "takes at most " + describe(most));
}

void watch_files(Console& console, const std::function<std::vector<fs::path>()>& sources,
                 const std::vector<fs::path>& data, const std::function<void()>& work) {
    int runs = 1;
    while (true) {
        const std::vector<fs::path> source_paths = sources();
        const ChangeTimes sources_before = change_times(source_paths);
        try {
            work();
        } catch (const InputError& error) {
            log::error(error.what());
        } catch (const JudgeError& error) {
            log::error(error.what());
        }
        check_interrupt();
        const ChangeTimes data_after = change_times(data);
        console.print(console.style().dim("Waiting for a change; Ctrl-C ends.") + "\n");
        while (change_times(source_paths) == sources_before && change_times(data) == data_after) {
            std::this_thread::sleep_for(150ms);
            check_interrupt();
        }
        // An editor may save in several steps.
        std::this_thread::sleep_for(50ms);
        console.print("\n" + console.style().dim(fmt::format("──────── run {} ────────", ++runs)) + "\n");
    }
}

}  // namespace judge
