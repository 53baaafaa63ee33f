#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"

namespace judge {
namespace {

/// Our own number parser, since CLI11's reads 010 as octal and accepts nan.
template <class Number>
CLI::Option* add_number(CLI::App& app, const Option& option, std::optional<Number>* target, auto parse) {
    const auto store = [&option, target, parse](const std::string& text) {
        const auto value = parse(text);
        if (!value || static_cast<double>(*value) < option.range.least ||
            static_cast<double>(*value) > option.range.most) {
            throw InputError(fmt::format("{}: expected a {}number from {} to {}, found '{}'", option.names,
                                         std::is_integral_v<Number> ? "whole " : "", option.range.least,
                                         option.range.most, text));
        }
        *target = value;
    };
    return app.add_option_function<std::string>(option.names, store, option.help);
}

void add_option(CLI::App& app, const Option& option) {
    CLI::Option* added = nullptr;
    if (auto* const* flag = std::get_if<bool*>(&option.target)) {
        app.add_flag(option.names, **flag, option.help);
        return;
    }
    if (auto* const* text = std::get_if<std::string*>(&option.target)) {
        added = app.add_option(option.names, **text, option.help);
    } else if (auto* const* texts = std::get_if<std::vector<std::string>*>(&option.target)) {
        added = app.add_option(option.names, **texts, option.help);
        if (option.names.starts_with('-')) added->allow_extra_args(false);
    } else if (auto* const* whole = std::get_if<std::optional<std::int64_t>*>(&option.target)) {
        added = add_number(app, option, *whole, parse_integer);
    } else {
        added = add_number(app, option, std::get<std::optional<double>*>(option.target), parse_number);
    }
    added->type_name(option.value_name)->required(option.required);
    if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
}

}  // namespace

Option::Option(const std::string& usage, Target into, std::string explanation,
               std::vector<std::string> one_of)
    : names(usage.substr(0, usage.find(' '))),
      target(into),
      help(std::move(explanation)),
      value_name(trim(usage.substr(names.size()))),
      required(!usage.starts_with('-') && !usage.starts_with('[')),
      choices(std::move(one_of)) {
    if (usage.starts_with('[')) names = names.substr(1, names.size() - 2);
}

Option::Option(const std::string& usage, Target into, std::string explanation, Range allowed)
    : Option(usage, into, std::move(explanation)) {
    range = allowed;
}

Option Option::required_if(bool is_required) const {
    Option changed = *this;
    changed.required = is_required;
    return changed;
}

ExitCode dispatch(const std::vector<Command>& commands, int argc, char** argv) {
    CLI::App app("Compiles programs, runs them confined on a problem's tests, and judges their output.",
                 "judge");
    app.set_version_flag("--version", "judge " JUDGE_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Example:\n  judge run pots solution.cpp");
    for (const auto& command : commands) {
        CLI::App* sub = app.add_subcommand(command.name, command.summary);
        sub->footer("Example:\n  " + command.example);
        for (const auto& option : command.options) add_option(*sub, option);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitCode::Success;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        throw InputError(std::string(error.what()) + "; see 'judge " +
                         (chosen.empty() ? "" : chosen[0]->get_name() + " ") + "--help'");
    }
    for (const auto& command : commands) {
        if (app.got_subcommand(command.name)) return command.run();
    }
    std::cerr << app.help();
    return ExitCode::BadInput;
}

}  // namespace judge
