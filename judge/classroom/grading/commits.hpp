#pragma once

#include "classroom/lms/platform.hpp"

namespace judge {

/// The files and the time of a cloned repository's last commit before the deadline, or of its newest if all
/// but the first are later. Throws InputError if there is no such commit.
Attempt attempt_at_deadline(const fs::path& repository, const Timestamp& deadline, Unpacker& unpacker);

}  // namespace judge
