#include "engine/blame.hpp"

#include <algorithm>

#include "programs/toolchain/self_built.hpp"

namespace judge {
namespace {

using Signs = std::vector<std::pair<std::string_view, Refusal>>;

std::optional<Refusal> first_sign_in(const std::string& said, const Signs& signs) {
    const std::string text = lowercase(said);
    const auto found =
        std::ranges::find_if(signs, [&](const auto& sign) { return contains(text, sign.first); });
    return found == signs.end() ? std::nullopt : std::optional(found->second);
}

/// As a shell says it. A path is one that the student's build should have made.
bool lacks_a_tool(const std::string& said) {
    static const Pattern not_found(
        R"(: (\d+|eval): [\w.+-]+: (command )?not found$|: No module named \w+$|Error 127$)");
    return not_found.is_in(said);
}

bool is_warning_or_note(const std::string& line) {
    return contains(line, "warning: ") || contains(line, "note: ") || contains(line, " from ");
}

bool names_a_place(const std::string& line, const Source& source, SourceFile::Origin origin) {
    return !places_in(line, source, origin).empty();
}

/// Such a name may be one that the student had to define. That goes for a header or a package too, unless it
/// is a library's.
bool tells_of_an_unknown_name(const std::string& error, const Source& source) {
    if (const auto end = error.find(": No such file"); end != std::string::npos) {
        const std::size_t start = error.rfind(' ', end) + 1;
        const std::string as_library = "<" + error.substr(start, end - start) + ">";
        return std::ranges::none_of(source.files,
                                    [&](const SourceFile& file) { return contains(file.text, as_library); });
    }
    if (const auto end = error.find(" does not exist"); end != std::string::npos)
        return error.find('.', error.rfind(' ', end - 1)) > end;
    constexpr std::array signs{
        "not declared",         "not been declared", "undeclared",   "not name a type", "unknown type name",
        "implicit declaration", "incomplete type",   "undefined",    "storage size",    "no member named",
        "cannot find",          "not found",         "not in scope", "unresolved",      "unbound"};
    return std::ranges::any_of(signs,
                               [text = lowercase(error)](const char* sign) { return contains(text, sign); });
}

/// The errors of a build without their places, which differ between two builds in the teacher's files.
std::vector<std::string> errors_in(const std::string& said, const Source& source) {
    std::vector<std::string> errors;
    for (const std::string& line : split_lines(said)) {
        const std::size_t start = std::min(line.find("error: "), line.find("undefined reference"));
        if (start != std::string::npos && !line.starts_with("collect2")) {
            errors.push_back(line.substr(start));
        } else if (!is_warning_or_note(line) && names_a_place(line, source, SourceFile::Origin::Author)) {
            errors.push_back(line);
        }
    }
    return errors;
}

std::string mismatch_with_tests(const Source& source, const std::string& said) {
    std::string text =
        "The program does not compile together with the tests, whose code is secret.\nCheck its names, "
        "parameters and return types against the assignment.";
    for (const std::string& line : split_lines(said)) {
        const auto places = places_in(line, source);
        if (!places.empty() && contains(line, "error: "))
            return text + "\n" + places[0].file->original_name + ":" + std::to_string(places[0].line) +
                   ": error: the first one is on this line";
    }
    return text;
}

}  // namespace

std::optional<Refusal> refusal_told_by(const std::string& said, const std::string& output,
                                       const std::string& answer) {
    using enum Refusal;
    // That is how a runtime writes money where it knows no country.
    if (contains(output, "¤") && !contains(answer, "¤")) return Locale;
    if (lacks_a_tool(said)) return Tool;
    // No ordinary program needs the network, and a path with a dot is one of the student's own files.
    if (contains(lowercase(said), "socket") || contains(said, "Cannot find module '.")) return std::nullopt;
    return first_sign_in(said, {{"unsupported locale", Locale},
                                {"set locale", Locale},
                                {"setlocale", Locale},
                                {"getpwuid", File},
                                {"using the 'c' locale", Locale},
                                {"_s_create_c_locale", Locale},
                                {"no time zone found", TimeZone},
                                {"unknown time zone", TimeZone},
                                {"modulenotfounderror", Library},
                                {"cannot find module", Library},
                                {"cannot load such file", Library},
                                {"permission denied", File},
                                {"accessdenied", File},
                                {"read-only file system", File},
                                {"operation not permitted", SystemCall},
                                {"function not implemented", SystemCall}});
}

std::optional<Refusal> refusal_told_by_build(const Source& source, const std::string& said) {
    using enum Refusal;
    if (!is_self_built(*source.language) && !source.commands) return std::nullopt;
    if (lacks_a_tool(said)) return Tool;
    // make ends with 127 where a command is missing.
    return first_sign_in(said, {{"or higher is required", Tool},
                                {"requires the language dialect", Tool},
                                {"is set to invalid value", Tool},
                                {"unrecognized command-line option", Tool},
                                {"network is unreachable", Library},
                                {"could not find", Library},
                                {"cannot find -l", Library},
                                {"could not resolve host", Library},
                                {"permission denied", File},
                                {"operation not permitted", SystemCall}});
}

bool only_controls_the_console(const Source& source) {
    bool controls_it = false;
    for (const SourceFile& file : source.files) {
        if (!source.is_source(file.name)) continue;
        const std::vector<Token> tokens = source.language->tokens(file.text);
        for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
            const std::string_view word = tokens[at].text;
            if (is_one_of(
                    word,
                    "fork vfork popen posix_spawn posix_spawnp subprocess multiprocessing ProcessBuilder"))
                return false;
            if (word != "system" || tokens[at + 1].text != "(") continue;
            const std::string command = lowercase(leading_name(tokens[at + 2].text.substr(1)));
            if (!is_one_of(command, "pause cls clear color title chcp mode")) return false;
            controls_it = true;
        }
    }
    return controls_it;
}

std::optional<std::string> first_error_in_tests(const Source& source, const std::string& said) {
    std::string previous;
    for (const std::string& line : split_lines(said)) {
        // Some compilers give the cause on one line, and its place on the next.
        const std::string error = contains(line, "error") ? line : previous + "\n" + line;
        previous = line;
        if (is_warning_or_note(line) && !contains(line, "error: ")) continue;
        if (names_a_place(line, source, SourceFile::Origin::Author)) return std::nullopt;
        if (!names_a_place(line, source, SourceFile::Origin::Problem)) continue;
        return tells_of_an_unknown_name(error, source) ? std::nullopt : std::optional(line);
    }
    return std::nullopt;
}

void require_working_tests(Engine& engine, Runner& runner, const Source& source,
                           const PreparedProblem& prepared, const std::string& said) {
    // Go and Cargo build nothing without the student's code, so their errors cannot be told apart.
    if (prepared.proven_language == source.language || source.commands) return;
    const auto error = first_error_in_tests(source, said);
    if (!error) return;
    // An error that the student has caused goes away with their code. One of size shows only in a whole
    // program.
    Source tests_alone = source;
    for (SourceFile& file : tests_alone.files) {
        if (file.origin == SourceFile::Origin::Author) file.text.clear();
    }
    if (contains(*error, "too large") || contains(*error, "-Werror=unused") ||
        contains(engine.builder().build(runner, tests_alone, prepared.problem.compiler_limits).message,
                 *error)) {
        const std::string advice = contains(*error, "does not exist")
                                       ? "\nList the library's .jar file under 'libraries' in judge.yaml"
                                       : "";
        throw JudgeError("the problem's own code does not compile:\n" + said + advice);
    }
}

std::string message_without_secrets(Engine& engine, Runner& runner, const Source& source,
                                    const Problem& problem, const Build& build) {
    if (build.program && build.message.empty()) return {};
    const Build own = engine.builder().build(runner, *source.without_secrets, problem.compiler_limits);
    if (build.program) return own.program ? own.message : "";
    // The student's files may fail by themselves only because they need a file of the teacher's. All or
    // nothing is shown, so that the secret code has no choice among the lines.
    const auto is_real = [&](const std::string& error) { return contains(build.message, error); };
    const bool is_own_error =
        !own.program && std::ranges::any_of(errors_in(own.message, *source.without_secrets), is_real);
    return is_own_error ? own.message : mismatch_with_tests(source, build.message);
}

}  // namespace judge
