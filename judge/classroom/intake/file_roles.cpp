#include "classroom/intake/file_roles.hpp"

#include <algorithm>
#include <array>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::string ending_of(const fs::path& file) {
    return lowercase(file.extension().native());
}

}  // namespace

EnvironmentFolders::EnvironmentFolders(const UploadedFiles& files) {
    for (const auto& file : files) {
        fs::path folder;
        for (const auto& part : fs::path(file.name)) {
            if (part == "pyvenv.cfg" || part == "conda-meta") roots_.insert(folder);
            folder /= part;
            if (part == "venv") roots_.insert(folder);
        }
    }
}

std::optional<std::string> EnvironmentFolders::folder_of(const fs::path& file) const {
    fs::path folder;
    for (const auto& part : file) {
        const bool is_library = folder.filename() == "lib" && part.native().starts_with("python");
        const bool is_made =
            is_one_of(part.native(), "bin Scripts Lib lib64 include Include share conda-meta");
        if (is_library && roots_.contains(folder.parent_path())) return folder / part;
        if (is_made && roots_.contains(folder)) return folder / part;
        folder /= part;
    }
    return std::nullopt;
}

std::optional<std::string> harmless_kind_of(const UploadedFile& file) {
    const fs::path path = file.name;
    const std::string name = lowercase(path.filename().native());
    const std::string ending = ending_of(path);
    if (is_one_of(ending, ".o .obj .exe .class .pyc .pdb .ilk .gch .pch .d .dll .so .dylib") ||
        contains(file.name, ".dSYM/"))
        return "a compiled file";
    const bool is_projects_own =
        is_one_of(
            name,
            "makefile gnumakefile cmakelists.txt cmakecache.txt pom.xml build.xml cargo.toml cargo.lock "
            "go.mod "
            "go.sum pyvenv.cfg pyproject.toml requirements.txt package-lock.json gradlew gradlew.bat") ||
        is_one_of(ending,
                  ".cbp .depend .layout .sln .vcxproj .filters .user .iml .dev .gradle .cmake .pbxproj "
                  ".code-workspace");
    if (is_projects_own) return "a project file";
    if (is_one_of(lowercase(path.stem().native()), "readme license licence") && !may_be_code(file))
        return "a README or licence";
    if (ending.empty() || ending == ".out") {
        const std::string start = read_untrusted_file(file.stored, Bytes{4});
        const bool is_mach_o = start == "\xCF\xFA\xED\xFE" || start == "\xCA\xFE\xBA\xBE";
        if (start == "\177ELF" || is_mach_o) return "a compiled file";
    }
    return std::nullopt;
}

bool is_editors_scrap(const fs::path& file) {
    const std::string name = file.filename();
    return file.stem() == "tempCodeRunnerFile" || name.ends_with('~') || name.starts_with('#') ||
           is_one_of(ending_of(file), ".bak .swp .orig .save");
}

bool is_in_build_folder(const fs::path& file) {
    return std::ranges::any_of(file.parent_path(), [](const fs::path& part) {
        return is_one_of(lowercase(part.native()), "build out target obj bin debug release dist x64");
    });
}

bool is_document(const fs::path& file) {
    return is_one_of(ending_of(file),
                     ".pdf .doc .docx .odt .rtf .pages .ppt .pptx .png .jpg .jpeg .gif .heic .mp4 .mov");
}

bool may_be_code(const UploadedFile& file) {
    const std::string ending = ending_of(file.name);
    if (is_one_of(ending, ".rb .kt .cs .pas .php .hs .swift .ts .scala .pl .ipynb .jar")) return true;
    if (ending == ".md" || is_document(file.name)) return false;
    const std::string start = from_utf16(read_untrusted_file(file.stored, Bytes::kib(16)));
    if (contains(start, {"\0", 1})) return false;
    return std::ranges::any_of(std::array{"#include", "main(", "input(", "print(", "console.log("},
                               [&](const char* sign) { return contains(start, sign); });
}

}  // namespace judge
