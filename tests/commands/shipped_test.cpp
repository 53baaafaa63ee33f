#include <set>

#include "support/workspace.hpp"

namespace judge {
namespace {

class Shipped : public Workspace, public testing::WithParamInterface<std::string> {
protected:
    static std::vector<fs::path> examples(const std::string& kind) {
        return visible_entries(fs::path(JUDGE_SOURCE_DIR) / "problems" / GetParam() / "submissions" / kind);
    }

    void expect_clean() const {
        const CommandResult result = judge("verify --json - " + GetParam());
        EXPECT_EQ(result.exit_code, 0);
        EXPECT_THAT(json_at(result.output, "/problems/0/findings"),
                    Not(testing::ContainsRegex("error|warning")));
        EXPECT_GE(std::stoi(json_at(result.output, "/problems/0/tests")), 30);
        EXPECT_GE(examples("wrong_answer").size(), 8);
    }

    void expect_agreement() const {
        for (const auto& other : examples("accepted")) {
            if (other.extension() != ".cpp") continue;
            EXPECT_EQ(judge("stress --runs 300 " + GetParam() + " " + other.string()).exit_code, 0) << other;
        }
    }

    /// The shrunk input of each wrong or crashing example that can fail on a small one.
    [[nodiscard]] std::map<fs::path, std::string> counterexamples() const {
        const std::set<std::string> need_large{"firegame/small_infinity",   "firegame/short_queue",
                                               "battlecity/small_infinity", "battlecity/short_turns",
                                               "lakes/byte_areas",          "lakes/thousand_lakes"};
        std::map<fs::path, std::string> inputs;
        for (const char* kind : {"wrong_answer", "run_time_error"}) {
            for (const auto& file : examples(kind)) {
                if (need_large.contains(GetParam() + "/" + file.stem().string())) continue;
                const std::string json =
                    judge("stress --runs 1000 --json - " + GetParam() + " " + file.string()).output;
                EXPECT_EQ(json_at(json, "/counterexample/verdict"), kind[0] == 'w' ? "WA" : "RTE") << file;
                inputs[file] = json_at(json, "/counterexample/input");
            }
        }
        return inputs;
    }

    /// Judges the example on every input whose numbers add up to less than half of those in `input`.
    void expect_nothing_half_as_small(const fs::path& example, const std::string& input) const {
        int sum = 0;
        for (const auto& word : split_words(input)) sum += std::stoi(word);
        std::string inputs;
        for (int code = 0; code < 1'000'000; ++code) {
            const int first = (code % 100) + 1;
            const int second = (code / 100 % 100) + 1;
            const int wanted = (code / 10000) + 1;
            if (wanted > std::max(first, second) || 2 * (first + second + wanted) >= sum) continue;
            inputs +=
                std::to_string(first) + " " + std::to_string(second) + " " + std::to_string(wanted) + "\n";
        }
        const std::size_t count = split_lines(inputs).size();
        if (count == 0 || count > 300) return;  // The larger searches take minutes.
        write("list.c", "#include <stdio.h>\n#include <stdlib.h>\nconst char* all[] = {\"" +
                            join(split_lines(inputs), "\",\"") +
                            "\"};\nint main(int c, char** v) { puts(all[atoi(v[1]) - 1]); }");
        EXPECT_EQ(
            judge("stress pots --generator list.c --runs " + std::to_string(count) + " " + example.string())
                .exit_code,
            0)
            << example;
    }
};

// One test, because the steps share their builds.
TEST_P(Shipped, VerifiesCleanAndStressFindsTinyCounterexamples) {
    expect_clean();
    expect_agreement();
    std::vector<std::size_t> cells;
    for (const auto& [example, input] : counterexamples()) {
        if (GetParam() == "pots") expect_nothing_half_as_small(example, input);
        cells.push_back(static_cast<std::size_t>(
            std::ranges::count_if(input, [](char cell) { return !is_space(cell) && !is_digit(cell); })));
    }
    std::ranges::sort(cells);
    EXPECT_LE(cells.at(cells.size() / 2), 12);
}

INSTANTIATE_TEST_SUITE_P(, Shipped, testing::Values("pots", "firegame", "battlecity", "lakes"),
                         [](const auto& tested) { return tested.param; });

}  // namespace
}  // namespace judge
