#include "insight/review/code_marks.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

constexpr std::size_t tokens_in_a_mark = 5;
constexpr std::uint64_t most_repeats = 8;
constexpr std::size_t most_marks = 20'000;

using WordSet = std::unordered_set<std::string_view>;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
    return (hash ^ more ^ (hash >> 29U)) * 0x9E3779B97F4A7C15U;
}

/// FNV-1a, which gives the same on every system.
std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    return hash;
}

bool is_keyword(std::string_view word) {
    static const WordSet keywords{
        "if",     "else",     "elif",   "for",     "while", "do",       "switch", "case",  "default",
        "break",  "continue", "return", "new",     "class", "struct",   "int",    "long",  "short",
        "char",   "float",    "double", "boolean", "bool",  "void",     "true",   "false", "null",
        "String", "string",   "vector", "cin",     "cout",  "endl",     "def",    "in",    "not",
        "and",    "or",       "is",     "True",    "False", "None",     "lambda", "try",   "catch",
        "except", "let",      "var",    "fn",      "func",  "function", "match"};
    return keywords.contains(word);
}

bool is_decoration(std::string_view word) {
    static const WordSet words{"public", "private", "protected", "static", "final",
                               "const",  "inline",  "std",       "::"};
    return words.contains(word);
}

/// The names that the program makes up itself, and that a copy can change: all but those which it only calls,
/// or only takes from another object.
WordSet own_names(const std::vector<Token>& tokens) {
    WordSet names;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind != Token::Kind::Word || is_keyword(tokens[at].text)) continue;
        const Token before = at > 0 ? tokens[at - 1] : Token();
        const bool is_member = (before.text == "." || before.text == "->") && at > 1 &&
                               tokens[at - 2].text != "self" && tokens[at - 2].text != "this";
        const bool follows_type = (before.kind == Token::Kind::Word && before.line == tokens[at].line &&
                                   !is_one_of(before.text, "return else new in not and or if while")) ||
                                  before.text == "]";
        const bool is_call = at + 1 < tokens.size() && tokens[at + 1].text == "(" && !follows_type;
        if (!is_member && !is_call) names.insert(tokens[at].text);
    }
    return names;
}

class MarkMaker {
public:
    void add_file(const SourceText& source, std::uint16_t file, const Language& language) {
        file_ = file;
        const bool goes_by_lines = language.traits().ends_statements_at_line_ends;
        const std::vector<Token> tokens = language.tokens(source.text);
        const WordSet names = own_names(tokens);
        int depth = 0;
        int line = 0;
        int import_line = 0;
        for (const Token& token : tokens) {
            const bool starts_line = std::exchange(line, token.line) != token.line;
            if (goes_by_lines && starts_line && depth == 0) end_statement();
            if (statement_.empty() && starts_import(token.text, goes_by_lines)) import_line = token.line;
            if (token.in_directive || token.line == import_line) {
                if (token.text == ";") import_line = 0;
                continue;
            }
            if (token.kind == Token::Kind::Symbol) depth += nesting_of(token.text[0]);
            const bool ends_statement =
                token.text == ";" ||
                (goes_by_lines ? token.text == ":" && depth == 0 : token.text == "{" || token.text == "}");
            if (ends_statement) {
                end_statement();
            } else if (!is_decoration(token.text)) {
                add_token(token, names);
            }
        }
        end_statement();
    }

    std::vector<CodeMark> take() {
        std::ranges::sort(marks_, {}, &CodeMark::hash);
        return std::move(marks_);
    }

private:
    struct Piece {
        std::uint64_t hash = 0;
        int line = 0;
    };

    static bool starts_import(std::string_view word, bool goes_by_lines) {
        return word == "import" || (goes_by_lines ? word == "from" : word == "package" || word == "using");
    }

    static int nesting_of(char sign) {
        if (sign == '(' || sign == '[' || sign == '{') return 1;
        return sign == ')' || sign == ']' || sign == '}' ? -1 : 0;
    }

    void add(CodeMark mark) {
        const std::uint64_t repeat = repeats_[mark.hash]++;
        mark.hash = mixed(mark.hash, repeat);
        if (repeat < most_repeats && marks_.size() < most_marks) marks_.push_back(mark);
    }

    void add_token(const Token& token, const WordSet& names) {
        std::string_view text = names.contains(token.text) ? "a name" : token.text;
        if (token.kind == Token::Kind::Literal) {
            // Python's long strings are mostly comments.
            if (contains(text.substr(0, 4), R"(""")") || text.starts_with("'''")) return;
            add({hash_of(text.substr(1, text.size() - 2)), file_, true, token.line, token.line});
            text = "a string";
        }
        if (statement_.empty()) statement_.push_back({0, token.line});
        statement_.push_back({hash_of(text), token.line});
    }

    void end_statement() {
        if (statement_.empty()) return;
        statement_.push_back({0, statement_.back().line});
        const std::size_t length = std::min(tokens_in_a_mark, statement_.size());
        for (std::size_t first = 0; first + length <= statement_.size(); ++first) {
            std::uint64_t hash = 1;
            for (std::size_t at = first; at < first + length; ++at) hash = mixed(hash, statement_[at].hash);
            add({hash, file_, false, statement_[first].line, statement_[first + length - 1].line});
        }
        statement_.clear();
    }

    std::uint16_t file_ = 0;
    /// With an empty piece at its start.
    std::vector<Piece> statement_;
    std::unordered_map<std::uint64_t, std::uint64_t> repeats_;
    std::vector<CodeMark> marks_;
};

}  // namespace

std::vector<CodeMark> marks_of(const std::vector<SourceText>& sources, const Languages& languages) {
    const Language unknown;
    MarkMaker maker;
    for (std::size_t file = 0; file < sources.size(); ++file) {
        const Language* language = languages.for_source(sources[file].name);
        maker.add_file(sources[file], static_cast<std::uint16_t>(file),
                       language != nullptr ? *language : unknown);
    }
    return maker.take();
}

MarkIndex::MarkIndex(const std::vector<SourceText>& starter, const Languages& languages)
    : languages_(languages) {
    for (const CodeMark& mark : marks_of(starter, languages)) {
        const std::uint32_t number = number_of(mark);
        marks_[number].is_in_starter = true;
    }
}

std::uint32_t MarkIndex::number_of(const CodeMark& mark) {
    const auto [found, is_new] = numbers_.try_emplace(mark.hash, marks_.size());
    if (is_new) marks_.push_back({.is_string = mark.is_string});
    return found->second;
}

void MarkIndex::add(const std::vector<SourceText>& sources) {
    std::vector<std::uint32_t> numbers;
    for (const CodeMark& mark : marks_of(sources, languages_)) {
        numbers.push_back(number_of(mark));
        marks_[numbers.back()].programs.push_back(static_cast<std::uint32_t>(programs_.size()));
    }
    std::ranges::sort(numbers);
    numbers.shrink_to_fit();
    programs_.push_back(std::move(numbers));
}

void MarkIndex::weigh() {
    constexpr double string_weight = 3;
    // Three of a class of three are too few to call their code common.
    const double others = std::max(8.0, static_cast<double>(programs_.size()) - 2);
    for (Shared& mark : marks_) {
        const double share = std::max(0.0, static_cast<double>(mark.programs.size()) - 2) / others;
        mark.weight = mark.is_in_starter ? 0 : (1 - share) * (mark.is_string ? string_weight : 1);
    }
    for (const auto& program : programs_) {
        double total = 0;
        for (const std::uint32_t number : program) total += marks_[number].weight;
        totals_.push_back(total);
    }
}

std::vector<std::uint32_t> MarkIndex::neighbours_of(std::uint32_t program) const {
    constexpr std::size_t most_visits = 20'000;
    constexpr std::size_t most_neighbours = 100;
    std::vector<std::uint32_t> rarest_first = programs_[program];
    std::ranges::stable_sort(rarest_first, {},
                             [&](std::uint32_t number) { return marks_[number].programs.size(); });
    std::unordered_map<std::uint32_t, double> shared;
    std::size_t visits = 0;
    for (const std::uint32_t number : rarest_first) {
        const Shared& mark = marks_[number];
        if (visits > most_visits) break;
        if (mark.weight == 0) continue;
        visits += mark.programs.size();
        for (const std::uint32_t other : mark.programs) shared[other] += mark.weight;
    }
    shared.erase(program);
    std::vector<std::pair<double, std::uint32_t>> ranked;
    ranked.reserve(shared.size());
    for (const auto& [other, weight] : shared)
        ranked.emplace_back(-weight / std::max(totals_[other], totals_[program]), other);
    const std::size_t count = std::min(most_neighbours, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count));
    std::vector<std::uint32_t> neighbours(count);
    for (std::size_t index = 0; index < count; ++index) neighbours[index] = ranked[index].second;
    return neighbours;
}

double MarkIndex::similarity(std::uint32_t one, std::uint32_t other) const {
    // Less than a statement or two is no evidence, even if it is all that two programs have.
    constexpr double least_weight = 12;
    const auto& others = programs_[other];
    auto at = others.begin();
    double shared = 0;
    for (const std::uint32_t number : programs_[one]) {
        while (at != others.end() && *at < number) ++at;
        if (at != others.end() && *at == number) shared += marks_[number].weight;
    }
    const auto [smaller, larger] = std::minmax(totals_[one], totals_[other]);
    return shared / std::max(least_weight, (0.8 * smaller) + (0.2 * larger));
}

bool MarkIndex::is_rare(const CodeMark& mark) const {
    const auto found = numbers_.find(mark.hash);
    return found != numbers_.end() && marks_[found->second].weight > (mark.is_string ? 0.3 : 0.1);
}

}  // namespace judge
