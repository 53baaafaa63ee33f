#pragma once

#include "base/installation.hpp"
#include "model/result.hpp"
#include "problems/test_kind.hpp"
#include "programs/languages/language.hpp"

namespace judge {

/// A file that is in no known language.
class UnknownLanguage : public InputError {
public:
    using InputError::InputError;
};

/// Reads programs from disk. A program has at most 1,000 files and 32 MiB. Throws InputError.
class SourceLoader {
public:
    SourceLoader(const Languages& languages, const Installation& installation)
        : languages_(languages), installation_(installation) {}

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
    [[nodiscard]] const Language& language_under_suites(const std::vector<SourceFile>& files,
                                                        const ProgramPath& program, const Suite& suite) const;
    [[nodiscard]] Source with_suite(const std::vector<SourceFile>& files, const Language& language,
                                    const ProgramPath& where, const Problem& problem,
                                    const Suite& suite) const;
    [[nodiscard]] const Language& language_on(const Problem& problem, const Language& usual) const;
    [[nodiscard]] Source with_harness(std::vector<SourceFile> files, const Language& language,
                                      const ProgramPath& where, const Problem& problem,
                                      const Harness& harness) const;
    [[nodiscard]] std::shared_ptr<const Source> without_secrets(std::vector<SourceFile> files,
                                                                const Source& whole, const ProgramPath& where,
                                                                const Problem& problem) const;

    const Languages& languages_;
    const Installation& installation_;
};

/// What the problem adds to every submission in this language.
std::vector<SourceFile> included_files(const Problem& problem, const Language& language);

}  // namespace judge
