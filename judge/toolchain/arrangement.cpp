#include "toolchain/arrangement.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "toolchain/source_text.hpp"

namespace judge {
namespace {

/// Among several candidates: the one with a conventional name, else the only one that nothing else names.
std::string choose_entry(const Source& source, const ProgramPath& program) {
    std::vector<const SourceFile*> candidates;
    for (const auto& file : source.files) {
        if (source.language->compiles(file.name)) candidates.push_back(&file);
    }
    for (const auto& name : program.entry.empty() ? source.language->entry_names : Arguments{program.entry}) {
        for (const SourceFile* file : candidates) {
            if (fs::path(file->original_name).filename() == name || file->original_name == name)
                return file->name;
        }
    }
    if (candidates.size() == 1 || source.language->entry_names.empty()) return candidates.at(0)->name;
    std::erase_if(candidates, [&](const SourceFile* file) {
        const std::string stem = fs::path(file->name).stem();
        return std::ranges::any_of(source.files, [&](const SourceFile& other) {
            const auto names_it = [&](const char* lead) { return contains(other.text, lead + stem); };
            return &other != file &&
                   std::ranges::any_of(std::array{"import ", "from ", "mod ", "./"}, names_it);
        });
    });
    // A file that the problem includes is the driver only under a conventional name.
    if (candidates.size() > 1)
        std::erase_if(candidates, [](const SourceFile* file) { return file->is_included; });
    if (candidates.size() == 1) return candidates[0]->name;
    throw InputError({program.path},
                     "cannot tell which file to run; name it " + source.language->entry_names.back());
}

/// javac wants each file named after its public class, whatever a download has made of the name.
void arrange_java(Source& source, const ProgramPath& program) {
    std::vector<std::string> mains;
    for (auto& file : source.files) {
        if (!source.language->compiles(file.name)) continue;
        const JavaOutline outline = outline_java(file.text);
        const std::string name = fs::path(file.name).replace_filename(outline.public_class + ".java");
        if (!outline.public_class.empty() && name.size() < 250 && !has_file(source.files, name))
            file.name = name;
        // The class that the file is named after comes before its helpers.
        for (const auto& main : outline.main_classes) {
            mains.insert(("." + main).ends_with("." + outline.public_class) ? mains.begin() : mains.end(),
                         main);
        }
    }
    const std::string wanted = program.entry.empty() ? "Main" : program.entry;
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
        if (!language.compiles(file.name)) continue;
        fs::path path = file.name;
        if (path.extension() != ".C") path.replace_extension(lowercase(path.extension().native()));
        if (lone) path.replace_filename("main" + path.extension().string());
        if (contains("-@", path.filename().native().substr(0, 1)))
            path.replace_filename("_" + path.filename().string());
        file.name = contains("-@", path.native().substr(0, 1)) ? "./" + path.string() : path.string();
    }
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
    if (std::ranges::none_of(source.files,
                             [&](const SourceFile& file) { return language.compiles(file.name); })) {
        throw InputError({program.path}, "holds no " + language.name + " source");
    }
    // A binary that its author left in the folder must not stand in for the one that we build.
    std::erase_if(source.files, [](const SourceFile& file) {
        return file.name == "main" || file.name.ends_with(".class");
    });
    for (auto& file : source.files) {
        if (language.is_source(file.name)) file.text = repair_encoding(file.text, language.encoding);
    }
    give_safe_names(source);
    if (language.syntax == Syntax::Java) {
        arrange_java(source, program);
    } else {
        source.entry = choose_entry(source, program);
    }
    return source;
}

}  // namespace judge
