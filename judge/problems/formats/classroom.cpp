#include "problems/formats/classroom.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/files.hpp"
#include "base/text.hpp"
#include "problems/formats/listed_tests.hpp"

namespace judge {
namespace {

ComparisonOptions::Style style_of_comparison(const std::string& name) {
    using enum ComparisonOptions::Style;
    if (name == "exact") return ClassroomExact;
    return name == "regex" ? ClassroomRegex : ClassroomIncluded;
}

/// Classroom allows whole minutes, which would make a class with endless loops take hours.
constexpr Duration longest_time_limit = std::chrono::seconds(10);

std::string text_in(const nlohmann::json& test, const char* key) {
    if (!test.contains(key) || test.at(key).is_null()) return {};
    return test.at(key).is_string() ? replace_all(test.at(key).get<std::string>(), "\r\n", "\n")
                                    : test.at(key).dump();
}

bool mentions_tests(const std::string& name) {
    return contains(lowercase(name), "test");
}

bool needs_shell(const Arguments& command) {
    return std::ranges::any_of(
        command, [](const std::string& word) { return word.find_first_of("|;&<>$`") != std::string::npos; });
}

/// The executable may have any name, but a source or a target that is named for tests is the teacher's.
bool only_builds(Arguments command) {
    if (command.empty()) return true;
    if (const auto output = std::ranges::find(command, "-o"); output < command.end() - 1)
        command.erase(output + 1);
    if (command[0] == "make" && std::ranges::any_of(command, [](const std::string& target) {
            return contains(target, "check") || target.starts_with("run") ||
                   is_one_of(target, "verify valgrind grade lint");
        }))
        return false;
    return !needs_shell(command) && is_one_of(command[0], "gcc g++ cc c++ clang clang++ javac rustc make") &&
           std::ranges::none_of(command, mentions_tests);
}

/// The commands of a line such as "make && ./main".
std::vector<Arguments> commands_in(const std::string& line) {
    std::vector<Arguments> commands(1);
    for (auto& word : split_quoted(replace_all(trim(line), "\n", " && "))) {
        const bool ends_command = word == "&&" || word.ends_with(';');
        if (word.ends_with(';')) word.pop_back();
        if (word != "&&" && !word.empty()) commands.back().push_back(word);
        if (ends_command) commands.emplace_back();
    }
    return commands;
}

class ClassroomReader {
public:
    ClassroomReader(Problem& problem, fs::path file) : problem_(problem), file_(std::move(file)) {}

    void read() {
        const auto tests =
            nlohmann::json::parse(from_utf16(read_input_file(file_, Bytes::mib(4)))).at("tests");
        problem_.limits.time = longest_time_limit;
        problem_.limits.may_write_files = true;
        for (std::size_t position = 0; position < tests.size(); ++position)
            read_test(tests.at(position),
                      listed_test_name(position, tests.size(), text_in(tests.at(position), "name")));
        if (problem_.tests.empty()) throw InputError({file_}, "has no input and output test");
        const double most = std::accumulate(points_.begin(), points_.end(), points_for_building_);
        if (most > 0) give_points(problem_, points_, points_for_building_, most);
        problem_.remarks.push_back({Severity::Note,
                                    {},
                                    "read " + plural(problem_.tests.size(), "test") + " from " +
                                        file_.filename().string() +
                                        "; programs are built with judge's own commands and flags"});
    }

private:
    [[noreturn]] void refuse(const nlohmann::json& test, const std::string& cause) const {
        throw InputError({file_},
                         "the test '" + clip(text_in(test, "name"), 60) + "' " + cause +
                             ". From GitHub Classroom, judge reads tests that run one program on an input "
                             "and compare its output; take the others out of a copy of this file");
    }

    /// Takes the program off the front of a command, and leaves its arguments.
    void take_program(const nlohmann::json& test, Arguments& command) {
        const std::string line = "runs '" + clip(text_in(test, "run"), 80) + "'";
        const bool has_interpreter =
            command.size() > 1 && is_one_of(command[0], "python python3 pypy3 java node");

        if (command.empty() || needs_shell(command) || (!has_interpreter && !command[0].starts_with("./")))
            refuse(test, line);
        const std::string program = command[has_interpreter ? 1 : 0];
        const bool is_built_here = std::ranges::any_of(
            commands_in(text_in(test, "setup") + " && " + text_in(test, "run")), [&](const Arguments& step) {
                return !has_interpreter && only_builds(step) &&
                       std::ranges::count(step, program.substr(2)) > 0;
            });
        if (program.starts_with('-') || program.ends_with(".sh") ||
            (mentions_tests(program) && !is_built_here))
            refuse(test, line + ", which may not be the student's program");
        if (!program_.empty() && program_ != program)
            refuse(test, "runs " + program + ", and an earlier one " + program_);
        program_ = program;
        command.erase(command.begin(), command.begin() + (has_interpreter ? 2 : 1));
    }

    void read_test(const nlohmann::json& test, const std::string& name) {
        for (const auto& entry : test.items()) {
            if (!is_one_of(entry.key(), "name setup run input output comparison timeout points"))
                refuse(test, "has the unknown key '" + clip(entry.key(), 40) + "'");
        }
        const std::string points_text = text_in(test, "points");
        const auto points = points_text.empty() ? 0 : parse_number(points_text);
        if (!points || *points < 0) refuse(test, "has '" + points_text + "' for its points");
        const std::string input = text_in(test, "input");
        const std::string output = text_in(test, "output");
        auto commands = commands_in(text_in(test, "run"));
        if (input.empty() && output.empty() && std::ranges::all_of(commands, only_builds)) {
            if (!std::ranges::all_of(commands_in(text_in(test, "setup")), only_builds))
                refuse(test, "does its work in its setup");
            points_for_building_ += *points;
            return;
        }
        Arguments arguments = commands.back();
        commands.pop_back();
        take_program(test, arguments);
        if (!std::ranges::all_of(commands, only_builds))
            refuse(test, "runs other commands before the program");
        if (!std::ranges::all_of(commands_in(text_in(test, "setup")), only_builds))
            warn_of_setup(text_in(test, "setup"));
        // With neither an input nor an output, Classroom asks only that the program exits with 0.
        const std::string comparison = input.empty() && output.empty() ? "" : text_in(test, "comparison");
        if (trim(output).empty() && comparison != "exact")
            problem_.remarks.push_back(
                {Severity::Warning, {file_}, name + " has no expected output, so it accepts any"});
        problem_.tests.push_back({.name = name,
                                  .declared_at = {file_},
                                  .input_text = input,
                                  .answer_text = output,
                                  // The file lies in every student's repository, so its tests are no secret.
                                  .settings = {.submission_arguments = arguments,
                                               .comparison = {.style = style_of_comparison(comparison)},
                                               .full_feedback = true}});
        points_.push_back(*points);
    }

    void warn_of_setup(const std::string& setup) {
        if (!setups_.insert(setup).second) return;
        problem_.remarks.push_back(
            {Severity::Warning,
             {file_},
             "the setup '" + clip(setup, 80) + "' is not run; install here what it installs"});
    }

    Problem& problem_;
    fs::path file_;
    std::string program_;
    std::vector<double> points_;
    double points_for_building_ = 0;
    std::set<std::string> setups_;
};

}  // namespace

void read_classroom(Problem& problem, const fs::path& file) {
    try {
        ClassroomReader(problem, file).read();
    } catch (const nlohmann::json::exception& error) {
        const std::string cause = error.what();
        throw InputError(
            {file}, "expected JSON with a list of 'tests':" + clip(cause.substr(cause.find(']') + 1), 200));
    }
}

}  // namespace judge
