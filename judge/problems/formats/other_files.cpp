#include "problems/formats/other_files.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

bool is_program(const fs::path& file) {
    return is_one_of(lowercase(file.extension().native()),
                     ".c .cc .cpp .cxx .py .java .js .rs .go .kt .pas .dpr");
}

bool looks_like_a_checker(const fs::path& file, const ProblemFiles& files) {
    constexpr std::string_view names =
        "check checker checkers chk spj interactor scorer output_validator output_validators output_checker";
    if (!is_program(file) && file.has_extension()) return false;
    // Deeper down, a check.py is more likely a student's.
    const bool is_near_top = std::distance(file.begin(), file.end()) <= 2;
    if (is_near_top && is_one_of(lowercase(file.stem().native()), names)) return true;
    if (std::ranges::any_of(file.parent_path(),
                            [&](const fs::path& part) { return is_one_of(lowercase(part.native()), names); }))
        return true;
    const std::string text = is_program(file) ? files.start_of(file) : "";
    return contains(text, "registerTestlibCmd(") || contains(text, "registerInteraction(") ||
           contains(text, "judgemessage.txt") || contains(text, "judgekit/checker");
}

/// Such as my_checker.py, compare.sh or hidden_tests.zip.
bool may_bear_on_verdicts(const fs::path& file) {
    const auto words = letter_runs(lowercase(file.stem().native()));
    const auto has_word = [&](std::string_view choices) {
        return std::ranges::any_of(words, [&](const std::string& word) { return is_one_of(word, choices); });
    };
    if (is_archive_name(file)) return has_word("tests testdata testcases");
    return !file.has_parent_path() && (is_program(file) || file.extension() == ".sh") &&
           (has_word("checker compare grader") || file.stem() == "check");
}

/// Such as judge.yml, Problem.yaml, or a judge.yaml.txt from Notepad.
bool is_misnamed(const fs::path& file) {
    const std::string name = lowercase(file.filename().native());
    const std::string stem = name.substr(0, name.find('.'));
    return is_one_of(stem, "judge problem test_group testdata") &&
           is_one_of(name.substr(stem.size()), ".yaml .yml .yaml.txt .yml.txt");
}

bool looks_like_settings(const fs::path& file, const ProblemFiles& files) {
    const std::string stem = join(letter_runs(lowercase(file.stem().native())), "");
    const std::string ending = lowercase(file.extension().native());
    const bool is_structured = is_one_of(ending, ".yaml .yml .json .toml .ini .cfg .conf .xml .properties");
    if (!is_structured && !ending.empty() && ending != ".txt") return false;
    if (is_one_of(stem, "limit limits timelimit memorylimit tolerance subtasks points weights")) return true;
    if (!is_one_of(stem, "config settings") &&
        !(is_structured && is_one_of(stem, "problem task info meta metadata tests autograding")))
        return false;
    const std::string text = lowercase(files.start_of(file));
    return std::ranges::any_of(std::array{"time", "memory", "check", "toler", "score", "points", "compar"},
                               [&](const char* word) { return contains(text, word); });
}

}  // namespace

void account_for_other_files(Problem& problem, const ProblemFiles& files, const std::vector<fs::path>& others,
                             bool is_plain) {
    std::vector<std::string> harmless;
    for (const auto& file : others) {
        const fs::path path = problem.root / file;
        if (problem.reference &&
            is_within(fs::weakly_canonical(path), fs::weakly_canonical(problem.reference->path)))
            continue;
        if (looks_like_a_checker(file, files)) {
            problem.possible_checkers.push_back(path);
        } else if (is_misnamed(file)) {
            problem.remarks.push_back({Severity::Error,
                                       {path},
                                       "this file is not read under this name or in this place. Rename or "
                                       "move it, or name it under 'ignore' in judge.yaml"});
        } else if (looks_like_settings(file, files)) {
            problem.remarks.push_back({is_plain ? Severity::Error : Severity::Warning,
                                       {path},
                                       "this looks like limits or settings, and is not read. Put what it "
                                       "says in judge.yaml, and name it there under 'ignore'"});
        } else if (may_bear_on_verdicts(file)) {
            problem.remarks.push_back(
                {Severity::Warning,
                 {path},
                 "this is not used; if that is right, name it under 'ignore' in judge.yaml"});
        } else {
            harmless.push_back(file);
        }
    }
    if (harmless.empty() || !is_plain) return;
    constexpr std::size_t most_named = 8;
    const std::size_t count = harmless.size();
    harmless.resize(std::min(count, most_named));
    problem.authoring.findings.push_back({Severity::Note,
                                          {},
                                          plural(count, "other file") + " in no test: " +
                                              join(harmless, ", ") + (count > most_named ? ", …" : "")});
}

}  // namespace judge
