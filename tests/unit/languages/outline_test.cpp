
#include "programs/languages/outline.hpp"

#include "programs/languages/c/c.hpp"
#include "programs/languages/encoding.hpp"
#include "programs/languages/java/java.hpp"
#include "programs/languages/python/python.hpp"
#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

JavaClasses java_classes(const std::string& text) {
    return java_classes_in(language_named("java").tokens(text));
}

bool has_legacy_literal_in(const std::string& id, std::string_view text) {
    return has_legacy_literal(text, language_named(id).encoding, language_named(id).notation);
}

TEST(JavaOutline, FindsTheClassesPastCommentsAndNesting) {
    const auto outline = java_classes(
        "package a.b; /* public class No { */ class A { Object o = A.class; static class B { "
        "public static void main(String[] s) {} } } public final class C<T> { char c = '{'; }");
    EXPECT_EQ(outline.public_class, "C");
    EXPECT_THAT(outline.main_classes, ElementsAre("a.b.A$B"));
}

TEST(Outline, ABackslashContinuesACommentInCButNotInJava) {
    for (const std::string line_end : {"\n", "\r\n"}) {
        const std::string comment = "// C:\\labs\\" + line_end;
        EXPECT_THAT(java_classes(comment + "package a;\nclass B { public static void main(String[] s) {} }")
                        .main_classes,
                    ElementsAre("a.B"));
        EXPECT_EQ(outline_c(language_named("c"), comment + "int main() {}").start, Start::No);
    }
}

TEST(COutline, OnlyADefinitionOfMainStartsAProgram) {
    for (const char* text : {"int main() {}", "auto main() -> int {}", "main(argc, argv) int argc; {}"})
        EXPECT_EQ(outline_c(language_named("c"), text).start, Start::Yes) << text;
    for (const char* text : {"// int main() {}", "int main();", "void f() { app.main(); }"})
        EXPECT_EQ(outline_c(language_named("c"), text).start, Start::No) << text;
}

TEST(COutline, ASignatureLeavesOutTheNamesOfParameters) {
    const auto signature = [](const char* text) {
        return outline_c(language_named("c"), text).definitions.at(0).signature;
    };
    EXPECT_EQ(signature("int S::f(int a) {}"), signature("int S::f(int other) {}"));
    EXPECT_NE(signature("int S::f(int a) {}"), signature("int S::f(long a) {}"));
    EXPECT_THAT(outline_c(language_named("c"), "static int f() {} namespace { int g() {} }").definitions,
                IsEmpty());
}

TEST(PythonOutline, TellsALibraryFromAScript) {
    EXPECT_EQ(outline_python("'''print(input())'''\ndef f():\n    print(input())\n").start, Start::No);
    EXPECT_EQ(outline_python("TABLE = dict()\n").start, Start::Perhaps);
    EXPECT_EQ(outline_python("print(input())\n").start, Start::Yes);
}

TEST(FileIndex, FindsAHeaderAsAnIdeOnWindowsWould) {
    const FileIndex index({"a/main.c", "a/lib/Plus.h", "b/lib/plus.h"});
    EXPECT_EQ(index.find({"lib\\plus.h", Reference::Search::Anywhere}, "a/main.c").value().file, 1);
    EXPECT_FALSE(index.find({"plus.h", Reference::Search::IncludeFolders}, "a/main.c"));
}

}  // namespace

TEST(LegacyText, CountsInLiteralsAndNotInComments) {
    EXPECT_TRUE(has_legacy_literal_in("c", "puts(\"Gr\xF6n\");"));
    EXPECT_FALSE(has_legacy_literal_in("c", "puts(\"Grön\"); // gr\xF6n"));
    EXPECT_TRUE(has_legacy_literal_in("python3", "print(a // 2, 'Gr\xF6n')"));
    EXPECT_TRUE(has_legacy_literal_in("python3", "print('''a\nGr\xF6n''')"));
    EXPECT_FALSE(has_legacy_literal_in("python3", "print('a')  # 'Gr\xF6n'"));
    EXPECT_FALSE(has_legacy_literal_in("python3", "# coding: latin-1\nprint('Gr\xF6n')"));
}

TEST(JavaOutlines, ACompactSourceFileIsAProgram) {
    EXPECT_EQ(
        language_named("java").outline("A.java", "record P(int x) {}\nvoid main() { IO.println(1); }").start,
        Start::Yes);
}

}  // namespace judge
