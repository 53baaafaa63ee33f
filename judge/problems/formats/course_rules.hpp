#pragma once

#include <optional>

#include "base/yaml.hpp"
#include "problems/problem.hpp"

namespace judge {

/// The keys that may stand in judge.yaml, at the top of an assignment, or with one of its problems.
std::vector<std::string_view> with_rule_keys(std::vector<std::string_view> own_keys);
void apply_rules(const Yaml& yaml, const Languages& languages, Problem& problem);

/// The entries of a map whose keys are languages. Throws InputError for one that is unknown or there twice.
std::map<LanguageId, Yaml> entries_by_language(const Yaml& yaml, const Languages& languages);
/// The names in a list of languages, which may also be written with commas or spaces between. Empty for
/// "all".
std::vector<std::string> language_names_in(const Yaml& list, const Languages& languages);

enum class Compare : std::uint8_t { Tokens, Exact, Prompts };
inline const NameTable<Compare> compare_names{
    {"tokens", Compare::Tokens}, {"exact", Compare::Exact}, {"prompts", Compare::Prompts}};

/// Changes how every test is compared. Throws InputError, at `where`, if a checker or another platform
/// decides that.
void set_comparison(Problem& problem, std::optional<Compare> compare, std::optional<double> tolerance,
                    const Location& where);

/// 0.1 for "10%".
double share_in(const Yaml& percentage);

}  // namespace judge
