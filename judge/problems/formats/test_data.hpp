#pragma once

#include "base/yaml.hpp"
#include "problems/formats/package.hpp"
#include "problems/formats/problem_files.hpp"

namespace judge {

/// A test_group.yaml or the like, with the problem's constants filled in. Absent if there is no such file.
Yaml load_settings(const fs::path& file, const Problem& problem);

/// Changes those settings that `yaml` has keys for.
void apply_settings(const Yaml& yaml, const Problem& problem, const PackageFormat& format,
                    TestSettings& settings, std::string_view key_of_kind = {});
/// The same for a test's own NAME.yaml, which may also give it a kind.
void apply_own_settings(const Yaml& yaml, const Problem& problem, const PackageFormat& format,
                        TestCase& test);

/// The settings that a test in `folder`, relative to the format's folder of tests, inherits.
TestSettings inherited_settings(const Problem& problem, const PackageFormat& format, const fs::path& folder);

/// The part of apply_settings() that says what a run must leave behind.
void apply_expectations(const Yaml& yaml, TestSettings& settings);

/// A path inside a program's folder. Throws InputError, at `where`, for any other.
std::string file_name_in(const std::string& name, const Yaml& where);

/// Reads the tests under `data/`, and those of the validators and the checker.
void read_package_tests(Problem& problem, const PackageFormat& format, const ProblemFiles& files);

}  // namespace judge
