#include "classroom/publish/statement_page.hpp"
#include "programs/languages/structure.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

std::string page_of(const std::string& markdown) {
    return markdown_html(markdown, [](const std::string& name) { return "data:" + name; });
}

TEST(Statement, WritesFormulasOut) {
    EXPECT_EQ(formula_html(R"(1 \le a_{i} &lt; 10^9)"),
              "1 ≤ <i>a</i><sub><i>i</i></sub> &lt; 10<sup>9</sup>");
    EXPECT_EQ(formula_html(R"(\binom{1} x^&lt;)"), R"(\binom{1} <i>x</i><sup>&lt;</sup>)");
}

TEST(Statement, KeepsHtmlAsTextAndDropsComments) {
    const std::string html = page_of("<script>x</script> $<b>$ <!-- the trick --> ![a](pic.png)");
    EXPECT_THAT(html, testing::AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<b>")),
                                     Not(HasSubstr("trick")), HasSubstr("src=\"data:pic.png\"")));
}

TEST(Statement, LeavesFormulasToThemselvesAndCodeAsItIs) {
    EXPECT_EQ(
        page_of("$a*b$ and $b*c$, `$x$ < 1`, \\$5"),
        "<p><span class=\"formula\"><i>a</i>*<i>b</i></span> and <span class=\"formula\"><i>b</i>*<i>c</i>"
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
