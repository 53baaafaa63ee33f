#pragma once

#include <string>
#include <vector>

namespace judge {

/// The layers that this host offers.
struct Confinement {
    /// 0 without Landlock. $JUDGE_LANDLOCK_ABI lowers it, to try a fallback.
    int landlock_abi = 0;
    bool seccomp = false;
    /// Whether programs can run under user ids of their own, which needs root.
    bool drops_user = false;

    static Confinement detect();

    [[nodiscard]] bool is_safe() const { return seccomp && (landlock_abi > 0 || drops_user); }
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
