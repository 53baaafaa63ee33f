#pragma once

#include "classroom/lms/hand_in.hpp"

namespace judge {

/// submission_NUMBER/path. The id is the folder's name, since the people are in another file.
std::optional<NamedFile> parse_gradescope_name(const std::string& path);

/// Replaces each folder with the people whom submission_metadata.yml names for it.
void name_gradescope_students(const UploadedFiles& files, Download& download);

}  // namespace judge
