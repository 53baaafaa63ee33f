#pragma once

#include "problems/problem.hpp"

namespace judge {

class Yaml;

/// The files and folders under a key of judge.yaml, without the reference. Throws InputError.
std::vector<ListedPath> read_listed_paths(const Yaml& list, const Problem& problem);

/// A file of the teacher's under the name that it has in a run.
SourceFile teachers_file(const fs::path& path, const std::string& name, const Languages& languages);

/// The public suite and the secret one, as far as there are such, in that order. Their framework is the shell
/// if there is a `command`. Throws InputError, at `where`, if no file has a case.
std::vector<Suite> suites_in(const std::vector<ListedPath>& listed, const std::string& command,
                             const Location& where, const Languages& languages);

/// Fills in all that follows from its framework, its files and its commands, and adds it to the problem with
/// one test. That test is returned.
TestCase& add_suite(Problem& problem, Suite suite, const Languages& languages);

/// Finds the files that hold cases, and returns whether there are any. `first` is the file that was listed
/// first.
bool recognise_framework(Suite& suite, const Languages& languages, const std::string& first = {});

}  // namespace judge
