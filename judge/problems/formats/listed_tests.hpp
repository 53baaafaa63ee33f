#pragma once

#include "problems/formats/problem_files.hpp"
#include "problems/problem.hpp"

namespace judge {

/// What the formats that list their tests in one file have in common.

/// Such as "secret/03-negative-numbers". `position` counts from 0.
std::string listed_test_name(std::size_t position, std::size_t count, const std::string& title);

/// Words as a shell splits them at spaces and quotes, with nothing expanded.
Arguments split_quoted(std::string_view text);

/// Scores the problem's tests with these points each, and `offset` on top, out of `most`. Where that comes to
/// equal shares of 100, the problem stays one without scores.
void give_points(Problem& problem, const std::vector<double>& points, double offset, double most);

/// A platform gives a program the files of its activity. Those beside the list may as well be solutions, so
/// each test gets just the data that its input or arguments name.
void add_named_files(Problem& problem);

/// Reads the cases of a Moodle VPL activity. The answer of a test that has several outputs holds them all,
/// with `vpl_output_separator` between them.
void read_vpl(Problem& problem, const ProblemFiles& files, const fs::path& file);

}  // namespace judge
