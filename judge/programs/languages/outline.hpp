#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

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
    /// What a script defines for others to import.
    std::set<std::string> importable_names;
    std::set<std::string> words;
    /// The last part of each quoted text, in case it is the path of a file.
    std::set<std::string> quoted_names;
};

/// A source in which a program could start. Files are known by their positions in any one list.
struct EntryCandidate {
    std::size_t file = 0;
    /// The files that it brings in.
    std::set<std::size_t> members;
    Start start = Start::No;
    /// Such as main.py.
    bool has_usual_name = false;
    bool has_problems_name = false;
};

struct EntryChoice {
    std::size_t file = 0;
    bool is_guess = false;
};

/// A library may have a main of its own, to try it out. Only a name such as the problem's keeps it among the
/// candidates.
std::vector<EntryCandidate> without_libraries(const std::vector<EntryCandidate>& candidates);

/// Where a program starts. Empty if no candidate stands out.
std::optional<EntryChoice> choose_entry(const std::vector<EntryCandidate>& candidates);

/// The number of folders between the folders of two files.
std::size_t folder_distance(const std::string& one, const std::string& other);

/// Finds the file of a project that a reference means.
class FileIndex {
public:
    /// Relative paths. Results are positions among them.
    explicit FileIndex(std::vector<std::string> names);

    struct Found {
        std::size_t file = 0;
        /// Whether the path, as written, leads to it from the source's folder or from the top.
        bool is_exact = false;
        /// Whether another file fits as well.
        bool has_rival = false;
    };

    /// `from` is the name of the source that holds the reference.
    [[nodiscard]] std::optional<Found> find(const Reference& reference, const std::string& from) const;

private:
    [[nodiscard]] std::optional<Found> at_path(const std::string& path) const;
    [[nodiscard]] std::optional<Found> nearest(const Reference& reference, const std::string& from) const;

    std::vector<std::string> names_;
    std::map<std::string, std::size_t> by_path_;
    std::map<std::string, std::vector<std::size_t>> by_folded_name_;
};

}  // namespace judge
