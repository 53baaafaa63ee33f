#pragma once

#include "base/unicode.hpp"
#include "classroom/lms/platform.hpp"

namespace judge {

struct DownloadOptions {
    /// These are dropped from names such as "alice_pots.cpp".
    std::vector<std::string> problem_names;
    /// Null to recognise it from the names.
    const Platform* platform = nullptr;
    LegacyEncoding encoding;
};

/// Groups the files by student and attempt. Names may hold any bytes.
Download read_download(UploadedFiles files, const DownloadOptions& options);

}  // namespace judge
