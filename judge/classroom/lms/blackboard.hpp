#pragma once

#include "classroom/lms/hand_in.hpp"

namespace judge {

/// Title_username_attempt_YYYY-MM-DD-hh-mm-ss, then _file or .txt. The id still starts with the title.
std::optional<NamedFile> parse_blackboard_name(const std::string& path);

/// The title and a username may both hold underscores, so only the whole class tells them apart.
void drop_blackboard_title(const UploadedFiles& files, Download& download);

}  // namespace judge
