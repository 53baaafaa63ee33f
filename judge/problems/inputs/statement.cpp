#include "problems/inputs/statement.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "base/pattern.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using Groups = std::map<std::string, std::string>;

/// An expression in a statement, under the name `term`.
const std::string term_grammar =
    R"((?(DEFINE)(?<atom>-?(?:\d+(?:\.\d+)?(?:e\d+)?\b|\|\w+\||(?:min|max)\((?&term), ?(?&term)\)|sum\(\w+\)|[A-Za-z]\w*+|\((?&term)\))))"
    R"((?<term>(?&atom)(?: ?[-+*/^] ?(?&atom))*+)(?<list>[A-Za-z|][\w|]*(?: ?, ?[A-Za-z|][\w|]*)++)))";

std::string rewritten(std::string_view text, const std::string& pattern,
                      const std::function<std::string(Groups&)>& replacement) {
    std::string result;
    std::size_t done = 0;
    for (Pattern::Match& match : Pattern(pattern).find_all(text)) {
        result.append(text.substr(done, match.begin - done)).append(replacement(match.groups));
        done = match.end;
    }
    return result.append(text.substr(done));
}

/// `{a}` and `{b}` in the replacement stand for those groups.
std::string rewritten(std::string_view text, const std::string& pattern, const std::string& replacement) {
    return rewritten(text, pattern, [&](Groups& groups) {
        return replace_all(replace_all(replacement, "{a}", groups["a"]), "{b}", groups["b"]);
    });
}

/// The sections on the input and then on limits, or all of the text if it has no such heading.
std::string part_about_input(std::string text) {
    text = rewritten(text, R"((?:\\(?:sub)?section\*?\{|<h\d[^>]*>)(?<a>[^}<]*)(?:\}|</h\d>))", "\n{a}\n");
    static const Pattern heading(
        R"((?i)^[#*= \t]*(?:(?<input>input)|(?<limits>constraints?|limits)|output|scoring|subtasks?|interaction|notes?|(?:examples?|samples?)[\w ]{0,12}))"
        R"((?: format| specification| description)?[#*=: \t\r]*$)");
    const auto headings = heading.find_all(text);
    std::string part;
    for (const char* wanted : {"input", "limits"}) {
        for (std::size_t index = 0; index < headings.size(); ++index) {
            const std::size_t end = index + 1 < headings.size() ? headings[index + 1].begin : text.size();
            if (headings[index].groups.contains(wanted))
                part += text.substr(headings[index].end, end - headings[index].end);
        }
    }
    return trim(part).empty() ? text : part;
}

/// In the notation of formats, with a backtick at each end of a formula.
std::string in_plain_notation(std::string text) {
    const std::vector<std::pair<std::string, std::string>> rewrites{
        {R"(^[ \t]*%.*$)", ""},
        {R"((?<=[\d)]) ?\*\* ?(?=\d))", "^"},
        // What a browser makes of drawn formulas when they are copied.
        {R"((?<=10) ?\r?\n(?<a>\d\d?)(?= *\r?(?:\n(?! *[<\xE2])|\z)))", "^{a}"},
        {R"((?<=[A-Za-z]) ?\r?\n(?<a>[ij]) *\r?\n(?:\xE2\x80\x8B)?\s*)", "_{a} "},
        {R"(\b(?<a>[A-Za-z]\w*)(?:\[i\])?\.(?:length|size)(?:\(\))?|\blen\((?<b>\w+)\))", "{a}{b}Length"},
        {R"((?:∑|Σ) ?(?<a>[A-Za-z]\w*))", "sum({a})"},
        {R"(<sup>(?<a>[^<]*)</sup>)", "^({a})"},
        {R"(<sub>(?<a>[^<]*)</sub>)", "_{{a}}"},
        {R"(</?(?:p|li|ul|div|span|var|code|em|strong|br|b|i)(?: [^<>]*=[^<>]*)?/?>|\*\*|\\(?:left|right|displaystyle|item)\b)",
         ""},
        {R"(\\(?:texttt|verb|footnote)(?:\{[^}]*\}|\+[^+]*\+))", "''"},
        {R"(\$+|\\[()\[\]])", "`"},
        {R"(\\le(?:q|qslant)?(?![a-z])|≤|⩽|≦|&le;|&lt;=)", "<="},
        {R"(\\ge(?:q|qslant)?(?![a-z])|≥|⩾|≧|&ge;|&gt;=)", ">="},
        {R"(\\neq?(?![a-z])|\\not ?=|≠)", "!="},
        {R"(\\lt\b|&lt;)", "<"},
        {R"(\\gt\b|&gt;)", ">"},
        {R"(\\cdot(?!s)|\\times|·|⋅|×)", "*"},
        {R"(\\[lc]?dots|…|\.\.\.)", "..."},
        {R"(\\[lr]?vert\b ?)", "|"},
        {"−|–", "-"},
        {R"((?<=\d)(?:\\[,; ]|\{,\}|[~, ']|\xC2\xA0|\xE2\x80[\x89\xAF])(?=\d{3}(?!\d)))", ""},
        {R"(\\[,;! ]|~|\xC2\xA0|\xE2\x80[\x89\xAF])", " "},
        {R"(\\d?frac\{(?<a>[^{}]*)\}\{(?<b>[^{}]*)\})", "({a})/({b})"},
        {R"(\\sum ?(?<a>[A-Za-z])\b(?!_))", "sum({a})"},
        {R"(\\(?<a>[A-Za-z]+))", " {a}"},
        {R"((?<=[A-Za-z])'(?=_))", "p"},
        {R"((?<=[A-Za-z])\[(?<a>[ij])\])", "_{a}"},
        {R"(_\{(?<a>[^{}]*)\})", "_{a}\x01"},
        {R"(_(?<a>\w)[-+, ]+(?<b>\w)\x01)", "_{a}_{b}"},
        {R"(\x01)", ""},
        {R"(\{)", "("},
        {R"(\})", ")"},
        {R"(\b(?<a>\d+)(?<b>[A-Za-z]\b))", "{a}*{b}"},
        {R"(\b(?<a>[A-Za-z]|\d+)\((?=\w+ ?[-+] ?\w+\)))", "{a}*("},
        {R"([ \t\r]+)", " "},
        {R"(\( )", "("}};
    const std::array<std::string, 10> superscripts{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    for (std::size_t digit = 0; digit < superscripts.size(); ++digit)
        text = replace_all(text, superscripts.at(digit), "\x02" + std::to_string(digit));
    text = replace_all(rewritten(text, R"((?<a>\x02\d)\x02)", "{a}"), "\x02", "^");
    for (const auto& [pattern, replacement] : rewrites) text = rewritten(text, pattern, replacement);
    // Copying flattens 10^9 to 109, which is hardly ever a limit by itself.
    return contains(text, "^") ? text
                               : rewritten(text, R"((?<![\d.])10(?<a>[3-9]|12|15|18)(?!\.?\d))", "10^{a}");
}

/// Limits that are said in words become formulas. A value without a name gets one.
std::string with_prose_as_formulas(std::string text) {
    const std::string at_most =
        R"((?:(?:does|do|will) ?n[o']t exceed|won't exceed|not exceeding|(?:is |are )?(?:at most|less than or equal to|not? (?:greater|larger|more) than)))";
    const std::string between = R"(between `?(?<low>(?&term))`? and `?(?<high>(?&term))`?)";
    text = rewritten(text, "(?<a>`[^`]{0,400}`)",
                     [](Groups& formula) { return join(split_words(formula["a"]), " "); });
    text = rewritten(replace_all(text, "\n", " \x03 "), R"((?<=[a-z,`]) +\x03 +(?=[a-z`(]))", " ");
    text =
        rewritten(text,
                  term_grammar + R"((?i)sum of (?:all |the )?(?:values of )?`?(?<a>\w+)`?[a-z ]{0,40}? (?:)" +
                      at_most + R"(|<=) `?(?<b>(?&term))`?)",
                  "`sum({a}) <= {b}`");
    text = rewritten(
        text, term_grammar + R"(`?\b(?<a>[A-Za-z](?:_\w+)?)\b`? )" + at_most + R"( `?(?<b>(?&term))`?)",
        "`{a} <= {b}`");
    int unnamed = 0;
    const auto name_in = [&](Groups& groups) {
        return groups["a"].empty() ? "value" + std::to_string(++unnamed) : groups["a"];
    };
    return rewritten(
        text,
        term_grammar +
            R"((?:`?\b(?<a>[A-Za-z](?:_\w+)?)\b`?,? (?:is |are )?|(?<=integer |integers |each |all ))(?:)" +
            between + "|" + at_most + R"( `(?<most>(?&term))`(?= ?[.,)])))",
        [&](Groups& groups) {
            const std::string name = name_in(groups);
            return groups["most"].empty()
                       ? "`" + groups["low"] + " <= " + name + " <= " + groups["high"] + "`"
                       : "`" + name + " <= " + groups["most"] + "`";
        });
}

/// The names that stand for a whole sequence, as a does in a_i or in a_1, ..., a_n.
std::set<std::string> sequences_in(const std::string& text) {
    static const Pattern element(R"(\b(?<a>[A-Za-z]+)_(?:[ij]\b|i_?j\b|\w+`?,? ?`?\.\.\.))");
    std::set<std::string> names;
    for (const Pattern::Match& match : element.find_all(text)) names.insert(match.groups.at("a"));
    return names;
}

std::vector<std::string> terms_of(const std::string& side) {
    std::vector<std::string> terms{""};
    int depth = 0;
    for (const char sign : side) {
        depth += static_cast<int>(sign == '(') - static_cast<int>(sign == ')');
        if (sign == ',' && depth == 0) {
            terms.emplace_back();
        } else if (sign != ' ' && sign != '|') {
            terms.back() += sign;
        }
    }
    return terms;
}

std::vector<std::string> names_in(const std::string& formula) {
    static const Pattern name(R"(\b(?!(?:min|max|sum)\()[A-Za-z]\w*)");
    std::vector<std::string> names;
    for (const Pattern::Match& match : name.find_all(formula))
        names.push_back(formula.substr(match.begin, match.end - match.begin));
    return names;
}

void add_rule(const std::string& left, const std::string& sign, const std::string& right,
              StatedLimits& limits) {
    const std::string text = left + sign + right;
    try {
        Condition condition{parse_bound(left, names_in(left)), Condition::Sign::Unequal,
                            parse_bound(right, names_in(right))};
        if (sign != "!=") condition.sign = sign.size() == 1 ? Condition::Sign::Less : Condition::Sign::AtMost;
        if (sign[0] == '>') std::swap(condition.left, condition.right);
        if (!names_in(text).empty() && std::ranges::count(limits.rules, text, &StatedRule::text) == 0)
            limits.rules.push_back({condition, text});
    } catch (const InputError&) {
        limits.unread.push_back(text);
    }
}

/// Such as "1 <= a, b < n", which gives four rules.
void add_chain(const std::string& chain, StatedLimits& limits) {
    static const Pattern sign("[<>]=?|!=");
    const auto signs = sign.find_all(chain);
    for (std::size_t index = 0; index < signs.size(); ++index) {
        const std::size_t begin = index == 0 ? 0 : signs[index - 1].end;
        const std::size_t end = index + 1 < signs.size() ? signs[index + 1].begin : chain.size();
        const Pattern::Match& middle = signs[index];
        for (const std::string& left : terms_of(chain.substr(begin, middle.begin - begin))) {
            for (const std::string& right : terms_of(chain.substr(middle.end, end - middle.end)))
                add_rule(left, chain.substr(middle.begin, middle.end - middle.begin), right, limits);
        }
    }
}

void add_rules(StatedLimits& limits) {
    // After a name, a comma starts the next limit: "a <= n, b <= m".
    static const Pattern chain(
        term_grammar +
        R"((?<![\w.])(?:(?=-?\d)(?&term) ?(?<sign>[<>]=?|!=) ?(?:(?&list)(?= ?(?:[<>`)]|$))|(?&term))|(?:(?&list)|(?&term)) ?(?&sign) ?(?&term))(?: ?(?&sign) ?(?&term))*)");
    for (const Pattern::Match& match : chain.find_all(limits.text))
        add_chain(limits.text.substr(match.begin, match.end - match.begin), limits);
}

/// Those in the rules, and those that are a formula by themselves.
void add_values(const std::set<std::string>& sequences, bool has_indices, StatedLimits& limits) {
    std::set<std::string> in_rules;
    for (const StatedRule& rule : limits.rules)
        std::ranges::copy(names_in(rule.text), std::inserter(in_rules, in_rules.end()));
    static const Pattern mention(
        R"((?<open>[`|] ?)?\b(?<name>[A-Za-z]\w*)(?<close>[`|])?(?<noun> (?:[a-z-]+ )?(?:lines|rows|integers|numbers|test|characters))?(?<word>(?= (?!and )[a-z]{2}))?)");
    bool is_in_formula = false;
    std::size_t done = 0;
    for (Pattern::Match& match : mention.find_all(limits.text)) {
        const std::string& name = match.groups.at("name");
        const std::size_t start = match.begin + match.groups["open"].size();
        is_in_formula ^= std::ranges::count(limits.text.substr(done, start - done), '`') % 2 == 1;
        done = start;
        const bool is_article = is_one_of(name, "a A") && !is_in_formula && match.groups.contains("word");
        const bool is_index = has_indices && is_one_of(name, "i j") && !in_rules.contains(name);
        const bool is_value = in_rules.contains(name) || sequences.contains(name) ||
                              (is_in_formula && (name.size() == 1 || contains(name, "_")));
        if (is_article || is_index || !is_value) continue;
        auto value = std::ranges::find(limits.values, name, &StatedValue::name);
        if (value == limits.values.end())
            value = limits.values.insert(value, {name, sequences.contains(name)});
        value->has_bars |= match.groups["open"] == "|" && match.groups["close"] == "|";
        value->counts_something |= !match.groups["noun"].empty();
    }
}

void add_unread_promises(StatedLimits& limits) {
    static const Pattern sentence(R"([^.\x03]*(?:\.(?!\s|$)[^.\x03]*)*)");
    static const Pattern promise(
        R"((?i)\b(?:guarantee|assume|no two|no pair|none of|never|at most|at least|exactly|exceed|is possible))");
    for (const Pattern::Match& match : sentence.find_all(limits.text)) {
        const std::string words =
            replace_all(limits.text.substr(match.begin, match.end - match.begin), "`", "");
        if (promise.is_in(words) && !contains(words, "<"))
            limits.unread.push_back(join(split_words(words), " "));
    }
}

}  // namespace

StatedLimits read_stated_limits(std::string_view statement) {
    std::string text = in_plain_notation(part_about_input(to_utf8(without_bom(from_utf16(statement)))));
    const std::set<std::string> sequences = sequences_in(text);
    const bool has_indices = contains(text, "_i") || contains(text, "_j");
    // An element beside the present one, as in x_{i-1}, stays a value that no input has.
    for (const std::string& name : sequences)
        text = rewritten(text, "\\b" + name + R"(_(?![ij]_1\b)\w+)", name);
    StatedLimits limits;
    text = rewritten(text, R"((?i)^[-*( ]*(?<line>(?:subtask|group \d|(?:in |for )?\d+ ?(?:%|points)).*))",
                     [&](Groups& subtask) {
                         limits.unread.push_back(replace_all(subtask["line"], "`", ""));
                         return "";
                     });
    limits.text = with_prose_as_formulas(text);
    add_rules(limits);
    add_values(sequences, has_indices, limits);
    std::erase_if(limits.values, [](const StatedValue& value) { return value.name.ends_with("_i_1"); });
    add_unread_promises(limits);
    return limits;
}

}  // namespace judge
