#include "fuzz/fuzzer.hpp"
#include "problems/checking/foreign_comparison.hpp"
#include "problems/checking/prompt_comparison.hpp"
#include "problems/kinds/values.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    const std::string answer = data.ConsumeRandomLengthString();
    const std::string input = data.ConsumeRandomLengthString();
    const std::string output = data.ConsumeRemainingBytesAsString();
    const ComparisonOptions options{.tolerance = {.absolute = 0.5}};
    is_answer_among_prompts({input, answer, output}, result_words_of({answer, input}), options);
    is_same_value(answer, output, options);
    require(is_same_value(answer, answer, {}));
    may_refuse<JudgeError>([&] { vpl_accepts(answer, output); });
}
