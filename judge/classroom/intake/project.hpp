#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "classroom/intake/problem_names.hpp"
#include "classroom/intake/upload.hpp"
#include "programs/languages/language.hpp"
#include "programs/languages/outline.hpp"

namespace judge {

/// Rules that tell what a file is from its path and its first bytes.

/// The folders that Python or conda filled, such as "env/Scripts".
class EnvironmentFolders {
public:
    explicit EnvironmentFolders(const UploadedFiles& files);

    /// The one that holds this file, if any does.
    [[nodiscard]] std::optional<std::string> folder_of(const fs::path& file) const;

private:
    std::set<fs::path> roots_;
};

/// Why a file that is no source cannot be the student's answer, such as "a compiled file".
std::optional<std::string> harmless_kind_of(const UploadedFile& file);

/// Such as tempCodeRunnerFile.py or add.c~.
bool is_editors_scrap(const fs::path& file);
bool is_in_build_folder(const fs::path& file);
/// A report, a picture or a film.
bool is_document(const fs::path& file);
/// Whether a file that is no known source still looks like a program.
bool may_be_code(const UploadedFile& file);

constexpr Bytes largest_program = Bytes::mib(32);
constexpr std::size_t most_program_files = 1000;

/// A file that could be part of a program.
struct ProjectFile {
    UploadedFile upload;
    /// The name that was handed in, where `upload` has a mended one.
    std::string given_name;
    /// Null for a header, and for data.
    const Language* language = nullptr;
    /// A header counts too. Only a source has its text and its outline read.
    bool is_source = false;
    std::string text;
    Outline outline;
    /// The positions of the problems that its path names best.
    std::vector<std::size_t> named;
    /// Why it yields to other sources, such as "the student's own test".
    std::optional<std::string> gives_way;

    [[nodiscard]] const std::string& name() const { return upload.name; }
    [[nodiscard]] fs::path folder() const { return fs::path(upload.name).parent_path(); }
    [[nodiscard]] std::string filename() const { return fs::path(upload.name).filename(); }
    [[nodiscard]] std::string stem() const { return fs::path(upload.name).stem(); }
    [[nodiscard]] bool is_named_for(std::size_t problem) const;
};

/// The files of one attempt, read and indexed. Other code refers to a file by its position in `files`.
struct Project {
    std::vector<ProjectFile> files;
    FileIndex index{{}};
    /// By the name of a function, variable or class: the sources that define it.
    std::map<std::string, std::vector<std::size_t>> definers;
    /// What cannot be part of any program.
    std::vector<FileFate> set_aside;
    /// Links and closed folders, which could hide anything.
    std::vector<FileFate> unread;
    std::vector<std::string> notes;

    /// "a.c, b.c", cut short after a few.
    [[nodiscard]] std::string names_of(const std::vector<std::size_t>& positions) const;
};

/// `only` restricts the sources to one language, unless it is null. Throws InputError past 1,000 sources or
/// 32 MiB of them.
Project read_project(const UploadedFiles& files, const WantedProblems& problems, const Languages& languages,
                     const Language* only);

/// "a, b", cut short after a few.
std::string short_list(std::vector<std::string> names);

}  // namespace judge
