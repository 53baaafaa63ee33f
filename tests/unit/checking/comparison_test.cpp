#include "problems/checking/comparison.hpp"

#include "support/basics.hpp"
#include "support/property.hpp"

namespace judge {
namespace {

std::string compare(const std::string& answer, const std::string& output, const std::string& arguments = "") {
    const auto difference = first_difference(Content::of(answer), Content::of(output),
                                             ComparisonOptions().with(split_words(arguments)));
    return difference ? describe(*difference) : "same";
}

TEST(Comparison, NamesThePlaceAndBothTokens) {
    EXPECT_EQ(compare("1\n22 33\n", "1\r\n\n 22 34"), R"(output line 3: expected "33", found "34")");
    EXPECT_EQ(compare("é 1", "é 2"), R"(output line 1: expected "1", found "2")");
    EXPECT_EQ(compare("12", "123"), R"(output line 1: expected "12", found "123")");
    EXPECT_EQ(compare("1 2\n", "1  2\n", "space_change_sensitive"),
              R"(output line 1: expected "2", found a space)");
    EXPECT_EQ(compare("1\n", "1", "space_change_sensitive"),
              "output line 1: expected a line break, found the end of the output");
}

TEST(Comparison, CentresOnTheDifferenceInALongToken) {
    const std::string start(200000, 'x');
    const auto difference = first_difference(Content::of(start + "ay"), Content::of(start + "by"), {});
    ASSERT_TRUE(difference);
    EXPECT_EQ(difference->actual.column, 200001);
    EXPECT_EQ(difference->actual.marked, "by");
    EXPECT_EQ(difference->actual.before, "…" + std::string(30, 'x'));
}

TEST(Comparison, FoldsOnlyAsciiCase) {
    EXPECT_EQ(compare("Yes", "yES"), "same");
    EXPECT_NE(compare("Yes", "yes", "case_sensitive"), "same");
    EXPECT_NE(compare("É", "é"), "same");
}

TEST(Comparison, RefusesOptionsThatTheFormatForbids) {
    for (const char* arguments : {"float_tolerance", "float_tolerance x", "float_tolerance -1", "exact",
                                  "float_tolerance 1 float_absolute_tolerance 1"}) {
        EXPECT_THROW(std::ignore = ComparisonOptions().with(split_words(arguments)), std::invalid_argument)
            << arguments;
    }
}

PROPERTY(Comparison, AgreesWithSplittingIntoWords) {
    const auto text =
        rc::gen::resize(8, rc::gen::container<std::string>(rc::gen::elementOf(std::string("aA1 \n\r"))));
    // The shared start puts the differences on either side of the buffer's edge.
    std::string start(static_cast<std::size_t>(*rc::gen::element(0, 65530, 65535, 65536)), 'z');
    if (!start.empty()) start[start.size() - static_cast<std::size_t>(any_between(1, 9))] = ' ';
    const std::string answer = start + *text;
    const std::string output = *rc::gen::arbitrary<bool>() ? start + *text : replace_all(answer, " ", "\t ");
    RC_ASSERT((compare(answer, output) == "same") ==
              (split_words(lowercase(answer)) == split_words(lowercase(output))));
    RC_ASSERT((compare(answer, output, "case_sensitive space_change_sensitive") == "same") ==
              (answer == output));
}

}  // namespace
}  // namespace judge
