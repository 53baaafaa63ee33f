#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "classroom/lms/roster.hpp"

namespace judge {

/// Positions in a roster's `rows`.
using Rows = std::set<std::size_t>;

/// Finds the rows that have some text in a cell, whatever its letter case, Unicode form or leading zeros.
class RowIndex {
public:
    void add(const std::string& text, std::size_t row);
    /// An email address is also found by the part before its @.
    void add_column(const Roster& roster, std::size_t column);
    /// Makes a person's name findable by find_name().
    void add_name(const std::string& name, std::size_t row);

    [[nodiscard]] Rows find(const std::string& text) const;
    [[nodiscard]] Rows find_name(const std::string& name) const;

private:
    std::map<std::string, Rows> by_text_;
    std::map<std::string, Rows> by_name_;
};

/// The rows of a roster that one name in a download could stand for.
struct Candidates {
    Rows rows;
    /// Whether the id fits, and the name that comes with it is wholly another.
    bool name_contradicts = false;
};

/// One for each person. It knows nothing of teams.
std::vector<Candidates> find_candidates(const Roster& roster, const std::vector<Person>& people,
                                        const Platform& platform);

}  // namespace judge
