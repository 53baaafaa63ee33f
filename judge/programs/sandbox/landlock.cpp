#include "programs/sandbox/landlock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

namespace judge::landlock {
namespace {

// The kernel's interface (include/uapi/linux/landlock.h), restated because the headers of the oldest
// distributions that we build on stop at ABI 1. The call numbers are the same on x86-64 and arm64.
constexpr long sys_create_ruleset = 444;
constexpr long sys_add_rule = 445;
constexpr long sys_restrict_self = 446;
constexpr unsigned create_ruleset_version = 1;
constexpr int rule_path_beneath = 1;

using Rights = std::uint64_t;
constexpr Rights execute = 1U << 0U;
constexpr Rights write_file = 1U << 1U;
constexpr Rights read_file = 1U << 2U;
constexpr Rights read_dir = 1U << 3U;
constexpr Rights remove_dir = 1U << 4U;
constexpr Rights remove_file = 1U << 5U;
constexpr Rights make_dir = 1U << 7U;
constexpr Rights make_regular = 1U << 8U;
constexpr Rights all_of_abi_1 = (1U << 13U) - 1;
constexpr Rights refer = 1U << 13U;
constexpr Rights truncate_file = 1U << 14U;
constexpr Rights ioctl_device = 1U << 15U;
constexpr Rights tcp_bind_and_connect = 3;
constexpr Rights abstract_sockets_and_signals = 3;

struct RulesetAttributes {
    Rights files = 0;
    Rights network = 0;
    Rights scopes = 0;
};

struct [[gnu::packed]] PathBeneath {
    Rights allowed;
    std::int32_t parent;
};

RulesetAttributes handled_by(int abi) {
    return {.files = all_of_abi_1 | (abi >= 2 ? refer : 0) | (abi >= 3 ? truncate_file : 0) |
                     (abi >= 5 ? ioctl_device : 0),
            .network = abi >= 4 ? tcp_bind_and_connect : 0,
            .scopes = abi >= 6 ? abstract_sockets_and_signals : 0};
}

void allow(const Fd& ruleset, const char* path, Rights rights) {
    const Fd target(open(path, O_PATH | O_CLOEXEC));
    struct stat status{};
    if (!target || fstat(target.get(), &status) != 0) return;
    if (!S_ISDIR(status.st_mode)) rights &= execute | write_file | read_file | truncate_file | ioctl_device;
    const PathBeneath rule{rights, target.get()};
    if (syscall(sys_add_rule, ruleset.get(), rule_path_beneath, &rule, 0) != 0) {
        throw_errno(std::string("cannot grant access to ") + path);
    }
}

}  // namespace

int kernel_abi() {
    return static_cast<int>(std::max(0L, syscall(sys_create_ruleset, nullptr, 0, create_ruleset_version)));
}

Fd make_ruleset(const RunRequest& request) {
    const RulesetAttributes handled = handled_by(request.layers.landlock_abi);
    // An older kernel accepts the longer structure, as long as the fields that it does not know are zero.
    Fd ruleset(static_cast<int>(syscall(sys_create_ruleset, &handled, sizeof handled, 0)));
    if (!ruleset) throw_errno("cannot make a Landlock ruleset");

    constexpr Rights reading = execute | read_file | read_dir;
    constexpr Rights writing =
        write_file | truncate_file | remove_dir | remove_file | make_dir | make_regular | refer;
    for (const auto& path : request.readable) allow(ruleset, path.c_str(), reading);
    allow(ruleset, request.folder.c_str(), reading);
    if (!request.writable.empty())
        allow(ruleset, request.writable.c_str(), (reading | writing) & handled.files);
    allow(ruleset, "/dev/null", (read_file | write_file | truncate_file) & handled.files);
    allow(ruleset, request.terminal.c_str(),
          (read_file | write_file | truncate_file | ioctl_device) & handled.files);
    for (const char* device : {"/dev/zero", "/dev/random", "/dev/urandom"}) allow(ruleset, device, read_file);
    return ruleset;
}

bool allow_own_proc(const Fd& ruleset) {
    const Fd folder(open("/proc/self", O_PATH | O_CLOEXEC));
    const PathBeneath rule{read_file | read_dir, folder.get()};
    return syscall(sys_add_rule, ruleset.get(), rule_path_beneath, &rule, 0) == 0;
}

bool enforce(const Fd& ruleset) {
    return syscall(sys_restrict_self, ruleset.get(), 0) == 0;
}

}  // namespace judge::landlock
