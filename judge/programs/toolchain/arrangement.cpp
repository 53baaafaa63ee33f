#include "programs/toolchain/arrangement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "programs/languages/java_outline.hpp"
#include "programs/languages/tokens.hpp"
#include "programs/toolchain/driver.hpp"
#include "programs/toolchain/include_paths.hpp"

namespace judge {
namespace {

/// Among several candidates: the one with a conventional name, else the only one that nothing else names.
std::string choose_entry(const Source& source, const ProgramPath& program) {
    std::vector<const SourceFile*> candidates;
    for (const auto& file : source.files) {
        if (!file.is_compiled) continue;
        if (file.original_name == program.entry) return file.name;
        candidates.push_back(&file);
    }
    const auto has_main = [&](const SourceFile* file) {
        return source.language->outline(file->name, file->text).start == Start::Yes;
    };
    if (source.language->syntax == Syntax::C && candidates.size() > 1) {
        if (const auto main = std::ranges::find_if(candidates, has_main); main != candidates.end())
            return (*main)->name;
    }
    for (const auto& name : program.entry.empty() ? source.language->entry_names : Arguments{program.entry}) {
        for (const SourceFile* file : candidates) {
            if (fs::path(file->original_name).filename() == name || file->original_name == name)
                return file->name;
        }
    }
    if (candidates.size() == 1 || source.language->entry_names.empty()) return candidates.at(0)->name;
    if (!source.language->is_interpreted() && std::ranges::count_if(candidates, has_main) == 1)
        return (*std::ranges::find_if(candidates, has_main))->name;
    std::erase_if(candidates, [&](const SourceFile* file) {
        const std::string stem = fs::path(file->name).stem();
        return std::ranges::any_of(source.files, [&](const SourceFile& other) {
            const auto names_it = [&](const char* lead) { return contains(other.text, lead + stem); };
            return &other != file &&
                   std::ranges::any_of(std::array{"import ", "from ", "mod ", "./", "require_relative '",
                                                  "require_relative \""},
                                       names_it);
        });
    });
    if (candidates.size() > 1)
        std::erase_if(candidates,
                      [](const SourceFile* file) { return file->origin == SourceFile::Origin::Problem; });
    if (candidates.size() == 1) return candidates[0]->name;
    throw InputError({program.path},
                     "cannot tell which file to run; name it " + source.language->entry_names.back());
}

/// javac wants each file named after its public class, whatever a download has made of the name.
void arrange_java(Source& source, const ProgramPath& program) {
    const bool names_a_file = std::ranges::count(source.files, program.entry, &SourceFile::original_name) > 0;
    std::vector<std::string> mains;
    for (auto& file : source.files) {
        if (!file.is_compiled) continue;
        JavaOutline outline = outline_java(file.text);
        if (outline.is_compact) {
            outline.public_class = "Program" + std::to_string(&file - source.files.data());
            outline.main_classes = {outline.public_class};
        }
        const std::string name = fs::path(file.name).replace_filename(outline.public_class + ".java");
        if (!outline.public_class.empty() && name.size() < 250 && !has_file(source.files, name))
            file.name = name;
        if (source.has_driver && file.origin != SourceFile::Origin::Problem && !file.is_driver) continue;
        if (!file.is_driver && std::ranges::any_of(source.files, &SourceFile::is_driver)) continue;
        if (!source.has_driver && names_a_file && file.original_name != program.entry) continue;
        // The class that the file is named after comes before its helpers.
        for (const auto& main : outline.main_classes) {
            mains.insert(("." + main).ends_with("." + outline.public_class) ? mains.begin() : mains.end(),
                         main);
        }
    }
    const std::string wanted = program.entry.empty() || names_a_file ? "Main" : program.entry;
    const auto found = std::ranges::find_if(
        mains, [&](const std::string& main) { return ("." + main).ends_with("." + wanted); });
    if (!mains.empty()) source.entry = found != mains.end() ? *found : mains.front();
}

/// A lone file gets a fixed name: its own could look like a flag, shadow a library module, or mean
/// something to the compiler, and equal programs then share one build.
void give_safe_names(Source& source) {
    const Language& language = *source.language;
    const bool lone = std::ranges::count_if(source.files, [&](const SourceFile& file) {
                          return language.compiles(file.name);
                      }) == 1;
    for (auto& file : source.files) {
        // Pascal ignores letter case, and Free Pascal finds a unit's file under any spelling only in lower
        // case.
        if (language.id == "pascal" && language.compiles(file.name))
            file.name =
                fs::path(file.name).replace_filename(lowercase(fs::path(file.name).filename().native()));
        if (!file.is_compiled) continue;
        fs::path path = file.name;
        if (path.extension() != ".C") path.replace_extension(lowercase(path.extension().native()));
        if (lone) path.replace_filename("main" + path.extension().string());
        // The names pass through a shell, and a module's name has no spaces.
        if (language.id == "ocaml") {
            std::string stem = path.stem();
            std::ranges::replace_if(stem, [](char byte) { return !is_word_byte(byte); }, '_');
            path.replace_filename(stem + path.extension().string());
        }
        if (contains("-@", path.filename().native().substr(0, 1)))
            path.replace_filename("_" + path.filename().string());
        file.name = contains("-@", path.native().substr(0, 1)) ? "./" + path.string() : path.string();
    }
}

/// Where all sources are linked and judge cannot take a student's main out, it would run beside the driver.
void require_one_start(const Source& source, const SourceFile& driver, const ProgramPath& program) {
    const Language& language = *source.language;
    if (!language.is_extra || std::ranges::count(language.compile, "{sources}") == 0) return;
    for (const auto& file : source.files) {
        if (&file == &driver || !file.is_compiled ||
            language.outline(file.name, file.text).start == Start::No)
            continue;
        throw InputError({program.path}, file.original_name + " starts a program of its own, which in " +
                                             language.name + " cannot give way to the teacher's driver");
    }
}

/// A compiler can read any file whose name it is given, but cannot list a folder for the student.
void give_unguessable_name(SourceFile& driver) {
    const fs::path name = driver.name;
    driver.name = name.parent_path() /
                  ("driver-" + digest_of(driver.text).hex.substr(0, 24) + name.extension().string());
}

/// Python finds a package only from the folder above it, and allows relative imports only in a module. So
/// a main file that is part of a package is started as one, by a script at the top.
void start_as_python_module(Source& source) {
    const auto main = std::ranges::find(source.files, source.entry, &SourceFile::name);
    const fs::path folder = fs::path(source.entry).parent_path();
    const auto references = source.language->outline(main->name, main->text).references;
    const bool is_relative =
        std::ranges::count(references, Reference::Search::Beside, &Reference::search) > 0;
    if (folder.empty() && !is_relative) return;
    const fs::path package = folder.empty() ? "package" : "";
    for (auto& file : source.files) {
        if (source.language->compiles(file.name)) file.name = package / file.name;
    }
    // The path is written in hexadecimal, so that no file name can break out of the quotes.
    const std::string script = fmt::format(
        "import os, runpy, sys\n"
        "path = os.fsdecode(bytes.fromhex('{}'))\n"
        "sys.path.insert({}, os.path.abspath(os.path.dirname(path)))\n"
        "runpy.{}, run_name='__main__'{})\n",
        to_hexadecimal(main->name), is_relative ? 1 : 0,
        is_relative ? "run_module(os.path.splitext(path)[0].replace('/', '.')" : "run_path(path",
        is_relative ? ", alter_sys=True" : "");
    source.entry = "__start__.py";
    std::erase_if(source.files, [&](const SourceFile& file) { return file.name == source.entry; });
    source.files.push_back({source.entry, source.entry, script, SourceFile::Origin::Judge});
}

}  // namespace

bool has_file(const std::vector<SourceFile>& files, const std::string& name) {
    return std::ranges::find(files, name, &SourceFile::name) != files.end();
}

Source arrange(std::vector<SourceFile> files, const Language& language, const ProgramPath& program) {
    Source source{.language = &language, .files = std::move(files)};
    if (source.files.size() == 1 && !language.compiles(source.files[0].name)) {
        source.files[0].name = "main" + (language.extensions.empty() ? "" : language.extensions[0]);
    }
    for (auto& file : source.files) file.is_compiled = file.is_compiled && language.compiles(file.name);
    if (std::ranges::none_of(source.files, &SourceFile::is_compiled)) {
        throw InputError({program.path}, "holds no " + language.name + " source");
    }
    // A binary that its author left in the folder must not stand in for the one that we build.
    std::erase_if(source.files, [](const SourceFile& file) {
        return file.name == "main" || file.name.ends_with(".class");
    });
    for (auto& file : source.files) {
        if (!language.is_source(file.name)) continue;
        if (file.origin == SourceFile::Origin::Author && has_legacy_literal(file.text, language.encoding))
            source.file_with_legacy_text = file.original_name;
        file.text = repair_encoding(file.text, language.encoding);
    }
    const SourceFile* driver = find_driver(source.files, language);
    source.has_driver = driver != nullptr;
    if (driver != nullptr) require_one_start(source, *driver, program);
    give_safe_names(source);
    if (language.syntax == Syntax::Java) {
        arrange_java(source, program);
        return source;
    }
    if (driver != nullptr && language.syntax == Syntax::C)
        give_unguessable_name(source.files[static_cast<std::size_t>(driver - source.files.data())]);
    source.entry = driver != nullptr ? driver->name : choose_entry(source, program);
    if (language.syntax == Syntax::C && source.files.size() > 1) prepare_c_project(source);
    if (language.syntax == Syntax::Python && source.files.size() > 1) start_as_python_module(source);
    return source;
}

}  // namespace judge
