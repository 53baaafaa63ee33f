#include "classroom/intake/program_files.hpp"

#include <algorithm>

#include "base/content.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/intake/project.hpp"
#include "programs/languages/notebook.hpp"

namespace judge {
namespace {

/// These names become paths in the compiler's folder.
bool is_usable_path(const std::string& name) {
    return std::ranges::all_of(fs::path(name), [](const fs::path& part) {
        return part.native().size() < 200 && part != ".." && part != "/";
    });
}

std::string path_within(const fs::path& folder, const std::string& name) {
    return folder.empty() ? name : name.substr(folder.native().size() + 1);
}

fs::path folder_of_all(const Project& project, const Assembly& assembly) {
    fs::path root = project.files[assembly.main].folder();
    // "from app.core import x" works only from the folder above app/.
    const auto make_room_for = [&](const std::vector<Reference>& imports, const std::string& from) {
        for (const auto& import : imports) {
            const auto found =
                import.search == Reference::Search::Upwards ? project.index.find(import, from) : std::nullopt;
            if (!found) continue;
            const std::string& name = project.files[found->file].name();
            if (!name.ends_with(import.path)) continue;
            const fs::path above = fs::path(name.substr(0, name.size() - import.path.size())).parent_path();
            if (is_within(root, above)) root = above;
        }
    };
    if (assembly.suite != nullptr)
        make_room_for(assembly.suite->outline.references, project.files[assembly.main].name());
    for (const std::size_t member : assembly.members) {
        while (!is_within(project.files[member].folder(), root)) root = root.parent_path();
        make_room_for(project.files[member].outline.references, project.files[member].name());
    }
    return root;
}

/// A program may build the name of a file or a module as it runs, so these come along unasked.
bool may_be_opened(const ProjectFile& file, const Assembly& assembly) {
    const Language& language = *assembly.language;
    if (file.gives_way || is_document(file.name()) || !is_usable_path(file.name())) return false;
    if (!file.is_source) return true;
    return language.is_interpreted() && file.language == &language &&
           (file.outline.start != Start::Yes || assembly.suite != nullptr);
}

class Gatherer {
public:
    void add(const ProjectFile& file, const std::string& name, bool is_compiled, bool is_unasked = false) {
        if (!names_.insert(name).second) return;
        size_ += Bytes::of(fs::file_size(file.upload.stored));
        // The loader makes a source of a notebook again.
        const std::string kept = file.is_source && is_notebook(file.given_name)
                                     ? fs::path(name).replace_extension(".ipynb").string()
                                     : name;
        program.files.push_back({kept, file.upload.stored, is_compiled, is_unasked});
    }

    [[nodiscard]] bool has_room_for(const ProjectFile& file) const {
        return program.files.size() < most_program_files &&
               size_ + Bytes::of(fs::file_size(file.upload.stored)) <= largest_program;
    }

    ProgramFiles program;

private:
    std::set<std::string> names_;
    Bytes size_;
};

}  // namespace

std::string source_fingerprint(const Project& project, const Assembly& assembly) {
    std::vector<std::string> texts;
    for (const std::size_t member : assembly.members) {
        if (project.files[member].is_source)
            texts.push_back(join(split_words(project.files[member].text), " "));
    }
    std::ranges::sort(texts);
    return KeyBuilder("source").add("texts", texts).finish().hex;
}

ProgramFiles gather_files(const Project& project, const Assembly& assembly, std::set<std::size_t>& carried) {
    const ProjectFile& main = project.files[assembly.main];
    const fs::path root = folder_of_all(project, assembly);
    Gatherer gatherer;
    gatherer.add(main, path_within(root, main.name()), true);
    for (const std::size_t member : assembly.members) {
        const ProjectFile& file = project.files[member];
        gatherer.add(file, path_within(root, file.name()), !assembly.uncompiled.contains(member));
    }
    for (std::size_t position = 0; position < project.files.size(); ++position) {
        const ProjectFile& file = project.files[position];
        const bool is_member = assembly.members.contains(position);
        if (!is_member && !may_be_opened(file, assembly)) continue;
        if (!is_within(file.folder(), root) || !gatherer.has_room_for(file)) continue;
        gatherer.add(file, path_within(root, file.name()), false,
                     file.is_source && !file.named.empty() && file.named != main.named);
        carried.insert(position);
        // The student may have run the program from the main file's folder, and not from the project's.
        if (!file.is_source && is_within(file.folder(), main.folder()))
            gatherer.add(file, path_within(main.folder(), file.name()), false);
    }
    ProgramFiles program = std::move(gatherer.program);
    program.shown_as = to_utf8(is_notebook(main.given_name) ? main.given_name : main.name());
    if (main.language == nullptr) program.language = assembly.language->id;
    program.fingerprint = source_fingerprint(project, assembly);
    KeyBuilder key("program files");
    for (const auto& file : program.files)
        key.add(file.name, digest_of(read_untrusted_file(file.stored, largest_program)));
    program.digest = key.finish();
    return program;
}

Source ProgramFiles::load(const SourceLoader& loader, const Problem& problem) const {
    std::vector<SourceFile> read;
    Bytes size;
    for (const auto& file : files) {
        const bool is_usable = is_usable_path(file.name);
        if (!is_usable && files.size() > 1) throw InputError({file.name}, "this name cannot be used");
        if (file.stored.empty()) {
            read.push_back({file.name, file.name});
            continue;
        }
        size += Bytes::of(fs::file_size(file.stored));
        if (size > largest_program * 2) throw InputError({file.name}, "a program may have at most 32 MiB");
        read.push_back({.name = is_usable ? file.name : "main" + fs::path(file.name).extension().string(),
                        .original_name = to_utf8(file.name),
                        .text = read_input_file(file.stored, largest_program),
                        .is_compiled = file.is_compiled,
                        .is_unasked = file.is_unasked});
    }
    const ProgramPath where{.path = shown_as, .language = language, .entry = read[0].original_name};
    return loader.submission(std::move(read), where, problem);
}

}  // namespace judge
