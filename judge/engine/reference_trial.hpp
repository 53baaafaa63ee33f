#pragma once

#include "engine/prepare.hpp"

namespace judge {

/// The problem must have one. Empty if this host, or the problem's tests, cannot run its language.
std::optional<Source> load_reference(const Engine& engine, const Problem& problem);

/// Judges the reference before any student, if the problem has one that this host can run. A test that it
/// fails is then JE for everyone, and so is every test if it does not build. Where it is only too slow or too
/// large, that is no student's fault either.
void try_reference(Engine& engine, PreparedProblem& prepared);

}  // namespace judge
