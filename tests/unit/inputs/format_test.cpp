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
    {"Powers", "n:1..4 -2^n..2^63-1", "3 -8\n", "3 -9\n"},
    {"Unprinted", "let k:1..5 n:2*k; array(n, 0..1)", "2\n0 1\n", "3\n0 1 1\n"},
    {"EvenLength", "let k:1..5 word(2*k, ab)", "abba\n", "aba\n"},
    {"UnprintedRounds", "let k:1..3 repeat 2*k { 0..9 }", "1\n2\n", "1\n2\n3\n"},
    {"UnprintedVertices", "let n:2..6 tree(n)", "1 2\n3 2\n", "1 2\n4 2\n"},
    {"Joined", R"(array(2, join(00..23, ":", 00..59), lines))", "07:05\n23:59\n", "7:05\n23:59\n"},
    {"Condition", "a:1..6 b:1..6 where a!=b where (a+b)%2 = 0", "1 3\n", "1 2\n"},
    {"Sum", "t:1..4; repeat t { n:1..5 where sum(n)<=6; array(n, 1) }", "2\n1\n1\n2\n1 1\n",
     "2\n3\n1 1 1\n4\n1 1 1 1\n"},
    {"TreeAsLists", "n:1..7; tree(n, lists, from0)", "3\n1 1\n2 0 2\n1 1\n", "3\n1 1\n1 2\n1 1\n"},
    {"GraphAsLists", "n:2..5 let m:0..n; graph(n, m, lists, directed)", "2\n1 2\n0\n", "2\n1 1\n0\n"},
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
            random_input(format, seed,
                         {.size = static_cast<std::int64_t>(1 + (seed % 12)), .has_trends = true})
                .value_or(MadeInput());
        EXPECT_EQ(objection_to(made.text, format), std::nullopt) << made.text;
        EXPECT_EQ(make_input(format, Chooser(made.tape.choices)).value_or(MadeInput()).text, made.text);
    }
}

TEST_P(Formats, AreWrittenBackWithTheSameMeaning) {
    const std::string written = describe_items(InputFormat(GetParam().format, {}).items);
    EXPECT_EQ(misfit(written, GetParam().valid), "") << written;
    EXPECT_NE(misfit(written, GetParam().invalid), "") << written;
}

TEST(Format, LargeInputsOftenHaveStructure) {
    const InputFormat format("n:1..500; array(n, 1..1e9)", {});
    std::set<std::string> kinds;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const auto words =
            split_words(random_input(format, seed, {.size = 500, .fills_up = true, .has_trends = true})
                            .value_or(MadeInput())
                            .text);
        std::vector<std::int64_t> values;
        for (std::size_t at = 1; at < words.size(); ++at) values.push_back(std::stoll(words[at]));
        if (std::ranges::is_sorted(values))
            kinds.insert(values.front() == values.back() ? "equal" : "sorted");
    }
    EXPECT_THAT(kinds, ElementsAre("equal", "sorted"));
}

TEST(Format, AStoredTestStaysAsItWasReleased) {
    const InputFormat format(
        "n:3..6 m:n-1..n; array(n, -10^9..10^9); word(1..5, a-z); graph(n, m, 1..99, connected)", {});
    EXPECT_EQ(
        input_for_test(format, {"7"}, {}),
        "6 5\n-255893 -639687 -531727 160973 -646454 345305\nt\n3 2 19\n5 2 91\n6 2 97\n5 4 78\n2 1 41\n");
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
