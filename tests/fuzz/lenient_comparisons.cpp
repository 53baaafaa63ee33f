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
    const TestSettings settings{.comparison = options,
                                .answer_words = std::make_shared<const AnswerWords>(
                                    answer_words_of({{input, answer}, {answer, input}}))};
    const std::string half = output.substr(0, output.size() / 2);
    compare_among_prompts({{half, "", true, input}, {half, input, true, input}, {output}}, input, answer,
                          settings);
    require(compare_among_prompts({{answer}}, input, answer, settings).verdict == Verdict::AC);
    is_same_value(answer, output, options);
    require(is_same_value(answer, answer, {}));
    may_refuse<JudgeError>([&] { vpl_accepts(answer, output); });
}
