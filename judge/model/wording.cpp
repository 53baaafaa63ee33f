#include "model/wording.hpp"

#include <algorithm>

namespace judge {

void Blank::narrow(const Blank& other) {
    is_answer &= other.is_answer;
    is_input &= other.is_input;
    was_needed |= other.was_needed;
    counts_from &= other.counts_from;
    input_places &= other.input_places;
    if (text != other.text) text.clear();
}

void LineWording::merge(const LineWording& other) {
    for (std::size_t index = 0; index < std::min(blanks.size(), other.blanks.size()); ++index)
        blanks[index].narrow(other.blanks[index]);
    has_answer |= other.has_answer;
    is_remark |= other.is_remark;
    is_before_wait |= other.is_before_wait;
    is_unclear |= other.is_unclear;
    result_words.insert(other.result_words.begin(), other.result_words.end());
    input_words.insert(other.input_words.begin(), other.input_words.end());
    plain_words.insert(other.plain_words.begin(), other.plain_words.end());
}

}  // namespace judge
