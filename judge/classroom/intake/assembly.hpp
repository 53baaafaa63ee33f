#pragma once

#include <set>
#include <string>
#include <vector>

#include "classroom/intake/project.hpp"
#include "classroom/intake/teachers_code.hpp"

namespace judge {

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
};

/// `teachers` is null if the problem adds no code in this language.
Assembly assemble(const Project& project, std::size_t main, const Language& language,
                  const TeachersCode* teachers);

/// Whether both define the same function or class, so that no program can have both.
bool defines_the_same(const ProjectFile& one, const ProjectFile& other);

}  // namespace judge
