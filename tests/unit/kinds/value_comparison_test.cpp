#include <tuple>

#include "problems/kinds/values.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

TEST(Values, AreComparedAsAProgrammerWouldReadThem) {
    const std::vector<std::tuple<std::string, std::string, bool>> cases{
        {"[('F', 19)]", R"([("F",19)])", true},
        {"[1, 2]", "(1, 2)", false},
        {"{1: 'a', 2: 'b'}", "{2: 'b', 1: 'a'}", true},
        {"2", "2.0", true},
        {"2000000001", "2000000000.0", false},
        {"1000000000000000001", "1e+18", false},
        {"{1: 2, 10: 3}", "{10.0: 3, 1.0: 2}", true},
        {"0", "5.5e-17", true},
        {"5.551115123125783e-17", "0.0", true},
        {"1.6e-19", "0.0", false},
        {"3 apples", "'3 apples'", true},
        {"[INFO] on", "'[INFO] on'", true},
        {"007", "'007'", true},
        {"[1, 2,]", "[1, 2]", true},
        {"12:30", "'12:30'", true},
        {"'tis", "\"'tis\"", true},
        {"[1, 2]", "'[1, 2]'", false},
        {"(1, 2)", "(1, 2)\nprinted as P(x=1, y=2)", true},
        {"P(x=1, y=2)", "(1, 2)\nprinted as P(x=1, y=2)", true},
        {"0.3", "0.30000000000000004", true},
        {"2.0", "2", true},
        {"5", "'5'", false},
        {"true", "True", true},
        {"True", "1", false},
        {"a b", "'a b'", true},
        {"'a b'", "'a  b'", false},
        {"None", "'None'", false},
        {"", "''", true},
        {"[]", "'[]'", false}};
    for (const auto& [expected, actual, is_same] : cases)
        EXPECT_EQ(is_same_value(expected, actual, {}), is_same) << expected << " and " << actual;
}

TEST(SameValue, ANumberBeyondADoubleEqualsOnlyItself) {
    EXPECT_TRUE(is_same_value("1e999", "1e999", {}));
    EXPECT_FALSE(is_same_value("1e999", "5", {}));
}

}  // namespace
}  // namespace judge
