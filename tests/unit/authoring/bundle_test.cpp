
#include "authoring/bundle.hpp"

#include "support/basics.hpp"

namespace judge {
namespace {

void export_to(const fs::path& folder, const std::vector<std::string>& names) {
    Bundle bundle;
    for (const auto& name : names) bundle.add_text(name, "exported");
    bundle.write(folder, Bundle::Replace::EarlierExport);
}

TEST(SecondExport, IsRefusedAndNamesTheFlagThatReplaces) {
    const Scratch root;
    for (const char* name : {"out", "out.zip"}) {
        export_to(root.path() / name, {"run"});
        EXPECT_THAT(refusal_from([&] { Bundle().write(root.path() / name, Bundle::Replace::Nothing); }),
                    HasSubstr("nothing was written; --force replaces it"));
    }
}

TEST(ForcedExport, RemovesTheEarlierOneAndNothingElse) {
    const Scratch root;
    const fs::path out = root.path() / "out";
    export_to(out, {"problems/p/secret/1.in", "run"});
    write_files(root.path(), {{"out/problems/mine.txt", ""}, {"outside.txt", ""}});
    write_file(out / export_manifest,
               read_input_file(out / export_manifest, Bytes::kib(1)) + "../outside.txt\n");
    export_to(out, {"problems/p/sample/1.in"});
    EXPECT_FALSE(fs::exists(out / "problems/p/secret") || fs::exists(out / "run"));
    EXPECT_TRUE(fs::exists(out / "problems/mine.txt") && fs::exists(root.path() / "outside.txt"));
}

TEST(ForcedExport, RefusesFilesThatItCannotTellFromTheTeachers) {
    const Scratch root;
    write_files(root.path(), {{"out/problems/p/secret/1.in", ""}});
    EXPECT_THAT(refusal_from([&] { export_to(root.path() / "out", {"problems/p/sample/1.in"}); }),
                HasSubstr("secret/1.in: may be left"));
    EXPECT_FALSE(fs::exists(root.path() / "out/problems/p/sample"));
}

}  // namespace

}  // namespace judge
