#include <judgekit/reader.hpp>

#include "base/unicode.hpp"
#include "classroom/publish/reports.hpp"
#include "fuzz/fuzzer.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judgekit;
    const Spacing spacing = data.ConsumeBool() ? Spacing::Strict : Spacing::Free;
    Reader reader(data.ConsumeRandomLengthString(), "output", Blame::Contestant, spacing);
    try {
        while (data.remaining_bytes() > 0) {
            switch (data.ConsumeIntegralInRange(0, 8)) {
                case 0: require(std::abs(reader.read_int("n", -99, 99)) <= 99); break;
                case 1: require(std::abs(reader.read_real("x", -1, 1)) <= 1); break;
                case 2:
                    require(reader.read_word("w", 1, 3, "ab").find_first_not_of("ab") == std::string::npos);
                    break;
                case 3: require(reader.read_choice("c", {"yes", "no"}) < 2); break;
                case 4: require(reader.read_grid("g", 2, 2, ".#").at(1).size() == 2); break;
                case 5: require(reader.read_ints("a", 3, 0LL, 1LL << 62).size() == 3); break;
                case 6: reader.accept("end"); break;
                case 7: reader.space(); break;
                default: reader.newline();
            }
        }
        reader.end();
    } catch (const Rejection& rejection) {
        require(rejection.message.size() < 400);
        require(judge::is_utf8(rejection.message));
        for (const unsigned char byte : rejection.message) require(byte >= ' ' && byte != 0x7F);
    }
}
