#include "programs/languages/forbidden.hpp"

#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

struct Snippet {
    std::string ending;
    std::string text;
};

/// 0 if no forbidden name is used.
int line_of_use(const Snippet& snippet) {
    const Language* language = built_in_languages().for_file("a" + snippet.ending);
    const Notation notation = language != nullptr ? language->notation : Notation();
    for (const char* name : {"sort", "sorted", "Array.Sort"}) {
        if (const int line = line_of_mention(snippet.text, notation, last_part_of(name))) return line;
    }
    return 0;
}

}  // namespace

TEST(ForbiddenNames, AreFoundWhateverStandsBeforeThem) {
    for (const Snippet& snippet :
         std::vector<Snippet>{{".py", "y = 4 // 2; x.sort()"},
                              {".py", R"(print(f'{n:#x} {{}} { {1: 2}[1] } {sorted(a)}'))"},
                              {".py", R"x(print(f"{" ".join(sorted(a))}"))x"},
                              {".py", R"x(print(rf"\{sorted(a)}"))x"},
                              {".py", R"(print(f"{a} b" + str(sorted(c)) + "d"))"},
                              {".js", "console.log(`${a.sort()}`)"},
                              {".js", R"(s.split(/"/).sort().join("-"))"},
                              {".js", R"(s.split(/\//).sort())"},
                              {".rs", "fn f<'a>(a: &mut [u8]) { a.sort(); g('b') }"},
                              {".rs", R"(if c == '"' { a.sort(); print!("x") })"},
                              {".go", "s := `//`; sort.Ints(a)"},
                              {".kt", R"(println("${a.sorted().joinToString(" ")}"))"},
                              {".cs", R"x(Write($"{Show(Array.Sort(a))}");)x"},
                              {".pas", R"(Write('\'); List.SORT; Write('a');)"},
                              {".hs", "x' = sort x'"},
                              {".hs", "main = print$sort a"},
                              {".hs", "b = a // [(1, sort c)]"},
                              {".hs", "b = a --> sort c"},
                              {".hs", "b = (sort :: [Int] -> [Int]) a"},
                              {".ml", "let f (a : 'a list) = List.sort compare a"},
                              {".rb", "puts s.split(//).sort"},
                              {".rb", R"(puts "#{a.join(" ").chars.sort}")"},
                              {".rb", R"(puts %Q(#{a.sort}))"},
                              {".rb", "puts %w[# b].sort"},
                              {".rb", "puts %w[a # b].sort"},
                              {".rb", "puts %q(it's # 1), a.sort, 'b'"},
                              {".rb", "puts %r{a{2} #{b.sort}}"},
                              {".rb", "puts %W{#{a} # #{b.sort}}"},
                              {".rb", "puts n%q[a.sort.first]"},
                              {".rb", "puts ?# + a.sort.join"},
                              {".lua", "n = 7 // 2; table.sort(a)"}}) {
        EXPECT_EQ(line_of_use(snippet), 1) << snippet.text;
    }
}

TEST(ForbiddenNames, AreFoundAfterARawStringThatEndsInABackslash) {
    EXPECT_EQ(line_of_use({".go", "a := `\\`\nsort.Ints(x)\nb := `y`"}), 2);
    EXPECT_EQ(line_of_use({".kt", R"(f("""\""", x.sort(), """y"""))"}), 1);
    EXPECT_EQ(line_of_use({".cs", R"(f(@"\", Array.Sort(a), "x");)"}), 1);
    EXPECT_EQ(line_of_use({".rs", R"(f(r"\", a.sort(), "x");)"}), 1);
    EXPECT_EQ(line_of_use({".rs", R"(f(r#"\"#, a.sort(), "x");)"}), 1);
}

TEST(ForbiddenNames, AreFoundAfterATextWhoseEndIsNotRecognised) {
    for (const Snippet& snippet : std::vector<Snippet>{{".rs", "f(\"a\nb\", a.sort(), \"c\");"},
                                                       {".rs", "f(\"a /* b\n\"); a.sort(); /* c */"},
                                                       {".ml", "f \"a\nb\" (List.sort c a) \"c\""},
                                                       {".ml", "let s = {|(*|} in\nList.sort c a"},
                                                       {".rb", "f(\"#{a}\nb\", a.sort, \"c\")"},
                                                       {".cs", "f(@\"a\nb\", Array.Sort(a), \"c\");"}}) {
        EXPECT_EQ(line_of_use(snippet), 2) << snippet.text;
    }
}

TEST(ForbiddenNames, AreAllowedInCommentsAndStrings) {
    for (const Snippet& snippet :
         std::vector<Snippet>{{".py",
                               "# sort\nx = 'sort' # it's sorted\n'''a\nsort'''\nprint(f'sorted: {a}', "
                               "'{sort}', f'{{sort}}')"},
                              {".js", "// sort\n/* sort */ f('sort', `a\nsort ${b} sort`, /sort/)"},
                              {".rs", R"(/* sort */ print!("\" {sort}"); // sort)"},
                              {".go", "s := `a\nsort` // sort"},
                              {".kt", R"(println("${a} sort $b") // sort)"},
                              {".cs", R"(Write("{Sort}", $"{a} Sort"); // Sort)"},
                              {".pas", "{ sort } (* sort *) Write('it''s a sort'); // sort"},
                              {".hs", "-- sort\n{- a\nsort -}\nx' = \"sort\"\nsort' = 1"},
                              {".ml", "(* a\nsort *) let s = \"sort\""},
                              {".rb", "puts %w[sort\nit], %q(a.sort) # sort"},
                              {".rb", "# sort\n=begin\nsort\n=end\nputs '#{sort}', \"#{a} sort\""}}) {
        EXPECT_EQ(line_of_use(snippet), 0) << snippet.text;
    }
}

TEST(ForbiddenNames, AreFoundOnlyAfterAContinuedStringWithEitherLineEnding) {
    EXPECT_EQ(line_of_use({".py", "a = 'do not \\\nsort'\nb.sort()"}), 3);
    EXPECT_EQ(line_of_use({".py", "a = 'do not \\\r\nsort'\r\nb.sort()"}), 3);
    EXPECT_EQ(line_of_use({".cpp", "f(\"a \\\nb\", sort(c));"}), 2);
    EXPECT_EQ(line_of_use({".cpp", "f(\"a \\\r\nb\", sort(c));"}), 2);
}

const Notation& notation_of_c() {
    return built_in_languages().for_file("a.c")->notation;
}

TEST(ForbiddenNames, AreRenamedInCodeAlone) {
    EXPECT_EQ(with_word_renamed("#include <list>\nlist(__builtin_list, \"list\"); // list", notation_of_c(),
                                "list", "x"),
              "#include <list>\nx(x, \"list\"); // list");
}

TEST(ForbiddenNames, CouldBeJoinedFromParts) {
    EXPECT_EQ(line_of_joined_word("\n#define F(a) q##a", notation_of_c()), 2);
    EXPECT_EQ(line_of_joined_word("qs\\\nort(a);", notation_of_c()), 1);
    EXPECT_EQ(line_of_joined_word("#define F(a) \\\n  #a \"##\"", notation_of_c()), 0);
}

TEST(Warnings, CanBeHiddenByPragmasAndLineMarks) {
    for (const char* text :
         {"#pragma GCC diagnostic ignored \"-Wall\"", "# pragma GCC system_\\\nheader", "# 1 \"a.h\" 3",
          "#line 5 \"other\"", "_Pragma(\"x\")", "@SuppressWarnings(\"all\")"})
        EXPECT_EQ(line_that_hides_warnings(text, notation_of_c()), 1) << text;
    EXPECT_EQ(line_that_hides_warnings("#pragma once\n#pragma GCC optimize(\"O2\")\nint line, diagnostic;",
                                       notation_of_c()),
              0);
}

}  // namespace judge
