#pragma once

#include "model/result.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// A file or a folder of source.
struct ProgramPath {
    fs::path path;
    /// Empty to tell from the file names.
    std::string language;
    std::string entry;
};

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
    /// Whether it came along only because it lay there, as another problem's file may. It is not shown.
    bool is_unasked = false;
};

/// The language in which a program's unit tests are written. It may be the program's own.
struct TestsLanguage {
    const Language* language = nullptr;
    Arguments flags;
};

/// A framework's own way to build and to run, in place of the language's. Both may use the system's programs.
struct OwnCommands {
    /// May be empty.
    Arguments compile;
    Arguments run;
    /// Whose tools they may use too, where those are installed.
    std::vector<const Language*> more_languages;
};

/// A program's files, read once: these very bytes are hashed and compiled.
struct Source {
    const Language* language = nullptr;
    std::optional<TestsLanguage> tests_language;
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
    /// The author's files with only what is public of the problem's. Null unless this source holds more.
    std::shared_ptr<const Source> without_secrets;
    std::optional<OwnCommands> commands;
    /// NAME=VALUE, for every run.
    Arguments environment;
    /// The author's files joined with each of the problem's suites, in their order.
    std::vector<Source> with_suites;

    /// Whether a file is code in the program's language, or in that of its tests.
    [[nodiscard]] bool is_source(const fs::path& file) const {
        return language->is_source(file) || (tests_language && tests_language->language->is_source(file));
    }
    /// What a compiler or the program said, with the files' own names.
    [[nodiscard]] std::string for_author(std::string message) const;
    /// The same source, built with more flags. That goes for its suites too.
    [[nodiscard]] Source with_flags(const Arguments& more) const;
    /// The author's own sources, each cut at 64 KiB.
    [[nodiscard]] std::vector<SourceText> own_texts() const;
};

bool has_file(const std::vector<SourceFile>& files, const std::string& name);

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

struct SourcePlace {
    const SourceFile* file = nullptr;
    int line = 0;
};

/// The places that a compiler's message or a stack trace names, in order. The text must have been through
/// Source::for_author(). Only lines that exist count.
std::vector<SourcePlace> places_in(std::string_view text, const Source& source,
                                   SourceFile::Origin origin = SourceFile::Origin::Author);

}  // namespace judge
