#pragma once

#include <set>
#include <string>
#include <vector>

#include "classroom/intake/project.hpp"

namespace judge {

/// The code that a problem adds to every program of one language, as far as it bears on the student's files.
struct TeachersCode {
    const Language* language = nullptr;
    /// Whether programs start here, and not in a file of the student's.
    bool is_driver = false;
    /// Whether it finds the student's main file under whatever name.
    bool takes_any_name = false;
    /// Of all its sources together.
    Outline outline;
    /// A student's file with one of these names is replaced.
    std::set<std::string> file_names;

    /// Whether the driver includes or imports this file, or uses something that it defines.
    [[nodiscard]] bool calls_on(const ProjectFile& file) const;
    /// Whether it is a driver that imports or includes the student's code by a file's name.
    [[nodiscard]] bool asks_for_a_file() const;
};

/// One for each language that the problem adds code to.
std::vector<TeachersCode> read_teachers_code(const Problem& problem, const Languages& languages);

}  // namespace judge
