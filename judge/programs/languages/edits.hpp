#pragma once

#include <set>

#include "programs/languages/structure.hpp"

namespace judge {

/// What was wrong, if an edit mends a program.
enum class Mistake : std::uint8_t {
    Comparison,
    Operator,
    Condition,
    OffByOne,
    Constant,
    Name,
    Value,
    Order,
    InitialValue,
    Type,
    Size,
    Address,
    Format,
    Text,
    ExtraStatement,
    MissingStatement,
    MissingReturn,
    MissingCase,
    Placement,
};

/// What it costs to try an edit: least for a small change that is often right.
namespace rank {
constexpr double first = 0.3;
constexpr double very_likely = 1;
constexpr double likely = 1.5;
constexpr double plausible = 2;
constexpr double possible = 2.5;
constexpr double unlikely = 3;
constexpr double rare = 3.5;
constexpr double last = 4.5;
/// From one of the middle ranks to the next.
constexpr double step = 0.5;
}  // namespace rank

/// Replaces some bytes of a source.
struct Edit {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string replacement;
    int line = 0;
};

/// A change that might mend a program.
struct Candidate {
    /// One or two, which do not overlap, in the order of the text.
    std::vector<Edit> edits;
    Mistake mistake = Mistake::Value;
    /// Its rank, to which a search adds how little its line is suspected.
    double cost = 0;
    /// The test whose answer the new text is taken from, or empty.
    std::string quoted_test;

    [[nodiscard]] std::string applied_to(std::string text) const;
};

/// Collects the candidates for one source, each once.
class CandidateList {
public:
    explicit CandidateList(const Structure& code) : code_(code) {}

    [[nodiscard]] Edit replacing(TokenRange range, std::string text) const;
    [[nodiscard]] Edit inserting_before(std::size_t token, std::string text) const;

    void add(Candidate candidate);
    void replace(TokenRange range, std::string text, Mistake mistake, double cost);
    void replace(std::size_t token, std::string text, Mistake mistake, double cost) {
        replace({token, token + 1}, std::move(text), mistake, cost);
    }
    /// If the token is one of these words, tries each of the others in its place.
    void exchange_within(std::size_t token, std::string_view words, Mistake mistake, double cost);
    /// Tries the neighbours of a whole number, and some common ones.
    void vary_number(std::size_t token);
    /// Tries each operand of the range's operators without its neighbour, and in the other order.
    void vary_operands(TokenRange range, std::string_view operators, Mistake mistake, double cost);

    [[nodiscard]] std::vector<Candidate> take() { return std::move(candidates_); }

private:
    const Structure& code_;
    std::vector<Candidate> candidates_;
    std::set<std::string> seen_;
};

}  // namespace judge
