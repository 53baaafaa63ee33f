#include "fuzz/fuzzer.hpp"
#include "programs/sandbox/protocol.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge::protocol;
    const bool is_report = data.ConsumeBool();
    const auto again = [&](const std::string& bytes) {
        return is_report ? encode(decode_report(bytes)) : encode(decode_request(bytes));
    };
    std::string once;
    try {
        once = again(data.ConsumeRemainingBytesAsString());
    } catch (const judge::JudgeError&) {
        return;
    }
    require(again(once) == once);
}
