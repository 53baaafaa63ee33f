#pragma once

#include "problems/problem.hpp"

namespace judge {

/// Whether the suite's framework can test a program in this language.
bool can_test(const Suite& suite, const Language& language);

/// What `libraries` gives a program in this language. Jars and folders of headers are added to `flags`.
std::vector<SourceFile> library_files(const Problem& problem, const Language& language, Arguments& flags);

/// Lays a suite over a student's files, whose main file comes first. Throws InputError if none of those is
/// left, and JudgeError if the framework is not installed.
Source joined_with_suite(std::vector<SourceFile> own, const Language& language, const Suite& suite,
                         const Problem& problem, const Languages& languages,
                         const Installation& installation);

/// The first place where a student's source reaches into the framework. Its file is null if there is none.
SourcePlace place_of_tampering(const Source& joined, const Suite& suite);

}  // namespace judge
