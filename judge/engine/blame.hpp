#pragma once

#include "engine/prepare.hpp"

namespace judge {

// Whether a failure is the student's own.

/// What the words of a failed run say that it was denied. A program can say anything, which at most has its
/// grade held.
std::optional<Refusal> refusal_told_by(const std::string& said, const std::string& output,
                                       const std::string& answer);
/// The same for a failed build.
std::optional<Refusal> refusal_told_by_build(const Source& source, const std::string& said);

/// Whether a source starts processes only as in system("pause"), which no result depends on.
bool only_controls_the_console(const Source& source);

/// The first error of a build, if it lies in the teacher's files and is no name that a student must define.
std::optional<std::string> first_error_in_tests(const Source& source, const std::string& said);

/// Throws JudgeError if a build has failed because of the teacher's files, and not the student's.
void require_working_tests(Engine& engine, Runner& runner, const Source& source,
                           const PreparedProblem& prepared, const std::string& said);

/// What a student may read of a build that holds secret code: what a build without that code says.
std::string message_without_secrets(Engine& engine, Runner& runner, const Source& source,
                                    const Problem& problem, const Build& build);

}  // namespace judge
