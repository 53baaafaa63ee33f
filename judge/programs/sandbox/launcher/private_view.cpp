#include "programs/sandbox/launcher/private_view.hpp"

#include <fcntl.h>
#include <mntent.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <memory>
#include <set>

#include "base/fd.hpp"

namespace judge {

namespace {

/// Where the view is put together. Every procfs has this folder, and no grant lies below it.
const fs::path view_root = "/proc/fs";

void write_setting(const char* name, const std::string& text) {
    Fd::open(fs::path("/proc/self") / name, O_WRONLY).write(text);
}

void mount_or_throw(const fs::path& source, const fs::path& target, const char* type, unsigned long flags,
                    const char* options = nullptr) {
    if (mount(source.c_str(), target.c_str(), type, flags, options) != 0)
        throw_errno("cannot mount " + source.string() + " for the program");
}

fs::path in_view(const fs::path& path) {
    return view_root / path.relative_path();
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    return (path / "").native().starts_with((folder / "").native());
}

/// Copies the symbolic links on the way to a path, so that the path leads to the same place in the view.
void copy_links_towards(const fs::path& path, int links_left = 40) {
    fs::path reached = "/";
    std::error_code missing;
    for (const auto& name : path.relative_path()) {
        const fs::path next = (reached / name).lexically_normal();
        const fs::file_status status = fs::symlink_status(next, missing);
        if (missing || next == "/proc" || links_left == 0) return;
        if (fs::is_symlink(status)) {
            const fs::path target = fs::read_symlink(next);
            fs::create_directories(in_view(reached));
            if (!fs::is_symlink(in_view(next))) fs::create_symlink(target, in_view(next));
            copy_links_towards(reached / target, links_left - 1);
        }
        reached = fs::is_symlink(status) ? fs::canonical(next, missing) : next;
        if (missing) return;
    }
}

void copy_links(const RunRequest& request) {
    for (const char* path : {"/bin", "/lib", "/lib64", "/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr"})
        copy_links_towards(path);
    copy_links_towards(request.folder);
    // A word may be a path, or end in one, as -I/course/include does.
    for (const auto* words : {&request.readable, &request.command, &request.environment}) {
        for (const auto& word : *words) {
            if (const auto slash = word.find('/'); slash != std::string::npos)
                copy_links_towards(word.substr(slash));
        }
    }
}

/// What the run may read, without links, and without a path that lies inside another.
std::vector<fs::path> readable_places(const RunRequest& request) {
    // The alternatives are links alone, through which Debian and Red Hat name tools and libraries.
    std::vector<std::string> paths{"/dev/null",         "/dev/zero",    "/dev/random",   "/dev/urandom",
                                   "/etc/alternatives", request.folder, request.writable};
    paths.insert(paths.end(), request.readable.begin(), request.readable.end());
    std::set<fs::path> existing;
    for (const auto& path : paths) {
        std::error_code missing;
        const fs::path real = fs::canonical(path, missing);
        if (!missing && !lies_in(real, "/proc")) existing.insert(real);
    }
    std::vector<fs::path> places;
    for (const auto& path : existing) {
        if (places.empty() || !lies_in(path, places.back())) places.push_back(path);
    }
    return places;
}

void grant(const fs::path& source) {
    const fs::path target = in_view(source);
    fs::create_directories(fs::is_directory(source) ? target : target.parent_path());
    if (!fs::is_directory(source)) Fd::open(target, O_WRONLY | O_CREAT);
    mount_or_throw(source, target, nullptr, MS_BIND | MS_REC);
}

/// A grant may bring other mounts along, and each has flags of its own.
void make_view_read_only() {
    const std::unique_ptr<FILE, int (*)(FILE*)> table(setmntent("/proc/self/mounts", "re"), endmntent);
    if (!table) throw_errno("cannot list the mounts");
    while (const mntent* entry = getmntent(table.get())) {
        if (!lies_in(entry->mnt_dir, view_root)) continue;
        // The kernel refuses to clear these on a mount that came from outside.
        unsigned long flags = MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID;
        if (hasmntopt(entry, "nodev") != nullptr) flags |= MS_NODEV;
        if (hasmntopt(entry, "noexec") != nullptr) flags |= MS_NOEXEC;
        if (mount(nullptr, entry->mnt_dir, nullptr, flags, nullptr) == 0) continue;
        // Another mount covers it, or it is in a closed folder. Then the program cannot reach it either.
        if (errno != EINVAL && errno != ENOENT && errno != EACCES)
            throw_errno(std::string("cannot make ") + entry->mnt_dir + " read-only");
    }
}

}  // namespace

void enter_namespaces() {
    const std::string user = std::to_string(geteuid());
    const std::string group = std::to_string(getegid());
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID) != 0) throw_errno("cannot make namespaces");
    write_setting("setgroups", "deny");
    write_setting("uid_map", user + " " + user + " 1");
    write_setting("gid_map", group + " " + group + " 1");
    const pid_t inner = fork();
    if (inner < 0) throw_errno("cannot start a process");
    if (inner > 0) {
        int status = 0;
        TEMP_FAILURE_RETRY(waitpid(inner, &status, 0));
        _exit(status == 0 ? 0 : 1);
    }
    // When process 1 ends, the kernel kills all others of its namespace.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Runtimes find themselves through /proc/self. This one lists only the launcher and its program.
    mount_or_throw("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC);
}

void enter_private_view(const RunRequest& request) {
    if (unshare(CLONE_NEWNS) != 0) throw_errno("cannot make a mount namespace");
    mount_or_throw("tmpfs", view_root, "tmpfs", MS_NOSUID | MS_NODEV, "mode=0755");
    copy_links(request);
    for (const auto& place : readable_places(request)) grant(place);
    fs::create_directory(in_view("/proc"));
    mount_or_throw("/proc", in_view("/proc"), nullptr, MS_BIND);
    make_view_read_only();
    if (!request.writable.empty()) {
        const fs::path folder = fs::canonical(request.writable);
        mount_or_throw(folder, in_view(folder), nullptr, MS_BIND);
    }
    // Only a process with capabilities can leave a changed root.
    if (chroot(view_root.c_str()) != 0) throw_errno("cannot enter the program's view");
}

}  // namespace judge
