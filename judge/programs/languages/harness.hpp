#pragma once

#include "base/installation.hpp"
#include "programs/languages/source.hpp"

namespace judge {

struct Call {
    std::string text;
    bool is_public = false;
    /// Such as "judge.yaml:5".
    std::string place;

    bool operator==(const Call&) const = default;
};

/// The teacher's code that starts in place of the student's own main.
struct Harness {
    /// The drivers and their headers, the files of the suites, or the code that precedes the calls.
    std::vector<fs::path> files;
    /// The name under which those import or include the student's file.
    std::string module;
    std::vector<Call> calls;

    bool operator==(const Harness&) const = default;

    /// Those of `files` that are in this language.
    [[nodiscard]] std::vector<SourceFile> files_in(const Language& language) const;
};

/// One of the files that judge adds to programs, from the `parts` folder of the language's syntax. Each key
/// of `values` is replaced in it.
std::string language_part(const Installation& installation, const Language& language, const std::string& name,
                          const std::map<std::string, std::string>& values = {});

/// "a; b; c" is the steps "a; b;" and then the expression "c".
std::pair<std::string, std::string> split_call(std::string call, const Language& language);

/// A student's files while a harness is put in front of them.
class HarnessWriter {
public:
    /// The student's main file comes first.
    HarnessWriter(std::vector<SourceFile> students_files, const Harness& its_harness,
                  const Language& its_language, const Installation& installation)
        : files(std::move(students_files)),
          harness(its_harness),
          language(its_language),
          teachers(harness.files_in(language)),
          installation_(installation) {}

    std::vector<SourceFile> files;
    const Harness& harness;
    const Language& language;
    std::vector<SourceFile> teachers;
    /// What the harness needs: flags for the linker, or Java's class path.
    Arguments libraries;

    [[nodiscard]] std::string part(const std::string& name,
                                   const std::map<std::string, std::string>& values = {}) const {
        return language_part(installation_, language, name, values);
    }
    /// Replaces a student's file of that name.
    SourceFile& add(const std::string& name, std::string text, SourceFile::Origin origin);
    /// A compiler can read any file whose name it is given, so this one gets a name that cannot be guessed.
    SourceFile& add_secret(const SourceFile& file);
    /// Headers and helpers keep their names, by which the others ask for them.
    void add_teachers_files_from(std::size_t first);
    void put_teachers_main_first();
    /// The teacher's code may ask for the student's file under the problem's name.
    void rename_for_teachers_code();

private:
    const Installation& installation_;
};

}  // namespace judge
