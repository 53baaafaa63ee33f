#pragma once

#include <memory>

#include "problems/checking/interaction.hpp"

namespace judge {

/// Runs a test's kind on a stage. Where prompts are allowed, that is at a keyboard, unless the test is too
/// large for anybody to type or read.
Interaction run_on_stage(Stage& stage, Invocation invocation, const TestData& test);

std::shared_ptr<const AnswerWords> answer_words_among(const std::vector<TestData>& tests);

}  // namespace judge
