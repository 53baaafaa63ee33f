#include "programs/toolchain/python_environment.hpp"

#include "base/process.hpp"
#include "base/text.hpp"

namespace judge {

std::optional<PythonEnvironment> ask_python(const fs::path& interpreter) {
    const CommandResult result =
        run_command({interpreter, "-EBc",
                     "import site, sys\n"
                     "print(sys.executable if sys.prefix != sys.base_prefix else '')\n"
                     "print(site.USER_SITE if site.ENABLE_USER_SITE else '')\n"
                     "print(*site.getsitepackages(), sep='\\n')\n"
                     // What .pth files add comes after the packages.
                     "if sys.prefix != sys.base_prefix and site.getsitepackages()[0] in sys.path:\n"
                     "    print(*sys.path[sys.path.index(site.getsitepackages()[0]):], sep='\\n')"});
    const auto lines = split_lines(result.output);
    if (result.exit_code != 0 || lines.size() < 2) return std::nullopt;
    PythonEnvironment environment{.launcher = lines[0], .packages = {lines.begin() + 1, lines.end()}};
    std::erase_if(environment.packages, [](const std::string& folder) { return !fs::is_directory(folder); });
    if (fs::is_directory(lines[1])) environment.users_packages = lines[1];
    return environment;
}

}  // namespace judge
