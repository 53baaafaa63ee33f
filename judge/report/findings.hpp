#pragma once

#include "model/findings.hpp"
#include "report/style.hpp"
#include "report/terminal.hpp"

namespace judge {

std::string render_check(const Check& check, const Style& style);
std::string diagnosis_json(const Diagnosis& diagnosis);

/// The examples with their verdicts, and a table of them by tests, with times. Many tests share a row for
/// each folder, unless every test is asked for.
std::string render_example_table(const Verification& verification, const Style& style, Detail detail);

}  // namespace judge
