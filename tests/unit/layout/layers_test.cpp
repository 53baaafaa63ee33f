#include <array>
#include <regex>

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
    constexpr std::string_view prefix = "#include \"";
    std::vector<std::string> paths;
    for (const auto& line : split_lines(read_input_file(file, Bytes::mib(1)))) {
        if (line.starts_with(prefix))
            paths.push_back(line.substr(prefix.size(), line.rfind('"') - prefix.size()));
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

/// A folder, and what only its own files may do: include its members, or ask which one they have.
struct Home {
    std::string folder;
    std::string pattern;
    /// A line that the pattern must find, so that it cannot go blind.
    std::string example;
};

TEST(Layers, OnlyItsHomeAsksWhichLanguageKindOrPlatformItHas) {
    const std::vector<Home> homes{
        {"programs/languages/", R"(include "programs/languages/\w+/)",
         R"(#include "programs/languages/c/c.hpp")"},
        {"programs/languages/", R"([Ll]anguage\w*(\.|->)(id|name) [!=]= "|syntax [!=]= )",
         R"(source.language->id == "c")"},
        {"programs/languages/", R"(is_one_of\([\w.>-]*language\w*(\.|->)id)",
         R"(is_one_of(language_.id, "c go"))"},
        {"problems/kinds/", R"(kind [!=]= (&|this)|[!=]= &\w+_tests\(\))", "settings.kind == &call_tests()"},
        {"classroom/lms/platforms/", R"(include "classroom/lms/platforms/)",
         R"(#include "classroom/lms/platforms/platforms.hpp")"},
        {"classroom/lms/platforms/", R"(layout [!=]= "|platform_named\(")", R"(results.layout == "Moodle")"},
        {"nowhere", R"(traits(\(\))?\.name [!=]= )", R"(platform.traits.name == "Canvas")"}};
    // Patterns are slow, and few lines need them.
    const auto might_ask = [](const std::string& line) {
        return std::ranges::any_of(
            std::array{"anguage", "syntax", "kind", "_tests", "platform", "layout", "traits"},
            [&](const char* word) { return contains(line, word); });
    };
    std::vector<std::regex> patterns;
    for (const Home& home : homes)
        EXPECT_TRUE(std::regex_search(home.example, patterns.emplace_back(home.pattern))) << home.example;
    for (const auto& file : all_sources()) {
        for (const auto& line : split_lines(read_input_file(root / "judge" / file, Bytes::mib(1)))) {
            if (!might_ask(line)) continue;
            for (std::size_t index = 0; index < homes.size(); ++index)
                EXPECT_FALSE(!file.starts_with(homes[index].folder) &&
                             std::regex_search(line, patterns[index]))
                    << file << ": " << line;
        }
    }
}

TEST(Layers, TheKitStandsAlone) {
    for (const auto& header : visible_entries(root / "checkers/include/judgekit")) {
        EXPECT_THAT(includes_of(header), testing::Each(testing::StartsWith("judgekit/"))) << header;
    }
}

}  // namespace
}  // namespace judge
