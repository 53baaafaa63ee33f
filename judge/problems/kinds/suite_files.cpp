#include "problems/kinds/suite_files.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/yaml.hpp"
#include "problems/kinds/kinds.hpp"
#include "programs/languages/encoding.hpp"

namespace judge {
namespace {

void add_files_below(const fs::path& folder, int depth, std::vector<fs::path>& files) {
    if (depth > 32) throw InputError({folder}, "nested more than 32 folders deep");
    const fs::directory_iterator entries(folder);
    for (const fs::path& entry : std::set<fs::path>(begin(entries), end(entries))) {
        const std::string name = entry.filename();
        if (name != "node_modules" && is_clutter(name)) continue;
        if (fs::is_directory(entry)) add_files_below(entry, depth + 1, files);
        if (fs::is_regular_file(entry)) files.push_back(entry);
        if (files.size() > 5000)
            throw InputError({folder}, "a suite or a library may have at most 5,000 files");
    }
}

/// Whether a source looks for files in the folder above its own, or makes its folder a package.
bool needs_its_folder(const SourceFile& file, const Languages& languages) {
    const Language* language = languages.for_source(file.name);
    if (language == nullptr || contains(file.name, "/")) return false;
    if (fs::path(file.name).stem() == language->traits().package_stem) return true;
    return std::ranges::any_of(language->outline(file.name, file.text).references,
                               [](const Reference& reference) { return reference.path.starts_with("../"); });
}

std::vector<SourceFile> files_as_laid(const ListedPath& listed, const Languages& languages) {
    const fs::path folder = fs::is_directory(listed.path) ? listed.path : listed.path.parent_path();
    const std::string own_name = folder.filename();
    std::vector<SourceFile> files;
    files.reserve(listed.files.size());
    for (const fs::path& path : listed.files)
        files.push_back(teachers_file(path, path.lexically_relative(folder), languages));
    if (std::ranges::any_of(files,
                            [&](const SourceFile& file) { return needs_its_folder(file, languages); })) {
        for (SourceFile& file : files) file.original_name = file.name = own_name + "/" + file.name;
        return files;
    }
    // The course's own runner may start above the folder, or have resources on its class path.
    const Pattern names_folder("[\"']" + as_literal_pattern(own_name) + "[/\"']|^from " +
                               as_literal_pattern(own_name) + "\\b");
    const bool is_named = std::ranges::any_of(files, [&](const SourceFile& file) {
        return languages.for_source(file.name) != nullptr && names_folder.is_in(file.text);
    });
    std::vector<SourceFile> copies;
    for (SourceFile file : files) {
        const std::size_t resources = file.name.find("/resources/");
        if (!is_named && resources == std::string::npos) continue;
        file.name = resources == std::string::npos
                        ? own_name + "/" + file.name
                        : file.name.substr(resources + std::string_view("/resources/").size());
        file.original_name = file.name;
        file.is_compiled = false;
        copies.push_back(std::move(file));
    }
    std::ranges::move(copies, std::back_inserter(files));
    return files;
}

/// The files of `under` that the suite lacks. Its tests are compiled only where the suite names them.
void lay_under(Suite& suite, const Suite& under) {
    std::set<std::string> words;
    for (const SourceFile& file : suite.files) {
        if (suite.framework->reads(file.name)) words.merge(words_in(file.text));
    }
    const auto has_main = [&](const SourceFile& file) {
        return suite.framework->language->compiles(file.name) && suite.framework->own_main.is_in(file.text);
    };
    const bool starts_itself = std::ranges::any_of(suite.files, has_main);
    for (SourceFile file : under.files) {
        const bool is_named = words.contains(fs::path(file.name).stem());
        if ((is_among(file.name, under.test_files) && !is_named) || (starts_itself && has_main(file)))
            file.is_compiled = false;
        if (!has_file(suite.files, file.name)) suite.files.push_back(std::move(file));
    }
}

void find_test_files(Suite& suite, const std::string& first) {
    const Framework& framework = *suite.framework;
    const auto add_those = [&](const std::function<bool(const SourceFile&)>& holds_cases) {
        for (const SourceFile& file : suite.files) {
            const bool can_run = framework.endings.empty() ? framework.language->compiles(file.name)
                                                           : framework.reads(file.name);
            if (can_run && file.is_compiled && holds_cases(file)) suite.test_files.push_back(file.name);
        }
    };
    // A file that others import may hold a base class, whose cases do not run by themselves.
    const auto is_helper = [&](const SourceFile& file) {
        return file.name != first && std::ranges::any_of(suite.files, [&](const SourceFile& other) {
                   return &other != &file && framework.reads(other.name) &&
                          words_in(other.text).contains(fs::path(file.name).stem());
               });
    };
    if (framework.named) {
        add_those([&](const SourceFile& file) {
            return framework.named.is_in(file.name) || (framework.cases.is_in(file.text) && !is_helper(file));
        });
    }
    if (suite.test_files.empty())
        add_those([&](const SourceFile& file) { return framework.cases.is_in(file.text); });
}

void move_into_frameworks_folder(Suite& suite) {
    const std::string& folder = suite.framework->folder;
    for (SourceFile& file : suite.files) {
        if (folder.empty() || contains(file.name, "/") || !is_among(file.name, suite.test_files)) continue;
        std::ranges::replace(suite.test_files, file.name, folder + "/" + file.name);
        file.original_name = file.name = folder + "/" + file.name;
    }
}

/// Cases that must fail, through the assertions that `text` has.
std::string planted_cases(Suite& suite, const std::string& text) {
    const Planting& planting = suite.framework->planted;
    const std::set<std::string> words = words_in(text);
    std::string cases = replace_all(planting.start, "{mark}", suite.mark);
    for (const auto& [word, check] : planting.checks) {
        if (word != planting.checks[0].first && !words.contains(word)) continue;
        suite.planted.push_back(suite.mark + "N" + std::to_string(suite.planted.size()));
        cases += replace_all(replace_all(planting.each, "{name}", suite.planted.back()), "{check}", check);
    }
    return cases + planting.end;
}

void plant_cases(Suite& suite) {
    const std::string own_file = replace_all(suite.framework->planted.file, "{mark}", suite.mark);
    std::string all_text;
    for (SourceFile& file : suite.files) {
        if (!is_among(file.name, suite.test_files)) continue;
        all_text += file.text + "\n";
        suite.sizes_as_written[file.name] = file.text.size();
        if (own_file.empty()) file.text += "\n" + planted_cases(suite, file.text);
    }
    if (own_file.empty()) return;
    suite.files.push_back({own_file, own_file, planted_cases(suite, all_text), SourceFile::Origin::Judge});
    suite.test_files.push_back(own_file);
    suite.classes.push_back(suite.mark);
}

void add_paths_among(const std::string& text, Suite& suite) {
    static const Pattern path(R"((?<![\w./-])(\./)?(?<path>\w[\w./-]*\.[A-Za-z]\w{0,4})(?![\w./(-]))");
    for (const auto& match : path.find_all(text)) suite.wanted_paths.insert(match.groups.at("path"));
}

void read_what_is_wanted(Suite& suite, const Languages& languages) {
    static const Pattern quoted_source(R"(["' ](\./)?(?<path>\w[\w./-]*\.(py|js|c|cpp|h|hpp))["'])");
    add_paths_among(suite.setup + "\n" + suite.command, suite);
    suite.wanted_paths.insert(suite.framework->marks.begin(), suite.framework->marks.end());
    for (const SourceFile& file : suite.starter) suite.wanted_paths.insert(file.name);
    for (const SourceFile& file : suite.files) {
        if (is_build_file(file.name, BuildTool::Make) || file.name.ends_with(".sh"))
            add_paths_among(file.text, suite);
        const Language* language = languages.for_source(file.name);
        if (language == nullptr || Bytes::of(file.text.size()) > Bytes::kib(200)) continue;
        for (const Reference& reference : language->outline(file.name, file.text).references) {
            const bool is_beside = reference.path.starts_with('.');
            const fs::path path =
                ((is_beside ? fs::path(file.name).parent_path() : "") / reference.path).lexically_normal();
            if (path.is_relative() && !path.native().starts_with("..") &&
                reference.search != Reference::Search::IncludeFolders)
                suite.wanted_paths.insert(path);
        }
        for (const auto& match : quoted_source.find_all(file.text))
            suite.wanted_paths.insert(match.groups.at("path"));
    }
}

void read_what_is_needed(Suite& suite) {
    const Framework& framework = *suite.framework;
    suite.libraries = framework.libraries;
    suite.packages = framework.packages;
    for (const FrameworkExtra& extra : framework.extras) {
        const auto has_sign = [&](const SourceFile& file) {
            return framework.reads(file.name) && extra.sign.is_in(file.text);
        };
        if (std::ranges::none_of(suite.files, has_sign)) continue;
        suite.libraries.insert(suite.libraries.begin(), extra.libraries.begin(), extra.libraries.end());
        append(suite.packages, extra.packages);
    }
    for (const std::string tool : {"make", "cmake", "pytest"}) {
        if (words_in(suite.setup + " " + suite.command).contains(tool))
            suite.packages.push_back(tool == "pytest" ? "python3-pytest" : tool);
    }
}

/// Throws InputError if one of the teacher's files would be tested in place of the student's.
void read_students_files(Suite& suite, const Problem& problem, const Languages& languages) {
    const std::string& module = problem.harness.module;
    suite.students_files = {module + ".py"};
    if (problem.reference) {
        std::vector<fs::path> files{problem.reference->path};
        if (fs::is_directory(problem.reference->path)) add_files_below(files[0], 0, files);
        for (const fs::path& file : files) {
            if (languages.for_source(file) != nullptr) suite.students_files.push_back(file.filename());
        }
    }
    for (const SourceFile& file : suite.files) {
        const bool is_module = file.name == suite.students_files[0] && !is_among(file.name, suite.test_files);
        if (is_module)
            throw InputError(
                suite.declared_at,
                file.name + " would be tested in place of each student's file; take it out of this list");
    }
}

Digest digest_of_suite(const Suite& suite) {
    KeyBuilder key("suite 1");
    key.add("framework", suite.framework->name)
        .add("arguments", suite.framework->arguments)
        .add("tests", suite.test_files);
    key.add("commands", Arguments{suite.setup, suite.command, suite.report})
        .add("students", suite.students_files);
    for (const auto* files : {&suite.files, &suite.starter}) {
        for (const SourceFile& file : *files) key.add(file.name, file.text);
    }
    return key.finish();
}

}  // namespace

std::vector<ListedPath> read_listed_paths(const Yaml& list, const Problem& problem) {
    std::vector<ListedPath> listed;
    const auto is_reference = [&](const fs::path& file) {
        return problem.reference && is_within(fs::weakly_canonical(file), problem.reference->path);
    };
    for (const Yaml& item : list.items()) {
        const fs::path written =
            (fs::path(replace_all(item.text(), "\\", "/")) / "").lexically_normal().parent_path();
        ListedPath one{.path = (fs::absolute(problem.root) / written / "").lexically_normal().parent_path()};
        if (!fs::exists(one.path)) item.fail("there is no file " + (problem.root / written).string());
        if (is_reference(one.path))
            item.fail(item.text() +
                      " would be tested in place of each student's file; take it out of this list");
        one.is_public =
            *written.begin() == "sample" || (written.filename() == "sample" && fs::is_directory(one.path));
        for (const std::string secret : {"secret", "hidden"}) {
            if (fs::is_directory(one.path / "sample") && fs::is_directory(one.path / secret))
                item.fail(
                    fmt::format("list {0}/sample and {0}/{1} in place of {0}, so that the first is public",
                                written.string(), secret));
        }
        if (fs::is_directory(one.path)) {
            add_files_below(one.path, 0, one.files);
        } else {
            one.files = {one.path};
        }
        std::erase_if(one.files, [&](const fs::path& file) {
            return is_reference(file) || file.filename() == "judge.yaml";
        });
        listed.push_back(std::move(one));
    }
    return listed;
}

SourceFile teachers_file(const fs::path& path, const std::string& name, const Languages& languages) {
    std::string text = read_input_file(path, Bytes::mib(64));
    const Language* language = languages.for_source(path);
    if (language != nullptr) text = repair_encoding(text, language->encoding);
    if (language != nullptr || path.extension() == ".sh") text = replace_all(without_bom(text), "\r\n", "\n");
    return {name, name, std::move(text), SourceFile::Origin::Problem};
}

bool recognise_framework(Suite& suite, const Languages& languages, const std::string& first) {
    for (const auto& framework : load_frameworks(languages)) {
        const auto has_signs = [&](const SourceFile& file) {
            return framework->reads(file.name) && framework->signs.is_in(file.text);
        };
        if (std::ranges::none_of(suite.files, has_signs)) continue;
        suite.framework = framework;
        find_test_files(suite, first);
        if (suite.test_files.empty()) continue;
        move_into_frameworks_folder(suite);
        for (const SourceFile& file : suite.files) {
            if (!is_among("{classes}", framework->arguments) || !file.is_compiled ||
                !framework->language->compiles(file.name))
                continue;
            for (const Definition& one : framework->language->outline(file.name, file.text).definitions)
                suite.classes.push_back(one.signature);
        }
        return true;
    }
    return false;
}

std::vector<Suite> suites_in(const std::vector<ListedPath>& listed, const std::string& command,
                             const Location& where, const Languages& languages) {
    const auto suite_of = [&](const std::function<bool(const ListedPath&)>& is_part,
                              bool is_secret) -> std::optional<Suite> {
        Suite suite{.group = is_secret ? "secret" : "sample",
                    .is_secret = is_secret,
                    .declared_at = where,
                    .command = command};
        std::string first;
        for (const ListedPath& one : listed) {
            if (!is_part(one)) continue;
            for (SourceFile& file : files_as_laid(one, languages)) {
                if (suite.files.empty() && !fs::is_directory(one.path)) first = file.name;
                std::erase_if(suite.files,
                              [&](const SourceFile& earlier) { return earlier.name == file.name; });
                suite.files.push_back(std::move(file));
            }
        }
        if (command.empty())
            return recognise_framework(suite, languages, first) ? std::optional(suite) : std::nullopt;
        suite.framework = load_frameworks(languages).back();
        return suite.files.empty() && !listed.empty() ? std::nullopt : std::optional(suite);
    };
    const auto shown =
        listed.empty() ? std::nullopt : suite_of([](const ListedPath& one) { return one.is_public; }, false);
    auto hidden = suite_of([](const ListedPath& one) { return !one.is_public; }, true);
    if (shown && hidden) {
        lay_under(*hidden, *shown);
        return {*shown, *hidden};
    }
    if (shown && std::ranges::all_of(listed, &ListedPath::is_public)) return {*shown};
    // Public tests that need a secret helper are secret, and so are secret tests with a public one.
    if (const auto all = suite_of([](const ListedPath&) { return true; }, true)) return {*all};
    throw InputError(
        where,
        "found no test case. judge knows pytest, unittest, doctest, JUnit, GoogleTest, Catch2, Unity, node "
        "--test, go test and cargo test. For any other, give a 'test_command'");
}

TestCase& add_suite(Problem& problem, Suite suite, const Languages& languages) {
    const Framework& framework = *suite.framework;
    if (framework.own_main && framework.main.empty()) {
        const auto has_main = [&](const SourceFile& file) {
            return file.is_compiled && is_among(file.name, suite.test_files) &&
                   framework.own_main.is_in(file.text);
        };
        if (std::ranges::count_if(suite.files, has_main) != 1)
            throw InputError(
                suite.declared_at,
                framework.name + " needs one file of tests with a main. For others, give a 'test_command'");
    }
    read_students_files(suite, problem, languages);
    read_what_is_wanted(suite, languages);
    read_what_is_needed(suite);
    suite.digest = digest_of_suite(suite);
    const std::string name =
        suite.group + "/" +
        (suite.test_files.empty() ? "command" : fs::path(suite.test_files[0]).filename().string());
    if (!framework.is_shell()) {
        const fs::path& place = problem.archive.empty() ? problem.root : problem.archive;
        suite.mark = "Z" + KeyBuilder("mark")
                               .add("suite", suite.digest)
                               .add("place", fs::weakly_canonical(place).native())
                               .finish()
                               .hex.substr(0, 12);
        plant_cases(suite);
    }
    problem.suites.push_back(std::make_shared<const Suite>(std::move(suite)));
    const auto& added = problem.suites.back();
    problem.tests.push_back({.name = name,
                             .is_public = added->group == "sample",
                             .declared_at = added->declared_at,
                             .answer_text = "",
                             .settings = {.kind = &unit_tests(), .suite = added, .checks_output = false}});
    return problem.tests.back();
}

}  // namespace judge
