#include "engine/saved_text.hpp"

#include "support/basics.hpp"

namespace judge {
namespace {

using namespace std::string_literals;

std::string as_given_to_programs(const std::string& saved) {
    const Content content = Content::of(saved);
    if (!needs_unix_form(content)) return saved;
    Fd file = Fd::in_memory();
    write_unix_form(content, file);
    return Content::sealing(std::move(file)).text();
}

TEST(SavedText, ReachesProgramsAsUtf8WithLineFeeds) {
    for (const auto& saved : {"ö\r\n"s, "\xEF\xBB\xBFö\n"s, "ö\r"s, "ö\r\n\x1A"s, "\xFF\xFE\xF6\0\r\0\n\0"s,
                              "\xFE\xFF\0\xF6\0\n"s})
        EXPECT_EQ(as_given_to_programs(saved), "ö\n");
    EXPECT_EQ(as_given_to_programs("\0\r\n"s), "\0\r\n"s);
    EXPECT_EQ(as_given_to_programs("a\rb\n"), "a\rb\n");
}

TEST(SavedText, SurvivesTheEdgeOfABlock) {
    const std::string prefix(65535, 'a');
    EXPECT_EQ(as_given_to_programs(prefix + "\r\nb"), prefix + "\nb");
    std::string wide = "\xFF\xFE";
    for (int count = 0; count < 32767; ++count) wide += "a\0"s;
    EXPECT_EQ(as_given_to_programs(wide + "\x3D\xD8\x00\xDE"s), std::string(32767, 'a') + "😀");
    EXPECT_FALSE(is_in_other_encoding(Content::of(prefix + "€€")));
    EXPECT_TRUE(is_in_other_encoding(Content::of("Gr\xF6n")));
}

}  // namespace
}  // namespace judge
