#include "problems/checking/wordings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

/// One line of a program, over all the tests in which it has the answer.
struct ProgramLine {
    LineWording wording;
    std::size_t tests = 0;
    bool is_answer_always_in_input = true;
    /// Equal values in one test's input can hide that.
    bool was_answer_once_a_copy = false;

    [[nodiscard]] bool answer_may_be_input() const {
        return is_answer_always_in_input && was_answer_once_a_copy;
    }

    [[nodiscard]] bool has_place_for_answer() const {
        return std::ranges::any_of(wording.blanks, &Blank::is_answer);
    }
    /// One test cannot show that.
    [[nodiscard]] bool is_same_input(const Blank& blank) const {
        return tests > 1 && blank.input_places.any();
    }
    [[nodiscard]] bool is_constant(const Blank& blank) const { return tests > 1 && !blank.text.empty(); }
};

class ProgramWording {
public:
    ProgramWording(const SubmissionResult& result, std::string_view fixed_text)
        : source_(lowercase(fixed_text)) {
        for (const TestResult& test : result.tests) {
            if (test.wording) add(*test.wording);
        }

        for (const auto& [text, line] : lines_) {
            if (line.wording.has_answer)
                label_words_.insert(line.wording.plain_words.begin(), line.wording.plain_words.end());
            for (const Blank& blank : line.wording.blanks)
                is_answer_one_input_ |= blank.is_answer && line.is_same_input(blank);
        }
    }

    /// Whether the answer is there only because the program repeats its input, as in "the larger of 3 and 9
    /// is 3".
    [[nodiscard]] bool has_answer_by_chance(const OutputWording& test) const {
        return test.answer_may_be_input && !has_place_for_answer(test) &&
               std::ranges::any_of(test.lines, [&](const auto& entry) {
                   const ProgramLine& line = lines_.at(entry.first);
                   const auto& own = entry.second.blanks;
                   for (std::size_t index = 0; index < own.size(); ++index) {
                       if (own[index].is_answer && !line.is_same_input(line.wording.blanks.at(index)))
                           return false;
                   }
                   return entry.second.has_answer;
               });
    }

    [[nodiscard]] bool is_settled(const std::string& text, const OutputWording& test) const {
        const ProgramLine& line = lines_.at(text);
        const bool has_lost_answer =
            line.wording.has_answer && !line.has_place_for_answer() && !has_place_for_answer(test);
        return !line.wording.is_unclear && !has_lost_answer && !states_other_value(text, line) &&
               !has_answer_in_label(line) && are_words_fixed(line) && is_usual_remark(text, line) &&
               std::ranges::all_of(line.wording.blanks,
                                   [&](const Blank& blank) { return is_explained(blank, line); });
    }

    /// Such as "<answer> is larger than <input>".
    [[nodiscard]] std::string shown(const std::string& text) const {
        const ProgramLine& line = lines_.at(text);
        auto blank = line.wording.blanks.begin();
        std::string filled;
        for (const char byte : text)
            filled += byte == blank_mark ? name_of(*blank++, line) : std::string(1, byte);
        return filled;
    }

private:
    void add(const OutputWording& test) {
        ++tests_;
        std::set<std::string> words;
        for (const auto& [text, wording] : test.lines) {
            ProgramLine& line = lines_.try_emplace(text, ProgramLine{wording}).first->second;
            line.wording.merge(wording);
            ++line.tests;
            line.is_answer_always_in_input &= test.answer_is_in_input;
            line.was_answer_once_a_copy |= test.answer_may_be_input;
            for (const auto* some : {&wording.result_words, &wording.input_words, &wording.plain_words})
                words.insert(some->begin(), some->end());
        }
        for (const std::string& word : words) ++tests_with_word_[word];
    }

    static std::string name_of(const Blank& blank, const ProgramLine& line) {
        if (blank.is_answer) return "<answer>";
        if (line.is_constant(blank)) return blank.text;
        return blank.is_input ? "<input>" : "<number>";
    }

    [[nodiscard]] bool has_place_for_answer(const OutputWording& test) const {
        return std::ranges::any_of(
            test.lines, [&](const auto& line) { return lines_.at(line.first).has_place_for_answer(); });
    }

    [[nodiscard]] bool is_explained(const Blank& blank, const ProgramLine& line) const {
        // "Counting down from 3" may stand in for a 3 that the count lacks.
        const bool is_in_label = !line.wording.plain_words.empty() && !line.is_answer_always_in_input;
        if (blank.was_needed && is_in_label && line.is_same_input(blank)) return false;
        if (blank.is_answer || line.is_constant(blank) ||
            (blank.counts_from.any() && (line.tests > 1 || blank.text.empty())))
            return true;
        // "3 is larger than 9" has the answer too.
        if (line.answer_may_be_input()) return line.is_same_input(blank) && !is_answer_one_input_;
        return blank.is_input;
    }

    /// As "Type 1 number" has, where every answer starts with 1.
    static bool has_answer_in_label(const ProgramLine& line) {
        const auto is_same_number = [&](const Blank& blank) {
            return line.is_constant(blank) && parse_number(blank.text);
        };
        return line.wording.has_answer && !line.wording.plain_words.empty() &&
               std::ranges::all_of(line.wording.blanks, is_same_number) && line.wording.is_before_wait;
    }

    /// As "Numbers: 0" does, though its number is the same in every test.
    static bool states_other_value(const std::string& text, const ProgramLine& line) {
        if (!text.ends_with(blank_mark)) return false;
        const Blank& last = line.wording.blanks.back();
        const std::string_view label = trim(std::string_view(text).substr(0, text.size() - 1));
        return !last.is_answer && !last.is_input && (label.ends_with(':') || label.ends_with('='));
    }

    [[nodiscard]] bool are_words_fixed(const ProgramLine& line) const {
        const auto is_everywhere = [&](const std::string& word) {
            return tests_ > 1 && tests_with_word_.at(word) == tests_;
        };
        const auto is_fixed = [&](const std::string& word) {
            return is_everywhere(word) || contains(source_, word);
        };
        // A short word of the input is in any source.
        const auto is_no_copy = [&](const std::string& word) {
            return !line.answer_may_be_input() || is_everywhere(word);
        };
        const LineWording& wording = line.wording;
        return std::ranges::all_of(wording.result_words, is_everywhere) &&
               std::ranges::all_of(wording.plain_words, is_fixed) &&
               std::ranges::all_of(wording.input_words, is_no_copy);
    }

    /// A last line that only some inputs bring may say that something went wrong.
    [[nodiscard]] bool is_usual_remark(const std::string& text, const ProgramLine& line) const {
        const auto is_usual = [&](const std::string& word) {
            return tests_with_word_.at(word) == tests_ || label_words_.contains(word);
        };
        return !line.wording.is_remark || text.ends_with(':') ||
               std::ranges::all_of(line.wording.plain_words, is_usual);
    }

    std::map<std::string, ProgramLine> lines_;
    std::map<std::string, std::size_t> tests_with_word_;
    std::set<std::string> label_words_;
    std::size_t tests_ = 0;
    std::string source_;
    /// Whether the tests' answer is always the same value of the input, so that they cannot tell the two
    /// apart.
    bool is_answer_one_input_ = false;
};

}  // namespace

void settle_wording(SubmissionResult& result, const WordingRulings& rulings, std::string_view fixed_text) {
    const ProgramWording program(result, fixed_text);

    for (TestResult& test : result.tests) {
        const auto wording = std::exchange(test.wording, nullptr);
        if (!wording) continue;
        std::string fault;
        std::map<std::string, std::string> unsettled;
        if (program.has_answer_by_chance(*wording))
            fault = "the output has the answer only where it repeats the input";
        for (const auto& [text, line] : wording->lines) {
            // Another program may be held for the same text, but this one's tests have settled it.
            if (program.is_settled(text, *wording)) continue;
            const std::string shown = program.shown(text);
            const auto ruling = rulings.find(plain_wording(shown));
            if (ruling == rulings.end()) {
                unsettled.emplace(shown, line.example);
            } else if (!ruling->second) {
                fault = "the teacher does not accept the wording of \"" + line.example + "\"";
            }
        }
        if (fault.empty()) {
            result.open_wordings.merge(unsettled);
            test.evidence = nullptr;
        } else {
            test.verdict = Verdict::WA;
            test.message = fault;
        }
    }
}

std::string fixed_text_of(const Source& source) {
    std::string text;
    for (const SourceText& file : source.own_texts()) {
        for (const Token& token : source.language->tokens(file.text)) {
            if (token.kind == Token::Kind::Literal) text += token.text;
        }
    }
    return text;
}

std::string plain_wording(std::string_view text) {
    return join(split_words(lowercase(text)), " ");
}

}  // namespace judge
