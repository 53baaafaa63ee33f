#pragma once

#include <mutex>

#include "cli/shared_flags.hpp"
#include "engine/engine.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"

namespace judge {

/// The user's terminal: results on standard output, and a live line of progress on standard error.
class Console {
public:
    explicit Console(const SharedFlags& flags);
    Console(Console&&) = delete;
    ~Console();

    /// An engine's options, with its progress shown here.
    EngineOptions engine_options();

    [[nodiscard]] const Style& style() const { return style_; }
    [[nodiscard]] Detail detail() const;

    /// Turns off the verbose log, which names secret tests and their arguments.
    void expect_students();

    /// Prints text for people, unless standard output has been given to a document.
    void print(std::string_view text);
    /// The same, but on standard error if need be.
    void print_anyway(std::string_view text);

    /// Gives standard output to a document if its destination is "-". Throws InputError now, before any
    /// work, if the file could not be written.
    void reserve(const std::string& destination);
    /// Writes a document to a file, atomically, or to standard output for "-". Does nothing for "".
    void write(const std::string& destination, const std::function<void(const TextSink&)>& render);

private:
    void show(const Progress& progress);
    void erase_progress();
    void write_out(std::string_view text);

    const SharedFlags& flags_;
    Style style_;
    bool live_ = false;
    bool output_reserved_ = false;
    std::mutex mutex_;
    std::string stage_;
    Clock::time_point stage_started_;
    Clock::time_point last_drawn_;
};

/// Standard input, for a flag that was given `-`. Unlike a plain read, this ends at Ctrl-C.
std::string read_pasted(const std::string& flag, Bytes most);

/// Calls `work`, and again whenever a file changes, until an interrupt. `work` may write into the `data`
/// folders without setting itself off. An error is shown, and does not end the watch.
[[noreturn]] void watch_files(Console& console, const std::function<std::vector<fs::path>()>& sources,
                              const std::vector<fs::path>& data, const std::function<void()>& work);

}  // namespace judge
