#pragma once

#include <string>
#include <vector>

namespace judge {

/// For taking names apart, and for comparing those of people.

bool is_number(std::string_view text);
std::vector<std::string> split_at(const std::string& text, std::string_view separator);
std::string join_range(const std::vector<std::string>& parts, std::size_t begin, std::size_t end,
                       std::string_view separator);

/// The name of a file or an archive without its endings.
std::string bare_name(const std::string& file);

/// Spellings of which two forms of one name share at least one, as "Quill, Nora", "Nora Quill" and Canvas's
/// "quillnora" do.
std::vector<std::string> name_keys(const std::string& name);
bool is_same_name(const std::string& one, const std::string& other);
/// Whether no word of either is found in the other, so that they can hardly be one person's.
bool names_differ_wholly(const std::string& one, const std::string& other);

/// The starts that more than half of the ids share, such as "lab-3-", the longest first. Each ends in a
/// hyphen or an underscore.
std::vector<std::string> common_prefixes(const std::vector<std::string>& ids);

}  // namespace judge
