#pragma once

#include "classroom/lms/hand_in.hpp"

namespace judge {

/// USER-ASSIGNMENT - Full Name - time, then /path or " - file"
std::optional<NamedFile> parse_brightspace_name(const std::string& path);

}  // namespace judge
