#include <fmt/format.h>

#include <algorithm>

#include "programs/languages/c/c.hpp"
#include "programs/languages/source.hpp"

namespace judge {
namespace {

/// A C++ compiler would refuse these, or hold the teacher's code to them.
bool is_for_c_alone(const std::string& flag) {
    return flag.starts_with("-std=") || flag == "-ansi" || flag.starts_with("-pedantic") ||
           (flag.starts_with("-W") && !flag.starts_with("-Wl,"));
}

std::string as_shell_line(const Arguments& command) {
    Arguments quoted;
    std::ranges::transform(command, std::back_inserter(quoted), shell_quote);
    return join(quoted, " ") + "\n";
}

/// Tests that declare a C function without extern "C" ask for a name such as _Z4halfi, which is then made
/// half.
constexpr const char* use_c_names = R"sh(
for object in .tmp/tests-*.o; do
    nm -u "$object" | grep -o '_Z[0-9].*' | while read -r symbol; do
        rest=${symbol#_Z}; length=${rest%%[!0-9]*}
        name=$(echo "${rest#"$length"}" | cut -c "1-$length")
        if grep -qx "$name" .tmp/c-names; then echo "$symbol $name"; fi
    done > .tmp/renamed
    if [ -s .tmp/renamed ]; then objcopy --redefine-syms=.tmp/renamed "$object"; fi
done
)sh";

bool is_c_under_cpp(const Source& source) {
    return source.tests_language->language != source.language;
}

/// `flags` are those of the program's own language.
Arguments flags_for_tests(const Source& source, const Arguments& flags) {
    if (!is_c_under_cpp(source)) return flags;
    Arguments joined = source.tests_language->flags;
    std::ranges::remove_copy_if(flags, std::back_inserter(joined), is_for_c_alone);
    append(joined, {"-fpermissive", "-w", "-lstdc++", "-lm"});
    return joined;
}

bool is_authors(const SourceFile& file) {
    return file.origin == SourceFile::Origin::Author;
}

/// Optimising tests takes longer than running them. It pays only where they include the student's functions.
bool leaves_tests_unoptimised(const Source& source) {
    const auto is_compiled_apart = [](const SourceFile& file) {
        return is_authors(file) && file.is_compiled;
    };
    return !source.flags && std::ranges::any_of(source.files, is_compiled_apart);
}

/// The positions of a source and of all that it includes.
std::set<std::size_t> files_reached_from(std::size_t start, const Source& source, const FileIndex& index) {
    std::set<std::size_t> reached{start};
    for (std::vector<std::size_t> waiting{start}; !waiting.empty();) {
        const SourceFile& file = source.files[waiting.back()];
        waiting.pop_back();
        for (const Reference& include : outline_c(*source.language, file.text).references) {
            const auto found = index.find(include, file.name);
            if (!found || !reached.insert(found->file).second) continue;
            if (is_authors(source.files[found->file])) return reached;
            waiting.push_back(found->file);
        }
    }
    return reached;
}

}  // namespace

bool asks_for_c_names(const Source& source) {
    return std::ranges::any_of(source.files,
                               [](const SourceFile& file) { return contains(file.text, "extern \"C\""); });
}

Arguments compile_with_tests(const Source& source, Placeholders values) {
    const Arguments& compile_tests = source.tests_language->language->compile;
    Placeholders for_tests = values;
    for_tests["{flags}"] = flags_for_tests(source, values.at("{flags}"));
    const bool links_c = is_among(".c", source.language->also_compiles) && asks_for_c_names(source);
    std::string script = ": > .tmp/c-names\n";
    Arguments objects;
    for (const SourceFile& file : source.files) {
        const bool is_own_language = source.language->compiles(file.name);
        const bool is_c = is_c_under_cpp(source) && is_own_language;
        const bool is_included_main_file = is_c && !file.is_compiled && &file == source.files.data();
        if (!file.is_compiled && !is_included_main_file) continue;
        const std::string object =
            fmt::format(".tmp/{}-{}.o", is_c ? "c" : "tests", &file - source.files.data());
        if (file.is_compiled) objects.push_back(object);
        if (file.name.ends_with(".o")) {
            script += as_shell_line({"mv", file.name, object});
            continue;
        }
        values["{sources}"] =
            for_tests["{sources}"] = {links_c && file.name.ends_with(".c") ? "-xc" : "-c", "-c", file.name};
        Arguments command =
            is_own_language ? expand(source.language->compile, values) : expand(compile_tests, for_tests);
        // Tests include a file to reach its static functions.
        if (is_included_main_file) command.emplace_back("-Wno-unused-function");
        if (!is_authors(file) && leaves_tests_unoptimised(source)) command.emplace_back("-O0");
        script += as_shell_line(command) + as_shell_line({"mv", "main", object});
        if (is_c && file.is_compiled)
            script += "nm -g --defined-only " + object + " | sed 's/.* //' >> .tmp/c-names\n";
    }
    for_tests["{sources}"] = objects;
    if (is_c_under_cpp(source)) script += use_c_names;
    return {"/bin/sh", "-ec", script + as_shell_line(expand(compile_tests, for_tests))};
}

std::vector<Source> parts_without_students_code(const Source& source) {
    const Language& language = *source.tests_language->language;
    std::vector<std::string> names;
    std::ranges::transform(source.files, std::back_inserter(names), &SourceFile::name);
    const FileIndex index(names);
    Arguments flags = source.flags.value_or(source.language->flags);
    append(flags, source.libraries);
    flags = flags_for_tests(source, flags);
    append(flags, {"-O0", "-c"});
    std::vector<Source> parts;
    for (std::size_t position = 0; position < source.files.size(); ++position) {
        const SourceFile& file = source.files[position];
        if (is_authors(file) || !file.is_compiled ||
            !is_among(fs::path(file.name).extension().native(), language.extensions))
            continue;
        Source part{.language = &language, .entry = file.name, .flags = flags};
        for (const std::size_t reached : files_reached_from(position, source, index)) {
            part.files.push_back(source.files[reached]);
            part.files.back().is_compiled = reached == position;
        }
        std::ranges::sort(part.files, {}, &SourceFile::name);
        if (std::ranges::none_of(part.files, is_authors)) parts.push_back(std::move(part));
    }
    return parts;
}

}  // namespace judge
