#pragma once

#include <map>
#include <optional>

#include "programs/languages/outline.hpp"

namespace judge {

/// The number of folders between the folders of two files.
std::size_t folder_distance(const std::string& one, const std::string& other);

/// Finds the file of a project that a reference means.
class FileIndex {
public:
    /// Relative paths. Results are positions among them.
    explicit FileIndex(std::vector<std::string> names);

    struct Found {
        std::size_t file = 0;
        /// Whether the path, as written, leads to it from the source's folder or from the top.
        bool is_exact = false;
        /// Whether another file fits as well.
        bool has_rival = false;
    };

    /// `from` is the name of the source that holds the reference.
    [[nodiscard]] std::optional<Found> find(const Reference& reference, const std::string& from) const;

private:
    [[nodiscard]] std::optional<Found> at_path(const std::string& path) const;
    [[nodiscard]] std::optional<Found> nearest(const Reference& reference, const std::string& from) const;

    std::vector<std::string> names_;
    std::map<std::string, std::size_t> by_path_;
    std::map<std::string, std::vector<std::size_t>> by_folded_name_;
};

}  // namespace judge
