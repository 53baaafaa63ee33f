#include "programs/toolchain/self_built.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

/// Not in languages.yaml, where a file's ending could ask for it.
Language language_for(const std::string& tool, const std::string& script) {
    return {.id = tool,
            .name = tool,
            .extensions = {".c", ".cpp", ".cc", ".cxx"},
            .headers = {".h", ".hpp"},
            .install = "apt install g++ make " + tool,
            .tool = tool,
            .compile = {"/bin/sh", "-c", with_shell_tools + script, "{tool}"},
            .run = {"{dir}/main"},
            // The compiler may be installed with the tool, as in a conda environment.
            .reads = {"{prefix}/lib"},
            .compiler_reads = {"/usr/share/cmake*", "{prefix}/share/cmake*", "{prefix}/bin",
                               "{prefix}/libexec", "{prefix}/include", "{prefix}/*-linux-gnu"},
            .cap_address_space = true};
}

bool is_executable(const NamedContent& file) {
    const std::string start = file.content.start(Bytes::of(sizeof(Elf64_Ehdr)));
    if (start.size() < sizeof(Elf64_Ehdr) || !start.starts_with(ELFMAG) || contains(file.name, "CMakeFiles/"))
        return false;
    Elf64_Ehdr header{};
    std::memcpy(&header, start.data(), sizeof header);
    return header.e_type != ET_REL && !file.name.ends_with(".so") && !contains(file.name, ".so.");
}

}  // namespace

bool is_build_file(const fs::path& name, BuildTool tool) {
    return is_one_of(name.filename().native(),
                     tool == BuildTool::Cmake ? "CMakeLists.txt" : "Makefile makefile GNUmakefile");
}

Source self_built_source(std::vector<SourceFile> files, BuildTool tool, const std::string& executable) {
    static const Language make = language_for("make", R"(exec "$0" -s)");
    static const Language cmake = language_for(
        "cmake",
        R"(CFLAGS=-O2 CXXFLAGS=-O2 "$0" -S . -B judge-build > /dev/null && exec make -s -C judge-build > /dev/null)");
    Source source{
        .language = tool == BuildTool::Make ? &make : &cmake, .entry = "main", .executable = executable};
    // What the student built at home must not pass for up to date.
    std::erase_if(files, [](const SourceFile& file) {
        return file.text.starts_with(ELFMAG) || file.name.ends_with(".o") || file.name.ends_with(".gch");
    });
    source.files = std::move(files);
    for (const auto& file : source.files) {
        if (source.language->is_source(file.name)) source.size += Bytes::of(file.text.size());
    }
    return source;
}

bool is_self_built(const Language& language) {
    return value_named(build_tool_names, language.id).has_value();
}

bool pick_executable(const Source& source, std::vector<NamedContent>& built) {
    std::vector<std::string> names;
    for (const auto& file : built) {
        if (is_executable(file) &&
            (source.executable.empty() || ("/" + file.name).ends_with("/" + source.executable)))
            names.push_back(file.name);
    }
    if (names.empty() && !source.executable.empty() && std::ranges::any_of(built, is_executable))
        throw InputError("the build makes executables, but none is named " + source.executable);
    if (names.size() > 1)
        throw InputError("the build makes several executables: " + join(names, ", ") +
                         "; name one under 'executable'");
    if (names.empty()) return false;
    const Content program = std::ranges::find(built, names[0], &NamedContent::name)->content;
    std::erase_if(built, [](const NamedContent& file) {
        return file.name == "main" || file.name.starts_with("main/") ||
               file.name.starts_with("judge-build/") || file.name.ends_with(".o");
    });
    built.push_back({"main", program});
    return true;
}

void add_shell_tools(std::vector<SourceFile>& files, const Installation& installation) {
    for (const fs::path& tool : visible_entries(installation.language_parts() / "shell")) {
        const std::string name = ".judge-tools" / tool.filename();
        files.push_back({name, name, read_input_file(tool, Bytes::mib(1)), SourceFile::Origin::Judge, false});
    }
}

Source sample_project(const Source& project) {
    Source sample{.language = project.language,
                  .files = {{"a.c", "a.c", "int main(void) { return 0; }\n"},
                            {"Makefile", "Makefile", "a: a.c\n"},
                            {"CMakeLists.txt", "CMakeLists.txt",
                             "cmake_minimum_required(VERSION 3.10)\nproject(a C)\nadd_executable(a a.c)\n"}},
                  .entry = "main"};
    std::ranges::copy_if(project.files, std::back_inserter(sample.files),
                         [](const SourceFile& file) { return file.origin == SourceFile::Origin::Judge; });
    return sample;
}

}  // namespace judge
