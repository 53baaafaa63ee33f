#include "programs/languages/structure.hpp"

#include <random>

#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

using Kind = Statement::Kind;

std::vector<Kind> kinds_in(const Structure& code) {
    std::vector<Kind> kinds;
    kinds.reserve(code.statements.size());
    for (const Statement& statement : code.statements) kinds.push_back(statement.kind);
    return kinds;
}

TEST(Structure, ReadsTheStatementsAndVariablesOfC) {
    const Structure code(
        "#include <x.h>\nint f(int n) {\n  long long a[3], s = 0;\n  for (int i = 0; i < n; i++) if (a[i]) "
        "s++; else break;\n  return s;\n}",
        language_named("c"));
    EXPECT_THAT(kinds_in(code), ElementsAre(Kind::Function, Kind::Declaration, Kind::Loop, Kind::If,
                                            Kind::Simple, Kind::Else, Kind::Jump, Kind::Return));
    EXPECT_EQ(code.text_of(code.statements[2].condition), "i < n");
    ASSERT_EQ(code.variables.size(), 4U);
    EXPECT_EQ(code.variables[1].type, "long long");
    EXPECT_EQ(code.variables[1].indirections, 1);
    EXPECT_EQ(code.text_of(code.variables[2].initial_value), "0");
}

TEST(Structure, ReadsPythonByItsIndentation) {
    const Structure code("def f(a):\r\n\tfor x in (a +\r\n a):\r\n\t\tif x: return 1\r\n\treturn 0\r\n",
                         language_named("python3"));
    EXPECT_THAT(kinds_in(code),
                ElementsAre(Kind::Function, Kind::Loop, Kind::If, Kind::Return, Kind::Return));
    EXPECT_EQ(code.statements[3].parent, 2U);
    EXPECT_EQ(code.statements[4].parent, 0U);
}

TEST(Structure, StaysInsideAnyText) {
    const auto pieces =
        split_words("if else for while do int def f x ( ) { } [ ] ; : , = return class 1 \"a\"");
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    for (int round = 0; round < 600; ++round) {
        std::string text = "int f() {";
        for (int count = 0; count < 30; ++count)
            text += pieces[random() % pieces.size()] + (random() % 6 == 0 ? "\n  " : " ");
        const Structure code(text, round % 2 == 0 ? language_named("c") : language_named("python3"));
        for (const Statement& statement : code.statements)
            ASSERT_LE(statement.whole.end, code.tokens.size()) << text;
    }
}

}  // namespace
}  // namespace judge
