#include "base/pattern.hpp"

// The header needs this first.
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <cctype>
#include <stdexcept>

#include "base/errors.hpp"

namespace judge {

struct Pattern::Code {
    std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> compiled{nullptr, pcre2_code_free};
    std::map<std::string, std::size_t> named_groups;
};

Pattern::Pattern(const std::string& text, Dialect dialect) {
    constexpr std::uint32_t as_javascript = PCRE2_UTF | PCRE2_ALT_BSUX | PCRE2_ALLOW_EMPTY_CLASS |
                                            PCRE2_MATCH_UNSET_BACKREF | PCRE2_DOLLAR_ENDONLY;
    int error = 0;
    PCRE2_SIZE offset = 0;
    const auto code = std::make_shared<Code>();
    code->compiled.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(),
                                       dialect == Dialect::Lines ? PCRE2_MULTILINE : as_javascript, &error,
                                       &offset, nullptr));
    if (!code->compiled) {
        std::array<char, 200> cause{};
        pcre2_get_error_message(error, reinterpret_cast<PCRE2_UCHAR*>(cause.data()), cause.size());
        throw std::invalid_argument("the regular expression is malformed at character " +
                                    std::to_string(offset) + ": " + cause.data());
    }
    std::uint32_t count = 0;
    std::uint32_t entry_size = 0;
    PCRE2_SPTR entry = nullptr;
    pcre2_pattern_info(code->compiled.get(), PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(code->compiled.get(), PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(code->compiled.get(), PCRE2_INFO_NAMETABLE, static_cast<void*>(&entry));
    // An entry is a group's number in two bytes, and then its name.
    for (; count > 0; --count, entry += entry_size)
        code->named_groups[reinterpret_cast<const char*>(entry + 2)] = (entry[0] * 256U) + entry[1];
    code_ = code;
}

std::optional<Pattern::Match> Pattern::find(std::string_view text, std::size_t from) const {
    if (!code_ || from > text.size()) return std::nullopt;
    const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
        pcre2_match_data_create_from_pattern(code_->compiled.get(), nullptr), pcre2_match_data_free);
    const int found =
        pcre2_match(code_->compiled.get(), reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()),
                    text.size(), from, 0, data.get(), nullptr);
    if (found == PCRE2_ERROR_NOMATCH) return std::nullopt;
    if (found < 0) throw JudgeError("a regular expression takes too long on this text");
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(data.get());
    Match match{ends[0], ends[1]};
    for (const auto& [name, number] : code_->named_groups) {
        const PCRE2_SIZE begin = ends[2 * number];
        if (begin != PCRE2_UNSET) match.groups[name] = text.substr(begin, ends[(2 * number) + 1] - begin);
    }
    return match;
}

std::vector<Pattern::Match> Pattern::find_all(std::string_view text) const {
    std::vector<Match> matches;
    for (std::size_t from = 0; auto match = find(text, from);) {
        from = std::max(match->end, match->begin + 1);
        matches.push_back(*match);
    }
    return matches;
}

std::string as_literal_pattern(std::string_view text) {
    std::string pattern;
    for (const char byte : text) {
        if (std::ispunct(static_cast<unsigned char>(byte)) != 0 && byte != '_') pattern += '\\';
        pattern += byte;
    }
    return pattern;
}

}  // namespace judge
