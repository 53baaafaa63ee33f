#include "insight/explain/compile_errors.hpp"
#include "insight/explain/output_patterns.hpp"
#include "programs/languages/arrangement.hpp"
#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

std::string pattern(const std::string& answer, const std::string& output, const std::string& input = "") {
    return pattern_in(input, answer, output,
                      {wording_of(answer), wording_of(answer), wording_of("No such number")})
        .value_or("none");
}

TEST(OutputPatterns, NameHowAnOutputIsWrong) {
    EXPECT_EQ(pattern("Sum is 12\n", "Total: 12\n"), "wording");
    EXPECT_EQ(pattern("a, b", "a,b"), "spacing");
    EXPECT_EQ(pattern("2.50", "2.500000"), "digits");
    EXPECT_EQ(pattern("2.67", "2.66"), "rounding");
    EXPECT_EQ(pattern("2.50", "2.00"), "integer-division");
    EXPECT_EQ(pattern("6000000000", "1705032704"), "overflow");
    EXPECT_EQ(pattern("1 2 3", "3 2 1"), "reversed");
    EXPECT_EQ(pattern("1 2 3", "2 1 3"), "order");
    EXPECT_EQ(pattern("1\n2\n3\n", "1\n2\n"), "missing-end");
    EXPECT_EQ(pattern("3\n7\n5\n", "3\n10\n15\n", "3\n1 2\n3 4\n2 3\n"), "first-case-only");
}

TEST(OutputPatterns, HaveAnExampleOfEachOtherKind) {
    EXPECT_EQ(pattern("5", ""), "no-output");
    EXPECT_EQ(pattern("ab", "ab\1"), "stray-bytes");
    EXPECT_EQ(pattern("Yes", "YES"), "letter-case");
    EXPECT_EQ(pattern("Sum is 5.", "Sum is 5"), "punctuation");
    EXPECT_EQ(pattern("5", "-5"), "sign");
    EXPECT_EQ(pattern("5", "6"), "off-by-one");
    EXPECT_EQ(pattern("5", "32767"), "garbage");
    EXPECT_EQ(pattern("1 2", "1 2 3"), "extra-end");
    EXPECT_EQ(pattern_in_value("[1]", "(1,)"), "returned-type");
    EXPECT_EQ(pattern_in_value("1", "None"), "returns-none");
}

TEST(OutputPatterns, SayWhichSpaceToAddOrRemove) {
    const auto fix = [](const char* answer, const char* output, bool is_exact) {
        const SpacingFix found = spacing_fix(answer, output, is_exact);
        return found.action + "|" + found.place;
    };
    EXPECT_EQ(fix("a, b\n", "a,b", false), R"(Add a space|after "a,")");
    EXPECT_EQ(fix("5\n", "5", true), "Add a line break at the very end|");
    EXPECT_EQ(fix("1 2\n3\n", "1 2 \n3\n", true), "Remove a space at the end of the line|");
    EXPECT_EQ(fix("1\n2", "1 2", true), R"(Print a line break in place of a space|after "1")");
}

TEST(OutputPatterns, AnotherAnswerIsNoPattern) {
    EXPECT_EQ(pattern("4", "4.5"), "none");
    EXPECT_EQ(pattern("17", "42"), "none");
    EXPECT_EQ(pattern("Yes", "No"), "none");
    EXPECT_FALSE(pattern_in("", "pear fig plum", "pear fig lime", {wording_of("pear fig plum")}));
    EXPECT_EQ(pattern("The number is there", "No such number"), "none");
}

TEST(BestOf, KeepsThreeWithNoKindOrLineTwiceAndMarksAGuess) {
    const auto cause = [](const char* kind, int line, Strength strength) {
        return PossibleCause{{.text = kind, .line = line, .kind = kind}, strength};
    };
    const auto hints = best_of({cause("a", 1, Strength::Guess), cause("b", 2, Strength::Likely),
                                cause("c", 3, Strength::Observed), cause("c", 4, Strength::Likely),
                                cause("d", 3, Strength::Likely), cause("e", 5, Strength::Guess)});
    ASSERT_EQ(hints.size(), 3U);
    EXPECT_EQ(hints[0].text + hints[1].text + hints[2].text, "cbThis is a guess. a");
}

class HintRules : public testing::Test {
protected:
    [[nodiscard]] Source source(const std::string& language, const std::string& text) const {
        return source_from_text(language_named(language), text);
    }
    [[nodiscard]] const RuleBook& book() const { return book_; }

private:
    RuleBook book_{JUDGE_SOURCE_DIR "/judge/insight/explain/rules.yaml"};
};

TEST_F(HintRules, QuoteOnlyANameThatTheSourceHas) {
    const auto said = [&](const std::string& name) {
        return book()
            .all_for(RuleBook::Section::Crash, source("python3", "print(totl)"),
                     "NameError: name '" + name + "' is not defined")
            .at(0)
            .hint.text;
    };
    EXPECT_THAT(said("totl"), HasSubstr("'totl' is not defined"));
    EXPECT_THAT(said("secret_input"), Not(HasSubstr("secret_input")));
}

TEST_F(HintRules, FindAHabitInCodeButNotInComments) {
    const auto habits = [&](const std::string& text) {
        return book().all_for(RuleBook::Section::Habit, source("python3", text), "");
    };
    EXPECT_EQ(habits("a = []\nb = a.sort()\n").at(0).hint.line, 2);
    EXPECT_THAT(habits("# b = a.sort()\n"), IsEmpty());
}

TEST_F(HintRules, AnErrorInALibraryIsAtTheLineThatUsesIt) {
    const Source program =
        source("cpp", "#include <set>\nstruct P {};\nint main() { std::set<P>().insert({}); }\n");
    const std::string message =
        "/usr/include/c++/12/bits/stl_tree.h: In instantiation of 'x':\n" + program.files[0].original_name +
        ":3:34:   required from here\n/usr/include/c++/12/bits/stl_function.h:408:20: error: no match for "
        "'operator<'\n";
    EXPECT_EQ(causes_from_compile_error(book(), program, message, message).at(0).hint.line, 3);
}

}  // namespace
}  // namespace judge
