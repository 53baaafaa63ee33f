#include "fuzz/fuzzer.hpp"
#include "problems/inputs/generation.hpp"
#include "problems/inputs/layout.hpp"
#include "problems/inputs/validation.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    const std::string text = data.ConsumeRemainingBytesAsString();
    const std::size_t cut = std::min(text.find('\n'), text.size());
    const std::string input = text.substr(cut);
    may_refuse([&] {
        const InputFormat format(text.substr(0, cut), {});
        objection_to(input, format);
        random_input(format, 1, {.size = 5}, {.most_values = 200});
    });
    if (const auto inferred = infer_format({input}, InferredLimits::Widened))
        require(!objection_to(input, *inferred));
}
