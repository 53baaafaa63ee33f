#include "insight/repair/printed_text.hpp"
#include "insight/repair/probed_build.hpp"
#include "insight/repair/repair.hpp"
#include "programs/languages/c/c.hpp"
#include "programs/languages/python/python.hpp"
#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

std::vector<std::string> variants_of(const std::string& text, const Language& language) {
    const Structure code(text, language);
    CandidateList list(code);
    language.syntax->add_edits(code, list);
    std::vector<std::string> variants;
    for (const Candidate& candidate : list.take()) variants.push_back(candidate.applied_to(text));
    return variants;
}

TEST(Edits, MendTheUsualMistakesInC) {
    const auto variants = variants_of(
        R"(void f(int n) { int s; scanf("%d %d", s, n); if (s < n); g(s / n); })", language_named("c"));
    for (const char* mended : {"int s = 0;", "&s, &n", "s <= n", "if (s < n) g(", "s * 1.0 / n"})
        EXPECT_THAT(variants, Contains(HasSubstr(mended)));
}

TEST(Edits, SurviveAStrayBracketThatTheCompilerNeverSees) {
    const auto variants =
        variants_of("int f(int n) {\n#if 0\ng(a(]);\n#endif\nreturn n < 3; }", language_named("c"));
    EXPECT_THAT(variants, Contains(HasSubstr("n <= 3")));
}

TEST(Edits, MendTheUsualMistakesInPython) {
    const auto variants = variants_of(
        "def f(a):\n    for x in a:\n        print(x)\n        return a.sort()\n", language_named("python3"));
    for (const char* mended :
         {"return (x)", "\n    return a.sort()", "a.sort(); return a", "if not a: return 0\n"})
        EXPECT_THAT(variants, Contains(HasSubstr(mended)));
}

std::string corrected(const std::string& statement, const std::string& output, const std::string& answer) {
    const std::string text = "int main() { " + statement + " }";
    const auto strings = strings_that_printed(Structure(text, language_named("c")), output, answer);
    return strings.empty() ? "" : strings[0].corrected;
}

TEST(PrintedText, FindsTheStringAndWhatItShouldBe) {
    EXPECT_EQ(corrected(R"(printf("Total %d.\n", n);)", "Total 12.\n", "Sum is 12\n"), R"("Sum is %d\n")");
    EXPECT_EQ(corrected(R"(printf("%f", x);)", "2.500000", "2.50\n"), R"("%.2f")");
    EXPECT_EQ(corrected(R"x(printf("(%.1f,%.1f),(%.1f,0) is %.1f.", x);)x", "(1.0,1.0),(1.0,0) is 0.5.",
                        "(1.0,1.0), (1.0,0) is 0.5.\n"),
              R"x("(%.1f,%.1f), (%.1f,0) is %.1f.")x");
    EXPECT_EQ(corrected(R"(puts("never");)", "yes\n", "no\n"), "");
}

TEST(Ranking, PrefersWhatOnlyFailingTestsReach) {
    const auto on_line = [](int line) { return Candidate{{{0, 1, "x", line}}, Mistake::Value, 1}; };
    std::vector candidates{on_line(1), on_line(2), on_line(3)};
    rank_candidates(candidates, {{{1, 2}, true}, {{1, 3}, false}});
    ASSERT_EQ(candidates.size(), 2U);
    EXPECT_EQ(candidates[0].edits[0].line, 3);
}

TEST(Switches, HoldEditsOfStatementsButNotOfDeclarations) {
    const std::string text = "int f() { int a[5]; return 1; }";
    const Structure code(text, language_named("c"));
    Switches switches(code);
    EXPECT_FALSE(switches.place_of({text.find('5'), 1, "6"}));
    EXPECT_FALSE(switches.place_of({text.rfind(';'), 1, "; else"}));
    EXPECT_THAT(switches.text_with({{text.find('1'), 1, "2"}}),
                HasSubstr("if (judge_is(0)) { return 2; } else"));
}

TEST(DescribeEdit, SaysWhatBecomesOfTheLine) {
    const std::string text = "a;\n  if (i < n)\nb;\n";
    EXPECT_EQ(describe_edit({text.find('<'), 1, "<="}, text), "change it to `if (i <= n)`");
    EXPECT_EQ(describe_edit({text.find('b'), 2, ""}, text), "remove `b;`");
    EXPECT_EQ(describe_edit({text.find('b'), 0, "s = 0; "}, text), "add `s = 0;` before this line");
}

}  // namespace
}  // namespace judge
