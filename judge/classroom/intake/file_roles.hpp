#pragma once

#include <optional>
#include <set>
#include <string>

#include "classroom/intake/upload.hpp"

namespace judge {

/// Rules that tell what a file is from its path and its first bytes.

/// The folders that Python or conda filled, such as "env/Scripts".
class EnvironmentFolders {
public:
    explicit EnvironmentFolders(const UploadedFiles& files);

    /// The one that holds this file, if any does.
    [[nodiscard]] std::optional<std::string> folder_of(const fs::path& file) const;

private:
    std::set<fs::path> roots_;
};

/// Why a file that is no source cannot be the student's answer, such as "a compiled file".
std::optional<std::string> harmless_kind_of(const UploadedFile& file);

/// Such as tempCodeRunnerFile.py or add.c~.
bool is_editors_scrap(const fs::path& file);
bool is_in_build_folder(const fs::path& file);
/// A report, a picture or a film.
bool is_document(const fs::path& file);
/// Whether a file that is no known source still looks like a program.
bool may_be_code(const UploadedFile& file);

}  // namespace judge
