#include "insight/repair/printed_text.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

/// Bytes of the output that the answer has otherwise.
struct Hunk {
    std::size_t first = 0;
    std::size_t end = 0;
    std::string wanted;
};

std::size_t length_of_printed_number(std::string_view text) {
    const std::size_t sign = text.starts_with('-') ? 1 : 0;
    std::size_t end = sign;
    while (end < text.size() && (is_digit(text[end]) || (text[end] == '.' && end > sign &&
                                                         end + 1 < text.size() && is_digit(text[end + 1]))))
        ++end;
    return end == sign ? 0 : end;
}

/// Numbers, words and single other bytes.
std::vector<std::string_view> pieces_of(std::string_view text) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        std::size_t length = length_of_printed_number(text);
        const auto is_letter = [](char byte) { return is_word_byte(byte) && !is_digit(byte); };
        if (length == 0)
            length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_letter) - text.begin());
        pieces.push_back(text.substr(0, std::max<std::size_t>(length, 1)));
        text.remove_prefix(pieces.back().size());
    }
    return pieces;
}

std::vector<Hunk> hunks_between(std::string_view output, std::string_view answer) {
    const auto found = pieces_of(output);
    const auto wanted = pieces_of(answer);
    // common[i][j] is how many bytes the rests from found[i] and wanted[j] have in common, in order.
    std::vector common(found.size() + 1, std::vector<std::uint16_t>(wanted.size() + 1));
    for (std::size_t i = found.size(); i-- > 0;) {
        for (std::size_t j = wanted.size(); j-- > 0;) {
            const std::size_t paired = found[i] == wanted[j] ? common[i + 1][j + 1] + found[i].size() : 0;
            common[i][j] = std::max({common[i + 1][j], common[i][j + 1], static_cast<std::uint16_t>(paired)});
        }
    }
    std::vector<Hunk> hunks;
    for (std::size_t i = 0, j = 0, at = 0; i < found.size() || j < wanted.size();) {
        if (i < found.size() && j < wanted.size() && found[i] == wanted[j]) {
            at += found[i++].size();
            ++j;
            continue;
        }
        if (hunks.empty() || hunks.back().end != at) hunks.push_back({at, at});
        if (i == found.size() || (j < wanted.size() && common[i][j + 1] >= common[i + 1][j])) {
            hunks.back().wanted += wanted[j++];
        } else {
            at += found[i++].size();
            hunks.back().end = at;
        }
    }
    return hunks;
}

/// One character of a string in the source, or one place for a value, such as "%d" or "{n}".
struct Part {
    std::string written;
    /// Empty for a place.
    std::optional<char> byte;
    /// Where it was found in the output.
    std::size_t first = 0;
    std::size_t end = 0;
};

std::vector<Part> parts_of(std::string_view inside, bool has_braces) {
    std::vector<Part> parts;
    while (!inside.empty()) {
        std::size_t length = 1;
        std::optional<char> byte = inside[0];
        const std::size_t conversion = inside.find_first_not_of("0123456789.-+lLh", 1);
        if (inside.size() > 1 && (inside[0] == '\\' || inside.starts_with("%%"))) {
            length = 2;
            byte = inside[1];
            if (byte == 'n') byte = '\n';
            if (byte == 't') byte = '\t';
        } else if (inside[0] == '%' && conversion != std::string_view::npos &&
                   contains("diufgecs", inside.substr(conversion, 1))) {
            length = conversion + 1;
            byte.reset();
        } else if (has_braces && inside[0] == '{' && contains(inside, "}")) {
            length = inside.find('}') + 1;
            byte.reset();
        }
        parts.push_back({std::string(inside.substr(0, length)), byte});
        inside.remove_prefix(length);
    }
    return parts;
}

/// Fills in where each part is, if the output has them all from `at` on.
bool locate_parts(std::vector<Part>& parts, std::string_view output, std::size_t at) {
    for (Part& part : parts) {
        const std::string_view rest = output.substr(at);
        std::size_t length = length_of_printed_number(rest);
        if (part.byte) {
            length = rest.starts_with(*part.byte) ? 1 : 0;
        } else if (part.written.ends_with('c')) {
            length = rest.empty() ? 0 : 1;
        } else if (length == 0 && (part.written.ends_with('s') || part.written.ends_with('}'))) {
            length = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_byte) - rest.begin());
        }
        if (length == 0) return false;
        part.first = at;
        at += length;
        part.end = at;
    }
    return true;
}

/// "%.2f" for "%f" and "3.14". Anything else stays.
std::string with_decimals_of(const std::string& place, const std::string& wanted) {
    const std::string number = wanted.substr(0, length_of_printed_number(wanted));
    if (number.empty() || (!place.ends_with('f') && !place.ends_with("f}"))) return place;
    const std::string decimals =
        std::to_string(contains(number, ".") ? number.size() - number.find('.') - 1 : 0);
    if (place.ends_with('f')) return "%." + decimals + "f";
    return place.substr(0, place.find(':')) + ":." + decimals + "f}";
}

std::string with_escapes(const std::string& text, char quote) {
    const std::string escaped =
        replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\n", "\\n"), "\t", "\\t");
    return replace_all(escaped, std::string(1, quote), std::string("\\") + quote);
}

/// The parts with the hunks that touch them. A place keeps its value, or is left out with it.
std::string corrected_parts(const std::vector<Part>& parts, const std::vector<Hunk>& hunks, char quote) {
    std::string text;
    for (const Part& part : parts) {
        std::string own = part.written;
        for (const Hunk& hunk : hunks) {
            const bool is_covered = hunk.first < part.end && part.first < hunk.end;
            const bool is_value = is_covered && !part.byte &&
                                  (length_of_printed_number(hunk.wanted) > 0 || part.written.ends_with('s') ||
                                   part.written.ends_with('c'));
            if (is_value) {
                own = with_decimals_of(part.written, hunk.wanted) +
                      (part.written.ends_with('f')
                           ? with_escapes(hunk.wanted.substr(length_of_printed_number(hunk.wanted)), quote)
                           : "");
                continue;
            }
            if (hunk.first == part.first) text += with_escapes(hunk.wanted, quote);
            if (is_covered) own.clear();
        }
        text += own;
    }
    for (const Hunk& hunk : hunks) {
        if (hunk.first == parts.back().end && hunk.first == hunk.end)
            text += with_escapes(hunk.wanted, quote);
    }
    return text;
}

std::vector<std::size_t> printed_strings(const Structure& code) {
    std::vector<std::size_t> strings;
    for (const Statement* statement : printing_statements(code)) {
        for (std::size_t at = statement->whole.first; at < statement->whole.end; ++at) {
            if (code.tokens[at].kind == Token::Kind::Literal && code.word(at).size() > 2)
                strings.push_back(at);
        }
    }
    return strings;
}

std::optional<PrintedText> match_string(const Structure& code, std::size_t token, std::string_view output,
                                        const std::vector<Hunk>& hunks) {
    const std::string_view written = code.word(token);
    const std::size_t start = written.find_first_of("\"'") + 1;
    auto parts = parts_of(written.substr(start, written.size() - start - 1),
                          code.language.notation.code_opener == "{");
    for (std::size_t at = 0; at <= hunks[0].first && !parts.empty(); ++at) {
        const bool is_inside_word =
            at > 0 && at < output.size() && is_word_byte(output[at - 1]) && is_word_byte(output[at]);
        if (is_inside_word || !locate_parts(parts, output, at)) continue;
        if (parts.back().end < hunks[0].first + (hunks[0].first == hunks[0].end ? 0 : 1)) continue;
        const auto matched = static_cast<std::size_t>(
            std::ranges::count_if(parts, [](const Part& part) { return part.byte.has_value(); }));
        return PrintedText{token,
                           std::string(written.substr(0, start)) +
                               corrected_parts(parts, hunks, written.back()) + written.back(),
                           matched};
    }
    return std::nullopt;
}

}  // namespace

std::vector<const Statement*> printing_statements(const Structure& code) {
    std::vector<const Statement*> printing;
    for (const Statement& statement : code.statements) {
        if (!statement.has_body() &&
            code.mentions(statement.whole, "printf puts putchar cout print println write") &&
            !code.mentions(statement.whole, "stderr err"))
            printing.push_back(&statement);
    }
    return printing;
}

std::vector<PrintedText> strings_that_printed(const Structure& code, std::string_view output,
                                              std::string_view answer) {
    constexpr std::size_t window = 2000;
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(output, answer).in1 - output.begin());
    const std::size_t start = same < 200 ? 0 : std::max(output.rfind('\n', same - 100) + 1, same - 200);
    output = output.substr(start, window);
    answer = answer.substr(start, window);
    if (answer.ends_with('\n') && !output.ends_with('\n')) answer.remove_suffix(1);
    const auto hunks = hunks_between(output, answer);
    std::vector<PrintedText> found;
    for (const std::size_t token : printed_strings(code)) {
        if (auto match = hunks.empty() ? std::nullopt : match_string(code, token, output, hunks))
            found.push_back(*std::move(match));
    }
    std::ranges::stable_sort(found, std::greater(), &PrintedText::matched);
    return found;
}

void add_text_edits(const Structure& code, const std::vector<PrintedText>& printed, const std::string& test,
                    CandidateList& list) {
    auto strings = printed_strings(code);
    strings.resize(std::min<std::size_t>(strings.size(), 30));
    const auto edit = [&](std::size_t token, std::string_view text) {
        return list.replacing({token, token + 1}, std::string(text));
    };
    for (const std::size_t one : strings) {
        const std::string text(code.word(one));
        const std::string open = text.substr(0, text.size() - 1);
        for (const char* ending : {"\\n", " "})
            list.replace(one, open + ending + text.back(), Mistake::Text, rank::plausible);
        if (open.ends_with("\\n"))
            list.replace(one, open.substr(0, open.size() - 2) + text.back(), Mistake::Text, rank::plausible);
        for (const std::size_t other : strings) {
            if (contains(text, "%") || contains(code.word(other), "%")) continue;
            list.add({{edit(one, code.word(other))}, Mistake::Text, rank::plausible});
            if (one < other)
                list.add({{edit(one, code.word(other)), edit(other, text)}, Mistake::Order, rank::plausible});
        }
    }
    for (const PrintedText& one : printed) {
        list.add({{edit(one.token, one.corrected)}, Mistake::Text, rank::first, test});
        for (const PrintedText& other : printed) {
            if (one.token < other.token)
                list.add({{edit(one.token, one.corrected), edit(other.token, other.corrected)},
                          Mistake::Text,
                          rank::very_likely,
                          test});
        }
    }
}

}  // namespace judge
