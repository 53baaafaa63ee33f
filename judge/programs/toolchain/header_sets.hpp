#pragma once

#include <set>

#include "programs/languages/source.hpp"

/// Which standard headers are worth precompiling, and for whom that is safe.
namespace judge {

using HeaderSet = std::set<std::string>;

/// The slow standard headers that a one-file C++ program includes before anything else. Their order has no
/// meaning and no macro or pragma precedes them, so including any of them first changes nothing.
HeaderSet leading_headers(const Source& source);

/// Roughly what a compiler spends on these headers. Only the ratios matter.
Duration parsing_time(const HeaderSet& headers);

/// The set among `available` that saves a program the most, or null.
const HeaderSet* best_subset(const HeaderSet& program, const std::vector<HeaderSet>& available);

/// New sets that save these programs more time than they take to build.
std::vector<HeaderSet> sets_worth_building(const std::vector<HeaderSet>& programs,
                                           std::vector<HeaderSet> available);

}  // namespace judge
