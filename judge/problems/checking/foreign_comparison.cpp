#include "problems/checking/foreign_comparison.hpp"

// The header needs this first.
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <memory>

#include "base/text.hpp"
#include "problems/checking/vpl_comparison.hpp"

namespace judge {
namespace {

using Style = ComparisonOptions::Style;

bool holds_javascript_pattern(const std::string& text, const std::string& pattern) {
    int error = 0;
    PCRE2_SIZE offset = 0;
    const std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code(
        pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(),
                      PCRE2_UTF | PCRE2_ALT_BSUX | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_MATCH_UNSET_BACKREF |
                          PCRE2_DOLLAR_ENDONLY,
                      &error, &offset, nullptr),
        pcre2_code_free);
    if (!code)
        throw JudgeError("the test's regular expression is malformed at character " + std::to_string(offset));
    const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(
        pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    const int found = pcre2_match(code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), 0, 0,
                                  match.get(), nullptr);
    if (found < PCRE2_ERROR_NOMATCH)
        throw JudgeError("the test's regular expression takes too long on this output");
    return found >= 0;
}

std::string as_classroom_reads(const Content& content) {
    return std::string(trim(replace_all(to_utf8(content.text()), "\r\n", "\n")));
}

}  // namespace

bool is_accepted_in_style(Style style, const Content& answer, const Content& output) {
    if (style == Style::Vpl) return vpl_accepts(answer.text(), output.text());
    const std::string actual = as_classroom_reads(output);
    if (style == Style::ClassroomRegex) return holds_javascript_pattern(actual, to_utf8(answer.text()));
    return style == Style::ClassroomExact ? actual == as_classroom_reads(answer)
                                          : contains(actual, as_classroom_reads(answer));
}

std::string rejection_in_style(Style style) {
    switch (style) {
        case Style::ClassroomIncluded: return "the output does not hold the expected text";
        case Style::ClassroomRegex: return "the output does not match the expected pattern";
        case Style::Vpl: return "by VPL's rules, the output is not the expected one";
        default: return "the output is not exactly the expected text";
    }
}

}  // namespace judge
