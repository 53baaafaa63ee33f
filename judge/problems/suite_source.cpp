#include "problems/suite_source.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "programs/languages/arrangement.hpp"

namespace judge {
namespace {

using Origin = SourceFile::Origin;

std::string filename_of(const SourceFile& file) {
    return fs::path(file.name).filename();
}

/// "Two-Fer (1)" is "two_fer__1_".
std::string plain_stem(const fs::path& file) {
    std::string stem = lowercase(file.stem().native());
    std::ranges::replace_if(stem, std::not_fn(is_word_byte), '_');
    return stem;
}

class Joiner {
public:
    Joiner(std::vector<SourceFile> own, const Language& language, const Suite& suite,
           const Installation& installation)
        : suite_(suite),
          framework_(*suite.framework),
          language_(language),
          installation_(installation),
          source_{.language = &language, .files = std::move(own)} {}

    Source join(const Problem& problem, const Languages& languages) {
        const std::string shown_as = source_.files.at(0).original_name;
        std::erase_if(source_.files, [&](const SourceFile& file) { return is_ignored(file); });
        if (!source_.files.empty()) move_to_wanted_paths();
        lay_over(library_files(problem, framework_.is_shell() ? language_ : *framework_.language,
                               source_.libraries));
        lay_over(suite_.files);
        const auto is_own_code = [&](const SourceFile& file) {
            return file.origin == Origin::Author && (framework_.is_shell() || language_.is_source(file.name));
        };
        if (std::ranges::none_of(source_.files, is_own_code))
            throw InputError({shown_as},
                             "the tests have a file of their own in place of each that was handed in");
        for (const SourceFile& file : suite_.starter) {
            if (!has_file(source_.files, file.name)) source_.files.push_back(file);
        }
        add_libraries_of_framework();
        return framework_.takes_whole_folder() ? with_own_commands(languages) : with_parts(problem, shown_as);
    }

private:
    /// A command that discovers the teacher's tests would find these too, and fail with them.
    [[nodiscard]] bool is_students_own_test(const SourceFile& file) const {
        const auto is_test = [&](const SourceFile& one) { return framework_.named.is_in(one.name); };
        return framework_.is_shell() && is_test(file) && !is_wanted(file) &&
               std::ranges::any_of(suite_.files, is_test);
    }

    [[nodiscard]] bool is_ignored(const SourceFile& file) const {
        if (file.origin == Origin::Author && is_students_own_test(file)) return true;
        return file.origin == Origin::Author &&
               std::ranges::any_of(framework_.ignores, [&](const std::string& pattern) {
                   return glob_covers(pattern, file.name) || glob_covers(pattern, filename_of(file));
               });
    }

    [[nodiscard]] bool is_wanted(const SourceFile& file) const {
        return std::ranges::any_of(suite_.wanted_paths, [&](const std::string& path) {
            return framework_.takes_whole_folder() ? path == file.name
                                                   : ("/" + file.name).ends_with("/" + path);
        });
    }

    /// The paths that are wanted and that nothing has, with this file's ending.
    [[nodiscard]] Arguments vacancies_for(const SourceFile& file) const {
        Arguments paths;
        std::ranges::copy_if(suite_.wanted_paths, std::back_inserter(paths), [&](const fs::path& path) {
            const auto has_it = [&](const SourceFile& other) {
                return ("/" + other.name).ends_with("/" + path.string());
            };
            return path.extension() == lowercase(fs::path(file.name).extension().native()) &&
                   !has_file(source_.files, path) && std::ranges::none_of(suite_.files, has_it);
        });
        return paths;
    }

    /// Where the tests look for the main file, if that has another name. Empty if they do not say.
    [[nodiscard]] std::string other_name_for(const SourceFile& main) const {
        const Arguments vacancies = vacancies_for(main);
        for (const fs::path path : vacancies) {
            const bool is_marked_copy = (plain_stem(main.name) + "_").starts_with(plain_stem(path) + "_");
            const auto is_same_stem = [&](const fs::path& name) {
                return plain_stem(name) == plain_stem(path);
            };
            if (is_marked_copy || std::ranges::any_of(suite_.students_files, is_same_stem)) return path;
        }
        // Unlike imports, the words of a command name no libraries.
        return framework_.is_shell() && vacancies.size() == 1 && source_.files.size() == 1 ? vacancies[0]
                                                                                           : "";
    }

    /// An upload may have lost its folders, and a main file its name.
    void move_to_wanted_paths() {
        for (SourceFile& file : source_.files) {
            if (!framework_.takes_whole_folder() || is_wanted(file) || contains(file.name, "/")) continue;
            for (const fs::path path : vacancies_for(file)) {
                if (path.filename() == file.name) file.name = path;
            }
        }
        SourceFile main = source_.files[0];
        const std::string name = is_wanted(main) || main.origin != Origin::Author ? "" : other_name_for(main);
        if (name.empty()) return;
        source_.files[0].name = name;
        // The student's other files may import it under its own name.
        if (language_.is_interpreted() && source_.files.size() > 1) source_.files.push_back(std::move(main));
    }

    /// Whether a student's file is their copy of one of the teacher's, in whatever folder.
    [[nodiscard]] bool is_copy_of(const SourceFile& file, const SourceFile& teachers) const {
        if (file.name == teachers.name) return true;
        if (filename_of(file) != filename_of(teachers) || !language_.traits().is_always_compiled ||
            framework_.is_shell())
            return false;
        if (language_.traits().has_preprocessor || !language_.is_source(file.name)) return true;
        const auto defined = language_.outline(teachers.name, teachers.text).definitions;
        return std::ranges::any_of(
            language_.outline(file.name, file.text).definitions, [&](const Definition& own) {
                return std::ranges::count(defined, own.signature, &Definition::signature) > 0;
            });
    }

    void lay_over(const std::vector<SourceFile>& teachers) {
        std::erase_if(source_.files, [&](const SourceFile& file) {
            return std::ranges::any_of(teachers, [&](const SourceFile& other) {
                return file.origin == Origin::Author ? is_copy_of(file, other) : file.name == other.name;
            });
        });
        std::ranges::copy(teachers, std::back_inserter(source_.files));
    }

    void add_libraries_of_framework() {
        const auto brings_it = [](const SourceFile& file) {
            return file.name.ends_with(".jar") && contains(file.name, "junit");
        };
        if (!framework_.needs.empty() && !fs::exists(framework_.needs) &&
            std::ranges::none_of(source_.files, brings_it))
            throw JudgeError(framework_.name + " is not installed. Install it with: apt install " +
                             judge::join(framework_.packages, " "));
        for (const SourceFile& file : suite_.files) {
            if (file.name.ends_with(".jar")) source_.libraries.push_back(file.name);
        }
        for (const std::string& library : suite_.libraries) {
            if (!library.starts_with('/')) source_.libraries.push_back(library);
            if (library.starts_with('/') && fs::exists(library))
                source_.libraries.push_back(fs::canonical(library));
        }
    }

    [[nodiscard]] Arguments in_shell(const Arguments& command) const {
        Arguments whole{"/bin/sh", "-c", std::string(with_shell_tools) + R"(exec "$@")", "sh"};
        append(whole, expand(command, {{"{tests}", suite_.test_files}}));
        return whole;
    }

    Source with_own_commands(const Languages& languages) {
        OwnCommands commands{.run = in_shell(framework_.run), .more_languages = {framework_.language}};
        if (!framework_.compile.empty()) commands.compile = in_shell(framework_.compile);
        // As a file, the teacher's script keeps its braces.
        if (!suite_.setup.empty()) {
            source_.files.push_back({".judge-setup", ".judge-setup", suite_.setup, Origin::Judge});
            commands.compile = in_shell({"/bin/sh", ".judge-setup"});
        }
        for (const Language& other : languages.all()) {
            const auto is_in_it = [&](const SourceFile& file) {
                return languages.for_file(file.name) == &other;
            };
            if (std::ranges::any_of(source_.files, is_in_it)) commands.more_languages.push_back(&other);
        }
        // What the student built at home must not pass for up to date.
        std::erase_if(source_.files, [](const SourceFile& file) {
            return file.origin == Origin::Author && file.text.starts_with("\177ELF");
        });
        add_shell_tools(source_.files, installation_);
        source_.commands = std::move(commands);
        source_.entry = "main";
        return std::move(source_);
    }

    void add_part(const std::string& name, std::string text) {
        lay_over({{name, name, std::move(text), Origin::Judge}});
    }

    /// A script's faults cost only the cases that import it, so one among several is not compiled beforehand.
    void leave_scripts_to_the_framework() {
        const auto is_own_script = [&](const SourceFile& file) {
            return file.origin == Origin::Author && file.is_compiled && language_.compiles(file.name);
        };
        const bool is_alone = std::ranges::count_if(source_.files, is_own_script) == 1;
        source_.environment = {"JUDGE_MAIN=" + source_.files[0].name};
        for (SourceFile& file : source_.files)
            file.is_compiled = is_among(file.name, suite_.test_files) || (is_alone && is_own_script(file));
    }

    Source with_parts(const Problem& problem, const std::string& shown_as) {
        const Language& of_tests = *framework_.language;
        if (of_tests.is_interpreted()) leave_scripts_to_the_framework();
        const auto has_main = [&](const SourceFile& file) {
            return file.origin != Origin::Author && file.is_compiled && of_tests.compiles(file.name) &&
                   framework_.own_main.is_in(file.text);
        };
        if (!framework_.main.empty() && std::ranges::none_of(source_.files, has_main))
            add_part("judge_main" + of_tests.extensions[0], framework_.main);
        for (const fs::path name : framework_.parts) {
            add_part(name.extension() == ".in" ? name.stem() : name,
                     language_part(installation_, of_tests, name));
            source_.files.back().is_driver = name == framework_.parts[0];
            source_.files.back().is_compiled = !of_tests.is_interpreted() || source_.files.back().is_driver;
        }
        if (framework_.parts.empty())
            lay_over({{.name = "judge_start.cpp",
                       .original_name = "judge_start.cpp",
                       .origin = Origin::Judge,
                       .is_driver = true}});
        if (of_tests.traits().has_preprocessor) {
            const auto own_flags = problem.flags.find(LanguageId(of_tests));
            source_.tests_language = {&of_tests,
                                      own_flags == problem.flags.end() ? of_tests.flags : own_flags->second};
        }
        return arrange(std::move(source_), {shown_as});
    }

    const Suite& suite_;
    const Framework& framework_;
    const Language& language_;
    const Installation& installation_;
    Source source_;
};

}  // namespace

bool can_test(const Suite& suite, const Language& language) {
    const Language& of_tests = *suite.framework->language;
    const bool is_borrowed =
        !language.extensions.empty() && is_among(language.extensions[0], of_tests.also_compiles);
    return suite.framework->is_shell() || &language == &of_tests || language.variant_of == of_tests.id ||
           is_borrowed;
}

std::vector<SourceFile> library_files(const Problem& problem, const Language& language, Arguments& flags) {
    const bool has_class_path = contains(join(language.run, " "), "{jars}");
    std::vector<SourceFile> files;
    for (const ListedPath& library : problem.libraries) {
        const bool is_folder = fs::is_directory(library.path);
        const auto is_for_it = [&](const fs::path& file) {
            return file.extension() == ".jar" ? has_class_path : language.is_source(file);
        };
        if (std::ranges::none_of(library.files, is_for_it)) continue;
        if (is_folder && language.traits().has_preprocessor)
            flags.push_back("-I./" + library.path.filename().string());
        for (const fs::path& file : library.files) {
            const std::string name = file.lexically_relative(library.path.parent_path());
            files.push_back({name, name, read_input_file(file, Bytes::mib(64)), Origin::Judge,
                             !language.is_interpreted()});
            if (name.ends_with(".jar")) flags.push_back(name);
        }
    }
    return files;
}

Source joined_with_suite(std::vector<SourceFile> own, const Language& language, const Suite& suite,
                         const Problem& problem, const Languages& languages,
                         const Installation& installation) {
    return Joiner(std::move(own), language, suite, installation).join(problem, languages);
}

SourcePlace place_of_tampering(const Source& joined, const Suite& suite) {
    static const Pattern own_test(R"((?i)(^|/)(tests?/|test_[^/]*$|[^/]*[_.]tests?\.\w+$))");
    const std::string report = fs::path(suite.report).filename();
    for (const SourceFile& file : joined.files) {
        if (file.origin != Origin::Author || !joined.is_source(file.name) || own_test.is_in(file.name))
            continue;
        const auto match = suite.framework->tampering.find(file.text);
        std::size_t at = match ? match->end : std::string::npos;
        if (!match && contains(report, ".")) at = file.text.find(report);
        if (at != std::string::npos)
            return {&file, 1 + static_cast<int>(std::ranges::count(file.text.substr(0, at), '\n'))};
    }
    return {};
}

}  // namespace judge
