#include "problems/formats/command_tests.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "problems/formats/listed_tests.hpp"

namespace judge {
namespace {

class CommandReader {
public:
    CommandReader(const Problem& problem, const ProblemFiles& files, const fs::path& command)
        : root_(problem.root),
          files_(files),
          command_(command),
          test_{.name = fs::path(command).replace_extension(),
                .declared_at = {root_ / command, 1},
                .answer_file = root_ / beside(".out")} {}

    TestCase read() {
        for (const char* ending : {".pre", ".post", ".err"}) {
            if (!trim(files_.start_of(beside(ending))).empty())
                throw InputError({root_ / beside(ending)},
                                 "judge runs no commands around a test, and does not compare standard error. "
                                 "If the test can do without, name this file under 'ignore' in judge.yaml");
        }
        read_command(split_quoted(files_.start_of(command_)));
        const auto code = parse_integer(trim(files_.start_of(beside(".rc"))));
        if (!code || *code < 0 || *code > 255)
            throw InputError({root_ / beside(".rc"), 1}, "expected an exit code");
        test_.settings.exit_code = static_cast<int>(*code);
        test_.settings.description = to_utf8(trim(files_.start_of(beside(".desc"))));
        test_.settings.comparison = {.case_sensitive = true, .space_change_sensitive = true};
        return test_;
    }

private:
    [[nodiscard]] fs::path beside(const char* ending) const {
        return fs::path(command_).replace_extension(ending);
    }

    /// Empty unless the word names a file of the problem's that is no answer.
    [[nodiscard]] fs::path data_named(const std::string& word) const {
        const fs::path name = fs::path(word).lexically_normal();
        std::error_code too_long;
        const bool is_inside = name.is_relative() && !name.native().starts_with('.') &&
                               fs::is_regular_file(root_ / name, too_long);
        return is_inside && name != beside(".out") ? root_ / name : fs::path();
    }

    void read_command(Arguments words) {
        if (words.size() > 3 && words[0] == "cat" && words[2] == "|" && !data_named(words[1]).empty()) {
            test_.input_file = data_named(words[1]);
            words.erase(words.begin(), words.begin() + 3);
        } else if (words.size() > 2 && words[words.size() - 2] == "<" && !data_named(words.back()).empty()) {
            test_.input_file = data_named(words.back());
            words.resize(words.size() - 2);
        }
        const auto needs_shell = [](const std::string& word) {
            return word.find_first_of("|&;<>$`") != std::string::npos;
        };
        if (words.empty() || !words[0].starts_with("./") || std::ranges::any_of(words, needs_shell))
            throw InputError(
                test_.declared_at,
                "expected ./PROGRAM and its arguments, perhaps after 'cat FILE |' or before '< FILE'");
        test_.settings.submission_arguments = {words.begin() + 1, words.end()};
        for (const auto& word : test_.settings.submission_arguments) {
            if (!data_named(word).empty())
                test_.named_files[fs::path(word).lexically_normal()] = data_named(word);
        }
    }

    fs::path root_;
    const ProblemFiles& files_;
    fs::path command_;
    TestCase test_;
};

}  // namespace

bool read_command_tests(Problem& problem, const ProblemFiles& files, const std::vector<fs::path>& names) {
    for (const auto& name : names) {
        if (name.extension() != ".run" || !files.has(fs::path(name).replace_extension(".rc"))) continue;
        problem.tests.push_back(CommandReader(problem, files, name).read());
    }
    if (problem.tests.empty()) return false;
    problem.remarks.push_back(
        {Severity::Note,
         {},
         "read " + plural(problem.tests.size(), "command") + " from *.run, with *.out and *.rc"});
    return true;
}

}  // namespace judge
