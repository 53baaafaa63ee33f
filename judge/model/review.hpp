#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace judge {

/// Failing programs that behave alike.
struct CommonMistake {
    std::string problem;
    std::string summary;
    std::vector<std::string> students;
    /// The test with the smallest input that was kept among their failures, and its start. Both may be empty.
    std::string test;
    std::string input;
};

/// A test whose answer may be wrong, because programs that pass nearly all others agree on another.
struct SuspectTest {
    std::string problem;
    std::string test;
    std::vector<std::string> students;
    std::size_t passed_by = 0;
    std::string answer;
    std::string output;
};

/// Line numbers, for each file name.
using MatchedLines = std::map<std::string, std::vector<int>>;

struct SimilarPair {
    std::string problem;
    /// Ids. The second may be the name of an archived program.
    std::array<std::string, 2> students;
    /// From 0 to 1.
    double score = 0;
    /// The tests on which both print the same wrong output, as few others do.
    std::vector<std::string> shared_failures;
    /// Filled in only for the pairs that are close enough to be shown.
    std::array<MatchedLines, 2> matches;
    /// How much code of its own the shorter program has. It orders the pairs, and is not saved.
    double weight = 0;

    [[nodiscard]] bool is_shown() const { return !matches[0].empty(); }
};

/// Programs of earlier terms, by name.
using Archive = std::map<std::string, std::vector<SourceText>>;

/// What only a look at the whole class shows. It is for the teacher alone, and changes no grade.
struct Review {
    /// The largest group first.
    std::vector<CommonMistake> mistakes;
    std::vector<SuspectTest> suspect_tests;
    /// The pair that is least likely to be chance comes first.
    std::vector<SimilarPair> similar;
    /// Those that are in a pair that is shown.
    Archive archived;
};

}  // namespace judge
