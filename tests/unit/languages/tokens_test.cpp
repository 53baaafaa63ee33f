#include "programs/languages/arrangement.hpp"
#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

std::string split(const std::string& id, const std::string& text) {
    std::vector<std::string> texts;
    for (const Token& token : language_named(id).tokens(text)) texts.emplace_back(token.text);
    return join(texts, "|");
}

TEST(Lexer, TakesItsCommentsAndOperatorsFromTheLanguage) {
    EXPECT_EQ(split("c", "a // b\n# c"), "a|#|c");
    EXPECT_EQ(split("python3", "a // b\n# c"), "a|//|b");
    EXPECT_EQ(split("python3", "a[::-1]"), "a|[|:|:|-|1|]");
    EXPECT_EQ(split("pascal", "a { b } (* c *) 'it''s'"), "a|'it'|'s'");
}

TEST(Lexer, KeepsAStringWholeWithItsPrefix) {
    EXPECT_EQ(split("python3", R"(x in"a" + rf'{b}\'')"), R"(x|in|"a"|+|rf'{b}\'')");
    EXPECT_EQ(split("cpp", "u8R\"x(a)\"\n)x\";"), "u8R\"x(a)\"\n)x\"|;");
    EXPECT_EQ(split("java", "\"\"\"\n\\\"\"\"a\"\"\";"), "\"\"\"\n\\\"\"\"a\"\"\"|;");
}

TEST(Lexer, EndsANumberBeforeAMethodOrARange) {
    EXPECT_EQ(split("cpp", "1'000 1.5e-3 1.f 2.e9"), "1'000|1.5e-3|1.f|2.e9");
    EXPECT_EQ(split("rust", "1..n x.0.sort"), "1|.|.|n|x|.|0|.|sort");
}

TEST(Lexer, AnUnclosedQuoteInADirectiveHidesNoComment) {
    const auto tokens =
        tokenize("#error don't\n// sort\nx", language_named("c").notation, Lexing::AllThatMayBeCode);
    EXPECT_EQ(std::ranges::count(tokens, "sort", &Token::text), 0);
    EXPECT_FALSE(tokens.back().in_directive);
}

TEST(UsersLanguages, TakeTheNotationOfTheirSyntaxAndMayHaveTheirOwn) {
    const Scratch folder;
    write_file(folder.path() / "own.yaml", R"(
mojo: {extensions: [.mojo], tool: mojo, run: [x], syntax: python}
lua: {extensions: [.lua], tool: lua, run: [x], notation: {line_comment: --}}
)");
    const Languages languages(
        {JUDGE_SOURCE_DIR "/judge/programs/languages/languages.yaml", folder.path() / "own.yaml"});
    EXPECT_EQ(languages.named("mojo", {}).tokens("a # b").size(), 1);
    EXPECT_EQ(languages.named("Lua", {}).tokens("a -- b").size(), 1);
}

std::string entry_of(const std::string& id, const Files& texts) {
    std::vector<SourceFile> files;
    for (const auto& [name, text] : texts) files.push_back({name, name, text});
    return arrange(files, language_named(id), {"folder"}).entry;
}

TEST(Entries, OfAProblemsOwnProgramsAreChosenAsAStudentsAre) {
    EXPECT_EQ(entry_of("python3", {{"a.py", "print(1)"}, {"b.py", "import a\nprint(input())"}}), "b.py");
    EXPECT_EQ(entry_of("python3", {{"main.py", "print(input())"}, {"__main__.py", "import main"}}),
              "__main__.py");
    EXPECT_EQ(entry_of("c", {{"a.c", "int f() {}"}, {"b.c", "int main() {}"}}), "b.c");
    EXPECT_EQ(entry_of("rust", {{"a.rs", "pub fn f() {}"}, {"b.rs", "mod a; fn main() {}"}}), "b.rs");
    EXPECT_THAT(
        refusal_from([] { entry_of("python3", {{"a.py", "print(input())"}, {"b.py", "print(input())"}}); }),
        HasSubstr("cannot tell which file to run"));
}

}  // namespace

}  // namespace judge
