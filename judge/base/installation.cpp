#include "base/installation.hpp"

#include <cstdlib>

#include "base/process.hpp"

namespace judge {
namespace {

fs::path xdg_folder(const char* name, const char* below_home) {
    if (const fs::path folder = environment_variable(name); folder.is_absolute()) return folder / "judge";
    const fs::path home = environment_variable("HOME");
    return home.empty() ? home : home / below_home / "judge";
}

}  // namespace

Installation Installation::of_this_program() {
    return {fs::read_symlink("/proc/self/exe").parent_path().parent_path()};
}

fs::path cache_folder() {
    fs::path folder = environment_variable("JUDGE_CACHE_DIR");
    if (folder.empty()) folder = xdg_folder("XDG_CACHE_HOME", ".cache");
    if (folder.empty()) throw InputError("HOME is not set; set JUDGE_CACHE_DIR to a folder for the cache");
    return fs::absolute(folder);
}

fs::path user_languages_file() {
    if (fs::path file = environment_variable("JUDGE_LANGUAGES"); !file.empty()) return file;
    const fs::path folder = xdg_folder("XDG_CONFIG_HOME", ".config");
    std::error_code unreadable;
    return !folder.empty() && fs::exists(folder / "languages.yaml", unreadable) ? folder / "languages.yaml"
                                                                                : "";
}

}  // namespace judge
