#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/errors.hpp"

namespace judge {

/// Pairs inputs with answers by their paths alone. Two files are one test if their paths are the same but for
/// the words that say "input" and "answer", wherever those stand.

enum class TestRole : std::uint8_t { None, Input, Answer };

/// What the path of a file says about it.
struct TestFileName {
    TestRole role = TestRole::None;
    /// The word that gave the role, in lower case.
    std::string role_word;
    bool ending_gives_role = false;
    /// Equal for the files of one test.
    std::string key;
    /// The path without the words for roles.
    std::string test_name;
};

/// Sources, documents and settings are never tests, and have an empty key.
TestFileName read_test_file_name(const fs::path& path);

struct TestPair {
    std::string name;
    fs::path input;
    fs::path answer;

    /// Whether it is NAME.in with NAME.ans or NAME.out.
    [[nodiscard]] bool is_standard() const;
    /// Such as "input*.txt with output*.txt".
    [[nodiscard]] std::string scheme() const;
};

/// A file that could stand in the place of `chosen`, which is part of a pair.
struct RivalFile {
    fs::path file;
    fs::path chosen;
};

struct Pairing {
    std::vector<TestPair> pairs;
    std::vector<RivalFile> rivals;
    /// Inputs and answers that lack their other half.
    std::vector<fs::path> halves;
    std::vector<fs::path> others;
};

/// Every path ends up in one part of the result.
Pairing pair_tests(const std::vector<fs::path>& paths);

/// The path with a # for each number, which the files of a series share.
std::string shape_of(std::string path);

}  // namespace judge
