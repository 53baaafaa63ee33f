#include "problems/formats/pairing.hpp"

#include <array>

#include "support/basics.hpp"

namespace judge {
namespace {

/// "NAME=INPUT+ANSWER" for each test, then "?FILE" for each rival and "!FILE" for each half.
std::string paired(const std::string& names) {
    const auto words = split_words(names);
    const Pairing pairing = pair_tests({words.begin(), words.end()});
    std::vector<std::string> parts;
    parts.reserve(words.size());
    for (const auto& pair : pairing.pairs)
        parts.push_back(pair.name + "=" + pair.input.string() + "+" + pair.answer.string());
    for (const auto& rival : pairing.rivals) parts.push_back("?" + rival.file.string());
    for (const auto& half : pairing.halves) parts.push_back("!" + half.string());
    return join(parts, " ");
}

TEST(Pairing, FindsTheWordsForInputAndAnswerWhereverTheyStand) {
    const std::vector<std::array<std::string, 3>> tests{
        {"1", "input1.txt", "output1.txt"},
        {"01", "input/input01.txt", "output/output01.txt"},
        {"1", "in/1.in", "out/1.out"},
        {"01", "01", "01.a"},
        {"1", "1.in", "1.sol"},
        {"add.3", "add.in.3", "add.out.3"},
        {"1", "I.1", "O.1"},
        {"big", "big.in", "big.expected"},
        {"1", "1.in.txt", "1.out.txt"},
        {"cases/x", "cases/x/in", "cases/x/expected_output.txt"},
        {"t/1", "t/in1.txt", "t/expected/in1.txt"},
        {"test1", "testInput1.TXT", "testOutput1.TXT"},
        {"PARITY1", "PARITY.I1", "PARITY.O1"},
        {"001", "001.dat", "001.ans"},
        {"a", "in/a.txt", "out/a.txt"},
        {"testcase1", "testcase1.txt", "expected1.txt"}};
    for (const auto& [name, input, answer] : tests)
        EXPECT_EQ(paired(input + " " + answer), name + "=" + input + "+" + answer);
}

TEST(Pairing, StandardEndingsOutrankAnyWordInTheName) {
    EXPECT_EQ(paired("no-input.in no-input.out no-output.in no-output.ans no-output.out"),
              "no-input=no-input.in+no-input.out no-output=no-output.in+no-output.ans");
}

TEST(Pairing, KeepsNumbersApart) {
    EXPECT_EQ(paired("in_1_11 out_11_1"), "!in_1_11 !out_11_1");
}

TEST(Pairing, ReportsRivalsAndHalves) {
    EXPECT_EQ(paired("1.in 1.out 1.expected"), "1=1.in+1.out ?1.expected");
    EXPECT_EQ(paired("input1.txt output1.txt expected1.txt"), "1=input1.txt+expected1.txt ?output1.txt");
    EXPECT_EQ(paired("01 01.a 02 03.a"), "01=01+01.a !03.a !02");
}

TEST(Pairing, LeavesSourcesAndDocumentsAlone) {
    EXPECT_EQ(paired("input.py output.py solution.cpp 1.md 1.ans"), "!1.ans");
}

TEST(Pairing, AWordInTheTestsOwnNameGivesNoRole) {
    EXPECT_EQ(paired("no_solution/input.txt no_solution/output.txt"),
              "no_solution=no_solution/input.txt+no_solution/output.txt");
    EXPECT_EQ(paired("ok.in ok.sol correct.in correct.sol"),
              "correct=correct.in+correct.sol ok=ok.in+ok.sol");
}

}  // namespace
}  // namespace judge
