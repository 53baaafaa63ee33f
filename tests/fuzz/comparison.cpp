#include "problems/checking/comparison.hpp"

#include "base/text.hpp"
#include "fuzz/fuzzer.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    ComparisonOptions options{.case_sensitive = data.ConsumeBool(),
                              .space_change_sensitive = data.ConsumeBool()};
    if (data.ConsumeBool()) options.tolerance = {0.01, 0.01};
    // The padding puts the texts across the end of the reader's buffer.
    const std::string padding(data.ConsumeBool() ? 65520 : 0, ' ');
    std::string answer = data.ConsumeRandomLengthString();
    std::string output = data.ConsumeRemainingBytesAsString();
    const auto difference =
        first_difference(Content::of(padding + answer), Content::of(padding + output), options);
    if (difference) require(to_utf8(describe(*difference)) == describe(*difference));

    if (!options.case_sensitive) {
        answer = lowercase(answer);
        output = lowercase(output);
    }
    const bool are_equal =
        options.space_change_sensitive ? answer == output : split_words(answer) == split_words(output);
    require(are_equal ? !difference : difference || options.tolerance.is_given());
}
