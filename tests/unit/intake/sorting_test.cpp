
#include "classroom/intake/sorting.hpp"

#include <deque>

#include "base/installation.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

const std::string c_main = "int main() {}\n";
const std::string script = "print(input())\n";

class SortingFiles : public testing::Test {
protected:
    /// For each problem: its files with the main one first, "?" if it is held, or "-" if it was left out.
    std::string sort(const Files& files, const std::vector<std::string>& ids = {"add"}) {
        const OwnedFolder folder = scratch.make_folder();
        write_files(folder.path(), files);
        std::deque<Problem> problems;
        WantedProblems wanted;
        for (const auto& id : ids) {
            Problem& problem = problems.emplace_back(Problem{.id = id, .root = scratch.path() / id});
            for (const fs::path& included : visible_entries(problem.root / "include"))
                problem.include_folders.emplace(languages.named(included.filename(), {}), included);
            wanted.push_back({&problem});
        }
        Unpacker unpacker(scratch);
        sorting = FileSorter(wanted, languages)
                      .sort(unpacker.expand(unpacker.open_download(folder.path())), wanted);
        std::vector<std::string> programs;
        for (const auto& selection : sorting.selections) {
            std::vector<std::string> names;
            for (const auto& file : selection.program.value_or(ProgramFiles()).files)
                names.push_back(file.name);
            if (names.empty()) names.emplace_back(selection.doubts.empty() ? "-" : "?");
            programs.push_back(join(names, " "));
        }
        return join(programs, " | ");
    }

    /// Whether the first problem would be held with this many of 100 points.
    [[nodiscard]] bool holds(double score) const {
        return std::ranges::any_of(sorting.selections[0].doubts,
                                   [&](const Doubt& doubt) { return doubt.holds_score(score, 100); });
    }

    Scratch scratch;
    Languages languages{{Installation{JUDGE_BUILD_DIR}.languages()}};
    Sorting sorting;
};

TEST_F(SortingFiles, HeadersAndDataOfAnyEndingComeAlong) {
    EXPECT_EQ(sort({{"lab/src/main.cpp", "#include \"Plus.H\"\nint main() { open(\"data/n.bin\"); }"},
                    {"lab/include/plus.h", "#include \"plus.tpp\"\n"},
                    {"lab/include/plus.tpp", ""},
                    {"lab/data/n.bin", ""}}),
              "src/main.cpp data/n.bin include/plus.h include/plus.tpp");
    EXPECT_FALSE(holds(0));
}

TEST_F(SortingFiles, ASourceIsFoundByWhatItDefines) {
    EXPECT_EQ(sort({{"main.c", "long sum(long, long);\nint main() { sum(1, 2); }"},
                    {"lib/impl.c", "long sum(long a, long b) {}"},
                    {"other.c", "int unrelated() {}"}}),
              "main.c lib/impl.c");
    EXPECT_TRUE(holds(0));
    EXPECT_FALSE(holds(50));
}

TEST_F(SortingFiles, TwoVersionsOfALibraryHoldAllButFullMarks) {
    EXPECT_EQ(sort({{"main.c", "#include \"s.h\"\nint main() { f(); }"},
                    {"s.h", "int f();"},
                    {"s.c", "#include \"s.h\"\nint f() {}"},
                    {"s_new.c", "#include \"s.h\"\nint f() { 1; }"}}),
              "main.c s.c s.h");
    EXPECT_TRUE(holds(50));
    EXPECT_FALSE(holds(100));
}

TEST_F(SortingFiles, TestsScrapsAndBuildFoldersGiveWay) {
    for (const char* other :
         {"add_test.c", "tests/check.c", "tempCodeRunnerFile.c", "build/generated.c", "add.c~"}) {
        EXPECT_EQ(sort({{"prog.c", c_main}, {other, "int main() { other; }"}}), "prog.c") << other;
        EXPECT_TRUE(holds(0)) << other;
        EXPECT_FALSE(holds(25)) << other;
    }
    EXPECT_EQ(sort({{"test.c", c_main}}), "test.c");
}

TEST_F(SortingFiles, WhatToolsLeaveHoldsNothing) {
    EXPECT_EQ(sort({{"venv/main.py", script},
                    {"venv/bin/tool.py", script + "#"},
                    {"venv/lib/python3.9/os.py", ""},
                    {"a.out", "\177ELF"},
                    {"README.md", ""},
                    {".git/x.py", script}}),
              "main.py");
    EXPECT_FALSE(holds(0));
    EXPECT_EQ(sorting.fates.size(), 6);
}

TEST_F(SortingFiles, ANameChoosesAmongPrograms) {
    EXPECT_EQ(sort({{"add.c", c_main}, {"play.c", c_main + "//"}}), "add.c");
    EXPECT_FALSE(holds(50));
    EXPECT_EQ(sort({{"add.c", c_main}, {"main.c", c_main + "//"}}), "add.c");
    EXPECT_TRUE(holds(50));
    EXPECT_EQ(sort({{"add_a.c", c_main}, {"add_b.c", c_main + "//"}}), "?");
    EXPECT_EQ(sort({{"add.c", c_main}, {"copy/add.c", c_main}}), "add.c");
    EXPECT_FALSE(holds(0));
}

TEST_F(SortingFiles, ALibraryWithAMainOfItsOwnIsNoRival) {
    EXPECT_EQ(sort({{"Adder.java", "class Adder { public static void main(String[] a) { Pair p; } }"},
                    {"Pair.java", "class Pair { public static void main(String[] a) {} }"}}),
              "Adder.java Pair.java");
    EXPECT_EQ(
        sort({{"run.py", "import maths\n" + script}, {"maths.py", "if __name__ == '__main__': print(1)\n"}}),
        "run.py maths.py");
}

TEST_F(SortingFiles, EachProblemTakesTheNearestOfTwoHelpers) {
    const std::string user = "int main() { help(); }";
    EXPECT_EQ(sort({{"add/main.c", user},
                    {"add/h.c", "int help() {}"},
                    {"neg/main.c", user},
                    {"neg/k.c", "int help() { 1; }"}},
                   {"add", "neg"}),
              "main.c h.c | main.c k.c");
}

TEST_F(SortingFiles, AProblemIsLeftOutOnlyIfNothingCouldBeIt) {
    EXPECT_EQ(sort({{"add.c", c_main}, {"notes.txt", "No time."}}, {"add", "neg"}), "add.c notes.txt | -");
    for (const char* other : {"neg.pdf", "q2.ipynb", "more.zip"})
        EXPECT_THAT(sort({{"add.c", c_main}, {other, "?"}}, {"add", "neg"}), testing::EndsWith("| ?"))
            << other;
    EXPECT_EQ(sort({{"add.c", c_main}, {"q2.c", c_main + "//"}}, {"add", "neg"}), "add.c | q2.c");
    EXPECT_EQ(sort({{"q1.c", c_main}, {"q2.c", c_main + "//"}}, {"add", "neg"}), "? | ?");
}

TEST_F(SortingFiles, TheTeachersDriverSaysWhichFilesItNeeds) {
    write_file(scratch.path() / "add/include/c/driver.c",
               "int push(); int pop();\nint main() { push(); pop(); }");
    EXPECT_EQ(sort({{"a.c", "int push() {}"}, {"b.c", "int pop() {}"}, {"mine.c", c_main}}), "a.c b.c");
}

TEST_F(SortingFiles, TooManyProgramsAreRefused) {
    Files files;
    for (int number = 0; number < 101; ++number) files[std::to_string(number) + ".c"] = c_main;
    EXPECT_EQ(sort(files), "?");
    EXPECT_THAT(sorting.selections[0].doubts.at(0).reason, HasSubstr("more than 100 programs"));
}

}  // namespace

TEST_F(SortingFiles, WhatMayBeTheRealAnswerHoldsAllButFullMarks) {
    for (const char* other : {"bin/add.py", "test/add.py"}) {
        sort({{"play.py", script}, {other, script + "#"}});
        EXPECT_TRUE(holds(50)) << other;
    }
    for (const char* other : {"helper (1).py", "helper_v2.py", "helper2.py"}) {
        sort({{"add.py", "import helper\n" + script}, {"helper.py", "x = 1"}, {other, "x = 2"}});
        EXPECT_TRUE(holds(50)) << other;
        EXPECT_FALSE(holds(100)) << other;
    }
}

TEST_F(SortingFiles, WorkInAProblemsFolderIsNotPassedOver) {
    for (const char* other : {"add/q2.py", "neg/Main.R"})
        EXPECT_THAT(sort({{"add/add.py", script}, {other, script + "#"}}, {"add", "neg"}),
                    testing::EndsWith("| ?"))
            << other;
}

TEST_F(SortingFiles, APackageIsRunFromTheFolderAboveIt) {
    EXPECT_EQ(sort({{"lab/app/main.py", "from app.core import f\n" + script}, {"lab/app/core.py", ""}}),
              "app/main.py app/core.py");
}

TEST_F(SortingFiles, AZeroIsHeldIfTheDriverWantsAnotherName) {
    write_file(scratch.path() / "add/include/python3/main.py", "import sol\n");
    sort({{"ann.py", "def add(): pass\n"}});
    EXPECT_TRUE(holds(0));
}

}  // namespace judge
