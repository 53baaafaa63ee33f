#include "problems/formats/unit_cases.hpp"

#include "support/basics.hpp"

namespace judge {
namespace {

TEST(UnitCases, InPythonAreInheritedAndNotFoundInStringsOrWhenSkipped) {
    EXPECT_THAT(unit_cases_in("t.py", R"(
"""
def test_in_a_string(): pass
"""
class Shared:
    def test_shared(self):
        def test_inner(): pass
class Case(Shared, unittest.TestCase):
    @unittest.skip("later")
    def test_skipped(self): pass
    def test_own(self): pass
def test_plain(): pass
)"),
                ElementsAre("test_plain", "Case.test_shared", "Case.test_own"));
}

TEST(UnitCases, InJavaAndCppFollowTheirMarks) {
    EXPECT_THAT(
        unit_cases_in(
            "T.java",
            "class T { @Test(expected = E.class) public void a() {} void helper() {} @Disabled @Test void "
            "b() {} @Nested class In { @ParameterizedTest @ValueSource(ints = {1}) void c(int n) {} } }"),
        ElementsAre("T.a", "In.c"));
    EXPECT_THAT(
        unit_cases_in("t.cc", "TEST(A, B) {} // TEST(A, No)\nTEST_P(P, C) {} TEST_F(F, DISABLED_D) {}"),
        ElementsAre("A.B", "P.C"));
}

}  // namespace
}  // namespace judge
