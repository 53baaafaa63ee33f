#include "insight/explain/rule_book.hpp"

#include <algorithm>
#include <span>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

bool fits_token(std::string_view wanted, const Token& token, std::string_view& name) {
    if (wanted == "<string>")
        return token.kind == Token::Kind::Literal && (token.text.starts_with('"') || token.text.size() > 4);
    if (wanted.starts_with('"'))
        return token.kind == Token::Kind::Literal && contains(token.text, wanted.substr(1));
    if (wanted != "<name>") return wanted == token.text;
    if (name.empty()) name = token.text;
    return token.kind == Token::Kind::Word && name == token.text;
}

bool starts_with_pattern(std::span<const Token> tokens, std::span<const std::string> pattern,
                         std::string_view name) {
    constexpr std::size_t longest_gap = 30;
    if (pattern.empty()) return true;
    if (tokens.empty()) return false;
    if (pattern[0] != "...")
        return fits_token(pattern[0], tokens[0], name) &&
               starts_with_pattern(tokens.subspan(1), pattern.subspan(1), name);
    for (std::size_t gap = 1;
         gap < std::min(tokens.size(), longest_gap) && tokens[gap].line == tokens[0].line; ++gap) {
        if (starts_with_pattern(tokens.subspan(gap), pattern.subspan(1), name)) return true;
    }
    return false;
}

/// A program can put a test into its messages, so a name counts only if the source has it too.
std::string name_quoted_in(const std::string& message, const Source& source) {
    const std::size_t first = message.find_first_of("'`") + 1;
    const std::string name = leading_name(std::string_view(message).substr(first));
    const bool is_own = first > 0 && !name.empty() && name.size() <= 40 && !is_digit(name[0]) &&
                        find_code(source, {name}).file != nullptr;
    return is_own ? "'" + name + "'" : "A name";
}

}  // namespace

PossibleCause& PossibleCause::at(const SourcePlace& place) {
    if (place.file == nullptr) return *this;
    hint.file = place.file->original_name;
    hint.line = place.line;
    return *this;
}

PossibleCause& PossibleCause::on_test(const std::string& test) {
    hint.test = test;
    return *this;
}

PossibleCause& PossibleCause::rated(Strength wanted) {
    strength = wanted;
    return *this;
}

std::vector<Hint> best_of(PossibleCauses causes) {
    constexpr std::size_t most = 3;
    std::ranges::stable_sort(causes, {}, &PossibleCause::strength);
    std::vector<Hint> hints;
    for (PossibleCause& cause : causes) {
        Hint& hint = cause.hint;
        const auto repeats = [&](const Hint& earlier) {
            return earlier.kind == hint.kind ||
                   (hint.line > 0 && earlier.line == hint.line && earlier.file == hint.file);
        };
        const bool is_needless = cause.strength == Strength::Guess && causes[0].strength == Strength::Proven;
        if (hints.size() == most || is_needless || std::ranges::any_of(hints, repeats)) continue;
        if (cause.strength == Strength::Guess) {
            hint.text = "This is a guess. " + hint.text;
            hint.general_text = "This is a guess. " + hint.general_text;
        }
        hints.push_back(hint);
    }
    return hints;
}

RuleBook::RuleBook(const fs::path& file) : digest_(digest_of(read_input_file(file, Bytes::mib(1)))) {
    const Yaml yaml = Yaml::load(file);
    const NameTable<Fits> tests{{"any", Fits::Any}, {"printed", Fits::Printed}, {"called", Fits::Called}};
    const NameTable<Section> sections{{"compile_error", Section::CompileError},
                                      {"signature", Section::Signature},
                                      {"warning", Section::Warning},
                                      {"crash", Section::Crash},
                                      {"exit", Section::Exit},
                                      {"habit", Section::Habit}};
    for (const auto& [name, section] : sections) {
        for (const Yaml& item : yaml[name].items()) {
            item.allow_keys({"kind", "for", "syntax", "said", "code", "says", "guess"});
            Rule rule{section,
                      item["kind"].text(),
                      {},
                      item["said"].texts(),
                      item["code"].texts(),
                      item["says"].text(),
                      item["guess"].flag_or(false),
                      item["for"].one_of(tests)};
            for (const Yaml& syntax : item["syntax"].items()) rule.syntaxes.push_back(&syntax_named(syntax));
            rules_.push_back(std::move(rule));
        }
    }
    for (const Yaml& entry : yaml["named"].entries())
        named_causes_[entry.key()] = {.hint = Hint::plain(entry.key(), entry["says"].text()),
                                      .fits = entry["for"].one_of(tests)};
    symptoms_ = yaml["symptoms"].texts();
}

PossibleCauses RuleBook::all_for(Section section, const Source& source, const std::string& message) const {
    const std::string said = with_plain_quotes(message);
    PossibleCauses causes;
    for (const Rule& rule : rules_) {
        if (rule.section != section ||
            (!rule.syntaxes.empty() && std::ranges::count(rule.syntaxes, source.language->syntax) == 0))
            continue;
        if (!rule.said.empty() &&
            std::ranges::none_of(rule.said, [&](const std::string& sign) { return contains(said, sign); }))
            continue;
        const SourcePlace place = find_code(source, rule.code);
        if (!rule.code.empty() && place.file == nullptr) continue;
        const std::string text = contains(rule.says, "{name}")
                                     ? replace_all(rule.says, "{name}", name_quoted_in(said, source))
                                     : rule.says;
        causes.push_back(PossibleCause{Hint::plain(rule.kind, text),
                                       rule.is_guess ? Strength::Guess : Strength::Observed, rule.fits}
                             .at(place));
    }
    return causes;
}

std::optional<PossibleCause> RuleBook::first_for(Section section, const Source& source,
                                                 const std::string& message, Fits test) const {
    PossibleCauses causes = all_for(section, source, message);
    std::erase_if(causes, [&](const PossibleCause& cause) { return !go_together(cause.fits, test); });
    return causes.empty() ? std::nullopt : std::optional(causes[0]);
}

PossibleCause RuleBook::cause_named(const std::string& kind, Strength strength) const {
    PossibleCause cause = named_causes_.at(kind);
    return cause.rated(strength);
}

SourcePlace find_code(const Source& source, const std::vector<std::string>& patterns) {
    for (const SourceFile& file : source.files) {
        if (patterns.empty() || file.origin != SourceFile::Origin::Author || file.is_unasked ||
            !source.language->is_source(file.name))
            continue;
        const auto tokens = source.language->tokens(file.text);
        for (const auto& pattern : patterns) {
            const auto words = split_words(pattern);
            for (std::size_t at = 0; at < tokens.size(); ++at) {
                if (starts_with_pattern(std::span(tokens).subspan(at), words, {}))
                    return {&file, tokens[at].line};
            }
        }
    }
    return {};
}

std::string with_plain_quotes(const std::string& message) {
    return replace_all(replace_all(replace_all(message, "‘", "'"), "’", "'"), "to `", "to '");
}

}  // namespace judge
