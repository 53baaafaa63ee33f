#include "problems/formats/plain_folder.hpp"

#include <algorithm>

#include "base/content.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "problems/formats/listed_tests.hpp"
#include "problems/formats/test_data.hpp"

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

constexpr const char* how_to_ignore = "Remove it, or name it under 'ignore' in judge.yaml";

void add_test(Problem& problem, const PackageFormat& format, const TestPair& pair, TestSettings settings) {
    for (const auto& file : {pair.input, pair.answer}) {
        if (!fs::is_regular_file(problem.root / file))
            throw InputError({problem.root / file}, "not a regular file");
    }
    const std::string stem = problem.root / pair.input.parent_path() / pair.input.stem();

    problem.tests.push_back({.name = pair.name,
                             .is_public = contains("/" + lowercase(pair.name), "/sample"),
                             .declared_at = {problem.root / pair.input},
                             .input_file = problem.root / pair.input,
                             .answer_file = problem.root / pair.answer,
                             .extra_files = fs::is_directory(stem + ".files") ? stem + ".files" : "",
                             .settings = std::move(settings)});
    TestCase& test = problem.tests.back();
    if (pair.is_standard()) apply_own_settings(load_settings(stem + ".yaml", problem), problem, format, test);
    if (fs::exists(stem + ".hint"))
        test.settings.hint = to_utf8(trim(read_input_file(stem + ".hint", Bytes::mib(1))));
}

void say_how_tests_pair(Problem& problem, const Pairing& pairing) {
    std::map<std::string, std::vector<const TestPair*>> schemes;
    for (const auto& pair : pairing.pairs) schemes[pair.scheme()].push_back(&pair);
    const bool has_standard = std::ranges::any_of(pairing.pairs, &TestPair::is_standard);
    for (const auto& [scheme, pairs] : schemes) {
        if (pairs[0]->is_standard()) continue;
        const std::string count = plural(pairs.size(), "test");
        if (has_standard) {
            problem.remarks.push_back({Severity::Warning,
                                       {problem.root / pairs[0]->answer},
                                       "paired " + scheme + " for " + count + ", unlike the others"});
        } else {
            problem.remarks.push_back({Severity::Note, {}, "paired " + scheme + ": " + count});
        }
    }
}

void report_halves(Problem& problem, const ProblemFiles& files, const Pairing& pairing) {
    std::set<std::string> words_in_use;
    std::set<std::string> shapes;
    for (const auto& pair : pairing.pairs) {
        for (const auto& file : {pair.input, pair.answer}) {
            if (!pair.is_standard()) words_in_use.insert(read_test_file_name(file).role_word);
            shapes.insert(shape_of(file));
        }
    }
    for (const auto& file : pairing.halves) {
        const TestFileName name = read_test_file_name(file);
        if (name.role_word == "in" && name.ending_gives_role)
            throw InputError({problem.root / file}, "this test has no " + file.stem().string() +
                                                        ".ans or .out. " + how_to_ignore +
                                                        ". To run a program on it, use 'judge run --input'");
        if (files.start_of(file).starts_with("\177ELF")) continue;
        // Any program may leave a file that ends in .out, so that alone does not make it part of a test.
        const bool is_like_the_tests = pairing.pairs.empty() || name.role_word == "ans" ||
                                       words_in_use.contains(name.role_word) ||
                                       shapes.contains(shape_of(file));
        const std::string lack =
            name.role == TestRole::Answer ? "this answer has no input" : "this input has no answer";
        problem.remarks.push_back({is_like_the_tests ? Severity::Error : Severity::Warning,
                                   {problem.root / file},
                                   lack + ", so it is not a test. " + how_to_ignore});
    }
}

/// Files such as 1.args beside 1.in, or in/2.html among the inputs.
void report_companions(Problem& problem, const Pairing& pairing) {
    std::set<fs::path> stems;
    std::set<fs::path> input_folders;
    for (const auto& pair : pairing.pairs) {
        stems.insert(pair.input.parent_path() / pair.input.stem());
        if (pair.input.parent_path() != pair.answer.parent_path())
            input_folders.insert(pair.input.parent_path());
    }
    for (const auto& file : pairing.others) {
        const std::string ending = lowercase(file.extension().native());
        if (stems.contains(file.parent_path() / file.stem()) &&
            is_one_of(ending, ".args .arg .argv .cmd .params .run .rc .yml")) {
            problem.remarks.push_back({Severity::Error,
                                       {problem.root / file},
                                       std::string("this seems to say how to run a test, and is not read. "
                                                   "Put arguments under 'args' in NAME.yaml. ") +
                                           how_to_ignore});
        } else if (input_folders.contains(file.parent_path()) &&
                   std::ranges::any_of(file.filename().native(), is_digit)) {
            problem.remarks.push_back({Severity::Warning,
                                       {problem.root / file},
                                       "this lies among the inputs, but no test has such an ending"});
        }
    }
}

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

void read_plain_tests(Problem& problem, const PackageFormat& format, const ProblemFiles& files,
                      const Pairing& pairing) {
    std::map<fs::path, TestSettings> settings;
    for (const auto& pair : pairing.pairs) {
        const fs::path folder = pair.input.parent_path();
        if (!settings.contains(folder)) settings[folder] = inherited_settings(problem, format, folder);
        add_test(problem, format, pair, settings[folder]);
    }
    for (const auto& [file, chosen] : pairing.rivals) {
        if (Content::at(problem.root / file).digest() == Content::at(problem.root / chosen).digest())
            continue;
        // Beside NAME.in and NAME.out, a folder of a program's own outputs is no rival.
        const bool is_elsewhere = file.parent_path() != chosen.parent_path() &&
                                  is_one_of(lowercase(chosen.extension().native()), ".ans .out");
        problem.remarks.push_back(
            {is_elsewhere ? Severity::Warning : Severity::Error,
             {problem.root / file},
             "cannot tell whether this or " + chosen.string() +
                 " belongs to the test. Remove one, or name it under 'ignore' in judge.yaml"});
    }
    say_how_tests_pair(problem, pairing);
    report_halves(problem, files, pairing);
    report_companions(problem, pairing);
    problem.authoring.secret_settings = inherited_settings(problem, format, "");
}

}  // namespace judge
