#pragma once

#include <set>
#include <string>

#include "model/class_results.hpp"

namespace judge {

/// A source with numbered lines, of which some are marked and some have comments below them.
std::string source_html(const SourceText& source, const std::set<int>& marked,
                        const std::vector<LineComment>& comments);

/// Everything in one student's results as HTML that needs no script. It shows all that it is given.
std::string student_html(const Student& student, const ClassResults& results);

/// A verdict with a sign beside its code, so that it needs no colour.
std::string verdict_html(const Entry& entry);
/// For a cell of the class's table.
std::string short_verdict_html(const Entry& entry);

}  // namespace judge
