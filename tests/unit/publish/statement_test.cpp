#include "classroom/publish/statement_page.hpp"
#include "programs/languages/structure.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

std::string page_of(const std::string& markdown) {
    return markdown_html(markdown, [](const std::string& name) { return "data:" + name; });
}

TEST(Statement, FindsAPictureWithSpacesInItsName) {
    for (const char* name : {"a b&c.png", "<a b&c.png>", "a%20b&c.png"})
        EXPECT_THAT(page_of(std::string("![x](") + name + ")"), HasSubstr("src=\"data:a b&c.png\"")) << name;
}

TEST(Statement, KeepsHtmlAsTextAndDropsComments) {
    const std::string html = page_of("<script>x</script> $<b>$ <!-- the trick --> ![a](pic.png)");
    EXPECT_THAT(html, testing::AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<b>")),
                                     Not(HasSubstr("trick")), HasSubstr("src=\"data:pic.png\"")));
}

TEST(Statement, LeavesFormulasToThemselvesAndCodeAsItIs) {
    EXPECT_EQ(page_of("$a*b$ and $b*c$, `$x$ < 1`, \\$5"),
              "<p><span class=\"formula\">a*b</span> and <span class=\"formula\">b*c"
              "</span>, <code>$x$ &lt; 1</code>, $5</p>\n");
    EXPECT_THAT(page_of("- tea $5\n- pie $7"), HasSubstr("<li>tea $5</li>\n<li>pie $7</li>"));
    EXPECT_THAT(page_of("$$1$$"), HasSubstr("<span class=\"formula apart\">1</span>"));
    EXPECT_THAT(page_of("![$n$ boxes](a.png)"), HasSubstr("alt=\"$n$ boxes\""));
    EXPECT_THAT(page_of("| a |\r\n|---|\r\n| $|1|$ |\r\n"),
                HasSubstr("<td><span class=\"formula\">|1|</span>"));
    EXPECT_EQ(page_of("<div>\n*a* \uE000"), "<p>&lt;div&gt;\n<em>a</em> \uE000</p>\n");
}

}  // namespace
}  // namespace judge
