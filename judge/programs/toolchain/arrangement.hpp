#pragma once

#include "programs/toolchain/source.hpp"

namespace judge {

/// Makes files into a program that its compiler accepts: mends encodings, gives safe names, and finds the
/// entry. Throws InputError, naming `program.path`, if there is no source or the entry is in doubt.
Source arrange(std::vector<SourceFile> files, const Language& language, const ProgramPath& program);

bool has_file(const std::vector<SourceFile>& files, const std::string& name);

}  // namespace judge
