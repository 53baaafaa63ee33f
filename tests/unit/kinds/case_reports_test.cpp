#include "problems/kinds/case_reports.hpp"

#include <gmock/gmock.h>

#include "problems/kinds/case_verdicts.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Status = CaseOutcome::Status;

std::shared_ptr<const Framework> framework_named(const std::string& name) {
    static const auto all = load_frameworks(built_in_languages());
    return *std::ranges::find(all, name, &Framework::name);
}

/// Each id, with + if it has passed, - if it has failed, and ~ if it was skipped.
Arguments outcomes_in(const CaseReport& report) {
    Arguments outcomes;
    for (const CaseOutcome& one : report.cases) {
        const std::string sign = one.has_failed() ? "-" : "+";
        outcomes.push_back((one.is_skip() ? "~" : sign) + one.id);
    }
    return outcomes;
}

CaseReport from_command(const std::string& text) {
    return read_case_report(text, *framework_named("shell"));
}

TEST(CaseReports, JunitXmlOfSeveralFilesIsOneReport) {
    const CaseReport report = from_command(R"(<?xml version="1.0"?>
        <testsuite name="S"><testcase name="a"/><testcase classname="T" name="b"><failure message="1 != 2">here</failure></testcase></testsuite>
        <testsuite><testcase classname="T" name="c"><skipped/></testcase><testcase classname="T" name="b"><error/></testcase></testsuite>)");
    EXPECT_THAT(outcomes_in(report), ElementsAre("+S.a", "-T.b", "~T.c", "-T.b #2"));
    EXPECT_EQ(report.cases[1].message, "1 != 2");
}

TEST(CaseReports, TapHasItsLeavesAsCases) {
    const CaseReport report = from_command(R"(TAP version 13
# Subtest: group
    ok 1 - first
    not ok 2 - second
      ---
      error: |-
        one
        ok 7 - no test
      ...
    1..2
not ok 1 - group
ok 2 - later # SKIP not yet
not ok 3
# got 4
)");
    EXPECT_THAT(outcomes_in(report), ElementsAre("+group > first", "-group > second", "~later", "-3"));
    EXPECT_EQ(report.cases[1].message, "one\nok 7 - no test");
    EXPECT_EQ(report.cases[3].message, "got 4");
}

TEST(CaseReports, GradescopesScoresMustAddUp) {
    const std::string tests = R"("tests": [{"name": "a", "score": 1.5, "max_score": "2"}]})";
    const CaseReport report = from_command("{" + tests);
    EXPECT_EQ(report.cases.at(0).score, 1.5);
    EXPECT_EQ(report.cases.at(0).weight, 2);
    EXPECT_EQ(report.doubt, "");
    EXPECT_THAT(from_command(R"({"score": 9, )" + tests).doubt, HasSubstr("not the sum"));
    EXPECT_THAT(from_command(R"({"tests": [{"score": -3, "max_score": 0}]})").doubt,
                HasSubstr("penalty of -3"));
}

TEST(CaseReports, WhatIsMalformedOrTooDeepHasNoCases) {
    for (const std::string& text :
         {std::string("<a><testcase"), std::string(100'000, '{'), std::string(R"({"tests": 1e999})"),
          replace_all(std::string(50'000, 'a'), "a", "<a>")})
        EXPECT_THAT(from_command(text).cases, testing::IsEmpty());
}

TEST(CaseReports, AListenersLineCountsOnlyWithItsToken) {
    const std::string lines = R"(key{"id": "a", "status": "failed"}
{"id": "b", "status": "passed"})";
    const CaseReport report = read_case_report(lines, *framework_named("pytest"), "key");
    EXPECT_THAT(outcomes_in(report), ElementsAre("-a"));
    EXPECT_THAT(outcomes_in(decode_case_report(encode_case_report(report))), ElementsAre("-a"));
}

TEST(CaseVerdicts, EveryPlantedCaseMustBeThereAndFail) {
    const Suite suite{.framework = framework_named("pytest"), .mark = "Z1", .planted = {"Z1N0"}};
    const auto checked = [&](std::vector<CaseOutcome> cases) {
        CaseReport report{std::move(cases)};
        check_planted_cases(report, suite);
        return report;
    };
    EXPECT_FALSE(checked({{.id = "a"}}).is_whole);
    const CaseReport honest =
        checked({{.id = "a"}, {.id = "mine", .file = "own.py"}, {.id = "Z1N0", .status = Status::Failed}});
    EXPECT_TRUE(honest.is_whole);
    EXPECT_EQ(honest.doubt, "");
    EXPECT_THAT(outcomes_in(honest), ElementsAre("+a"));
    EXPECT_THAT(checked({{.id = "Z1N0"}}).doubt, HasSubstr("must fail"));
}

TEST(CaseVerdicts, ASkipIsTheStudentsOnlyIfTheCaseIsKnownToRun) {
    TestSettings settings{.suite = std::make_shared<const Suite>()};
    const CaseOutcome skipped{.id = "a", .status = Status::Skipped};
    EXPECT_EQ(judge_case(skipped, settings).verdict, Verdict::JE);
    settings.is_known_to_run = true;
    EXPECT_EQ(judge_case(skipped, settings).verdict, Verdict::WA);
    EXPECT_TRUE(skips_itself("TEST(A, B) {\n  GTEST_SKIP() << \"if\";\n  if (f()) g();\n}"));
    EXPECT_FALSE(
        skips_itself("def test_a(self):\n  try: f()\n  except NotImplementedError:\n    self.skipTest('')"));
}

TEST(CaseVerdicts, AScoreIsAShareOfTheWeight) {
    const TestSettings settings{.suite = std::make_shared<const Suite>(), .case_weight = 8};
    const Judgement partial = judge_case({.score = 2}, settings);
    EXPECT_EQ(partial.verdict, Verdict::WA);
    EXPECT_EQ(partial.credit.value().share(), 0.25);
    EXPECT_EQ(judge_case({.score = 8}, settings).verdict, Verdict::AC);
}

}  // namespace
}  // namespace judge
