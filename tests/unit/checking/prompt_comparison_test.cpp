#include "problems/checking/prompt_comparison.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "problems/checking/screen_lines.hpp"
#include "problems/checking/wordings.hpp"

namespace judge {
namespace {

using testing::ElementsAre;

/// In a screen, what was typed stands in braces.
std::vector<Turn> turns_on(const std::string& screen) {
    std::vector<Turn> turns(1);
    for (const char byte : screen) {
        if (byte == '}') {
            turns.back().typed += '\n';
            turns.emplace_back();
        } else if (byte == '{') {
            turns.back().waits = true;
        } else {
            (turns.back().waits ? turns.back().typed : turns.back().printed) += byte;
        }
    }
    return turns;
}

struct Shown {
    std::string screen;
    std::string answer;
};

SubmissionResult result_of(const std::vector<Shown>& tests, const ComparisonOptions& options = {},
                           const WordingRulings& rulings = {}, const std::string& source = "") {
    std::vector<InputAndAnswer> texts;
    for (const auto& [screen, answer] : tests) {
        texts.push_back({"", answer});
        for (const Turn& turn : turns_on(screen)) texts.back().input += turn.typed;
    }
    const TestSettings settings{.comparison = options,
                                .answer_words = std::make_shared<const AnswerWords>(answer_words_of(texts))};
    SubmissionResult result;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const Judgement judgement = compare_among_prompts(turns_on(tests[index].screen), texts[index].input,
                                                          tests[index].answer, settings);
        result.tests.push_back(
            {.verdict = judgement.verdict, .message = judgement.message, .wording = judgement.wording});
    }
    settle_wording(result, rulings, source);
    return result;
}

/// Such as "AC WA", or "held".
std::string outcome_of(const std::vector<Shown>& tests, const ComparisonOptions& options = {}) {
    const SubmissionResult result = result_of(tests, options, {}, tests[0].screen);
    Arguments codes;
    for (const TestResult& test : result.tests) codes.emplace_back(code_of(test.verdict));
    return result.open_wordings.empty() ? join(codes, " ") : "held";
}

TEST(Prompts, AndLabelsMayStandAroundTheAnswer) {
    EXPECT_EQ(outcome_of({{"2 numbers: {3 9}9 is the larger of 3 and 9", "9"},
                          {"2 numbers: {8 2}8 is the larger of 8 and 2", "8"}}),
              "AC AC");
    EXPECT_EQ(outcome_of({{"{2 3}Area: 6 cm^2", "6"}, {"{4 5}Area: 20 cm^2", "20"}}), "AC AC");
    EXPECT_EQ(outcome_of({{"n: {2}* \n** \n", "*\n**"}, {"n: {0}", ""}}), "AC AC");
    EXPECT_EQ(outcome_of({{"1 add, 0 show: {1}added\n1 add, 0 show: {0}1\n1 add, 0 show: {2}", "added\n1"}}),
              "AC");
    EXPECT_EQ(
        outcome_of({{"Enter n: {5}Twice: 10", "Enter n: 10"}, {"Enter n: {6}Twice: 12", "Enter n: 12"}}),
        "AC AC");
}

TEST(Prompts, HideNoWrongResult) {
    EXPECT_EQ(outcome_of({{"n: {7}7 is not a prime", "prime"}, {"n: {8}8 is not a prime", "not prime"}}),
              "WA AC");
    EXPECT_EQ(
        outcome_of({{"{5 7 8}Even: 5 7 8", "8"}, {"{1 2}Even: 1\nEven: 2", "2"}, {"{2}0\n1\n2", "1 2"}}),
        "WA WA WA");
    EXPECT_EQ(outcome_of({{"{1}$5.50", "-$5.50"}, {"{2}-$1.50", "$1.50"}, {"{3}4 <= 5", "4 < 5"}}),
              "WA WA WA");
    EXPECT_EQ(outcome_of({{"{2}**********\n**", "*\n**"}, {"{1}*\n**", "*"}}), "WA WA");
    EXPECT_EQ(outcome_of({{"yes or no? {1}", "yes"}, {"yes or no? {2}yes no", "no"}}), "WA WA");
    EXPECT_EQ(outcome_of({{"First: {1}Number 2: {1}Sum: 0", "2"}}), "WA");
    EXPECT_EQ(outcome_of({{"{3 9}Of 3 and 9 it is 0", "9"}, {"{8 2}Of 8 and 2 it is 0", "8"}}), "WA WA");
}

TEST(Prompts, HoldWhatOnlyLooksLikeALabel) {
    EXPECT_EQ(outcome_of({{"{3}From 3\n2\n1", "3 2 1"}, {"{2}From 2\n1", "2 1"}}), "held");
    EXPECT_EQ(outcome_of({{"{3}From 3\n3\n2\n1", "3 2 1"}, {"{2}From 2\n2\n1", "2 1"}}), "AC AC");
    EXPECT_EQ(outcome_of({{"{85}Grade: B+", "B"}, {"{75}Grade: C+", "C"}}), "held");
    EXPECT_EQ(
        outcome_of({{"{4}4 is a leap year", "leap year"}, {"{5}5 isn't a leap year", "not a leap year"}}),
        "AC AC");
}

TEST(Prompts, ARejectionSparesAProgramWhoseTestsSettleTheSameText) {
    const auto result = result_of({{"{1}Sum: 2", "2"}, {"{2}Sum: 4", "4"}}, {}, {{"sum: <answer>", false}});
    EXPECT_EQ(result.count(Verdict::AC), 2);
}

TEST(Prompts, TakeNoStrayByteForALabel) {
    EXPECT_THAT(result_of({{"{1}abc#", "abc"}, {"{2}bcd", "bcd"}}).open_wordings, testing::SizeIs(1));
}

TEST(Prompts, DoNotLetAResultBePrintedTwice) {
    EXPECT_EQ(outcome_of({{"{1}It is 3It is 3", "It is 3"}}), "WA");
    EXPECT_EQ(outcome_of({{"{1}Valid Valid", "Valid"}, {"{2}Not Valid", "Not Valid"}}), "WA AC");
    EXPECT_THAT(result_of({{"{1}Valid", "Valid"}, {"{2}Not ValidNot Valid", "Not Valid"}}).open_wordings,
                testing::SizeIs(1));
}

TEST(Prompts, LeaveCaseAndToleranceToTheOptions) {
    const std::vector<Shown> tests{{"{xY}result: yx", "Yx"}, {"{1}result: 0.333", "0.33"}};
    EXPECT_EQ(outcome_of(tests), "AC WA");
    EXPECT_EQ(outcome_of(tests, {.case_sensitive = true, .tolerance = {.absolute = 0.01}}), "WA AC");
}

TEST(Prompts, TheTeacherSettlesAWordingOnceForAllTests) {
    const std::vector<Shown> tests{{"{3 9}3 is larger than 9", "9"}, {"{8 2}2 is larger than 8", "8"}};
    EXPECT_THAT(result_of(tests).open_wordings,
                ElementsAre(testing::Pair("<input> is larger than <answer>", "3 is larger than 9")));
    for (const bool accepts : {true, false}) {
        const auto result =
            result_of(tests, {}, {{plain_wording("<input>  IS larger than <answer>"), accepts}});
        EXPECT_EQ(result.count(Verdict::AC), accepts ? 2 : 0);
        EXPECT_THAT(result.open_wordings, testing::IsEmpty());
    }
    EXPECT_EQ(outcome_of({{"{1}Hello 1", "Hello, 1"}, {"{2}Hello 2", "Hello, 2"}}), "held");
}

TEST(Prompts, OfAReferenceAreNoPartOfTheAnswer) {
    EXPECT_EQ(without_prompts(turns_on("1. Add\n> {1}How many?\n{5}added\n1. Add\n> {2}5\n")), "added\n5\n");
}

TEST(Screens, SetWhatWasTypedApartAndMarkTheWrongPart) {
    const auto screen = compare_among_prompts(turns_on("n: {3}Twice 3 is 7\n"), "3\n", "6", {}).screen;
    Arguments parts;
    for (const auto& [kind, text] : screen) parts.push_back(std::to_string(static_cast<int>(kind)) + text);
    EXPECT_THAT(parts, ElementsAre("0n: ", "13\n", "0Twice 3 is ", "27", "0\n"));
}

using Numbers = std::vector<int>;
using Solver = std::function<std::string(const Numbers&)>;

struct Task {
    std::size_t inputs = 1;
    Solver right;
    std::vector<Solver> wrong;
    /// Besides those that fit any task. {r} is the result, {a} and {b} are inputs, and {all} is all of them.
    Arguments labels;
};

std::string list_of(const Numbers& numbers, const std::function<bool(int)>& is_wanted,
                    const char* separator = " ") {
    Arguments words;
    for (const int number : numbers) {
        if (is_wanted(number)) words.push_back(std::to_string(number));
    }
    return join(words, separator);
}

Solver counting(int first, int past, const char* separator) {
    return [=](const Numbers& in) {
        Numbers all;
        for (int number = first; number <= (in[0] % 6) + 1 + past; ++number) all.push_back(number);
        return list_of(all, [](int) { return true; }, separator);
    };
}

Solver staircase(int first, int past) {
    return [=](const Numbers& in) {
        Arguments rows;
        for (int row = first; row <= (in[0] % 4) + 2 + past; ++row) rows.emplace_back(row, '*');
        return join(rows, "\n");
    };
}

Solver either(const char* if_even, const char* if_odd) {
    return [=](const Numbers& in) { return in[0] % 2 == 0 ? if_even : if_odd; };
}

Solver filter(int divisor, const char* separator) {
    return [=](const Numbers& in) {
        return list_of(in, [=](int one) { return one % divisor == 0; }, separator);
    };
}

Solver formula(const std::function<int(int, int)>& of) {
    return [=](const Numbers& in) { return std::to_string(of(in[0], in[1])); };
}

Solver money(const char* if_negative, const char* otherwise) {
    return [=](const Numbers& in) {
        return fmt::format("{}{}.50", in[0] < in[1] ? if_negative : otherwise, std::abs(in[0] - in[1]));
    };
}

Solver relation(const char* if_less, const char* otherwise) {
    return [=](const Numbers& in) {
        return fmt::format("{} {} {}", in[0], in[0] < in[1] ? if_less : otherwise, in[1]);
    };
}

std::vector<Task> tasks() {
    const Solver nothing = [](const Numbers&) { return ""; };
    const Solver sum_and_product = [](const Numbers& in) {
        return fmt::format("{} and {}", in[0] + in[1], in[0] * in[1]);
    };
    return {{2,
             formula(std::plus()),
             {formula(std::minus()), formula([](int a, int b) { return -a - b; }), sum_and_product, nothing},
             {"{a} + {b} = {r}", "The sum of the 2 numbers is {r}.", "Sum={r}"}},
            {2,
             formula([](int a, int b) { return std::max(a, b); }),
             {formula([](int a, int b) { return std::min(a, b); }), formula([](int a, int) { return a; }),
              formula(std::plus()), nothing},
             {"The larger of {a} and {b} is {r}", "{r} is the larger of {a} and {b}", "max({a}, {b}) = {r}"}},
            {2,
             formula(std::multiplies()),
             {formula(std::plus()), nothing},
             {"Area: {r} cm^2", "A {a} by {b} room has {r} m2"}},
            {1,
             either("not prime", "prime"),
             {either("not prime", "not prime"), either("prime", "prime"), either("not prime", "not a prime"),
              either("not prime", "prime\nnot prime"), either("prime", "not prime")},
             {"{a} is {r}", "Prime check: the number {a} is {r}!"}},
            {1,
             either("yes", "no"),
             {either("yes no", "yes no"), either("yes or no", "yes or no"), either("no", "yes"), nothing},
             {"Is {a} even? {r}", "Even (yes/no): {r}"}},
            {5,
             filter(2, " "),
             {filter(1, " "), filter(4, " "), filter(1, ", "), nothing},
             {"The even ones of {all} are: {r}", "Evens: [{r}]"}},
            {4, filter(2, "\n"), {filter(1, "\n"), filter(3, "\n")}, {"Even numbers:\n{r}"}},
            {1,
             counting(1, 0, " "),
             {counting(0, 0, " "), counting(2, 0, " "), counting(1, 1, " "), counting(0, 0, "\n")},
             {"Counting for {a}: {r}"}},
            {1, staircase(1, 0), {staircase(2, 0), staircase(1, 1), nothing}, {"Size {a}:\n{r}"}},
            {2,
             money("-$", "$"),
             {money("$", "$"), money("-$", "-$"), money("-", "")},
             {"Balance after {a} and {b}: {r}"}},
            {2,
             relation("<", ">"),
             {relation("<", "<"), relation("<=", ">="), relation("", "")},
             {"It holds that {r}"}}};
}

/// One student's way of talking.
struct Manner {
    std::string greeting;
    /// {n} is the number of the value.
    std::string prompt;
    std::string label;
    std::string farewell;
    bool takes_one_line = false;
    /// If not empty, the program goes round once for each problem of a test.
    std::string menu;

    [[nodiscard]] std::string round(const Numbers& in, const std::string& result) const {
        const std::string all = list_of(in, [](int) { return true; });
        std::string screen = menu.empty() ? "" : menu + "{1}";
        for (std::size_t index = 0; index < (takes_one_line ? 1 : in.size()); ++index)
            screen += replace_all(prompt, "{n}", std::to_string(index + 1)) + "{" +
                      (takes_one_line ? all : std::to_string(in[index])) + "}";
        const std::string with_input =
            replace_all(replace_all(label, "{a}", std::to_string(in[0])), "{b}", std::to_string(in.back()));
        return screen + replace_all(replace_all(with_input, "{all}", all), "{r}", result) + "\n";
    }
};

class InventedPrograms {
public:
    template <class Item>
    Item one_of(const std::vector<Item>& items) {
        return items[random_() % items.size()];
    }

    Manner manner_for(const Task& task) {
        Arguments labels{"{r}", "Result:\n{r}", "The answer is:\n{r}\n----------",
                         "You entered {all}.\nHere you go:\n{r}", "=== Output ===\n{r}"};
        if (!contains(task.labels[0], "\n")) append(labels, {"Result: {r}", "-> {r}", "The result is {r}."});
        append(labels, task.labels);
        append(labels, task.labels);
        return {one_of<std::string>({"", "", "Welcome!\n", "*** Lab 3, version 2.0 ***\n",
                                     "Is it yes or no? Numbers go from 1 to 20.\n"}),
                one_of<std::string>({"", "> ", "Enter a number: ", "Enter number {n}: ",
                                     "Value #{n} (1-20)? ", "Please type a number\n", "Number {n}:\n",
                                     "x{n} = ", "Give me 1 value ", "Type 1 or more numbers\n"}),
                one_of(labels),
                one_of<std::string>({"", "", "Goodbye!\n", "Thanks for using version 2.\n"}),
                random_() % 2 == 0,
                one_of<std::string>({"", "", "1. Compute\n2. Help\n0. Quit\nChoice: ",
                                     "choose (1 go, 0 leave): ", "[1] Run\n[0] Exit\n"})};
    }

    /// Empty if the tests cannot tell this solver from the right one.
    std::vector<Shown> tests_for(const Task& task, const Manner& manner, const Solver& solver,
                                 bool is_right) {
        std::vector<Shown> tests;
        bool differs = is_right;
        for (int count = 0; count < 5; ++count) {
            Shown& test = tests.emplace_back(Shown{manner.greeting, ""});
            for (auto rounds = manner.menu.empty() ? 1 : 1 + (random_() % 3); rounds > 0; --rounds) {
                Numbers in(task.inputs);
                for (int& value : in) value = 1 + static_cast<int>(random_() % 20);
                test.screen += manner.round(in, solver(in));
                test.answer += task.right(in) + "\n";
                differs |= split_words(replace_all(solver(in), ",", "")) != split_words(task.right(in));
            }
            test.screen += (manner.menu.empty() ? "" : manner.menu + "{0}") + manner.farewell;
        }
        const auto is_like_first = [&](const Shown& test) { return test.answer == tests[0].answer; };
        return differs && !std::ranges::all_of(tests, is_like_first) ? tests : std::vector<Shown>();
    }

private:
    std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same programs in every run
};

std::string described(const std::vector<Shown>& tests, const SubmissionResult& result) {
    std::string text;
    for (std::size_t index = 0; index < tests.size(); ++index)
        text += "\n" + replace_all(tests[index].screen + " ==> " + tests[index].answer, "\n", "~") +
                result.tests[index].message;
    return text;
}

TEST(Prompts, NoWrongProgramPassesNoRightOneFailsAndFewAreHeld) {
    InventedPrograms programs;
    const std::vector<Task> all_tasks = tasks();
    std::array<int, 2> tried{};
    std::array<int, 2> held{};
    for (int round = 0; round < 2000; ++round) {
        const Task task = programs.one_of(all_tasks);
        const Manner manner = programs.manner_for(task);
        const bool is_right = round % 2 == 0;
        const auto tests =
            programs.tests_for(task, manner, is_right ? task.right : programs.one_of(task.wrong), is_right);
        if (tests.empty()) continue;
        const SubmissionResult result = result_of(tests, {}, {}, manner.label + manner.farewell);
        ++tried.at(is_right ? 1 : 0);
        held.at(is_right ? 1 : 0) += result.open_wordings.empty() ? 0 : 1;

        if (!result.open_wordings.empty()) continue;
        EXPECT_EQ(result.count(Verdict::AC) == tests.size(), is_right) << described(tests, result);
    }
    std::cout << fmt::format("held: {} of {} right programs, and {} of {} wrong ones\n", held[1], tried[1],
                             held[0], tried[0]);
    EXPECT_LT(held[1] * 20, tried[1]);
}

}  // namespace
}  // namespace judge
