#pragma once

#include "base/scratch.hpp"
#include "problems/source_loader.hpp"

namespace judge {

/// The program that `run` and `stress` are given: a file as it is, or what `grade` would find in a folder or
/// an archive. Logs what it guessed or left out. Throws InputError if there is no one program.
Source read_submission(const ProgramPath& where, const Problem& problem, const Languages& languages,
                       const SourceLoader& loader, Scratch& scratch);

}  // namespace judge
