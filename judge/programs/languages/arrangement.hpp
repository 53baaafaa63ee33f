#pragma once

#include "programs/languages/source.hpp"

namespace judge {

/// Makes files into a program that its compiler accepts: mends encodings, gives safe names, and finds the
/// entry. Throws InputError, naming `program.path`, if there is no source or the entry is in doubt.
Source arrange(std::vector<SourceFile> files, const Language& language, const ProgramPath& program);

/// The same for a source that has its language and its files, and perhaps more.
Source arrange(Source source, const ProgramPath& program);

/// A program of one file that is given as text.
Source source_from_text(const Language& language, const std::string& text);

/// The name of the file where a program starts: the driver, or the one that `program` names, or else the one
/// that stands out. Throws InputError if none does.
std::string entry_file_of(const Source& source, const ProgramPath& program);

}  // namespace judge
