#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace judge {

enum class ExitCode : std::uint8_t {
    Success = 0,
    Failure = 1,
    BadInput = 2,
    JudgeError = 3,
    Interrupted = 130
};

/// Of the numbers that an option takes.
struct Range {
    double least = 0;
    double most = 0;
};

/// A flag or a positional argument. Commands describe their options as data so that one file alone pays for
/// compiling the parser.
struct Option {
    using Target = std::variant<bool*, std::string*, std::vector<std::string>*, std::optional<std::int64_t>*,
                                std::optional<double>*>;

    /// `usage` is such as "--strict", "-j,--jobs N", "PROBLEM", or "[FOLDER]" for one that may be left out.
    Option(const std::string& usage, Target into, std::string explanation,
           std::vector<std::string> one_of = {});
    Option(const std::string& usage, Target into, std::string explanation, Range allowed);

    [[nodiscard]] Option required_if(bool is_required) const;

    std::string names;
    Target target;
    std::string help;
    /// What the help calls the value, such as FILE.
    std::string value_name;
    bool required = false;
    Range range;
    std::vector<std::string> choices;
};

struct Command {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Option> options;
    /// Owns the values that the options point to.
    std::function<ExitCode()> run;
};

Command run_command_line();
Command verify_command_line();
Command generate_command_line();
Command stress_command_line();
Command receive_command_line();
Command mutate_command_line();
Command grade_command_line();
Command merge_command_line();
Command report_command_line();
Command new_command_line();
Command export_command_line();
Command cache_command_line();
Command doctor_command_line();
Command manual_command_line(const std::vector<Command>& commands);

/// Parses the arguments and runs the command that they name.
ExitCode dispatch(const std::vector<Command>& commands, int argc, char** argv);

}  // namespace judge
