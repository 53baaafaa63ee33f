#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "programs/languages/language.hpp"
#include "programs/sandbox/runner.hpp"

namespace judge {

/// A summary of what is installed, for cache keys. It reads sizes and times and no contents, so that it is
/// quick.

/// Changes when any file in or below one of these paths does.
Digest survey_of(const std::vector<std::string>& paths);

/// Changes when a package of the system, or of the conda environment at `prefix`, is added, removed or
/// upgraded, or when a header or a library is put straight into one of their folders.
Digest survey_of_packages(const fs::path& prefix);

/// The absolute paths that compiler flags name, as in -I/course/include or -L /course/lib.
std::vector<std::string> paths_in_flags(const std::vector<std::string>& flags);

/// A language's tool as found on this host, with shims resolved.
struct Toolchain {
    Language language;
    fs::path tool;
    /// The folder above the tool's `bin`.
    fs::path prefix;
    /// The program that runs what the tool builds, if the language has one.
    fs::path runtime;
    std::string version;
    /// Changes when the tool does, or a header, library or package that it may read.
    Digest identity;
    /// The flags that depend on what is installed.
    Arguments found_flags;
    /// The major version of the JDK that the tool or its runtime belongs to, or 0.
    int java_version = 0;
    std::vector<std::string> readable_when_running;
    std::vector<std::string> readable_when_compiling;
    /// Folders that come first on PATH.
    std::vector<std::string> more_tools;

    [[nodiscard]] Placeholders placeholders() const {
        return {{"{tool}", {tool}}, {"{prefix}", {prefix}}, {"{runtime}", {runtime}}};
    }
};

/// A language that is known but not installed. Its programs are not graded.
class MissingToolchain : public JudgeError {
public:
    using JudgeError::JudgeError;
};

/// Finds each toolchain once, when it is first needed. Thread-safe.
class Toolchains {
public:
    /// It may also read the paths that a course's `flags` name. Throws MissingToolchain, or JudgeError if the
    /// toolchain's folders hold a secret.
    std::shared_ptr<const Toolchain> get(const Language& language, Runner& runner,
                                         const Arguments& flags = {});

    /// For commands that a shell runs. Their runs may use whatever the builds of these languages may.
    std::shared_ptr<const Toolchain> for_shell(const Language& language,
                                               const std::vector<const Language*>& more, Runner& runner);
    /// "ID: VERSION" for each toolchain that has been used.
    std::vector<std::string> versions();

    /// Declares a folder that programs must not read.
    void add_secret(const fs::path& folder);

private:
    void require_no_secret_in(const Toolchain& toolchain) const;

    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const Toolchain>> found_;
    std::map<std::pair<std::string, Arguments>, std::shared_ptr<const Toolchain>> with_paths_;
    std::map<Arguments, std::shared_ptr<const Toolchain>> for_shell_;
    std::map<std::string, std::string> missing_;
    std::set<fs::path> secrets_;
};

}  // namespace judge
