#include "support/workspace.hpp"

namespace judge {
namespace {

class Shipped : public Workspace, public testing::WithParamInterface<std::string> {
protected:
    static fs::path examples(const std::string& kind) {
        return fs::path(JUDGE_SOURCE_DIR) / "problems" / GetParam() / "submissions" / kind;
    }
};

TEST_P(Shipped, VerifiesClean) {
    const CommandResult result = judge("verify --json - " + GetParam());
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(json_at(result.output, "/problems/0/findings"), Not(testing::ContainsRegex("error|warning")));
    EXPECT_GE(std::stoi(json_at(result.output, "/problems/0/tests")), 30);
    EXPECT_GE(visible_entries(examples("wrong_answer")).size(), 8);
}

INSTANTIATE_TEST_SUITE_P(, Shipped, testing::Values("pots", "firegame", "battlecity", "lakes"),
                         [](const auto& tested) { return tested.param; });

}  // namespace
}  // namespace judge
