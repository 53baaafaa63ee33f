#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace judge {

/// A part of a line that changes from test to test: a piece of the answer, or other numbers.
struct Blank {
    /// Each of these says whether it was so every time.
    bool is_answer = false;
    bool is_input = false;
    /// Whether it counts the lines like its own, from 0 or from 1.
    std::bitset<2> counts_from;
    /// Where the input has it. The lower half counts from the start, the upper back from what was last typed.
    std::bitset<64> input_places;
    /// Empty unless it was the same every time.
    std::string text;

    /// Whether it was ever taken for the answer with no second copy on its line.
    bool was_needed = false;

    /// Keeps what holds for both.
    void narrow(const Blank& other);
};

/// Stands for a blank in the text of a line.
constexpr char blank_mark = '\1';

/// A line that holds more than the answer, and is no prompt.
struct LineWording {
    std::vector<Blank> blanks;
    bool has_answer = false;
    /// Whether it has no answer, and came after the last input.
    bool is_remark = false;
    /// Whether the program waited right after it.
    bool is_before_wait = false;
    /// Whether only a person can tell what it means.
    bool is_unclear = false;
    /// Its words beside the answer: those that could be a result, those from the input, and the rest.
    std::set<std::string> result_words;
    std::set<std::string> input_words;
    std::set<std::string> plain_words;

    /// As it was printed once.
    std::string example;

    /// Adds another line with the same text.
    void merge(const LineWording& other);
};

/// What stood around the right answer in one test's output. Whether that is mere wording shows only when a
/// program's tests are seen together.
struct OutputWording {
    /// By their text, in lower case.
    std::map<std::string, LineWording> lines;
    /// Whether the answer is made of the input's values, and whether those are then printed just once, so
    /// that
    /// the program may only have repeated its input.
    bool answer_is_in_input = false;
    bool answer_may_be_input = false;
};

constexpr const char* unsettled_wording = "the text around its answers may be more than a label";

/// What the teacher has decided of wordings: true to accept one, false to reject it.
using WordingRulings = std::map<std::string, bool>;

}  // namespace judge
