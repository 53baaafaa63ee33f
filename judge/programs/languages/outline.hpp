#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

enum class Syntax : std::uint8_t { Other, C, Java, Python };

/// Another file that a source asks for.
struct Reference {
    enum class Search : std::uint8_t {
        /// `#include "x.h"`: anywhere in the project, as an IDE on Windows would find it.
        Anywhere,
        /// `#include <x.h>`: at the top of the project, or in a folder named include.
        IncludeFolders,
        /// An import: beside the source, or in a folder above it.
        Upwards,
        /// A relative import: only from the source's own folder.
        Beside,
    };
    std::string path;
    Search search = Search::Beside;
};

/// Something that a source offers to the others in its program.
struct Definition {
    /// The word by which they use it.
    std::string name;
    /// Two sources with the same signature cannot be in one program. Empty where that is not known.
    std::string signature;
};

/// Whether a program can start in a source.
enum class Start : std::uint8_t {
    No,
    /// A script that does something when it is run, which a library may also do.
    Perhaps,
    Yes,
};

/// What a source's text says about its place in a program. It is read without a compiler, so it may err.
struct Outline {
    Start start = Start::No;
    std::vector<Reference> references;
    std::vector<Definition> definitions;
    std::set<std::string> words;
    /// The last part of each quoted text, in case it is the path of a file.
    std::set<std::string> quoted_names;
};

/// `ending` is the file's own, such as ".js". `is_script` matters only for Syntax::Other.
Outline outline_source(std::string_view text, Syntax syntax, const std::string& ending, bool is_script);

}  // namespace judge
