#include "problems/checking/prompt_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "problems/checking/labels.hpp"

namespace judge {
namespace {

bool is_punctuation(std::string_view text) {
    return text.size() == 1 && contains(".,:;!=", text);
}

std::string quoted_token(std::string_view text) {
    return "\"" + printable(clip(text, 60)) + "\"";
}

/// A long output mostly ends in its answer, byte for byte. Only the start of that shared end can have a
/// label.
void drop_shared_end(std::vector<ScreenLine>& lines, const Turn& last, std::string_view& answer) {
    constexpr std::size_t kept = 65536;
    const std::string_view printed = trim(last.printed);
    const auto shared = static_cast<std::size_t>(
        std::mismatch(answer.rbegin(), answer.rend(), printed.rbegin(), printed.rend()).first -
        answer.rbegin());
    const std::size_t cut =
        shared > kept ? answer.find_first_of(" \n", answer.size() - shared + kept) : std::string_view::npos;
    if (cut == std::string_view::npos) return;
    const char* end = printed.end() - (answer.size() - cut);
    answer = answer.substr(0, cut);
    while (lines.back().text.begin() >= end) lines.pop_back();
    lines.back().text = {lines.back().text.begin(), std::min(lines.back().text.end(), end)};
}

class PromptComparison {
public:
    PromptComparison(const std::vector<Turn>& turns, std::string_view answer, const TestWords& words,
                     const ComparisonOptions& options)
        : turns_(turns), lines_(lines_of(turns)), answer_(trim(answer)), words_(words), options_(options) {
        if (answer_has_prompts()) {
            for (ScreenLine& line : lines_) {
                if (line.is_prompt() && contains(answer_, line.text))
                    line.role = ScreenLine::Role::BetweenInputs;
            }
        }
        drop_shared_end(lines_, turns.back(), answer_);
    }

    Judgement judge() {
        std::optional<Judgement> lack = find_lack();
        if (!lack) return judge_labels();
        is_punctuation_optional_ = true;
        return find_lack() ? *std::move(lack) : judge_labels();
    }

private:
    /// Some courses write their prompts into the answers, and every program must then print those.
    [[nodiscard]] bool answer_has_prompts() const {
        if (turns_.size() == 1) return false;
        const std::vector<std::string> opening = split_words(turns_[0].printed);
        return !opening.empty() && join(split_words(answer_), " ").starts_with(join(opening, " "));
    }

    [[nodiscard]] bool is_optional(const PrintedToken& token) const {
        return is_punctuation_optional_ && is_punctuation(token.text) &&
               words_.problem.fixed.contains(std::string(token.text));
    }

    std::optional<PrintedToken> next_wanted(PrintedTokens& answer) const {
        std::optional<PrintedToken> token = answer.next();
        while (token && is_optional(*token)) token = answer.next();
        return token;
    }

    [[nodiscard]] Judgement rejection(std::string message, std::string_view wrong, std::size_t turn) const {
        const auto begin = static_cast<std::size_t>(wrong.data() - turns_[turn].printed.data());
        return {.verdict = Verdict::WA,
                .message = std::move(message),
                .screen = screen_of(turns_, ScreenPlace{turn, begin, begin + wrong.size()})};
    }

    /// `rest` is the lines after the last token that was right, starting with what is left of its own.
    [[nodiscard]] Judgement lack_of(const PrintedToken& wanted, std::span<const ScreenLine> rest) const {
        const std::string lacks =
            fmt::format("the output lacks {}, from line {} of the answer", quoted_token(wanted.text),
                        1 + std::count(answer_.begin(), wanted.text.begin(), '\n'));
        for (const ScreenLine& line : rest) {
            if (line.is_prompt()) continue;
            for (PrintedTokens tokens(line.text); const auto token = tokens.next();) {
                const bool is_its_place = token->kind == PrintedToken::Kind::Number &&
                                          token->kind == wanted.kind &&
                                          !words_.in_input.contains(std::string(token->text));
                if (is_its_place)
                    return rejection(
                        "expected " + quoted_token(wanted.text) + ", found " + quoted_token(token->text),
                        token->text, line.turn);
            }
        }
        for (const ScreenLine& line : rest) {
            if (!line.is_prompt() && !trim(line.text).empty())
                return rejection(lacks, trim(line.text), line.turn);
        }
        const std::string_view last = turns_.back().printed;
        return rejection(lacks, last.substr(last.size()), turns_.size() - 1);
    }

    /// Empty if the output has every token of the answer, in order. It keeps none, so a wrong output is
    /// cheap.
    [[nodiscard]] std::optional<Judgement> find_lack() const {
        PrintedTokens answer(answer_);
        std::optional<PrintedToken> wanted = next_wanted(answer);
        std::size_t last_line = 0;
        const char* last_end = nullptr;
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            if (lines_[index].role == ScreenLine::Role::Opening) continue;
            for (PrintedTokens tokens(lines_[index].text); const auto token = tokens.next();) {
                if (!wanted || !token->passes_for(*wanted, options_)) continue;
                wanted = next_wanted(answer);
                last_line = index;
                last_end = token->text.end();
            }
        }
        if (!wanted) return std::nullopt;
        std::vector<ScreenLine> rest(lines_.begin() + static_cast<std::ptrdiff_t>(last_line), lines_.end());
        if (last_end != nullptr) rest[0].text = {last_end, rest[0].text.end()};
        return lack_of(*wanted, rest);
    }

    /// Numbers stand in a list with only space or a comma between them. So do the strokes of a picture.
    [[nodiscard]] bool continues_list(const std::vector<PrintedToken>& line, std::size_t index) const {
        if (index == 0) return false;
        const PrintedToken& token = line[index];
        const PrintedToken& earlier = line[index > 1 && line[index - 1].text == "," ? index - 2 : index - 1];
        if (token.kind != earlier.kind || token.kind == PrintedToken::Kind::Word) return false;
        return token.kind == PrintedToken::Kind::Number ||
               (words_.in_picture.contains(token.text[0]) && words_.in_picture.contains(earlier.text[0]));
    }

    [[nodiscard]] std::uint8_t cost_as_label(const PrintedToken& token, bool is_line_bare) const {
        if (is_line_bare) return 10;
        if (token.kind == PrintedToken::Kind::Number)
            return words_.in_input.contains(std::string(token.text)) ? 2 : 6;
        return words_.is_result_word(lowercase(token.text)) ? 4 : 0;
    }

    [[nodiscard]] std::vector<OutputToken> output_tokens() const {
        using enum ScreenLine::Role;
        const std::map<ScreenLine::Role, std::uint8_t> cost_as_answer{
            {Question, 50}, {BetweenInputs, 1}, {AfterInputs, 0}};
        std::vector<OutputToken> all;
        for (std::uint32_t position = 0; position < lines_.size(); ++position) {
            const ScreenLine& line = lines_[position];
            if (line.role == Opening) continue;
            const std::vector<PrintedToken> tokens = printed_tokens(line.text);
            const bool is_bare = std::ranges::all_of(tokens, [&](const PrintedToken& token) {
                return token.kind != PrintedToken::Kind::Word ||
                       words_.in_answer.contains(lowercase(token.text));
            });
            for (std::size_t index = 0; index < tokens.size(); ++index) {
                all.push_back({tokens[index],
                               position,
                               cost_as_answer.at(line.role),
                               {},
                               continues_list(tokens, index)});
                if (line.is_before_wait && !is_bare) all.back().cost_as_answer += 4;
                if (line.role != Question) all.back().cost_as_label = cost_as_label(tokens[index], is_bare);
            }
        }
        return all;
    }

    [[nodiscard]] Judgement judge_labels() const {
        std::vector<PrintedToken> answer = printed_tokens(answer_);
        std::erase_if(answer, [&](const PrintedToken& token) { return is_optional(token); });
        std::vector<OutputToken> output = output_tokens();
        align(output, answer, options_);
        auto labels = read_labels(turns_, lines_, output, words_);
        if (const auto* surplus = std::get_if<Surplus>(&labels))
            return rejection(quoted_token(surplus->text) + " " + surplus->complaint, surplus->text,
                             surplus->turn);
        auto& wording = std::get<OutputWording>(labels);
        if (is_punctuation_optional_)
            wording.lines["(the answer with other punctuation)"] = {
                .is_unclear = true, .example = printable(clip(lines_.back().text, 80))};
        Judgement judgement;
        if (!wording.lines.empty()) judgement.screen = screen_of(turns_);
        judgement.wording = std::make_shared<const OutputWording>(std::move(wording));
        return judgement;
    }

    const std::vector<Turn>& turns_;
    std::vector<ScreenLine> lines_;
    std::string_view answer_;
    const TestWords& words_;
    const ComparisonOptions& options_;
    bool is_punctuation_optional_ = false;
};

}  // namespace

AnswerWords answer_words_of(const std::vector<InputAndAnswer>& tests) {
    std::map<std::string, std::size_t> counts;
    std::set<std::string> own_words;
    std::set<std::string_view> distinct;
    std::set<std::string> whole_answers;
    for (const auto& [input, answer] : tests) {
        distinct.insert(trim(answer));
        for (const std::string& line : split_lines(answer)) whole_answers.insert(lowercase(trim(line)));
        const std::vector<std::string> given = words_and_numbers(input);
        std::set<std::string> tokens;
        for (const PrintedToken& token : printed_tokens(answer)) {
            const std::string text = lowercase(token.text);
            const bool is_word = token.kind == PrintedToken::Kind::Word;
            if ((is_word || is_punctuation(text)) && tokens.insert(text).second && is_word &&
                !is_among(text, given))
                own_words.insert(text);
        }
        for (const std::string& token : tokens) ++counts[token];
    }
    AnswerWords words;
    for (const auto& [token, count] : counts) {
        // An article is no result, unless it is a whole answer, as the grade A is.
        const bool is_filler = is_one_of(token, "a an the is are of") && !whole_answers.contains(token);
        if (count < tests.size() && own_words.contains(token) && !is_filler) words.varying.insert(token);
        if (count == tests.size() && distinct.size() > 1) words.fixed.insert(token);
    }
    return words;
}

Judgement compare_among_prompts(const std::vector<Turn>& turns, std::string_view input,
                                std::string_view answer, const TestSettings& settings) {
    const AnswerWords none;
    const TestWords words(input, answer, settings.answer_words ? *settings.answer_words : none);
    Judgement judgement = PromptComparison(turns, answer, words, settings.comparison).judge();
    const auto asks_on_errors = [](const Turn& turn) { return turn.waits && !turn.errors.empty(); };
    if (judgement.verdict == Verdict::AC || std::ranges::none_of(turns, asks_on_errors)) return judgement;
    const std::vector<Turn> whole = with_prompts_from_errors(turns);
    Judgement second = PromptComparison(whole, answer, words, settings.comparison).judge();
    return second.verdict == Verdict::AC ? second : judgement;
}

}  // namespace judge
