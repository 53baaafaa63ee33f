#include "programs/toolchain/program.hpp"

#include "base/text.hpp"

namespace judge {

bool asks_for_leak_check(const Arguments& flags) {
    return std::ranges::any_of(flags, [](const std::string& flag) {
        return flag.starts_with("-fsanitize=") && (contains(flag, "address") || contains(flag, "leak"));
    });
}

Arguments with_prepared_folder(Arguments command, const fs::path& folder) {
    if (folder.empty())
        std::erase_if(command, [](const std::string& word) { return contains(word, "{prepared}"); });
    return expand(command, {{"{prepared}", {folder}}});
}

std::vector<std::string> fixed_environment(const Toolchain& toolchain, const fs::path& home) {
    return {"PATH=" + toolchain.tool.parent_path().string() + ":/usr/bin:/bin", "LANG=C.UTF-8", "TZ=UTC0",
            "HOME=" + home.string(), "TMPDIR=" + home.string()};
}

void make_open_folders(fs::path root, const fs::path& relative) {
    for (const auto& part : relative) {
        root /= part;
        if (fs::create_directory(root)) fs::permissions(root, static_cast<fs::perms>(0755));
    }
}

}  // namespace judge
