#include "classroom/intake/assembly.hpp"

#include <algorithm>
#include <cctype>
#include <deque>
#include <tuple>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "problems/source_loader.hpp"
#include "problems/suite_source.hpp"
#include "programs/languages/harness.hpp"
#include "programs/languages/source.hpp"

namespace judge {
namespace {

class Assembler {
public:
    Assembler(const Project& project, std::size_t main, const Language& language)
        : project_(project),
          language_(language),
          main_(project.files[main]),
          assembly_{.main = main, .language = &language} {}

    Assembly assemble(const TeachersCode* teachers) {
        add(assembly_.main);
        if (teachers != nullptr && teachers->has_suite) assembly_.suite = teachers;
        if (teachers != nullptr) follow(teachers->outline, main_.name());
        // Each rule is weaker than the one before, and is tried only when that finds no more.
        do {
            follow_references();
        } while (add_header_twins() || add_definer() || add_companions());
        add_mentioned_data();
        add_scripts_that_the_suite_names();
        return std::move(assembly_);
    }

private:
    [[nodiscard]] const ProjectFile& at(std::size_t file) const { return project_.files[file]; }
    [[nodiscard]] bool has(std::size_t file) const { return assembly_.members.contains(file); }

    void add(std::size_t file) {
        if (!assembly_.members.insert(file).second) return;
        unfollowed_.push_back(file);
        for (const auto& [name, signature] : at(file).outline.definitions) {
            defined_names_.insert(name);
            if (!signature.empty()) signatures_.insert(signature);
        }
    }

    void follow(const Outline& outline, const std::string& from) {
        for (const auto& word : outline.words) {
            if (words_.insert(word).second && project_.definers.contains(word)) wanted_names_.push_back(word);
        }
        quoted_names_.insert(outline.quoted_names.begin(), outline.quoted_names.end());
        for (const auto& reference : outline.references) {
            const auto found = project_.index.find(reference, from);
            if (!found) continue;
            if (found->has_rival) assembly_.guessed.insert(found->file);
            add(found->file);
        }
    }

    void follow_references() {
        for (; !unfollowed_.empty(); unfollowed_.pop_front()) {
            const ProjectFile& file = at(unfollowed_.front());
            if (file.is_source) {
                follow(file.outline, file.name());
                if (file.language == nullptr) headers_without_twin_.push_back(unfollowed_.front());
            } else if (language_.traits().has_preprocessor) {
                const std::string text = read_untrusted_file(file.upload.stored, Bytes::mib(1));
                follow(language_.outline(file.name(), text), file.name());
            }
        }
    }

    /// Whether the file could be linked with the members so far.
    [[nodiscard]] bool fits(std::size_t file) const {
        const Language* own = at(file).language;
        if (has(file) || own == nullptr) return false;
        if (assembly_.suite != nullptr && (at(file).gives_way || language_.traits().has_preprocessor) &&
            assembly_.suite->file_names.contains(at(file).filename()))
            return false;
        if (!language_.compiles(at(file).name()) && !own->compiles(main_.name())) return false;
        return std::ranges::none_of(at(file).outline.definitions, [&](const Definition& one) {
            return signatures_.contains(one.signature);
        });
    }

    [[nodiscard]] bool is_another_program(std::size_t file) const {
        return at(file).outline.start == Start::Yes;
    }

    /// Whether a file is named for other problems than the main one is.
    [[nodiscard]] bool is_foreign(std::size_t file) const {
        return !at(file).named.empty() && !main_.named.empty() && at(file).named != main_.named;
    }

    [[nodiscard]] std::size_t likeliest(const std::vector<std::size_t>& files,
                                        const std::string& near) const {
        return *std::ranges::min_element(files, {}, [&](std::size_t file) {
            return std::tuple(at(file).gives_way.has_value(), is_foreign(file), is_another_program(file),
                              folder_distance(near, at(file).name()));
        });
    }

    /// stack.c comes with stack.h, if it includes that very header.
    bool add_header_twins() {
        for (const std::size_t header : std::exchange(headers_without_twin_, {})) {
            const std::string stem = lowercase(at(header).stem());
            std::vector<std::size_t> twins;
            for (std::size_t file = 0; file < project_.files.size(); ++file) {
                if (at(file).language != nullptr && lowercase(at(file).stem()) == stem &&
                    includes_a_member(file))
                    twins.push_back(file);
            }
            if (std::ranges::any_of(twins, [&](std::size_t file) { return has(file); })) continue;
            std::erase_if(twins, [&](std::size_t file) { return !fits(file); });
            if (!twins.empty()) add(likeliest(twins, at(header).name()));
        }
        return !unfollowed_.empty();
    }

    [[nodiscard]] bool includes_a_member(std::size_t file) const {
        return std::ranges::any_of(at(file).outline.references, [&](const Reference& reference) {
            const auto found = project_.index.find(reference, at(file).name());
            return found && has(found->file);
        });
    }

    [[nodiscard]] bool may_supply(std::size_t file, const std::string& name) const {
        if (!fits(file)) return false;
        if (language_.syntax->companions(language_) == Companions::None)
            return !defined_names_.contains(name);
        if (!is_another_program(file) && !at(file).gives_way && !is_foreign(file)) return true;
        // Any two programs share the names of some variables.
        const auto is_that_function = [&](const Definition& one) {
            return one.name == name && !one.signature.empty();
        };
        return !defined_names_.contains(name) && at(file).folder() == main_.folder() && !is_foreign(file) &&
               std::ranges::any_of(at(file).outline.definitions, is_that_function);
    }

    bool add_definer() {
        for (; !wanted_names_.empty(); wanted_names_.pop_front()) {
            const std::string& name = wanted_names_.front();
            std::vector<std::size_t> definers = project_.definers.at(name);
            std::erase_if(definers, [&](std::size_t file) { return !may_supply(file, name); });
            if (definers.empty()) continue;
            const std::size_t file = likeliest(definers, main_.name());
            const bool is_odd_choice = at(file).gives_way || is_foreign(file) || is_another_program(file);
            if (is_odd_choice) assembly_.guessed.insert(file);
            add(file);
            return true;
        }
        return false;
    }

    [[nodiscard]] bool is_companion(std::size_t position, Companions rule) const {
        const ProjectFile& file = at(position);
        const bool is_named = words_.contains(language_.syntax->module_name(file.stem()));
        const bool is_in_or_below = is_within(file.folder(), main_.folder());
        const bool makes_its_package =
            file.stem() == language_.traits().package_stem && is_within(main_.folder(), file.folder());
        switch (rule) {
            case Companions::None: return false;
            case Companions::ThoseThatIncludeItsHeaders: return includes_a_member(position);
            case Companions::SameFolder: return file.folder() == main_.folder();
            case Companions::FolderAndBelow: return is_in_or_below;
            case Companions::NamedModules: return is_named && file.folder() == main_.folder();
            case Companions::Mentioned: return (is_named && is_in_or_below) || makes_its_package;
        }
        return false;
    }

    /// Sources that nothing asks for by path or by a definition, and that belong to the program even so.
    bool add_companions() {
        const Companions rule = language_.syntax->companions(language_);
        for (std::size_t file = 0; file < project_.files.size(); ++file) {
            if (!fits(file) || at(file).gives_way || is_foreign(file) || is_another_program(file) ||
                !is_companion(file, rule))
                continue;
            if (rule == Companions::ThoseThatIncludeItsHeaders) assembly_.guessed.insert(file);
            if (rule == Companions::Mentioned) assembly_.uncompiled.insert(file);
            add(file);
        }
        return !unfollowed_.empty();
    }

    void add_scripts_that_the_suite_names() {
        for (std::size_t file = 0; file < project_.files.size() && assembly_.suite != nullptr; ++file) {
            const bool is_beside = at(file).folder() == main_.folder() && language_.is_interpreted();
            if (is_beside && assembly_.suite->names(at(file))) assembly_.members.insert(file);
        }
    }

    void add_mentioned_data() {
        std::map<std::string, std::vector<std::size_t>> mentioned;
        for (std::size_t file = 0; file < project_.files.size(); ++file) {
            const std::string name = at(file).filename();
            if (!at(file).is_source &&
                (quoted_names_.contains(name) || name == language_.traits().settings_file))
                mentioned[name].push_back(file);
        }
        for (const auto& [name, files] : mentioned) assembly_.members.insert(likeliest(files, main_.name()));
    }

    const Project& project_;
    const Language& language_;
    const ProjectFile& main_;
    Assembly assembly_;
    std::deque<std::size_t> unfollowed_;
    std::vector<std::size_t> headers_without_twin_;
    std::deque<std::string> wanted_names_;
    std::set<std::string> words_;
    std::set<std::string> quoted_names_;
    std::set<std::string> defined_names_;
    std::set<std::string> signatures_;
};

/// Adds the sources of the suites that can test the language, without the framework's own large headers.
void add_suites(const Problem& problem, TeachersCode& code, std::vector<SourceFile>& sources) {
    for (const auto& suite : problem.suites) {
        if (!can_test(*suite, *code.language) || suite->framework->is_shell()) continue;
        code.has_suite = code.takes_any_name = true;
        code.is_driver = problem.has_only_suites();
        for (const ListedPath& library : problem.libraries) {
            for (const fs::path& file : library.files) code.file_names.insert(file.filename());
        }
        for (const SourceFile& file : suite->files) {
            code.file_names.insert(fs::path(file.name).filename());
            if (suite->framework->reads(file.name) && Bytes::of(file.text.size()) < Bytes::kib(200))
                sources.push_back(file);
        }
    }
}

}  // namespace

bool TeachersCode::calls_on(const ProjectFile& file) const {
    if (!is_driver || !language->is_source(file.name()) || file_names.contains(file.filename())) return false;
    const auto is_this_file = [&](const Reference& reference) {
        return folded("/" + file.name()).ends_with(folded("/" + reference.path));
    };
    const auto is_used = [&](const Definition& definition) {
        return !definition.signature.empty() && outline.words.contains(definition.name);
    };
    const auto is_imported = [&](const std::string& name) {
        return name != "main" && outline.words.contains(name);
    };
    if (takes_any_name && std::ranges::any_of(file.outline.importable_names, is_imported)) return true;
    return names(file) || std::ranges::any_of(outline.references, is_this_file) ||
           std::ranges::any_of(file.outline.definitions, is_used);
}

bool TeachersCode::names(const ProjectFile& file) const {
    if (!has_suite || !language->is_source(file.name()) || file_names.contains(file.filename()) ||
        file.stem() == language->traits().package_stem)
        return false;
    const auto is_its_path = [&](const Reference& reference) {
        return ("/" + file.name()).ends_with("/" + reference.path);
    };
    const auto is_its_name = [&](const std::string& quoted) {
        return (" " + quoted).ends_with(" " + file.filename());
    };
    const auto is_its_class = [&](const Definition& one) {
        return one.name == file.stem() && outline.words.contains(one.name);
    };
    return std::ranges::any_of(outline.references, is_its_path) ||
           std::ranges::any_of(outline.quoted_names, is_its_name) ||
           (!language->traits().has_preprocessor &&
            std::ranges::any_of(file.outline.definitions, is_its_class));
}

bool TeachersCode::asks_for_a_file() const {
    const auto is_students = [&](const Reference& reference) {
        return reference.search == Reference::Search::Anywhere && !file_names.contains(reference.path);
    };
    return is_driver && !takes_any_name &&
           (language->is_interpreted() || std::ranges::any_of(outline.references, is_students));
}

std::vector<TeachersCode> read_teachers_code(const Problem& problem, const Languages& languages) {
    std::vector<TeachersCode> all;

    for (const auto& language : languages.all()) {
        if (language.extensions.empty()) continue;
        std::vector<SourceFile> files = included_files(problem, language);
        TeachersCode code{.language = &language, .is_driver = find_driver(files, language) != nullptr};
        for (const auto& file : files) code.file_names.insert(file.name);
        if (!problem.suites.empty()) {
            add_suites(problem, code, files);
        } else if (problem.kind->traits.has_harness && problem.kind->can_run(problem.harness, language)) {
            code.is_driver = code.takes_any_name = true;
            std::ranges::move(problem.harness.files_in(language), std::back_inserter(files));
            files.push_back({.name = "calls" + language.extensions.at(0)});
            for (const Call& call : problem.harness.calls) files.back().text += call.text + ";\n";
        }
        for (const auto& file : files) {
            if (!language.is_source(file.name) && !code.has_suite) continue;
            Outline outline = language.outline(file.name, file.text);
            code.outline.words.merge(outline.words);
            code.outline.quoted_names.merge(outline.quoted_names);
            std::ranges::move(outline.references, std::back_inserter(code.outline.references));
        }
        // JUnit's annotation is no class of the student's.
        if (code.has_suite) code.outline.words.erase("Test");
        if (!files.empty()) all.push_back(std::move(code));
    }
    return all;
}

Assembly assemble(const Project& project, std::size_t main, const Language& language,
                  const TeachersCode* teachers) {
    return Assembler(project, main, language).assemble(teachers);
}

bool defines_the_same(const ProjectFile& one, const ProjectFile& other) {
    std::set<std::string> signatures;
    for (const auto& definition : one.outline.definitions) signatures.insert(definition.signature);
    signatures.erase("");
    return std::ranges::any_of(other.outline.definitions, [&](const Definition& definition) {
        return signatures.contains(definition.signature);
    });
}

}  // namespace judge
