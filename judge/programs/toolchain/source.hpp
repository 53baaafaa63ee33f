#pragma once

#include "base/installation.hpp"
#include "model/result.hpp"
#include "programs/toolchain/language.hpp"

namespace judge {

struct SourceFile {
    /// The relative path under which it is compiled.
    std::string name;
    /// The name that its author knows it by.
    std::string original_name;
    std::string text;
    /// The problem adds its include/ folder to every submission, and the judge adds glue.
    enum class Origin : std::uint8_t { Author, Problem, Judge };
    Origin origin = Origin::Author;
    /// False for a file that only lies beside the others, where they may include, import or open it.
    bool is_compiled = true;
    /// Whether the program starts here, in place of the student's own main.
    bool is_driver = false;
};

/// A program's files, read once: these very bytes are hashed and compiled.
struct Source {
    const Language* language = nullptr;
    std::vector<SourceFile> files;
    /// The file to run, or for Java the class. Empty if there is no `main`.
    std::string entry;
    /// Replaces the language's flags.
    std::optional<Arguments> flags;
    /// The size of the author's own files.
    Bytes size;
    /// Whether the program starts in one of the problem's files, which students must not read.
    bool has_driver = false;
    /// A file whose string literals are in a legacy encoding, or empty.
    std::string file_with_legacy_text;
    /// What a framework for unit tests needs: flags for the linker, or Java's class path.
    Arguments libraries;
    /// For a project that builds itself: the executable to run, or empty for the only one.
    std::string executable;
    /// Why the problem cannot take a program in this language, or empty.
    std::string refusal;
    /// Whether sanitizers among the flags are there to find crashes, and not leaks.
    bool may_leak = false;

    /// What a compiler or the program said, with the author's file names and without the driver's lines.
    [[nodiscard]] std::string for_author(std::string message) const;
    /// The same source, built with more flags.
    [[nodiscard]] Source with_flags(const Arguments& more) const;
    /// The author's own sources, each cut at 64 KiB.
    [[nodiscard]] std::vector<SourceText> own_texts() const;
};

/// A file that is in no known language.
class UnknownLanguage : public InputError {
public:
    using InputError::InputError;
};

/// Reads programs from disk. A program has at most 1,000 files and 32 MiB. Throws InputError.
class SourceLoader {
public:
    SourceLoader(const Languages& languages, const Installation& installation)
        : languages_(languages),
          kit_(installation.kit()),
          harness_parts_(installation.templates() / "harness") {}

    /// A stranger's program, with the files that the problem includes in every submission. `where` may name
    /// its language and its entry.
    [[nodiscard]] Source submission(std::vector<SourceFile> files, const ProgramPath& where,
                                    const Problem& problem) const;

    /// One of the problem's own solutions: like a submission, but with links and constants resolved.
    [[nodiscard]] Source example(const ProgramPath& program, const Problem& problem) const;
    /// A checker, validator or generator. It may include the kit and headers that lie beside it.
    [[nodiscard]] Source helper(const fs::path& path, const Problem& problem) const;

private:
    [[nodiscard]] const Language& language_of(const std::vector<SourceFile>& files,
                                              const ProgramPath& program) const;
    [[nodiscard]] const Language& language_on(const Problem& problem, const Language& usual) const;

    const Languages& languages_;
    fs::path kit_;
    fs::path harness_parts_;
};

/// What the problem adds to every submission in this language.
std::vector<SourceFile> included_files(const Problem& problem, const Language& language);

/// A program of one file that is given as text.
Source source_from_text(const Language& language, const std::string& text);

}  // namespace judge
