// The man page and the completions come from the same option tables as --help, so they cannot drift apart.
#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/console.hpp"

namespace judge {
namespace {

std::string roff(const std::string& text) {
    return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

bool is_flag(const Option& option) {
    return option.names.starts_with('-');
}

std::string man_page(const std::vector<Command>& commands) {
    std::string page =
        ".TH JUDGE 1\n.SH NAME\njudge \\- compile, confine, time and grade programs\n.SH SYNOPSIS\n.B "
        "judge\n.I COMMAND\n[options]\n.SH COMMANDS\n";
    for (const auto& command : commands) {
        page += ".SS judge " + command.name + "\n" + roff(command.summary) + ".\n.IP\n.nf\n";
        for (const auto& line : split_lines(command.example)) page += roff(std::string(trim(line))) + "\n";
        page += ".fi\n";
        for (const auto& option : command.options) {
            page += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(replace_all(option.names, ",", ", ")),
                                roff(option.value_name + join(option.choices, "|")), roff(option.help));
        }
    }
    return page + R"(.SH EXIT STATUS
0: everything was accepted, or everyone was graded.
1: a submission or a check failed, or a submission needs attention.
2: bad usage or a bad input file.
3: the judge or the problem failed, or a toolchain is missing.
130: interrupted.
.SH ENVIRONMENT
.TP
.B JUDGE_CACHE_DIR
The cache, in place of ~/.cache/judge.
.TP
.B JUDGE_CACHE_MIB
Its size limit.
.TP
.B JUDGE_LANGUAGES
Languages to add or change, in place of ~/.config/judge/languages.yaml.
.SH SEE ALSO
The guides in share/doc/judge.
)";
}

std::string bash_completion(const std::vector<Command>& commands) {
    std::string cases;
    std::string choices;
    std::vector<std::string> names;
    for (const auto& command : commands) {
        names.push_back(command.name);
        std::string words;
        for (const auto& option : command.options) {
            words +=
                " " + (is_flag(option) ? replace_all(option.names, ",", " ") : join(option.choices, " "));
            if (is_flag(option) && !option.choices.empty())
                choices += fmt::format("    {}:{}) words='{}' ;;\n", command.name, option.names,
                                       join(option.choices, " "));
        }
        cases +=
            fmt::format("    {}:*) words='{}' ;;\n", command.name, join(split_words(words + " --help"), " "));
    }
    return fmt::format(R"(_judge() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} words=
    case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}} in
{}{}    esac
    ((COMP_CWORD > 1)) || words='{} --help --version'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" | if [[ $word ]]; then cat; else grep -v '^-'; fi)
}}
complete -o default -F _judge judge
)",
                       choices, cases, join(names, " "));
}

std::string zsh_completion(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const auto& command : commands) {
        names += " " + shell_quote(command.name + ":" + command.summary);
        cases += "  " + command.name + ") _arguments";
        for (const auto& option : command.options) {
            const std::string action =
                option.choices.empty() ? "_files" : "(" + join(option.choices, " ") + ")";
            if (!is_flag(option) && !option.choices.empty())
                cases += " " + shell_quote("1:" + option.names + ":" + action);
            for (const auto& name :
                 is_flag(option) ? split_words(replace_all(option.names, ",", " ")) : Arguments{}) {
                cases +=
                    " \\\n    " +
                    shell_quote(name + "[" + option.help + "]" +
                                (std::holds_alternative<bool*>(option.target) ? "" : ":value:" + action));
            }
        }
        cases += " '*:file:_files' ;;\n";
    }
    return "#compdef judge\nlocal -a names=(" + names +
           " )\nif ((CURRENT == 2)); then\n  _describe command names\n  return\nfi\n"
           "shift words\n((CURRENT--))\ncase $words[1] in\n" +
           cases + "esac\n";
}

}  // namespace

Command manual_command_line(const std::vector<Command>& commands) {
    const auto format = std::make_shared<std::string>();
    return {"manual",
            "Print the man page, or a shell's completions",
            "judge manual bash > ~/.local/share/bash-completion/completions/judge",
            {{"FORMAT", format.get(), "What to print", {"man", "bash", "zsh"}}},
            [format, commands] {
                const SharedFlags none;
                const auto render =
                    *format == "man" ? man_page : (*format == "bash" ? bash_completion : zsh_completion);
                Console(none).print(render(commands));
                return ExitCode::Success;
            }};
}

}  // namespace judge
