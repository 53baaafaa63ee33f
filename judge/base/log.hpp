#pragma once

#include <cstdint>
#include <string_view>

/// The log on standard error. Messages may hold users' text: it is made printable here.
namespace judge::log {

enum class Verbosity : std::uint8_t { Quiet, Normal, Verbose };

/// `erase_line` clears a live progress line before each message.
void configure(Verbosity verbosity, bool erase_line);

void debug(std::string_view message);
void note(std::string_view message);
void warning(std::string_view message);
void error(std::string_view message);

}  // namespace judge::log
