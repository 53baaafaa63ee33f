#include "base/csv.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/timestamp.hpp"
#include "base/yaml.hpp"
#include "support/basics.hpp"
#include "support/property.hpp"

namespace judge {
namespace {

TEST(Timestamps, EverySpellingGivesTheSameTime) {
    for (const char* text :
         {"2026-10-02 21:14", "2026/10/2 9:14 pm", "2026-10-02T21:14:00", "2026-10-02-21-14-00",
          "Oct 2, 2026 914 PM", "October 2, 2026 9:14\u202FPM", "2 Oct 2026 21:14"})
        EXPECT_EQ(parse_timestamp(text).value().text(), "2026-10-02 21:14:00") << text;
    for (const char* text : {"02/10/2026", "2026-02-30", "2026-10-02 25:00", "2026-10-02 21:14 EST", ""})
        EXPECT_FALSE(parse_timestamp(text)) << text;
}

TEST(Timestamps, ZonesCountWhenBothHaveOne) {
    const Timestamp deadline = parse_timestamp("2026-10-02 23:00 -05:00").value();
    EXPECT_FALSE(parse_timestamp("2026-10-03 04:00:00.12 Z")->is_after(deadline));
    EXPECT_TRUE(parse_timestamp("2026-10-03 04:00:01 Z")->is_after(deadline));
    EXPECT_TRUE(parse_timestamp("2026-10-02 23:01")->is_after(deadline));
}

TEST(YamlNodes, GiveValuesThatOutliveThem) {
    const auto& absent = Yaml::parse("a: {b: c}", "f")["x"].entries();
    const auto& present = Yaml::parse("a: {b: c}", "f")["a"].entries();
    EXPECT_TRUE(absent.empty());
    EXPECT_EQ(present.at(0).text(), "c");
}

TEST(Spreadsheets, NoCellStartsAFormula) {
    EXPECT_EQ(csv_line({"=A1", " @x", "a;+b", "-1.5", "-", "say \"hi\""}),
              "'=A1,' @x,\"a;'+b\",-1.5,-,\"say \"\"hi\"\"\"\r\n");
}

PROPERTY(Text, AnyBytesBecomeValidAndInert) {
    const auto bytes = *rc::gen::arbitrary<std::string>();
    const std::string cut = clip(bytes + "é€", static_cast<std::size_t>(any_between(0, 40)));
    RC_ASSERT(to_utf8(cut) == cut);
    RC_ASSERT(!contains(printable(bytes + "\x1b"), "\x1b"));
    RC_ASSERT(to_utf8(bytes + "\n").ends_with('\n'));
}

TEST(Hash, FieldsKeepTheirBoundaries) {
    EXPECT_EQ(digest_of("abc").hex, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_NE(KeyBuilder("k").add("a", std::vector<std::string>{"x", "yz"}).finish(),
              KeyBuilder("k").add("a", std::vector<std::string>{"xy", "z"}).finish());
}

TEST(Spreadsheets, GetNoControlCharacters) {
    EXPECT_EQ(csv_line({"a\x1b[2Jb\r\n=c\x7f"}), "\"a [2Jb  =c \"\r\n");
}

TEST(Timestamps, ANamedZoneFollowsTheSeasons) {
    EXPECT_EQ(parse_timestamp("2026-07-01 12:00 America/New_York")->text(), "2026-07-01 12:00:00 -04:00");
    EXPECT_EQ(parse_timestamp("2026-12-01 12:00 america/new_york")->text(), "2026-12-01 12:00:00 -05:00");
    EXPECT_FALSE(parse_timestamp("2026-12-01 12:00 America/Nowhere"));
}

TEST(Timestamps, ANamedZoneHoldsAroundAChangeAndAfterTheLastOneThatItsFileLists) {
    const auto offset_on = [](const std::string& time) {
        return parse_timestamp(time + " America/New_York")->text().substr(20);
    };
    EXPECT_EQ(offset_on("2026-11-01 00:59"), "-04:00");
    EXPECT_EQ(offset_on("2026-11-01 01:30"), "-05:00");
    EXPECT_EQ(offset_on("2026-03-08 01:59"), "-05:00");
    EXPECT_EQ(offset_on("2026-03-08 03:00"), "-04:00");
    EXPECT_EQ(offset_on("2050-07-01 12:00"), "-04:00");
    EXPECT_FALSE(parse_timestamp("2026-12-01 12:00 America/../UTC"));
}

}  // namespace
}  // namespace judge
