#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "model/result.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// A few tokens of one statement, or one string. It survives new names, comments, layout and a new order of
/// statements.
struct CodeMark {
    std::uint64_t hash = 0;
    /// Its position among the program's sources.
    std::uint16_t file = 0;
    bool is_string = false;
    int first_line = 0;
    int last_line = 0;
};

/// In order of hash, with no hash twice: repeats of the same code get hashes of their own. A program has at
/// most 20,000.
std::vector<CodeMark> marks_of(const std::vector<SourceText>& sources, const Languages& languages);

/// Compares the programs of one problem. A mark weighs less the more programs have it, and nothing if the
/// starter code does.
class MarkIndex {
public:
    MarkIndex(const std::vector<SourceText>& starter, const Languages& languages);

    /// Programs are numbered from 0 in the order in which they are added.
    void add(const std::vector<SourceText>& sources);
    /// To be called once, after the last add().
    void weigh();

    /// At most 100 programs that share the most of its rarest marks. The work for one program is bounded,
    /// whatever the class's size.
    [[nodiscard]] std::vector<std::uint32_t> neighbours_of(std::uint32_t program) const;
    /// From 0 to 1. It is mostly the share of the smaller program that the other has too, so dead code hides
    /// little.
    [[nodiscard]] double similarity(std::uint32_t one, std::uint32_t other) const;
    /// The weight of a program's marks. A statement of its own weighs about 6.
    [[nodiscard]] double weight_of(std::uint32_t program) const { return totals_[program]; }
    /// Whether a match of this mark says anything.
    [[nodiscard]] bool is_rare(const CodeMark& mark) const;

private:
    const Languages& languages_;
    struct Shared {
        std::vector<std::uint32_t> programs;
        bool is_string = false;
        bool is_in_starter = false;
        double weight = 0;
    };

    std::uint32_t number_of(const CodeMark& mark);

    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
    std::vector<Shared> marks_;
    /// For each program, the numbers of its marks in order, and their weight.
    std::vector<std::vector<std::uint32_t>> programs_;
    std::vector<double> totals_;
};

}  // namespace judge
