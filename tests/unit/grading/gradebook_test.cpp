#include "classroom/lms/gradebook.hpp"

#include "fakes/fake_course.hpp"

namespace judge {
namespace {

class Gradebooks : public testing::Test, public FakeCourse {
protected:
    /// Without its BOM.
    std::string filled(const std::string& folder, const std::string& exported) {
        write({{"class/" + folder + "add.c", solution("add", 3)}, {"roster.csv", exported}});
        return Gradebook(Roster::load(path("roster.csv"), {}), "Lab 3", "", {}).fill(grade()).csv.substr(3);
    }
};

TEST_F(Gradebooks, OfBlackboardKeepNoOtherAssignment) {
    EXPECT_EQ(filled("Lab 3_aash_attempt_2026-10-02-10-00-00_",
                     "Last Name\tUsername\tLab 2 [Total Pts: 10 Score] |1\tLab 3 [Total Pts: 1,000.00 Score] "
                     "|2\nAsh\taash\t7\t\n"),
              "Last Name\tUsername\t\"Lab 3 [Total Pts: 1,000.00 Score] |2\"\r\nAsh\taash\t750\r\n");
}

TEST_F(Gradebooks, OfBrightspaceHaveTheIdsTheGradeAndTheLastColumn) {
    EXPECT_EQ(
        filled("5-7 - Ash Ann 100001 - Oct 2, 2026 915 AM/",
               "OrgDefinedId,Last Name,First Name,Lab 2 Points Grade,Lab 3 Points Grade <Numeric "
               "MaxPoints:20>,End-of-Line Indicator\n#100001,Ash,Ann,7,,#\n"),
        "OrgDefinedId,Lab 3 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\r\n#100001,15,#\r\n");
}

TEST(Decimals, MayHaveTheirThousandsApartUnlessThatIsAmbiguous) {
    for (const char* thousand : {"1,000.00", "1.000,00", "1\u00A0000,0", "1000,000"})
        EXPECT_EQ(parse_decimal(thousand), 1000) << thousand;
    EXPECT_EQ(parse_decimal("0,125"), 0.125);
    EXPECT_EQ(parse_decimal("1,000"), std::nullopt);
    EXPECT_EQ(parse_decimal("1,0.5"), std::nullopt);
}

}  // namespace
}  // namespace judge
