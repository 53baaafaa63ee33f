#include "problems/checking/labels.hpp"

#include <algorithm>

#include "base/pattern.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using TokenKind = PrintedToken::Kind;
using LineTokens = std::span<const OutputToken>;

constexpr const char* result_too_many = "is a result too many";
constexpr std::size_t most_looked_at = 65536;
constexpr std::size_t most_line_wordings = 60;
constexpr std::size_t longest_wording = 200;

bool is_negation(const std::string& word) {
    static const std::set<std::string> negations{"not", "no",     "non", "never", "neither",
                                                 "nor", "cannot", "!=",  "≠"};
    return negations.contains(word) || word.ends_with("n't");
}

/// A program may repeat the input 2.5 as 2.50, and 3 as 3.0.
std::vector<std::string> plain_values(std::string_view text) {
    std::vector<std::string> values = words_and_numbers(text);
    for (std::string& value : values) {
        if (!contains(value, ".") || contains(value, "e")) continue;
        value.erase(value.find_last_not_of('0') + 1);
        if (value.ends_with('.')) value.pop_back();
    }
    return values;
}

bool has_kind(LineTokens line, TokenKind kind) {
    return std::ranges::any_of(line, [&](const OutputToken& one) { return one.token.kind == kind; });
}

std::string_view text_between(const OutputToken& first, const OutputToken& last) {
    return {first.token.text.begin(), last.token.text.end()};
}

/// As in "1. Add" and "[2] Show".
bool is_menu_item(std::string_view line) {
    static const Pattern item(R"(\A\W{0,3}\d{1,2} *[-.):\]>=]+ *[^\d\s]{2}\D*\z)");
    return line.size() < longest_wording && item.is_in(line);
}

/// Whether "not" or the like at the start of these tokens is about the answer, as in "not a prime".
bool negates_answer(LineTokens rest) {
    constexpr std::size_t most_words_between = 2;
    for (std::size_t index = 1; index < rest.size() && index <= most_words_between + 1; ++index) {
        const PrintedToken& token = rest[index].token;
        // "No" also stands for "number".
        if (rest[index].is_answer)
            return token.kind == TokenKind::Word || (index == 1 && lowercase(rest[0].token.text) != "no");
        if (token.kind != TokenKind::Word && token.text != "-") break;
    }
    return false;
}

/// Whether a symbol changes the number or the picture that it touches.
bool alters_answer(LineTokens line, std::size_t index) {
    const PrintedToken& symbol = line[index].token;
    if (index + 1 == line.size() || !line[index + 1].is_answer || !symbol.touches(line[index + 1].token))
        return false;
    const PrintedToken& next = line[index + 1].token;
    if (next.kind == TokenKind::Word) return false;
    const bool follows_word =
        index > 0 && line[index - 1].token.kind == TokenKind::Word && line[index - 1].token.touches(symbol);
    return symbol.text == "-" || symbol.text == "−" ||
           (symbol.text == "." && next.kind == TokenKind::Number && !follows_word);
}

/// As in "B+" and "7/2".
bool may_be_suffix(LineTokens line, std::size_t index) {
    const PrintedToken& symbol = line[index].token;
    if (index == 0 || !line[index - 1].is_answer || !line[index - 1].token.touches(symbol)) return false;
    const bool joins_two_results =
        index + 1 < line.size() && line[index + 1].is_answer && symbol.touches(line[index + 1].token);
    return !joins_two_results && is_one_of(symbol.text, "+ - /");
}

/// A line with its blanks taken out.
struct CutLine {
    std::string text;
    /// The text without the words that could be results either. Lines of one form come from one statement.
    std::string form;
    std::vector<LineTokens> blanks;
};

class LabelReader {
public:
    LabelReader(const std::vector<Turn>& turns, const std::vector<ScreenLine>& lines, LineTokens tokens,
                const TestWords& words)
        : lines_(lines), tokens_(tokens), words_(words) {
        std::size_t typed = 0;
        for (const Turn& turn : turns) {
            typed_before_.push_back(turns.size() == 1 ? words.input_values.size() : typed);
            typed += words_and_numbers(turn.typed).size();
        }
    }

    std::variant<OutputWording, Surplus> read() {
        for_each_line([&](const ScreenLine& /*line*/, LineTokens tokens) { note_answer(tokens); });
        for_each_line([&](const ScreenLine& line, LineTokens tokens) {
            if (surplus_) return;
            if (std::ranges::any_of(tokens, &OutputToken::is_answer)) {
                read_answer_line(line, tokens);
            } else if (!line.is_prompt()) {
                read_other_line(line, tokens);
            }
        });
        if (!surplus_ && has_answer_in_prompt_ && other_result_) surplus_ = other_result_;
        if (surplus_) return *surplus_;
        const auto is_input = [&](const std::string& value) { return words_.in_input.contains(value); };
        wording_.answer_is_in_input =
            !answer_values_.empty() && std::ranges::all_of(answer_values_, is_input);
        wording_.answer_may_be_input =
            wording_.answer_is_in_input && !std::ranges::includes(repeated_input_, answer_values_);
        return std::move(wording_);
    }

private:
    template <class Visitor>
    void for_each_line(const Visitor& visit) const {
        for (auto first = tokens_.begin(); first != tokens_.end();) {
            const auto end = std::find_if(first, tokens_.end(),
                                          [&](const OutputToken& one) { return one.line != first->line; });
            visit(lines_[first->line], LineTokens(first, end));
            first = end;
        }
    }

    [[nodiscard]] bool was_typed(const std::string& value, std::size_t turn) const {
        const auto first = words_.in_input.find(value);
        return first != words_.in_input.end() && first->second < typed_before_[turn];
    }

    [[nodiscard]] bool is_answers_word(const std::string& word) const {
        return words_.problem.varying.contains(word) || words_.in_answer.contains(word);
    }

    /// The end of the blank that starts at `first`: a piece of the answer, or a list of other numbers.
    static std::size_t end_of_blank(LineTokens line, std::size_t first) {
        std::size_t end = first + 1;
        for (std::size_t next = end; next < line.size(); ++next) {
            const bool is_alike = line[first].is_answer
                                      ? line[next].is_answer
                                      : !line[next].is_answer && line[next].token.kind == TokenKind::Number;
            if (is_alike) end = next + 1;
            if (!is_alike && (next != end || line[next].token.text != ",")) break;
        }
        return end;
    }

    [[nodiscard]] CutLine cut(LineTokens line) const {
        CutLine result;
        for (std::size_t index = 0; index < line.size();) {
            const PrintedToken& token = line[index].token;
            const bool is_blank = line[index].is_answer || token.kind == TokenKind::Number;
            const std::size_t end = is_blank ? end_of_blank(line, index) : index + 1;
            const std::string word = lowercase(token.text);
            if (index > 0 && !line[index - 1].token.touches(token)) result.text += ' ';
            if (is_blank) {
                result.text += blank_mark;
                result.blanks.push_back(line.subspan(index, end - index));
            } else {
                const bool is_from_input = token.kind == TokenKind::Word && words_.in_input.contains(word);
                result.text += is_from_input ? "<input>" : printable(word);
            }
            if (!is_blank && !is_answers_word(word)) {
                result.form += word + " ";
            } else if (!result.form.ends_with(blank_mark)) {
                result.form += blank_mark;
            }
            index = end;
        }
        return result;
    }

    void note_answer(LineTokens line) {
        for (const OutputToken& one : line) {
            if (one.token.kind == TokenKind::Symbol) continue;
            const std::string value = lowercase(one.token.text);
            if (one.is_answer ? words_.problem.fixed.contains(value) : !words_.in_input.contains(value))
                continue;
            if (!one.is_answer || answer_values_.size() < most_looked_at)
                (one.is_answer ? answer_values_ : repeated_input_).insert(value);
        }
        if (answer_forms_.size() < most_line_wordings && std::ranges::any_of(line, &OutputToken::is_answer))
            answer_forms_.insert(cut(line).form);
    }

    /// Whether the line ends in a number of its own, and the next starts with one of the answer.
    [[nodiscard]] bool runs_into_answer(LineTokens line) const {
        const OutputToken& last = line.back();
        if (&last == &tokens_.back() || last.is_answer || last.token.kind != TokenKind::Number) return false;
        const OutputToken& next = *std::next(&last);
        return next.is_answer && next.token.kind == TokenKind::Number &&
               lines_[next.line].turn == lines_[last.line].turn &&
               !was_typed(std::string(last.token.text), lines_[last.line].turn);
    }

    void find_in_input(const std::vector<std::string>& values, std::size_t turn, Blank& blank) const {
        const auto& input = words_.input_values;
        const auto is_at = [&](std::size_t start) {
            return start <= input.size() && values.size() <= input.size() - start &&
                   std::ranges::equal(values, std::span(input).subspan(start, values.size()));
        };
        const std::size_t half = blank.input_places.size() / 2;
        for (std::size_t place = 0; place < half; ++place) {
            blank.input_places[place] = is_at(place);
            blank.input_places[half + place] = place + values.size() <= typed_before_[turn] &&
                                               is_at(typed_before_[turn] - place - values.size());
        }
        blank.is_input =
            std::ranges::all_of(values, [&](const std::string& value) { return was_typed(value, turn); });
    }

    [[nodiscard]] Blank blank_of(LineTokens tokens, std::size_t turn, std::int64_t earlier_lines) const {
        const std::string text = clip(text_between(tokens.front(), tokens.back()), longest_wording);
        const std::vector<std::string> values =
            plain_values(text_between(tokens.front(), tokens.back()).substr(0, most_looked_at));
        const auto is_in_answer = [&](const std::string& value) { return answer_values_.contains(value); };
        Blank blank{
            .is_answer = tokens[0].is_answer || std::ranges::all_of(words_and_numbers(text), is_in_answer),
            .text = text};
        blank.counts_from[0] = parse_integer(text) == earlier_lines;
        blank.counts_from[1] = parse_integer(text) == earlier_lines + 1;
        if (!values.empty()) find_in_input(values, turn, blank);
        return blank;
    }

    void add_words(LineTokens tokens, LineWording& wording) const {
        for (const OutputToken& one : tokens) {
            // A sign that clings to a word of the answer may be a stray byte of it.
            const auto is_next_to = [&](const OutputToken& other) {
                return other.is_answer && other.token.kind == TokenKind::Word &&
                       (other.token.touches(one.token) || one.token.touches(other.token));
            };
            const bool clings = (&one != &tokens.front() && is_next_to(*std::prev(&one))) ||
                                (&one != &tokens.back() && is_next_to(*std::next(&one)));
            if (one.is_answer || one.token.kind == TokenKind::Number ||
                (one.token.kind == TokenKind::Symbol && !clings))
                continue;
            const std::string word = clip(lowercase(one.token.text), longest_wording);
            if (words_.is_result_word(word)) {
                // A label may name both results, but not one of them twice.
                const bool is_new = wording.result_words.insert(word).second;
                wording.is_unclear |= !is_new;
            } else if (wording.input_words.size() + wording.plain_words.size() < longest_wording) {
                (words_.in_input.contains(word) ? wording.input_words : wording.plain_words).insert(word);
            }
        }
    }

    /// `warning` goes before the line's text, so that the teacher sees what is in doubt.
    void add(const ScreenLine& line, LineTokens tokens, LineWording wording,
             const std::string& warning = "") {
        CutLine parts = cut(tokens);
        parts.text.insert(0, warning);
        wording.example = printable(clip(line.text, 80));
        const bool is_too_much =
            parts.text.size() > longest_wording ||
            (wording_.lines.size() >= most_line_wordings && !wording_.lines.contains(parts.text));
        if (is_too_much) {
            wording_.lines["(long or many lines)"] = {.is_unclear = true, .example = clip(line.text, 80)};
            return;
        }
        const std::int64_t earlier_lines = counts_[parts.text]++;
        for (const LineTokens blank : parts.blanks) {
            const auto is_spare_copy = [&](const OutputToken& one) {
                return !one.is_answer && one.token.text == blank[0].token.text;
            };
            wording.blanks.push_back(blank_of(blank, line.turn, earlier_lines));
            wording.blanks.back().was_needed = blank[0].is_answer &&
                                               blank[0].token.kind == TokenKind::Number &&
                                               std::ranges::none_of(tokens, is_spare_copy);
        }
        wording.is_before_wait = line.is_before_wait;
        wording.is_unclear |= runs_into_answer(tokens);
        if (wording.has_answer || wording.is_remark || !line.is_before_wait) add_words(tokens, wording);
        const auto [known, is_new] = wording_.lines.emplace(std::move(parts.text), wording);
        if (!is_new) known->second.merge(wording);
        const auto is_foreign = [](const Blank& blank) { return !blank.is_answer && !blank.is_input; };
        if (!line.is_prompt() &&
            (std::ranges::any_of(wording.blanks, is_foreign) || !wording.result_words.empty()))
            other_result_ = {line.text, line.turn, "is not the answer"};
    }

    /// For a label that is in one list with a token of the answer.
    void read_neighbour(const ScreenLine& line, const OutputToken& label, const OutputToken& answer,
                        LineWording& wording) {
        const std::string_view both = label.token.text.begin() < answer.token.text.begin()
                                          ? text_between(label, answer)
                                          : text_between(answer, label);
        // "For 5, 120 is the factorial"
        const bool may_be_sentence =
            contains(both, ",") && words_.in_input.contains(std::string(label.token.text));
        wording.is_unclear = true;
        if (!may_be_sentence) surplus_ = {label.token.text, line.turn, result_too_many};
    }

    /// Whether it is punctuation of the input that is still on its word.
    [[nodiscard]] bool clings_to_answer(LineTokens line, std::size_t index) const {
        const auto is_in_input = [&](const OutputToken& first, const OutputToken& second) {
            const OutputToken& other = &first == &line[index] ? second : first;
            return other.is_answer && other.token.kind == TokenKind::Word &&
                   first.token.touches(second.token) &&
                   contains(words_.input, lowercase(text_between(first, second)));
        };
        return (index > 0 && is_in_input(line[index - 1], line[index])) ||
               (index + 1 < line.size() && is_in_input(line[index], line[index + 1]));
    }

    /// Whether the line has nothing but what answers are made of.
    [[nodiscard]] bool has_only_results(LineTokens line) const {
        return std::ranges::all_of(line, [&](const OutputToken& one) {
            return one.token.kind != TokenKind::Word || is_answers_word(lowercase(one.token.text));
        });
    }

    void read_list_at(const ScreenLine& line, LineTokens tokens, std::size_t index, LineWording& wording) {
        const OutputToken& one = tokens[index];
        if (!one.continues_list || one.is_answer == tokens[index - 1].is_answer) return;
        const OutputToken& earlier = tokens[index - (tokens[index - 1].token.text == "," ? 2 : 1)];
        if (earlier.is_answer != one.is_answer)
            read_neighbour(line, one.is_answer ? earlier : one, one.is_answer ? one : earlier, wording);
    }

    void read_answer_line(const ScreenLine& line, LineTokens tokens) {
        if (std::ranges::all_of(tokens, &OutputToken::is_answer) && !line.is_prompt()) return;
        LineWording wording{.has_answer = true, .is_unclear = line.is_prompt()};
        has_answer_in_prompt_ |= line.is_prompt();
        const bool is_bare = has_only_results(tokens);
        const bool has_label = std::ranges::any_of(
            tokens, [](const OutputToken& one) { return !one.is_answer && one.token.text == ":"; });
        for (std::size_t index = 0; index < tokens.size() && !surplus_; ++index) {
            const OutputToken& one = tokens[index];
            read_list_at(line, tokens, index, wording);
            if (one.is_answer) continue;
            const std::string word = lowercase(one.token.text);
            if (is_negation(word) && negates_answer(tokens.subspan(index)))
                surplus_ = {one.token.text, line.turn, "turns the answer into its opposite"};
            if (is_bare &&
                (words_.problem.varying.contains(word) || (!has_label && one.token.kind == TokenKind::Word)))
                surplus_ = {one.token.text, line.turn, result_too_many};
            if (one.token.kind != TokenKind::Symbol) continue;
            if (alters_answer(tokens, index)) surplus_ = {one.token.text, line.turn, "changes the answer"};
            wording.is_unclear |= clings_to_answer(tokens, index) || may_be_suffix(tokens, index);
        }
        if (!surplus_) add(line, tokens, std::move(wording));
    }

    void read_other_line(const ScreenLine& line, LineTokens tokens) {
        const bool has_number = has_kind(tokens, TokenKind::Number);
        if (!has_number && !has_kind(tokens, TokenKind::Word)) {
            const auto is_in_picture = [&](const OutputToken& one) {
                return words_.in_picture.contains(one.token.text[0]);
            };
            if (std::ranges::all_of(tokens, is_in_picture))
                surplus_ = {line.text, line.turn, result_too_many};
            return;
        }
        const auto is_result = [&](const OutputToken& one) {
            return words_.problem.varying.contains(lowercase(one.token.text));
        };
        const bool has_result = has_number || std::ranges::any_of(tokens, is_result);
        const std::string form = cut(tokens).form;

        const auto is_input = [&](const OutputToken& one) {
            return words_.in_input.contains(lowercase(one.token.text));
        };
        const bool is_bare_result =
            has_result ? has_only_results(tokens) : form == std::string(1, blank_mark);
        const bool is_like_answer = has_result && answer_forms_.contains(form);
        // The alignment may have taken this line's value from another.
        const auto last_value = std::find_if(tokens.rbegin(), tokens.rend(), [&](const OutputToken& one) {
            return one.token.kind == TokenKind::Number || is_result(one);
        });
        const bool has_value_of_answer =
            last_value != tokens.rend() && answer_values_.contains(lowercase(last_value->token.text));
        const bool is_last = line.role == ScreenLine::Role::AfterInputs;
        if (is_bare_result || (is_like_answer && !has_value_of_answer)) {
            surplus_ = {line.text, line.turn, result_too_many};
        } else if (is_like_answer || (!is_last && std::ranges::all_of(tokens, is_input))) {
            add(line, tokens, {.is_unclear = true}, "(one line more) ");
        } else if (is_last) {
            add(line, tokens, {.is_remark = true});
        } else if ((has_number || (has_result && !line.is_before_wait)) && !is_menu_item(line.text)) {
            add(line, tokens, {});
        }
    }

    const std::vector<ScreenLine>& lines_;
    LineTokens tokens_;
    const TestWords& words_;
    /// For each turn, how many words and numbers the program had been given.
    std::vector<std::size_t> typed_before_;
    std::set<std::string> answer_forms_;
    std::set<std::string> answer_values_;
    std::set<std::string> repeated_input_;
    std::map<std::string, std::int64_t> counts_;
    OutputWording wording_;
    std::optional<Surplus> surplus_;
    /// A prompt has the answer only by chance, if something else looks like the result.
    bool has_answer_in_prompt_ = false;
    std::optional<Surplus> other_result_;
};

}  // namespace

TestWords::TestWords(std::string_view input_text, std::string_view answer_text, const AnswerWords& of_problem)
    : problem(of_problem),
      input(lowercase(input_text.substr(0, most_looked_at))),
      input_values(plain_values(input)) {
    const std::vector<std::string> as_typed = words_and_numbers(input);
    for (std::size_t position = 0; position < as_typed.size(); ++position) {
        in_input.emplace(as_typed[position], position);
        in_input.emplace(input_values[position], position);
    }
    for (const std::string& line : split_lines(answer_text.substr(0, most_looked_at))) {
        const std::vector<std::string> values = words_and_numbers(line);
        in_answer.insert(values.begin(), values.end());
        if (values.empty()) in_picture.insert(line.begin(), line.end());
    }
}

bool TestWords::is_result_word(const std::string& word) const {
    return problem.varying.contains(word) || is_negation(word);
}

std::variant<OutputWording, Surplus> read_labels(const std::vector<Turn>& turns,
                                                 const std::vector<ScreenLine>& lines,
                                                 std::span<const OutputToken> tokens,
                                                 const TestWords& words) {
    return LabelReader(turns, lines, tokens, words).read();
}

}  // namespace judge
