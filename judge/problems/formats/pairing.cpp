#include "problems/formats/pairing.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::string_view input_words = "in inp input inputs infile stdin entrada entradas eingabe";
constexpr std::string_view answer_words =
    "out outp output outputs outfile stdout ans answer answers sol solution solutions exp expect expected "
    "res result results ok ref correct cause salida salidas saida saidas ausgabe";
/// These may stand on one side only, as in testcase1.txt with expected1.txt.
constexpr std::string_view neutral_words = "test tests testcase testcases case cases data dat txt";
constexpr std::string_view other_endings =
    ".c .cc .cpp .cxx .h .hpp .py .pyc .java .class .jar .js .ts .rs .go .kt .cs .rb .pas .php .hs .pl .sh "
    ".bat .cmd .ps1 .exe .md .tex .pdf .doc .docx .html .png .jpg .jpeg .gif .svg .zip .yaml .yml .bak .old "
    ".orig .gz";

/// A run of letters or of digits, and what stands before it.
struct Word {
    std::string separator;
    std::string text;
};

/// "testInput1.txt" has the words test, Input, 1 and txt.
std::vector<Word> words_of_path(const std::string& path) {
    const auto is_capital = [](char byte) { return byte != ascii_lower(byte); };
    std::vector<Word> words(1);
    for (const char byte : path) {
        const bool is_separator = contains("/._- ", {&byte, 1});
        const std::string& text = words.back().text;
        const bool starts_word = !text.empty() && (is_digit(text.back()) != is_digit(byte) ||
                                                   (is_capital(byte) && !is_capital(text.back())));
        if (starts_word || (is_separator && !text.empty())) words.emplace_back();
        if (is_separator) {
            words.back().separator += byte;
        } else {
            words.back().text += byte;
        }
    }
    return words;
}

TestRole role_of_word(const std::string& word) {
    if (is_one_of(word, input_words)) return TestRole::Input;
    return is_one_of(word, answer_words) ? TestRole::Answer : TestRole::None;
}

/// A single letter counts only as in 01.a, I.1 and PARITY.O1.
TestRole role_of_letter(const std::vector<Word>& words, std::size_t at) {
    const std::string letter = lowercase(words[at].text);
    const bool is_last = at + 1 == words.size();
    if (letter == "a" && is_last && words[at].separator == ".") return TestRole::Answer;
    if (at + 2 != words.size() || words.back().text.empty() || !is_digit(words.back().text[0]))
        return TestRole::None;
    if (letter == "i") return TestRole::Input;
    return letter == "o" ? TestRole::Answer : TestRole::None;
}

/// The ending counts most, then the nearest folder, then the last word of the name: expected/in1.txt is an
/// answer. Returns the number of words if none gives a role.
std::size_t position_of_role(const std::vector<Word>& words) {
    const auto has_role = [&](std::size_t at) {
        return role_of_word(lowercase(words[at].text)) != TestRole::None;
    };
    std::size_t name_start = 0;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (contains(words[at].separator, "/")) name_start = at;
    }
    if (words.back().separator == "." && has_role(words.size() - 1)) return words.size() - 1;
    for (const auto& [begin, end] : {std::pair{std::size_t{0}, name_start}, {name_start, words.size()}}) {
        for (std::size_t at = end; at > begin; --at) {
            if (has_role(at - 1)) return at - 1;
        }
    }
    for (std::size_t at = name_start; at < words.size(); ++at) {
        if (role_of_letter(words, at) != TestRole::None) return at;
    }
    return words.size();
}

std::string lower_ending(const fs::path& path) {
    return lowercase(path.extension().native());
}

/// The path without some of its words, and without an ending that only says "text".
std::string name_without(const std::vector<Word>& words,
                         const std::function<bool(std::size_t)>& is_left_out) {
    std::string name;
    bool starts_folder = false;
    for (std::size_t at = 0; at < words.size(); ++at) {
        starts_folder |= contains(words[at].separator, "/");
        if (is_left_out(at) ||
            (words[at].separator == "." && is_one_of(lowercase(words[at].text), "txt dat")))
            continue;
        if (!name.empty()) name += starts_folder ? "/" : words[at].separator;
        name += words[at].text;
        starts_folder = false;
    }
    return name.empty() ? "test" : name;
}

class Pairer {
public:
    explicit Pairer(const std::vector<fs::path>& paths) : left_(paths.begin(), paths.end()) {}

    Pairing pair() {
        take_standard_pairs();
        take_pairs_with_several_role_words();
        std::map<std::string, std::map<TestRole, std::vector<fs::path>>> by_key;
        for (const auto& path : left_) {
            const TestFileName name = read_test_file_name(path);
            if (name.key.empty()) {
                result_.others.push_back(path);
            } else {
                by_key[name.key][name.role].push_back(path);
            }
        }
        for (auto& [key, files] : by_key)
            take_test(key, files[TestRole::Input], files[TestRole::Answer], files[TestRole::None]);
        find_unmarked_halves();
        return std::move(result_);
    }

private:
    /// These pair by their endings alone, whatever words their names hold.
    void take_standard_pairs() {
        std::map<fs::path, std::map<std::string, fs::path>> by_stem;
        for (const auto& path : left_)
            by_stem[path.parent_path() / path.stem()].emplace(lower_ending(path), path);
        for (const auto& [stem, files] : by_stem) {
            const auto answer = files.contains(".ans") ? files.find(".ans") : files.find(".out");
            if (!files.contains(".in") || answer == files.end()) continue;
            const TestPair& pair = result_.pairs.emplace_back(stem, files.at(".in"), answer->second);
            standard_.emplace(read_test_file_name(pair.input).key, pair);
            left_.erase(pair.input);
            left_.erase(pair.answer);
            // Beside an .ans file, the Problem Package Format takes it for some program's output.
            if (files.contains(".out") && left_.erase(files.at(".out")) > 0)
                result_.others.push_back(files.at(".out"));
        }
    }

    /// In no_solution/input.txt, the word that counts is the one in which the other file of the test differs.
    void take_pairs_with_several_role_words() {
        std::map<std::string, std::map<TestRole, std::vector<fs::path>>> by_name;
        for (const auto& path : left_) {
            const auto words = words_of_path(path);
            const auto role_of = [](const Word& word) { return role_of_word(lowercase(word.text)); };
            if (read_test_file_name(path).key.empty() ||
                std::ssize(words) - std::ranges::count(words, TestRole::None, role_of) < 2)
                continue;
            for (std::size_t at = 0; at < words.size(); ++at)
                by_name[name_without(words, [&](std::size_t other) { return other == at; })]
                       [role_of(words[at])]
                           .push_back(path);
        }
        for (auto& [name, files] : by_name) {
            const auto& inputs = files[TestRole::Input];
            const auto& answers = files[TestRole::Answer];
            if (inputs.empty() || answers.empty() || !left_.contains(inputs[0]) ||
                !left_.contains(answers[0]))
                continue;
            result_.pairs.push_back({name, inputs[0], answers[0]});
            for (const auto* side : {&inputs, &answers}) {
                add_rivals(*side, side->front());
                for (const auto& file : *side) left_.erase(file);
            }
        }
    }

    /// Where 01 pairs with 01.a, a lone 02 is an input too.
    void find_unmarked_halves() {
        std::set<std::string> shapes;
        for (const auto& pair : result_.pairs) shapes.insert(shape_of(pair.input));
        const auto halves = std::ranges::stable_partition(
            result_.others, [&](const fs::path& file) { return !shapes.contains(shape_of(file)); });
        std::ranges::copy(halves, std::back_inserter(result_.halves));
        result_.others.erase(halves.begin(), halves.end());
    }

    void add_rivals(const std::vector<fs::path>& files, const fs::path& chosen) {
        for (const auto& file : files) {
            if (file != chosen) result_.rivals.push_back({file, chosen});
        }
    }

    void take_test(const std::string& key, std::vector<fs::path>& inputs,
                   const std::vector<fs::path>& answers, std::vector<fs::path>& unmarked) {
        const auto standard = standard_.find(key);
        if (standard == standard_.end() && inputs.empty() && !answers.empty()) std::swap(inputs, unmarked);
        std::ranges::copy(unmarked, std::back_inserter(result_.others));
        if (!inputs.empty() && !answers.empty()) {
            result_.pairs.push_back({read_test_file_name(inputs[0]).test_name, inputs[0], answers[0]});
            add_rivals(inputs, inputs[0]);
            add_rivals(answers, answers[0]);
        } else if (standard != standard_.end() && inputs.empty()) {
            add_rivals(answers, standard->second.answer);
        } else {
            std::ranges::copy(inputs, std::back_inserter(result_.halves));
            std::ranges::copy(answers, std::back_inserter(result_.halves));
        }
    }

    std::set<fs::path> left_;
    std::map<std::string, TestPair> standard_;
    Pairing result_;
};

/// The path with a star for each stretch that names the test, such as "in/*.txt".
std::string pattern_of(const fs::path& path) {
    const auto words = words_of_path(path);
    const std::size_t role_at = position_of_role(words);
    std::string pattern;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string word = lowercase(words[at].text);
        const bool is_ending = at + 1 == words.size() && is_one_of(word, "txt dat");
        if (at == role_at || is_ending || role_of_word(word) != TestRole::None) {
            pattern += words[at].separator + words[at].text;
        } else if (!pattern.ends_with('*')) {
            pattern += words[at].separator + "*";
        }
    }
    return pattern;
}

}  // namespace

TestFileName read_test_file_name(const fs::path& path) {
    if (is_one_of(lower_ending(path), other_endings) ||
        is_one_of(lowercase(path.stem().native()), "makefile cmakelists readme license"))
        return {};
    const auto words = words_of_path(path);
    const std::size_t role_at = position_of_role(words);
    TestFileName name{.key = "/"};
    if (role_at < words.size()) {
        name.role_word = lowercase(words[role_at].text);
        name.role =
            name.role_word.size() == 1 ? role_of_letter(words, role_at) : role_of_word(name.role_word);
        name.ending_gives_role = role_at + 1 == words.size() && words[role_at].separator == ".";
    }
    const auto tells_role = [&](std::size_t at) {
        return at == role_at || role_of_word(lowercase(words[at].text)) != TestRole::None;
    };
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string word = lowercase(words[at].text);
        if (!tells_role(at) && !is_one_of(word, neutral_words)) name.key += word + "/";
    }
    name.test_name = name_without(words, tells_role);
    return name;
}

bool TestPair::is_standard() const {
    return lower_ending(input) == ".in" && is_one_of(lower_ending(answer), ".ans .out") &&
           input.parent_path() / input.stem() == answer.parent_path() / answer.stem();
}

std::string TestPair::scheme() const {
    return is_standard() ? "*.in with *" + lower_ending(answer)
                         : pattern_of(input) + " with " + pattern_of(answer);
}

Pairing pair_tests(const std::vector<fs::path>& paths) {
    return Pairer(paths).pair();
}

std::string shape_of(std::string path) {
    std::ranges::replace_if(path, is_digit, '#');
    path.erase(
        std::ranges::unique(path, [](char one, char next) { return one == '#' && next == '#'; }).begin(),
        path.end());
    return path;
}

}  // namespace judge
