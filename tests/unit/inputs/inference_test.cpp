#include "problems/inputs/layout.hpp"
#include "problems/inputs/validation.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

std::string inferred(const std::vector<std::string>& inputs,
                     InferredLimits limits = InferredLimits::Widened) {
    const auto format = infer_format(inputs, limits);
    return format ? format->text : "none";
}

TEST(Inference, FindsShapesFromTwoSamples) {
    EXPECT_EQ(inferred({"3\n1 2 9\n", "2\n7 5\n"}), "n:1..10; array(n, 1..10)");
    EXPECT_EQ(inferred({"5\n1 2\n1 3\n3 4\n3 5\n", "4\n1 2\n2 3\n4 3\n"}), "n:1..10; tree(n)");
    EXPECT_THAT(inferred({"4 4\n1 2 3\n2 4 5\n1 3 7\n3 4 9\n", "3 2\n2 1 2\n2 3 5\n"}),
                HasSubstr("graph(n, m, 1..10, connected)"));
    EXPECT_THAT(inferred({"2 3\n.#.\n##.\n", "3 2\n..\n#.\n.#\n"}),
                HasSubstr("array(n, word(m, #.), lines)"));
    EXPECT_THAT(inferred({"5 8\n7 9\n0 0\n", "4 4\n3 6\n9 2\n0 0\n"}), testing::EndsWith(R"(; "0" "0")"));
}

TEST(Inference, TellsKindsOfQueriesApart) {
    const std::string format =
        inferred({"5 4\n3 -1 4 1 5\n1 2 4\n2 3 7\n1 1 5\n1 3 3\n", "3 3\n2 2 9\n2 1 -4\n1 1 2\n1 2 3\n"});
    EXPECT_THAT(format, HasSubstr(R"("1" a:1..n a..n | "2")"));
    EXPECT_THAT(format, HasSubstr("1..n -10..10 }"));
}

TEST(Inference, WidensLimitsOnlyAsAsked) {
    const std::vector<std::string> inputs{"3\n8 4 9\n", "2\n7 5\n"};
    EXPECT_EQ(inferred(inputs, InferredLimits::AsSeen), "n:2..3; array(n, 4..9)");
    EXPECT_EQ(inferred(inputs, InferredLimits::Far), "n:1..100000; array(n, 1..1000000000)");
}

TEST(Inference, IgnoresHowSamplesWereSaved) {
    EXPECT_EQ(inferred({"3 \r\n1  2 9\r\n\r\n", "2\n7 5"}), inferred({"3\n1 2 9\n", "2\n7 5\n"}));
}

TEST(Inference, GivesNoFormatThatItCannotWrite) {
    EXPECT_EQ(inferred({"größe\n", "häuser\n"}), "none");
}

TEST(Inference, TakesAnEmptyTestAmongOthers) {
    const auto format = infer_format({"", "1 2\n", "3 4\n5 6\n"}, InferredLimits::AsSeen);
    EXPECT_TRUE(!format || !objection_to("", *format));
}

}  // namespace
}  // namespace judge
