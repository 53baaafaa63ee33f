#pragma once

#include <string>
#include <vector>

#include "base/errors.hpp"

namespace judge {

/// The layers that this host offers.
struct Confinement {
    /// 0 without Landlock. $JUDGE_LANDLOCK_ABI lowers it, to try a fallback.
    int landlock_abi = 0;
    bool seccomp = false;
    /// Whether programs can run under user ids of their own, which needs root.
    bool drops_user = false;
    /// Whether each program gets a root folder of its own. It is the way when the other two are closed.
    bool namespaces = false;

    static Confinement detect(const fs::path& launcher);

    /// Whether a program can open only the files that its run grants.
    [[nodiscard]] bool grants_files() const { return landlock_abi > 0 || namespaces; }
    [[nodiscard]] bool is_safe() const { return seccomp && (grants_files() || drops_user); }
    /// Whether files are protected by their modes alone.
    [[nodiscard]] bool relies_on_modes() const { return landlock_abi == 0 && drops_user; }
    /// As recorded in results, such as {"landlock-6", "seccomp", "limits"}.
    [[nodiscard]] std::vector<std::string> layer_names() const;
};

/// User ids for programs. Debian and systemd assign none in this range, and it lies within the 65,536 ids
/// that a container usually maps.
constexpr unsigned first_program_user = 60706;
constexpr unsigned last_program_user = 61183;

}  // namespace judge
