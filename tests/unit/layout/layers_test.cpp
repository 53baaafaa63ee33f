#include <map>

#include "programs/sandbox/run.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

const fs::path root = JUDGE_SOURCE_DIR;

/// A module includes only those before it.
constexpr std::array modules{"base",
                             "model",
                             "programs/languages",
                             "programs/sandbox",
                             "programs/store",
                             "programs/toolchain",
                             "problems/inputs",
                             "problems",
                             "problems/checking",
                             "problems/kinds",
                             "problems/formats",
                             "problems/receive",
                             "engine",
                             "insight/stress",
                             "insight/repair",
                             "insight/explain",
                             "insight/review",
                             "authoring",
                             "classroom/intake",
                             "classroom/lms",
                             "classroom/grading",
                             "report",
                             "classroom/publish",
                             "cli"};

std::vector<std::string> includes_of(const fs::path& file) {
    constexpr std::string_view lead = "#include \"";
    std::vector<std::string> paths;
    for (const auto& line : split_lines(read_input_file(file, Bytes::mib(1)))) {
        if (line.starts_with(lead)) paths.push_back(line.substr(lead.size(), line.rfind('"') - lead.size()));
    }
    return paths;
}

/// The paths of all C++ files, from judge/.
std::vector<std::string> all_sources() {
    std::vector<std::string> paths;
    for (const auto& entry : fs::recursive_directory_iterator(root / "judge")) {
        if (entry.path().native().ends_with("pp"))
            paths.push_back(entry.path().lexically_relative(root / "judge"));
    }
    return paths;
}

/// The innermost module that holds the file.
std::string module_of(const std::string& path) {
    std::string found;
    for (const std::string module : modules) {
        if (path.starts_with(module + "/") && module.size() > found.size()) found = module;
    }
    if (found.empty()) throw std::logic_error(path + " is in no module");
    return found;
}

bool may_include(const std::string& from, const std::string& to) {
    // Reports are functions of results alone.
    if (from == "report") return to == "base" || to == "model" || to == "report";
    return std::ranges::find(modules, to) <= std::ranges::find(modules, from);
}

TEST(Layers, IncludesPointOneWay) {
    int checked = 0;
    for (const auto& file : all_sources()) {
        for (const auto& included : includes_of(root / "judge" / file)) {
            EXPECT_TRUE(may_include(module_of(file), module_of(included)))
                << file << " includes " << included;
            ++checked;
        }
    }
    EXPECT_GT(checked, 100);
}

TEST(Layers, TheKitStandsAlone) {
    for (const auto& header : visible_entries(root / "checkers/include/judgekit")) {
        EXPECT_THAT(includes_of(header), testing::Each(testing::StartsWith("judgekit/"))) << header;
    }
}

}  // namespace
}  // namespace judge
