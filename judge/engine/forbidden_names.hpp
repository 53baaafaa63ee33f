#pragma once

#include "engine/engine.hpp"

namespace judge {

/// Sets `forbidden_use`, with a hint, if the author's files use a name that the course forbids. Where a
/// compiler or the language's own parser can tell, they may define such a name themselves.
void look_for_forbidden_names(Engine& engine, Runner& runner, const Source& source, const Problem& problem,
                              SubmissionResult& result);

}  // namespace judge
