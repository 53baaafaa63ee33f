#include <elf.h>

#include <cstring>

#include "programs/languages/arrangement.hpp"
#include "programs/toolchain/precompiled.hpp"
#include "programs/toolchain/program.hpp"
#include "programs/toolchain/self_built.hpp"
#include "programs/toolchain/toolchain.hpp"
#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

HeaderSet headers_of(const std::string& text) {
    return leading_headers(source_from_text(language_named("cpp"), text));
}

TEST(LeadingHeaders, EndAtAnythingThatCouldChangeTheirMeaning) {
    EXPECT_THAT(headers_of("// hi\n#include <vector>\n#include <cstdio>\n#include <map>\nint main() {}"),
                ElementsAre("map", "vector"));
    EXPECT_THAT(headers_of("#include <map>\n#define _GLIBCXX_DEBUG\n#include <vector>\nint main() {}"),
                ElementsAre("map"));
    EXPECT_THAT(headers_of("#include <map>\n#pragma GCC target(\"avx2\")\nint main() {}"), IsEmpty());
    EXPECT_THAT(headers_of("// \\\n#include <map>\nint main() {}"), IsEmpty());
}

TEST(HeaderSets, AreBuiltOnlyWhereEnoughProgramsRepayThem) {
    const HeaderSet streams{"iostream", "vector"};
    EXPECT_THAT(sets_worth_building({streams}, {}), IsEmpty());
    EXPECT_THAT(sets_worth_building(std::vector(10, streams), {}), ElementsAre(streams));
    EXPECT_THAT(sets_worth_building(std::vector(10, streams), {streams}), IsEmpty());
}

TEST(HeaderSets, NeverGiveAProgramAHeaderThatItLacks) {
    const std::vector<HeaderSet> available{{"iostream", "map"}, {"iostream"}};
    EXPECT_THAT(*best_subset({"iostream", "vector"}, available), ElementsAre("iostream"));
    EXPECT_EQ(best_subset({"vector"}, available), nullptr);
}

TEST(Commands, LeaveOutWhatNeedsAFolderThatIsNotPrepared) {
    EXPECT_THAT(with_prepared_folder({"java", "-X{prepared}/a"}, ""), ElementsAre("java"));
    EXPECT_THAT(with_prepared_folder({"java", "-X{prepared}/a"}, "/p"), ElementsAre("java", "-X/p/a"));
}

TEST(Flags, GrantOnlyTheAbsolutePathsThatTheyName) {
    EXPECT_THAT(paths_in_flags({"-I/course/include", "-Ilib/x", "-DP=/etc", "-L", "/course/lib"}),
                ElementsAre("/course/include", "/course/lib"));
}

NamedContent elf_file(const std::string& name, Elf64_Half type) {
    Elf64_Ehdr header{.e_type = type};
    std::memcpy(header.e_ident, ELFMAG, SELFMAG);
    return {name, Content::of({reinterpret_cast<const char*>(&header), sizeof header})};
}

TEST(SelfBuilt, TheProgramIsTheOneExecutableOrTheOneThatIsNamed) {
    std::vector built{elf_file("a.o", ET_REL), elf_file("libx.so", ET_DYN), elf_file("bin/twice", ET_EXEC)};
    auto of_one = built;
    EXPECT_TRUE(pick_executable({}, of_one));
    EXPECT_EQ(of_one.back().name, "main");

    built.push_back(elf_file("tests", ET_DYN));
    EXPECT_THAT(refusal_from([&] { pick_executable({}, built); }), HasSubstr("bin/twice, tests"));
    EXPECT_THAT(refusal_from([&] { pick_executable({.executable = "other"}, built); }),
                HasSubstr("none is named other"));
    EXPECT_TRUE(pick_executable({.executable = "twice"}, built));
}

TEST(SelfBuilt, NothingThatWasBuiltAtHomeStays) {
    const Source source = self_built_source({{"a.c", "a.c", "x"}, {"a.o", "a.o", "x"}, {"a", "a", ELFMAG}},
                                            BuildTool::Make, "");
    ASSERT_EQ(source.files.size(), 1);
    EXPECT_EQ(source.files[0].name, "a.c");
}

}  // namespace

}  // namespace judge
