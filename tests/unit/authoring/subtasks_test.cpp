#include "authoring/subtasks.hpp"

#include "authoring/strengthen.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

const std::vector<std::string> test_names{"sample/1", "secret/a/1", "secret/a/2", "secret/b/1",
                                          "secret/b/more/1"};

ScoreGroup two_subtasks() {
    return {.name = "secret",
            .max_score = 100,
            .groups = {{.name = "secret/a", .aggregation = Aggregation::AllOrNothing, .max_score = 30},
                       {.name = "secret/b", .aggregation = Aggregation::AllOrNothing, .max_score = 70}}};
}

TEST(Subtasks, PlainOnesGoToTheOtherVersionAndBack) {
    const ScoreGroup legacy = in_other_version(two_subtasks(), test_names).value_or(ScoreGroup());
    ASSERT_TRUE(legacy.legacy);
    const ScoreGroup back = in_other_version(legacy, test_names).value_or(ScoreGroup());
    EXPECT_EQ(back.groups.at(0).max_score, 30);
    EXPECT_EQ(back.groups.at(1).max_score, 70);
}

TEST(Subtasks, OthersAreNotConverted) {
    ScoreGroup dependent = two_subtasks();
    dependent.groups[1].required = {"secret/a"};
    EXPECT_FALSE(in_other_version(dependent, test_names));
    ScoreGroup stops = in_other_version(two_subtasks(), test_names).value_or(ScoreGroup());
    stops.groups.at(0).legacy = {.any_acceptance_suffices = true};
    EXPECT_FALSE(in_other_version(stops, test_names));
}

TEST(FewestCovering, LeavesOutWhatOthersCatch) {
    EXPECT_THAT(fewest_covering({{0}, {0, 1}, {2}, {2}}), ElementsAre(1, 2));
    EXPECT_THAT(fewest_covering({{1, 2, 3, 4}, {0, 1, 2}, {3, 4, 5}}), ElementsAre(1, 2));
    EXPECT_THAT(fewest_covering({}), ElementsAre());
}

}  // namespace
}  // namespace judge
