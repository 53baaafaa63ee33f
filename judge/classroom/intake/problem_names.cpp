#include "classroom/intake/problem_names.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

/// Numbers that stood apart stay apart: "task1 (1)" is not "task11".
void append_word(std::string& run, const std::string& word) {
    if (!run.empty() && is_digit(run.back()) && is_digit(word.front())) run += '.';
    run += word;
}

std::vector<std::string> words_of_name(const std::string& name) {
    return letter_runs(folded(to_utf8(name)));
}

std::string run_together(const std::vector<std::string>& words) {
    std::string run;
    for (const auto& word : words) append_word(run, word);
    return run;
}

/// How well a name says "this problem": more for a longer match, and 0 for none. "Fire_Game-2" names
/// firegame.
std::size_t name_match(const std::string& name, const WantedProblem& wanted_problem) {
    const auto words = words_of_name(name);
    const std::string wanted = run_together(words_of_name(wanted_problem.problem->id));
    // Whole words outrank a name that lies inside another word, as "factor" does in "refactored_sum".
    constexpr std::size_t whole_words = 300;
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::string run;
        for (std::size_t next = first; next < words.size() && run.size() < wanted.size(); ++next)
            append_word(run, words[next]);
        if (run == wanted) return whole_words + wanted.size();
    }
    const std::string joined = " " + run_together(words) + " ";
    // "task1" is not in "task10", nor "3sum" in "13sum".
    const auto splits_a_number = [&](std::size_t at) {
        return is_digit(joined[at - 1]) && is_digit(joined[at]);
    };
    for (auto at = joined.find(wanted); wanted.size() > 3 && at != std::string::npos;
         at = joined.find(wanted, at + 1)) {
        if (!splits_a_number(at) && !splits_a_number(at + wanted.size())) return wanted.size();
    }
    return 0;
}

/// The file's own name counts for more than a folder's, and a nearer folder's for more than a farther one's.
std::size_t claim(const fs::path& path, const WantedProblem& wanted_problem) {
    std::size_t best = 0;
    std::size_t depth = 0;
    for (auto part = path.begin(); part != path.end(); ++part) {
        fs::path rest;
        for (auto later = part; later != path.end(); ++later) rest /= *later;
        const auto matches = [&](const std::string& pattern) {
            return glob_covers(folded(pattern), folded(rest.native()));
        };
        const bool is_last = std::next(part) == path.end();
        const std::size_t length =
            wanted_problem.patterns.empty()
                ? name_match(is_last ? part->stem() : *part, wanted_problem)
                : static_cast<std::size_t>(std::ranges::any_of(wanted_problem.patterns, matches));
        ++depth;
        if (length > 0) best = (depth * 1000) + length;
    }
    return best;
}

}  // namespace

bool is_named_like_a_test(const fs::path& path, const WantedProblems& problems) {
    const auto mentions_tests = [](const WantedProblem& one) {
        const auto words = words_of_name(one.problem->id + " " + join(one.patterns, " "));
        return std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("test"); });
    };
    if (std::ranges::any_of(problems, mentions_tests)) return false;
    const auto says_test = [](const std::string& word) {
        return is_one_of(word, "test tests tester unittest unittests conftest");
    };
    const std::string stem = path.stem();
    const bool starts_with_test =
        stem.size() > 4 && stem.starts_with("Test") && stem[4] != ascii_lower(stem[4]);
    if (starts_with_test || stem.ends_with("Test") || stem.ends_with("Tests") || stem.ends_with("Tester"))
        return true;
    return std::ranges::any_of(words_of_name(stem), says_test) ||
           std::ranges::any_of(path.parent_path(),
                               [&](const fs::path& part) { return says_test(lowercase(part.native())); });
}

std::vector<std::size_t> problems_named_by(const fs::path& path, const WantedProblems& problems) {
    std::vector<std::size_t> named;
    std::size_t best = 1;
    for (std::size_t index = 0; index < problems.size(); ++index) {
        const std::size_t strength = claim(path, problems[index]);
        if (strength > best) named.clear();
        best = std::max(best, strength);
        if (strength == best) named.push_back(index);
    }
    return named;
}

}  // namespace judge
