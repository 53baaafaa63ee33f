#include <numeric>

#include "authoring/mutate.hpp"
#include "insight/stress/tape_shrinker.hpp"
#include "insight/stress/text_shrinker.hpp"
#include "judgekit/random.hpp"
#include "support/basics.hpp"
#include "support/languages.hpp"
#include "support/property.hpp"

namespace judge {
namespace {

using Numbers = std::vector<int>;
using Grid = std::vector<std::string>;

Tape tape_of(const judgekit::Random& random) {
    std::string output = std::string("\0judgekit tape\n", 15) + random.tape() + '\0';
    return take_tape(output).value();
}

/// What `generate` makes once a failing tape from this seed has been shrunk.
auto shrunk_by_tape(const auto& generate, const auto& fails) {
    judgekit::Random first(static_cast<std::uint64_t>(any_between(0, 1'000'000)));
    first.record();
    RC_PRE(fails(generate(first)));
    const Tape best =
        shrink_tape(tape_of(first), [&](const Choices& edited, const Choices& so_far) -> std::optional<Tape> {
            judgekit::Random random(0);
            random.replay(edited);
            if (!fails(generate(random)) || !is_simpler(tape_of(random).choices, so_far)) return std::nullopt;
            return tape_of(random);
        });
    judgekit::Random last(0);
    last.replay(best.choices);
    return generate(last);
}

Numbers any_list(judgekit::Random& random) {
    return random.list({1, 40}, [&] { return random.between(0, 1000); });
}

PROPERTY(TapeShrinker, FindsTheOneLargeItem) {
    const auto fails = [](const Numbers& list) { return std::ranges::max(list) >= 700; };
    RC_ASSERT(shrunk_by_tape(any_list, fails) == Numbers{700});
}

PROPERTY(TapeShrinker, FindsTheSmallestInversion) {
    const auto fails = [](const Numbers& list) { return !std::ranges::is_sorted(list); };
    RC_ASSERT(shrunk_by_tape(any_list, fails) == (Numbers{1, 0}));
}

PROPERTY(TapeShrinker, CutsRowsAndColumns) {
    const auto any_grid = [](judgekit::Random& random) {
        return random.grid({1, 12}, {1, 12}, [&](int, int) { return random.chance(40) ? '#' : '.'; });
    };
    const auto fails = [](const Grid& grid) { return contains(join(grid, "\n"), "#.#"); };
    RC_ASSERT(shrunk_by_tape(any_grid, fails) == Grid{"#.#"});
}

TEST(Tape, AMalformedOneIsNoTape) {
    for (const std::string tape : {"1 2\n7 0 1\n", "1 2\n0 0 9\n", "1 2\n0 1\n", ""}) {
        std::string output = "5\n" + std::string("\0judgekit tape\n", 15) + tape + '\0';
        EXPECT_FALSE(take_tape(output)) << tape;
        EXPECT_EQ(output, "5\n");
    }
}

Numbers numbers_of(const std::string& line) {
    Numbers numbers;
    for (const auto& word : split_words(line))
        numbers.push_back(static_cast<int>(parse_integer(word).value_or(9999)));
    return numbers;
}

PROPERTY(TextShrinker, LowersTheCountWithTheList) {
    const int count = any_between(1, 30);
    std::string input = std::to_string(count + 1) + "\n-77";
    for (int item = 0; item < count; ++item) input += " " + std::to_string(any_between(-500, 500));
    const auto fails = [](const std::string& text) {
        const auto lines = split_lines(text);
        if (lines.size() != 2 || numbers_of(lines[1]).empty()) return false;
        const Numbers list = numbers_of(lines[1]);
        return numbers_of(lines[0]) == Numbers{static_cast<int>(list.size())} && std::ranges::min(list) < -5;
    };
    RC_ASSERT(shrink_text(input + "\n", fails) == "1\n-6\n");
}

/// The grids of a file that starts with their number. Empty if the file is invalid.
std::vector<Grid> grids_of(const std::string& text) {
    const auto lines = split_lines(text);
    std::vector<Grid> grids;
    for (std::size_t at = 1; at < lines.size();) {
        const Numbers size = numbers_of(lines[at++]);
        if (size.size() != 2 || size[0] < 1 || at + size[0] > lines.size()) return {};
        for (grids.emplace_back(); std::ssize(grids.back()) < size[0]; grids.back().push_back(lines[at++])) {
            if (std::ssize(lines[at]) != size[1] || lines[at].find_first_not_of(".#") != std::string::npos)
                return {};
        }
    }
    return !lines.empty() && lines[0] == std::to_string(grids.size()) ? grids : std::vector<Grid>{};
}

PROPERTY(TextShrinker, DropsCasesRowsAndColumns) {
    const int cases = any_between(1, 5);
    std::string input = std::to_string(cases) + "\n";
    for (int done = 0; done < cases; ++done) {
        const int rows = any_between(1, 6);
        const int columns = any_between(2, 11);
        input += std::to_string(rows) + " " + std::to_string(columns) + "\n";
        for (int cell = 1; cell <= rows * columns; ++cell) {
            input += std::string(any_between(0, 1) == 1 ? "#" : ".") + (cell % columns == 0 ? "\n" : "");
        }
    }
    const auto fails = [](const std::string& text) {
        return !grids_of(text).empty() && contains(text, "##");
    };
    RC_PRE(fails(input));
    RC_ASSERT(shrink_text(input, fails) == "1\n1 2\n##\n");
}

PROPERTY(TextShrinker, DropsEdgesAndRenamesVertices) {
    const int edges = any_between(1, 15);
    std::string input = "50 " + std::to_string(edges + 1) + "\n";
    for (int edge = 0; edge < edges; ++edge)
        input += std::to_string(any_between(1, 50)) + " " + std::to_string(any_between(1, 50)) + "\n";
    const auto has_loop = [](const std::string& text) {
        const auto lines = split_lines(text);
        const Numbers all = numbers_of(text);
        if (all.size() != 2 * lines.size() || all.size() < 4 || all[1] != std::ssize(lines) - 1) return false;
        bool found = false;
        for (std::size_t at = 2; at < all.size(); at += 2) {
            if (std::min(all[at], all[at + 1]) < 1 || std::max(all[at], all[at + 1]) > all[0]) return false;
            found = found || all[at] == all[at + 1];
        }
        return found;
    };
    RC_ASSERT(shrink_text(input + "37 37\n", has_loop) == "1 1\n1 1\n");
}

PROPERTY(TextShrinker, ReturnsOnlyWhatTheTrialAccepted) {
    const auto input = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("0123 -\n\n#a")));
    std::string accepted = input;
    const std::string result = shrink_text(input, [&](const std::string& text) {
        RC_ASSERT(is_smaller_input(text, accepted));
        if (std::hash<std::string>()(text) % 3 != 0) return false;
        accepted = text;
        return true;
    });
    RC_ASSERT(result == accepted);
}

TEST(Mutations, LeaveCommentsStringsAndDirectivesAlone) {
    std::vector<std::string> changes;
    for (const auto& mutation :
         mutations_of("#define N 5 + 1\nstd::vector<int> v; // a < 1\nauto s = \"1 + 2\"; /* 3 */\n"
                      "void f() { if (a <= 'x') b += 0; }",
                      language_named("cpp"))) {
        changes.push_back(std::to_string(mutation.edit.line) + ": " + mutation.description);
    }
    EXPECT_THAT(changes, testing::Each(testing::StartsWith("4: ")));
    EXPECT_THAT(changes, testing::IsSupersetOf({"4: `<=` to `<`", "4: dropped `b += 0;`", "4: `+=` to `-=`",
                                                "4: `+=` to `=`", "4: `0` to `1`"}));
    EXPECT_THAT(changes, Not(Contains(HasSubstr("'x'"))));
}

}  // namespace
}  // namespace judge
