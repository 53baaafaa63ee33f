#include "insight/stress/oracle.hpp"
#include "insight/stress/own_tests.hpp"
#include "insight/stress/search.hpp"
#include "insight/stress/slowest.hpp"
#include "insight/stress/text_shrinker.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

using Outputs = std::vector<std::optional<std::string>>;

std::string agreed(const Outputs& outputs, double share, std::size_t candidates = SIZE_MAX) {
    const auto alike = [](const std::string& one, const std::string& other) {
        return lowercase(one) == lowercase(other);
    };
    return agreed_answer(outputs, candidates, share, alike).value_or("none");
}

TEST(Agreement, NeedsTwoVotesAndTheShare) {
    EXPECT_EQ(agreed({"no", "yes", "YES"}, 0.5), "yes");
    EXPECT_EQ(agreed({"no", "yes", "YES"}, 0.8), "none");
    EXPECT_EQ(agreed({"yes"}, 0.5), "yes");
    EXPECT_EQ(agreed({"yes", std::nullopt}, 0.3), "none");
    EXPECT_EQ(agreed({"yes", "yes", std::nullopt, std::nullopt}, 0.5), "none");
}

TEST(Agreement, NeverOutvotesAReference) {
    EXPECT_EQ(agreed({"no", "yes", "yes", "yes"}, 0.5, 1), "none");
}

TEST(Sizes, StayBelowWhatWasTooSlow) {
    SizeSchedule sizes;
    EXPECT_EQ(sizes.large().back().size, 1'000'000);
    sizes.note_too_slow({.size = 3});
    EXPECT_TRUE(sizes.usual(0).has_small_values);
    sizes.note_too_slow({.size = 20});
    EXPECT_THAT(sizes.large(), IsEmpty());
    for (std::size_t run = 0; run < 1000; ++run) EXPECT_LE(sizes.usual(run).size, 10);
}

TEST(SecretInputs, CoverTestsAndTheirOwnWords) {
    const std::vector<PreparedTest> tests{
        {.source = {.is_public = true}, .data = {.input = Content::of("insert 1\n")}},
        {.data = {.input = Content::of("insert swordfish 7\n")}}};
    const SecretInputs secrets(tests, true);
    EXPECT_TRUE(secrets.would_show("insert  swordfish\n7"));
    EXPECT_TRUE(secrets.would_show("swordfish 1\n"));
    EXPECT_FALSE(secrets.would_show("insert 7\n"));
    EXPECT_FALSE(SecretInputs(tests, false).would_show("swordfish 1\n"));
}

TEST(TextEdits, ContractingAnEdgeRenumbersTheRest) {
    const WordLines tree{{"4"}, {"7", "8", "9", "6"}, {"1", "2"}, {"2", "3"}, {"4", "2"}};
    EXPECT_THAT(with_edge_contracted(tree, 2),
                ElementsAre(WordLines{{"3"}, {"7", "9", "6"}, {"1", "2"}, {"3", "1"}}));
    EXPECT_THAT(with_edge_contracted({{"1"}, {"a", "b"}}, 1), IsEmpty());
}

TEST(TextEdits, RoundingMayKeepTheDecimals) {
    EXPECT_THAT(rounder_numbers("-12.345"), testing::IsSupersetOf({"0", "-12", "-12.000", "-12.3"}));
    EXPECT_THAT(rounder_numbers("12"), IsEmpty());
}

TEST(Slowest, TriesSortedDataFirstAndLeavesTheCounts) {
    std::mt19937_64 random(1);
    EXPECT_THAT(mutated_choices({9, 9, 9, 2, 3, 1}, 0, random), ElementsAre(9, 9, 9, 1, 2, 3));
    EXPECT_THAT(mutated_choices({9, 9, 9, 2, 3, 1}, 1, random), ElementsAre(9, 9, 9, 3, 2, 1));
}

}  // namespace
}  // namespace judge
