#include "classroom/intake/project.hpp"

#include <algorithm>
#include <array>

#include "base/files.hpp"
#include "base/text.hpp"
#include "programs/languages/notebook.hpp"

namespace judge {
namespace {

std::string ending_of(const fs::path& file) {
    return lowercase(file.extension().native());
}

class ProjectReader {
public:
    ProjectReader(const WantedProblems& problems, const Languages& languages, const Language* only)
        : problems_(problems), languages_(languages), only_(only) {}

    Project read(const UploadedFiles& files) {
        const EnvironmentFolders environments(files);
        for (const auto& file : files) names_.insert(file.name);
        for (const auto& file : files) {
            if (const auto folder = environments.folder_of(file.name)) {
                if (project_.set_aside.empty() || project_.set_aside.back().file != *folder)
                    set_aside(*folder, "part of a virtual environment");
            } else {
                take(file);
            }
        }
        std::vector<std::string> names;
        for (const auto& file : project_.files) {
            for (const auto& definition : file.outline.definitions) {
                auto& definers = project_.definers[definition.name];
                if (definers.empty() || definers.back() != names.size()) definers.push_back(names.size());
            }
            names.push_back(file.name());
        }
        project_.index = FileIndex(std::move(names));
        return std::move(project_);
    }

private:
    void set_aside(const std::string& name, const std::string& rule) {
        project_.set_aside.push_back({name, FileFate::State::SetAside, rule});
    }

    void take(const UploadedFile& file) {
        switch (file.kind) {
            case UploadedFile::Kind::File: take_file(file); break;
            case UploadedFile::Kind::Clutter: set_aside(file.name, "hidden, or made by a tool"); break;
            case UploadedFile::Kind::EmptyFolder: set_aside(file.name, "an empty folder"); break;
            case UploadedFile::Kind::Link:
                project_.unread.push_back(
                    {.file = file.name,
                     .detail = "did not follow " + file.name + ", a link or a path that leads outside"});
                break;
            case UploadedFile::Kind::UnreadFolder:
                project_.unread.push_back({.file = file.name,
                                           .detail = "could not read " + file.name +
                                                     ": the folder is closed to you or nested too deeply"});
                break;
        }
    }

    /// The language that reads this file, as source or as a header. Null if none does.
    [[nodiscard]] const Language* reader_of(const fs::path& name) const {
        if (only_ != nullptr) return only_->is_source(name) ? only_ : nullptr;
        return languages_.for_source(name);
    }

    /// With several problems, what one writes may be data for another.
    [[nodiscard]] bool is_output(const fs::path& name) const {
        return std::ranges::all_of(problems_, [&](const WantedProblem& one) {
            return one.problem->files_to_write().contains(name.filename());
        });
    }

    void take_file(const UploadedFile& upload) {
        ProjectFile file{.upload = upload, .given_name = upload.name};
        const fs::path without_txt = fs::path(upload.name).replace_extension();
        if (lowercase(upload.name).ends_with(".txt") && reader_of(without_txt) != nullptr) {
            project_.notes.push_back("read " + upload.name + " as " + without_txt.filename().string());
            file.upload.name = without_txt;
        }
        const std::string as_script = fs::path(upload.name).replace_extension(".py");
        if (is_notebook(upload.name) && !names_.contains(as_script) && reader_of(as_script) != nullptr)
            file.upload.name = as_script;
        file.named = problems_named_by(file.name(), problems_);
        if (const Language* reader = reader_of(file.name())) {
            read_source(file, *reader);
        } else if (is_output(upload.name)) {
            set_aside(upload.name, "the program has to write it");
            return;
        } else if (const auto kind = harmless_kind_of(upload)) {
            set_aside(upload.name, *kind);
            return;
        }
        file.gives_way = reason_to_give_way(file);
        project_.files.push_back(std::move(file));
    }

    void read_source(ProjectFile& file, const Language& reader) {
        if (++sources_ > most_program_files) throw InputError("there are more than 1,000 source files");
        size_ += Bytes::of(fs::file_size(file.upload.stored));
        if (size_ > largest_program) throw InputError({file.name()}, "a program may have at most 32 MiB");
        try {
            file.text =
                repair_encoding(read_input_file(file.upload.stored, largest_program), Encoding::Bytes);
            if (is_notebook(file.given_name)) file.text = code_of_notebook(file.text, file.given_name);
        } catch (const InputError& error) {
            throw InputError(replace_all(error.what(), file.upload.stored.native(), file.name()));
        }
        file.is_source = true;
        file.outline = reader.outline(file.name(), file.text);
        if (reader.compiles(file.name())) file.language = &reader;
    }

    [[nodiscard]] std::optional<std::string> reason_to_give_way(const ProjectFile& file) const {
        if (is_editors_scrap(file.name())) return "an editor's scrap";
        if (file.is_source && is_named_like_a_test(file.name(), problems_)) return "the student's own test";
        const bool folder_names_problem = !problems_named_by(file.folder() / "-", problems_).empty();
        if (is_in_build_folder(file.name()) && !folder_names_problem) return "in a build folder";
        return std::nullopt;
    }

    const WantedProblems& problems_;
    const Languages& languages_;
    const Language* only_;
    std::set<std::string> names_;
    Project project_;
    std::size_t sources_ = 0;
    Bytes size_;
};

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

bool ProjectFile::is_named_for(std::size_t problem) const {
    return std::ranges::count(named, problem) > 0;
}

std::string Project::names_of(const std::vector<std::size_t>& positions) const {
    std::vector<std::string> names;
    names.reserve(positions.size());
    for (const std::size_t position : positions) names.push_back(files[position].given_name);
    return short_list(std::move(names));
}

Project read_project(const UploadedFiles& files, const WantedProblems& problems, const Languages& languages,
                     const Language* only) {
    return ProjectReader(problems, languages, only).read(files);
}

std::string short_list(std::vector<std::string> names) {
    constexpr std::size_t most_shown = 6;
    if (names.size() > most_shown) {
        names.resize(most_shown);
        names.emplace_back("…");
    }
    return join(names, ", ");
}

}  // namespace judge
