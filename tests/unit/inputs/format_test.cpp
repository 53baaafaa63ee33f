#include "problems/inputs/generation.hpp"
#include "problems/inputs/validation.hpp"
#include "programs/languages/tokens.hpp"
#include "support/basics.hpp"
#include "support/property.hpp"

namespace judge {
namespace {

std::string misfit(const std::string& format, const std::string& input) {
    return objection_to(input, InputFormat(format, {})).value_or("");
}

struct FormatCase {
    const char* name;
    const char* format;
    const char* valid;
    const char* invalid;
};

const std::vector<FormatCase> format_cases{
    {"DependentBounds", "n:1..9 n..2*n", "3 6\n", "3 7\n"},
    {"Reals", "-1.00..1.00", "-0.5\n", "1.01\n"},
    {"Words", "n:1..5; word(n, a-c)", "3\ncab\n", "3\ncad\n"},
    {"Distinct", "n:1..9; array(n, 1..9, distinct)", "2\n4 3\n", "2\n4 4\n"},
    {"Sorted", "n:1..9; array(n, -5..5, sorted)", "3\n-2 -2 4\n", "2\n4 3\n"},
    {"Permutation", "n:1..9; permutation(n)", "3\n3 1 2\n", "3\n4 1 2\n"},
    {"Grid", "n:1..4 m:1..4; grid(n, m, .#)", "2 2\n.#\n##\n", "2 2\n.#\n#\n"},
    {"Queries", R"(n:1..9 q:1..9; repeat q { "ask" l:1..n l..n | "set" 1..n })", "3 2\nask 1 3\nset 2\n",
     "3 1\nask 3 2\n"},
    {"Tree", "n:1..9; tree(n, 1..5)", "3\n1 2 5\n3 2 1\n", "4\n1 2 1\n2 3 1\n3 1 1\n"},
    {"Graph", "n:2..6 m:n-1..n*(n-1)/2; graph(n, m, connected)", "3 2\n1 2\n1 3\n", "4 3\n1 2\n2 3\n1 3\n"},
    {"Multigraph", "n:2..6 m:0..9; graph(n, m, multi, from0)", "2 2\n0 1\n1 0\n", "2 1\n1 1\n"},
    {"CasesByCount", "t:1..3; repeat t { n:1..3; array(n, 0..1) }", "2\n1\n0\n2\n1 1\n", "2\n1\n0\n"},
    {"CasesBySentinel", R"(repeat 1..5 { 0..3 0..3 }; "0" "0")", "1 0\n0 0\n", "1 0\n"},
    {"CasesToTheEnd", "repeat 1..2 { 1..9 }", "1\n2\n", "1\n2\n3\n"},
    {"SixtyFourBits", "-9e18..9e18", "-9000000000000000000\n", "9000000000000000001\n"}};

class Formats : public testing::TestWithParam<FormatCase> {};
INSTANTIATE_TEST_SUITE_P(Grammar, Formats, testing::ValuesIn(format_cases), case_name);

TEST_P(Formats, TellValidFromInvalid) {
    EXPECT_EQ(misfit(GetParam().format, GetParam().valid), "");
    EXPECT_THAT(misfit(GetParam().format, GetParam().invalid), HasSubstr("line "));
}

TEST_P(Formats, MakeWhatTheyAcceptAndReplayIt) {
    const InputFormat format(GetParam().format, {});
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const MadeInput made =
            random_input(format, seed, {.size = static_cast<std::int64_t>(1 + (seed % 12))})
                .value_or(MadeInput());
        EXPECT_EQ(objection_to(made.text, format), std::nullopt) << made.text;
        EXPECT_EQ(make_input(format, Chooser(made.tape.choices)).value_or(MadeInput()).text, made.text);
    }
}

PROPERTY(Format, AnyChoicesGiveAValidInputOrNone) {
    const InputFormat format(
        format_cases.at(static_cast<std::size_t>(any_between(0, static_cast<int>(format_cases.size()) - 1)))
            .format,
        {});
    const auto made =
        make_input(format, Chooser(*rc::gen::container<Choices>(rc::gen::inRange<std::uint64_t>(0, 12))));
    if (made) RC_ASSERT(!objection_to(made->text, format));
}

TEST(Format, AnErrorPointsAtItsColumn) {
    const auto error_in = [](const std::string& text) {
        return refusal_from([&] { const InputFormat format(text, {}); });
    };
    EXPECT_THAT(error_in("n:1..5; array(m, 1..9)"), HasSubstr("column 15: no earlier number is named 'm'"));
    EXPECT_THAT(error_in("9..1"), HasSubstr("empty"));
    EXPECT_THAT(error_in("1..1e30"), HasSubstr("2^63"));
    EXPECT_THAT(error_in("1.." + std::string(100, '(')), HasSubstr("nested too deeply"));
}

TEST(Format, ATestNarrowsNamedValues) {
    const InputFormat format("n:1..1000; array(n, 5)", {});
    EXPECT_EQ(input_for_test(format, {"1", "n=3"}, {}), "3\n5 5 5\n");
    EXPECT_THAT(refusal_from([&] { input_for_test(format, {"1", "n=1001"}, {}); }), HasSubstr("no input"));
    EXPECT_THAT(refusal_from([&] { input_for_test(format, {"1", "m=3"}, {}); }),
                HasSubstr("a name from the format"));
}

TEST(Format, NotesWhichBoundsAreReached) {
    ReachedBounds reached;
    EXPECT_EQ(objection_to("1\n", InputFormat("n:1..9", {}), &reached), std::nullopt);
    ASSERT_EQ(reached.size(), 1);
    EXPECT_EQ(reached.begin()->second, std::pair(true, false));
}

}  // namespace
}  // namespace judge
