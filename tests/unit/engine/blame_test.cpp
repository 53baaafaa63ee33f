#include "engine/blame.hpp"

#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

Source with_tests(const std::string& ending, const std::string& tests) {
    return {.language = built_in_languages().for_file("a" + ending),
            .files = {{"a" + ending, "a" + ending, "\n\n"},
                      {"t" + ending, "t" + ending, tests + "\n\n", SourceFile::Origin::Problem}}};
}

TEST(Blame, AnErrorInTheTestsIsTheTeachersUnlessAStudentMustDefineTheName) {
    const Source cpp = with_tests(".cpp", "#include <zlib.h>\n#include \"stack.h\"");
    for (const char* said :
         {"t.cpp:2:5: error: expected ';' before '}' token",
          "a.cpp:1:1: warning: unused\nt.cpp:1:10: fatal error: zlib.h: No such file or directory"})
        EXPECT_TRUE(first_error_in_tests(cpp, said)) << said;
    for (const char* said :
         {"t.cpp:2:10: fatal error: stack.h: No such file or directory",
          "t.cpp:2:5: error: 'half' was not declared in this scope",
          "In file included from t.cpp:2:\na.cpp:1:1: error: expected ';'\nt.cpp:2:1: error: expected '}'"})
        EXPECT_FALSE(first_error_in_tests(cpp, said)) << said;
    const Source java = with_tests(".java", "");
    EXPECT_TRUE(first_error_in_tests(java, "t.java:1: error: package org.assertj.core does not exist"));
    EXPECT_FALSE(first_error_in_tests(java, "t.java:1: error: package shop does not exist"));
}

TEST(Blame, ARunTellsWhatItWasDenied) {
    EXPECT_EQ(
        refusal_told_by("PermissionError: [Errno 13] Permission denied: '/usr/share/dict/words'", "", ""),
        Refusal::File);
    EXPECT_EQ(refusal_told_by("ModuleNotFoundError: No module named 'numpy'", "", ""), Refusal::Library);
    EXPECT_EQ(refusal_told_by("", "¤1.00", "$1.00"), Refusal::Locale);
    EXPECT_EQ(refusal_told_by("", "¤1.00", "¤2.00"), std::nullopt);
    EXPECT_EQ(refusal_told_by("File \"socket.py\"\nPermissionError: Operation not permitted", "", ""),
              std::nullopt);
}

TEST(Blame, PausingTheConsoleNeedsNoProcess) {
    const auto is_harmless = [](const std::string& text) {
        return only_controls_the_console(with_tests(".c", text));
    };
    EXPECT_TRUE(is_harmless(R"(system("PAUSE"); system("color 0a");)"));
    EXPECT_FALSE(is_harmless(R"(system("pause"); system(command);)"));
    EXPECT_FALSE(is_harmless(R"(system("pause"); fork();)"));
    EXPECT_FALSE(is_harmless("clone(a);"));
}

}  // namespace
}  // namespace judge
