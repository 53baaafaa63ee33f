#pragma once

#include "programs/toolchain/source.hpp"

namespace judge {

/// Among the files that a problem adds to every submission, the one where the program starts. Null if the
/// student's own file does.
const SourceFile* find_driver(const std::vector<SourceFile>& files, const Language& language);

/// Stands in include/LANGUAGE/ of a handout, in place of a driver that students must not read.
constexpr const char* withheld_driver_notice = "DRIVER-WITHHELD.txt";

/// Keeps the lines of a teacher's driver out of what compilers and programs say.
class DriverFilter {
public:
    explicit DriverFilter(const Source& source);

    [[nodiscard]] bool is_needed() const { return !hidden_lines_.empty(); }
    [[nodiscard]] std::string apply(const std::string& text) const;

private:
    [[nodiscard]] bool quotes_driver(std::string_view line) const;

    std::vector<std::string> hidden_lines_;
};

}  // namespace judge
