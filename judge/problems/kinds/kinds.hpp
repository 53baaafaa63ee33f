#pragma once

#include "problems/test_kind.hpp"

namespace judge {

/// In the order in which they read judge.yaml.
const std::vector<const TestKind*>& all_test_kinds();

const TestKind& call_tests();
const TestKind& dialogue_tests();
const TestKind& driver_tests();
const TestKind& unit_tests();
const TestKind& command_tests();

/// Adds the problem's libraries and suites to what a copy gets. Throws InputError if there can be no such
/// copy.
void add_exported_suites(const Problem& problem, bool is_for_students, ExportedHarness& copy);

/// Starts the message of a test that asked for a name which the program does not define.
constexpr std::string_view missing_name_prefix = "the program has no function or class named ";

// What the kinds with a harness share.

/// Makes the problem one of this kind, with the harness that `files` lists.
void adopt_harness(Problem& problem, const TestKind& kind, const Yaml& files);

/// For a run to tell its own report by.
std::string random_mark();

std::string text_of_file(const fs::path& file);

/// The harness in `folder`, and a line that lists it under `key`.
ExportedHarness exported_under(const std::string& key, const Problem& problem, const fs::path& folder);

/// Throws InputError if a copy's harness would know the student's file by another name.
void require_own_name(const Problem& problem);

/// Runs a harness that prints its outcome between two random marks, and ignores whatever else is printed. The
/// output is then the value that the harness reported, if any.
TestOutcome run_reporting_harness(Stage& stage, Invocation invocation, const TestData& test);

}  // namespace judge
