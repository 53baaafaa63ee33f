#include "programs/sandbox/confinement.hpp"

#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

#include "base/process.hpp"
#include "base/text.hpp"
#include "programs/sandbox/landlock.hpp"

namespace judge {
namespace {

int usable_landlock_abi() {
    const int abi = std::min(landlock::kernel_abi(), landlock::newest_abi);
    const std::string forced = environment_variable("JUDGE_LANDLOCK_ABI");
    if (forced.empty()) return abi;
    const auto cap = parse_integer(forced);
    if (!cap || *cap < 0) throw InputError("JUDGE_LANDLOCK_ABI must be a whole number, 0 for no Landlock");
    return static_cast<int>(std::min<std::int64_t>(abi, *cap));
}

bool has_seccomp_filters() {
    // A kernel that knows filters gets as far as reading this null pointer.
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, nullptr) != 0 && errno == EFAULT;
}

bool can_drop_user() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> held{};
    constexpr unsigned needed = CAP_TO_MASK(CAP_SETUID) | CAP_TO_MASK(CAP_SETGID) | CAP_TO_MASK(CAP_CHOWN) |
                                CAP_TO_MASK(CAP_KILL) | CAP_TO_MASK(CAP_DAC_OVERRIDE) |
                                CAP_TO_MASK(CAP_FOWNER);
    if (geteuid() != 0 || syscall(SYS_capget, &header, held.data()) != 0) return false;
    // The change of owner fails in a user namespace that does not map the ids.
    return (held[0].effective & needed) == needed &&
           fchown(Fd::in_memory().get(), last_program_user, last_program_user) == 0;
}

}  // namespace

Confinement Confinement::detect(const fs::path& launcher) {
    Confinement found{.landlock_abi = usable_landlock_abi(),
                      .seccomp = has_seccomp_filters(),
                      .drops_user = can_drop_user()};
    // With no socket to serve, a launcher ends as soon as it is inside its namespaces.
    if (found.landlock_abi == 0 && !found.drops_user)
        found.namespaces = run_command({launcher, namespaces_option}).exit_code == 0;
    return found;
}

std::vector<std::string> Confinement::layer_names() const {
    std::vector<std::string> names;
    if (landlock_abi > 0) names.push_back("landlock-" + std::to_string(landlock_abi));
    if (namespaces) names.emplace_back("namespaces");
    if (drops_user) names.emplace_back("user-id");
    if (seccomp) names.emplace_back("seccomp");
    names.emplace_back("limits");
    return names;
}

}  // namespace judge
