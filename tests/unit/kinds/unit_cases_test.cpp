#include "problems/kinds/unit_tests.hpp"
#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

std::vector<std::string> cases_in(const std::string& name, const std::string& text) {
    return unit_cases_in(name, text, built_in_languages());
}

TEST(UnitCases, InPythonAreInheritedAndNotFoundInStringsOrWhenSkipped) {
    EXPECT_THAT(cases_in("t.py", R"(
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
        cases_in(
            "T.java",
            "class T { @Test(expected = E.class) public void a() {} void helper() {} @Disabled @Test void "
            "b() {} @Nested class In { @ParameterizedTest @ValueSource(ints = {1}) void c(int n) {} } }"),
        ElementsAre("T.a", "In.c"));
    EXPECT_THAT(cases_in("t.cc", "TEST(A, B) {} // TEST(A, No)\nTEST_P(P, C) {} TEST_F(F, DISABLED_D) {}"),
                ElementsAre("A.B", "P.C"));
}

}  // namespace
}  // namespace judge
