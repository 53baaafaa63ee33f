
#include "classroom/lms/download.hpp"

#include "support/basics.hpp"

namespace judge {
namespace {

Download download_of(const std::vector<std::string>& names, DownloadOptions options = {}) {
    UploadedFiles files;
    for (const auto& name : names) files.push_back({name});
    if (options.problem_names.empty()) options.problem_names = {"add", "big_add"};
    return read_download(files, options);
}

std::string ids_in(const Download& download) {
    std::string text = download.platform->traits.name + ":";
    for (const auto& hand_in : download.hand_ins)
        text += " " + hand_in.person.id + (hand_in.doubt ? "?" : "");
    return text;
}

TEST(DownloadNames, AProblemsNameIsNoPartOfAStudents) {
    EXPECT_EQ(ids_in(download_of({"ann_add.c", "Add - bob.c", "cy_big_add.c"})), "folders: ann bob cy");
    EXPECT_EQ(ids_in(download_of({"ann_add.c", "bob_add.c"}, {.problem_names = {"add"}})),
              "folders: ann bob");
    EXPECT_EQ(ids_in(download_of({"add/ann.c", "add/bob.c", "big_add/ann.c"})), "folders: ann bob");
    EXPECT_EQ(ids_in(download_of({"ann_add/a.c", "ann_big_add/a.c"})), "folders: ann");
}

TEST(DownloadNames, OneNameInTwoUnicodeFormsIsOneStudent) {
    EXPECT_EQ(download_of({"JÖRG_add.c", "jo\u0308rg_big_add.c"}).hand_ins.size(), 1);
}

TEST(DownloadNames, AreCanvassOnlyWhereThatMakesSense) {
    EXPECT_EQ(ids_in(download_of({"ann_4410_9001_add.c", "bob_LATE_4411_9002_add.c"})), "Canvas: 4410 4411");
    EXPECT_EQ(ids_in(download_of({"lab_3_4410_add.c", "lab_3_4411_add.c"})),
              "folders: lab_3_4410 lab_3_4411");
    EXPECT_EQ(ids_in(download_of({"ann_2026_1_add.c", "bob_2026_2_add.c"})),
              "folders: ann_2026_1 bob_2026_2");
    EXPECT_EQ(ids_in(download_of({"ann_4410_9001_add.c"}, {.platform = &plain_folders()})),
              "folders: ann_4410_9001");
}

TEST(DownloadNames, ThatAreNotUtf8AreHeldUntilTheirEncodingIsNamed) {
    const std::vector<std::string> names{"J\x94rg/add.c", "ann/add.c"};
    EXPECT_THAT(download_of(names).hand_ins.at(0).doubt.value().reason, HasSubstr("--encoding"));
    EXPECT_EQ(ids_in(download_of(names, {.encoding = LegacyEncoding("cp850")})), "folders: Jörg ann");
    // The first backslash is half of a character.
    EXPECT_EQ(ids_in(download_of({"\x95\x5C\\add.c", "ann/add.c"}, {.encoding = LegacyEncoding("cp932")})),
              "folders: ann 表");
}

}  // namespace

TEST(DownloadNames, AreNotUpsetByWhatTheTeacherLeftAmongThem) {
    EXPECT_EQ(ids_in(download_of({"add/ann.c", "big_add/ann.c", "notes.txt"})), "folders: ann");
    EXPECT_EQ(ids_in(download_of({"class/ann/add.c", "class/bob/add.c", "class/solution/add.c"})),
              "folders: ann bob solution");
}

}  // namespace judge
