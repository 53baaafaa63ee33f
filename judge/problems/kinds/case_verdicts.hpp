#pragma once

#include "problems/kinds/case_reports.hpp"
#include "problems/test_kind.hpp"

namespace judge {

/// As the input of a suite's test, these ask for all cases, and for their list.
constexpr std::string_view all_cases;
constexpr std::string_view list_of_cases = "?";

/// Takes the planted cases and the student's own out of a report, and draws the conclusions from them.
void check_planted_cases(CaseReport& report, const Suite& suite);

/// The entry that tells how a case has ended. Null if the report has none.
const CaseOutcome* outcome_in(const CaseReport& report, const std::string& id);

Judgement judge_case(const CaseOutcome& outcome, const TestSettings& settings);

/// The case's own text, as far as it can be found in the suite.
std::string code_of_case(const CaseOutcome& outcome, const Suite& suite);

/// Whether a case skips itself before anything could depend on the program.
bool skips_itself(const std::string& code);

}  // namespace judge
