#include "programs/languages/arrangement.hpp"

#include <algorithm>
#include <functional>

#include "programs/languages/outline.hpp"

namespace judge {
namespace {

/// A lone file gets a fixed name: its own could look like a flag, shadow a library module, or mean
/// something to the compiler, and equal programs then share one build.
void give_safe_names(Source& source) {
    const Language& language = *source.language;
    const auto is_code = [&](const SourceFile& file) { return language.compiles(file.name); };
    const bool lone = std::ranges::count_if(source.files, is_code) == 1 && !source.tests_language;
    for (auto& file : source.files) {
        fs::path path = file.name;
        if (is_code(file)) file.name = path.replace_filename(language.syntax->usable_name(path.filename()));
        if (!file.is_compiled) continue;
        if (path.extension() != ".C") path.replace_extension(lowercase(path.extension().native()));
        if (lone) path.replace_filename("main" + path.extension().string());
        if (contains("-@", path.filename().native().substr(0, 1)))
            path.replace_filename("_" + path.filename().string());
        file.name = contains("-@", path.native().substr(0, 1)) ? "./" + path.string() : path.string();
    }
}

/// The first of the language's usual names for a main file that some source has, or empty.
std::string usual_entry_name(const Source& source) {
    for (const auto& name : source.language->entry_names) {
        const auto has_it = [&](const SourceFile& file) {
            return file.is_compiled && fs::path(file.original_name).filename() == name;
        };
        if (std::ranges::any_of(source.files, has_it)) return name;
    }
    return {};
}

/// The author's own sources that do something, or failing those, any.
std::vector<EntryCandidate> entry_candidates(const Source& source) {
    std::vector<std::string> names;
    std::ranges::transform(source.files, std::back_inserter(names), &SourceFile::name);
    const FileIndex index(names);
    const std::string usual_name = usual_entry_name(source);
    std::vector<EntryCandidate> candidates;
    for (std::size_t position = 0; position < source.files.size(); ++position) {
        const SourceFile& file = source.files[position];
        if (!file.is_compiled) continue;
        const Outline outline = source.language->outline(file.name, file.text);
        EntryCandidate candidate{.file = position,
                                 .start = outline.start,
                                 .has_usual_name = fs::path(file.original_name).filename() == usual_name};
        for (const auto& reference : outline.references) {
            if (const auto found = index.find(reference, file.name)) candidate.members.insert(found->file);
        }
        candidates.push_back(std::move(candidate));
    }
    const auto drop_unless_all = [&](const std::function<bool(const EntryCandidate&)>& is_unlikely) {
        if (!std::ranges::all_of(candidates, is_unlikely)) std::erase_if(candidates, is_unlikely);
    };
    drop_unless_all([](const EntryCandidate& one) { return one.start == Start::No && !one.has_usual_name; });
    drop_unless_all([&](const EntryCandidate& one) {
        return source.files[one.file].origin == SourceFile::Origin::Problem;
    });
    return candidates;
}

}  // namespace

std::string entry_file_of(const Source& source, const ProgramPath& program) {
    const auto driver = std::ranges::find_if(source.files, &SourceFile::is_driver);
    if (driver != source.files.end()) return driver->name;
    std::vector<const SourceFile*> compiled;
    for (const auto& file : source.files) {
        if (!file.is_compiled) continue;
        if (file.original_name == program.entry) return file.name;
        compiled.push_back(&file);
    }
    for (const SourceFile* file : compiled) {
        if (compiled.size() == 1 || fs::path(file->original_name).filename() == program.entry)
            return file->name;
    }
    const auto candidates = without_libraries(entry_candidates(source));
    if (const auto choice = choose_entry(candidates)) return source.files[choice->file].name;
    // Without usual names for a main file, all sources are linked, and any will do.
    if (source.language->entry_names.empty()) return source.files[candidates.at(0).file].name;
    throw InputError({program.path},
                     "cannot tell which file to run; name it " + source.language->entry_names.back());
}

Source arrange(std::vector<SourceFile> files, const Language& language, const ProgramPath& program) {
    return arrange({.language = &language, .files = std::move(files)}, program);
}

Source arrange(Source source, const ProgramPath& program) {
    const Language& language = *source.language;
    if (source.files.size() == 1 && !language.compiles(source.files[0].name))
        source.files[0].name = "main" + (language.extensions.empty() ? "" : language.extensions[0]);
    for (auto& file : source.files)
        file.is_compiled = file.is_compiled &&
                           (language.compiles(file.name) ||
                            (source.tests_language && source.tests_language->language->compiles(file.name)));
    if (std::ranges::none_of(source.files, &SourceFile::is_compiled))
        throw InputError({program.path}, "holds no " + language.name + " source");

    // A binary that its author left in the folder must not stand in for the one that we build.
    std::erase_if(source.files, [](const SourceFile& file) {
        return file.name == "main" || file.name.ends_with(".class");
    });
    for (auto& file : source.files) {
        if (!language.is_source(file.name)) continue;
        if (file.origin == SourceFile::Origin::Author &&
            has_legacy_literal(file.text, language.encoding, language.notation))
            source.file_with_legacy_text = file.original_name;
        file.text = repair_encoding(file.text, language.encoding);
    }
    const SourceFile* driver = find_driver(source.files, language);
    source.has_driver = driver != nullptr;
    for (auto& file : source.files) file.is_driver = &file == driver;
    give_safe_names(source);
    language.syntax->arrange(source, program);
    return source;
}

Source source_from_text(const Language& language, const std::string& text) {
    return arrange({{"sample", "sample", text}}, language, {});
}

}  // namespace judge
