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
    /// Whether it holds a framework's tests, which may load any file of the student's as they run.
    bool has_suite = false;
    /// Of all its sources together.
    Outline outline;
    /// A student's file with one of these names is replaced.
    std::set<std::string> file_names;

    /// Whether the driver includes or imports this file, or uses something that it defines.
    [[nodiscard]] bool calls_on(const ProjectFile& file) const;
    /// Whether its suite has the file's own name, as a path, a module or a class.
    [[nodiscard]] bool names(const ProjectFile& file) const;
    /// Whether it is a driver that imports or includes the student's code by a file's name.
    [[nodiscard]] bool asks_for_a_file() const;
};

/// One for each language that the problem adds code to.
std::vector<TeachersCode> read_teachers_code(const Problem& problem, const Languages& languages);

/// The files that one main file needs, found as a compiler and a linker would find them.
struct Assembly {
    std::size_t main = 0;
    const Language* language = nullptr;
    /// Every file that is asked for, the main one and data too.
    std::set<std::size_t> members;
    /// Members that are only mentioned. They lie beside the program, and a fault in one is no compile error.
    std::set<std::size_t> uncompiled;
    /// Members that were taken on weak evidence.
    std::set<std::size_t> guessed;
    /// Null unless a suite tests it. It lives as long as the sorter.
    const TeachersCode* suite = nullptr;
};

/// `teachers` is null if the problem adds no code in this language.
Assembly assemble(const Project& project, std::size_t main, const Language& language,
                  const TeachersCode* teachers);

/// Whether both define the same function or class, so that no program can have both.
bool defines_the_same(const ProjectFile& one, const ProjectFile& other);

}  // namespace judge
