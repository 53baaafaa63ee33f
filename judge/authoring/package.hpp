#pragma once

#include "authoring/bundle.hpp"
#include "engine/prepare.hpp"

namespace judge {

/// Where a copy for students has to differ from the problem.

/// The code that the problem adds to submissions, with a notice in place of each driver.
void add_public_code(Bundle& bundle, const Problem& problem, const Languages& languages);

/// The test with its stand-ins for input and answer. Empty if students may not have it in any form.
std::optional<TestData> test_for_students(const PreparedTest& test);

enum class PackageKind : std::uint8_t {
    /// For other judges.
    Modern,
    Legacy,
    /// For judge elsewhere, with a judge.yaml for what the standard lacks.
    Complete,
    /// The same with nothing that students must not read: only public tests, and no solution or generator.
    Public,
};

/// A package that needs no file outside itself. What the target cannot hold is logged as a warning, or
/// refused with InputError where it would change a verdict.
Bundle export_package(const Engine& engine, const PreparedProblem& prepared, PackageKind kind,
                      bool needs_latex = false);

/// The problem's requirements.txt without options and paths of this computer. Empty if it has none.
std::string portable_requirements(const Problem& problem);

}  // namespace judge
