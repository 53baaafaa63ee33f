#include "problems/formats/problem_files.hpp"

#include <algorithm>
#include <utility>

#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/yaml.hpp"

namespace judge {
namespace {

struct StatedLimit {
    Location where;
    std::string seconds;
};

std::string unquoted(std::string_view value) {
    value = trim(value);
    const bool is_quoted = value.size() > 1 && (value.front() == '"' || value.front() == '\'');
    if (is_quoted) return std::string(value.substr(1, value.find(value.front(), 1) - 1));
    return std::string(trim(value.substr(0, value.find(';'))));
}

std::vector<StatedLimit> read_ini(Problem& problem, const ProblemFiles& files) {
    std::vector<StatedLimit> limits;
    Location where{problem.root / "domjudge-problem.ini"};
    for (const auto& line : split_lines(without_bom(files.start_of(where.file.filename())))) {
        ++where.line;
        const auto equals = line.find('=');
        if (equals == std::string::npos) continue;
        const std::string key = lowercase(trim(line.substr(0, equals)));
        const std::string value = unquoted(line.substr(equals + 1));
        if (key == "timelimit") limits.push_back({where, value});
        if (key == "name" && problem.title == problem.id && !value.empty()) problem.title = to_utf8(value);
        if (is_one_of(key, "special_compare special_run") && !value.empty() && problem.checkers.empty() &&
            problem.interactor.empty())
            problem.remarks.push_back({Severity::Error, where,
                                       key + " names a program on a DOMjudge server. Put it in the problem, "
                                             "and name it under 'checker' in judge.yaml"});
    }
    return limits;
}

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

/// Such as a pytest.ini above the listed folder, which the course's own runner would read.
bool steers_a_framework(const fs::path& file, const ProblemFiles& files, const Problem& problem) {
    return std::ranges::any_of(problem.suites, [&](const auto& suite) {
        return is_among(file.string(), suite->framework->ignores) &&
               contains(file.string() + files.start_of(file), suite->framework->name);
    });
}

}  // namespace

ProblemFiles::ProblemFiles(fs::path root)
    : root_(std::move(root)), ignored_(Yaml::load_optional(root_ / "judge.yaml")["ignore"].texts()) {
    for (auto& pattern : ignored_) {
        if (pattern.ends_with('/')) pattern.pop_back();
    }
}

bool ProblemFiles::is_ignored(const fs::path& name) const {
    return std::ranges::any_of(
        ignored_, [&](const std::string& pattern) {  // A pattern without a slash fits a name in any folder.
            return glob_covers(pattern, name.native()) || glob_covers(pattern, name.filename().native());
        });
}

bool ProblemFiles::has(const fs::path& name) const {
    return fs::exists(root_ / name) && !is_ignored(name);
}

std::string ProblemFiles::start_of(const fs::path& name) const {
    return has(name) ? from_utf16(read_untrusted_file(fs::canonical(root_ / name), Bytes::kib(64))) : "";
}

std::vector<fs::path> ProblemFiles::below(const fs::path& folder) const {
    if (std::distance(folder.begin(), folder.end()) > 16)
        throw InputError({root_ / folder}, "nested more than 16 folders deep");
    std::vector<fs::path> names;
    for (const auto& entry : visible_entries(root_ / folder)) {
        const fs::path name = folder / entry.filename();
        if (is_clutter(entry.filename()) || is_ignored(name)) continue;
        if (fs::is_directory(entry) && entry.extension() != ".files") {
            std::ranges::move(below(name), std::back_inserter(names));
        } else {
            names.push_back(name);
        }
    }
    return names;
}

void read_limit_files(Problem& problem, const ProblemFiles& files, bool has_own_limit) {
    std::vector<StatedLimit> limits = read_ini(problem, files);
    if (files.has(".timelimit"))
        limits.push_back(
            {{problem.root / ".timelimit", 1}, std::string(trim(without_bom(files.start_of(".timelimit"))))});
    for (const auto& [where, text] : limits) {
        const auto seconds = parse_number(text);
        if (!seconds || *seconds < 0.001 || *seconds > 3600)
            throw InputError(where,
                             "expected a time limit in seconds, such as 1.5, found '" + clip(text, 40) + "'");
        if (!std::exchange(has_own_limit, true)) {
            problem.limits.time = from_seconds(*seconds);
            problem.timing.limit_is_given = true;
        } else if (problem.limits.time != from_seconds(*seconds)) {
            problem.remarks.push_back({Severity::Warning, where,
                                       "this says " + text + " s, but another file sets the time limit to " +
                                           describe(problem.limits.time)});
        }
    }
}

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
        } else if (steers_a_framework(file, files, problem)) {
            problem.remarks.push_back({Severity::Error,
                                       {path},
                                       "your own runner reads this, but it is no part of the tests. List it "
                                       "under 'unit_tests' in judge.yaml, or name it under 'ignore'"});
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
