#pragma once

#include "base/errors.hpp"

namespace judge {

/// Where judge's own files are. The build tree has the same shape as an installed one.
struct Installation {
    fs::path prefix;

    /// The installation that the running executable belongs to.
    static Installation of_this_program();

    [[nodiscard]] fs::path command() const { return prefix / "bin/judge"; }
    [[nodiscard]] fs::path make_portable() const { return prefix / "libexec/judge/make-portable"; }
    [[nodiscard]] fs::path templates() const { return prefix / "share/judge/templates"; }
    [[nodiscard]] fs::path python_hook() const { return templates() / "python/sitecustomize.py"; }
    [[nodiscard]] fs::path launcher() const { return prefix / "libexec/judge/judge-launcher"; }
    [[nodiscard]] fs::path probe() const { return prefix / "libexec/judge/judge-probe"; }
    [[nodiscard]] fs::path languages() const { return prefix / "share/judge/languages.yaml"; }
    /// A folder for each syntax, with the code that judge adds to programs.
    [[nodiscard]] fs::path language_parts() const { return prefix / "share/judge/parts"; }
    [[nodiscard]] fs::path hint_rules() const { return prefix / "share/judge/rules.yaml"; }
    [[nodiscard]] fs::path kit() const { return prefix / "share/judge/checkers/include/judgekit"; }
    [[nodiscard]] fs::path problems() const { return prefix / "share/judge/problems"; }
};

/// $JUDGE_CACHE_DIR, else `judge` in the XDG cache folder.
fs::path cache_folder();
/// $JUDGE_LANGUAGES, else `judge/languages.yaml` in the XDG configuration folder if it exists, else empty.
fs::path user_languages_file();

}  // namespace judge
