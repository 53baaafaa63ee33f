#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "report/page_template.hpp"

namespace judge {
namespace {

std::string filled(const char* text, const char* values) {
    return Mustache(text).render(nlohmann::json::parse(values));
}

TEST(Mustache, EscapesUnlessTold) {
    EXPECT_EQ(filled("{{a}} {{{a}}}{{missing}}", R"({"a": "<{{a}}>"})"), "&lt;{{a}}&gt; <{{a}}>");
}

TEST(Mustache, ASectionSeesItsItemAndThenWhatIsAroundIt) {
    EXPECT_EQ(filled("{{#rows}}{{a}}{{#b}}{{.}}{{/b}},{{/rows}}",
                     R"({"a": "0", "rows": [{"a": "1"}, {"b": "2"}]})"),
              "1,02,");
}

TEST(Mustache, FalseEmptyListsAndMissingNamesHideASection) {
    for (const char* values : {R"({"a": false})", R"({"a": []})", "{}"})
        EXPECT_EQ(filled("{{#a}}yes{{/a}}{{^a}}no{{/a}}", values), "no");
    EXPECT_EQ(filled("{{#a}}yes{{/a}}{{^a}}no{{/a}}", R"({"a": true})"), "yes");
}

TEST(Mustache, RefusesWhatIsNotClosed) {
    for (const char* text : {"{{a", "{{#a}}", "{{#a}}{{/b}}", "{{/a}}"})
        EXPECT_THROW(filled(text, "{}"), std::logic_error) << text;
}

}  // namespace
}  // namespace judge
