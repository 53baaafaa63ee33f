#pragma once

#include "base/content.hpp"
#include "base/installation.hpp"
#include "programs/languages/source.hpp"

namespace judge {

/// Projects that bring their own Makefile or CMakeLists.txt.

enum class BuildTool : std::uint8_t { None, Make, Cmake };
inline const NameTable<BuildTool> build_tool_names{{"make", BuildTool::Make}, {"cmake", BuildTool::Cmake}};

/// The name of an empty file that only keeps its folder in a project.
constexpr const char* folder_keeper = ".judge-keeps-this-folder";

/// Whether a file of this name drives that tool.
bool is_build_file(const fs::path& name, BuildTool tool);

/// The files must lie as they did in the folder of the build file.
Source self_built_source(std::vector<SourceFile> files, BuildTool tool, const std::string& executable);

bool is_self_built(const Language& language);

/// A correct project for the same tool, to prove that it works here.
Source sample_project(const Source& project);

/// Adds the scripts that builds and commands need in the sandbox, such as a linker whose results can be run.
void add_shell_tools(std::vector<SourceFile>& files, const Installation& installation);
/// Starts a shell script that uses those.
constexpr const char* with_shell_tools =
    R"sh(export JUDGE_LD="$(command -v "$(cc -print-prog-name=ld 2> /dev/null)")"
export COMPILER_PATH="$PWD/.judge-tools" PATH="$PWD/.judge-tools:$PATH"
)sh";

/// Gives the name "main" to the executable among what the build left. Returns false if there is none. Throws
/// InputError if it is unclear which.
bool pick_executable(const Source& source, std::vector<NamedContent>& built);

}  // namespace judge
