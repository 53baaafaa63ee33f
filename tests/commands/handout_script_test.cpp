#include "support/workspace.hpp"

namespace judge {
namespace {

class HandoutScript : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        make_problem();
    }
    void add_sample(const std::string& name, const std::string& output, const std::string& answer,
                    const std::string& rules = "") const {
        write("p/data/sample/" + name + ".in", output);
        write("p/data/sample/" + name + ".ans", answer);
        if (!rules.empty())
            write("p/data/sample/" + name + ".yaml", "output_validator_args: [" + rules + "]\n");
    }
    [[nodiscard]] CommandResult check(const std::string& program, const std::string& before = "") const {
        judge("export p --for students --out handout --force");
        return shell(before + " /usr/bin/python3 handout/check.py p " + program);
    }
};

TEST_F(HandoutScript, ComparesAsJudgeDoes) {
    const std::vector<std::string> outputs{"Yes 1.0\n",  "yes  1.0",   "Yes 1.0\n\n",
                                           "Yes 1.05\n", "Yes +1e0\n", "Yes 1.2\n",
                                           "Yes nan\n",  "Yes\n",      "Yes 1.0 0\n"};
    int count = 10;
    for (const char* rules :
         {"", "case_sensitive", "space_change_sensitive", "float_relative_tolerance, '0.1'"}) {
        for (const auto& output : outputs) add_sample(std::to_string(count++), output, "Yes 1.0\n", rules);
    }
    write_c("echo.c", "for (int byte; (byte = getchar()) != EOF;) putchar(byte);");
    const CommandResult result = check("echo.c");
    EXPECT_EQ(result.exit_code, 1);
    const SubmissionResult judged = run("p echo.c --test sample");
    ASSERT_EQ(judged.tests.size(), 36);
    for (const auto& test : judged.tests)
        EXPECT_THAT(result.output,
                    HasSubstr((test.verdict == Verdict::AC ? "ok     " : "FAILED ") + test.name));
    EXPECT_THAT(read("handout/problems/public-tests.json"), Not(HasSubstr("secret")));
}

TEST_F(HandoutScript, FindsJavasMainClassAsJudgeDoes) {
    add_sample("1", "", "ok\n");
    write("lab 1.java",
          "class Helper {}\npublic class Main { public static void main(String[] a) { "
          "System.out.println(\"ok\"); } }");
    const CommandResult result = check("'lab 1.java'");
    if (contains(result.output, "not installed")) GTEST_SKIP() << result.output;
    EXPECT_EQ(result.exit_code, 0) << result.output << result.errors;
}

TEST_F(HandoutScript, UsesASpecialCheckerOrSaysThatItCannot) {
    add_sample("1", "1\n", "xy\n");
    write_c("p/output_validator/check.c", "return getchar() == 'x' ? 42 : 43;");
    write("p/judge.yaml", "languages: [python3]\n");
    write("a.py", "print('xz')");
    EXPECT_EQ(check("a.py").exit_code, 0);
    EXPECT_THAT(read("handout/README.md"), HasSubstr("python3 check.py p your-program.py"));
    const CommandResult without_compiler = check("a.py", "PATH=/nowhere");
    EXPECT_EQ(without_compiler.exit_code, 3);
    EXPECT_THAT(without_compiler.output,
                HasSubstr("special checker, which cannot be built: check.c needs gcc"));
}

}  // namespace
}  // namespace judge
