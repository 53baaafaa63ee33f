#include "programs/toolchain/toolchain.hpp"

#include <fmt/format.h>
#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "base/content.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

class Survey {
public:
    void add(const fs::path& path, int levels) {
        struct stat status{};
        if (stat(path.c_str(), &status) != 0) return;
        if (!S_ISDIR(status.st_mode)) {
            key_.add(path.native(), status.st_size)
                .add("seconds", status.st_mtim.tv_sec)
                .add("nanoseconds", status.st_mtim.tv_nsec);
            return;
        }
        // Python writes __pycache__ by itself, and links may lead in a circle.
        if (levels == 0 || path.filename() == "__pycache__" ||
            !folders_.emplace(status.st_dev, status.st_ino).second)
            return;
        std::error_code unreadable;
        std::set<std::string> entries;
        for (const auto& entry : fs::directory_iterator(path, unreadable)) entries.insert(entry.path());
        for (const auto& entry : entries) add(entry, levels - 1);
    }

    KeyBuilder& key() { return key_; }

private:
    KeyBuilder key_{"survey"};
    std::set<std::pair<dev_t, ino_t>> folders_;
};

// What any dynamically linked program needs, and what any compiler driver runs and includes.
const Arguments system_libraries{"/lib",       "/lib64",           "/usr/lib",
                                 "/usr/lib64", "/etc/ld.so.cache", "/usr/share/zoneinfo"};
const Arguments system_build_tools{"/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/include"};

/// The existing paths that the patterns name, without those inside another. One that is reached through a
/// link is listed under both names, so that a program's private view has the link too.
std::vector<std::string> resolve_grants(const std::vector<Arguments>& pattern_lists,
                                        const Toolchain& toolchain) {
    // A tool's prefix can turn out to be one of these, which hold far more than a toolchain.
    const std::set<fs::path> too_wide{"/", "/usr", "/usr/local", environment_variable("HOME")};
    std::set<fs::path> paths{fs::canonical(toolchain.tool)};
    for (const auto& patterns : pattern_lists) {
        for (const auto& pattern : expand(patterns, toolchain.placeholders())) {
            glob_t matches{};
            glob(pattern.c_str(), GLOB_NOSORT, nullptr, &matches);
            for (const fs::path match : std::span(matches.gl_pathv, matches.gl_pathc)) {
                const fs::path real = fs::weakly_canonical(match);
                if (too_wide.contains(real)) continue;
                paths.insert(real);
                if (fs::is_symlink(match) && match.parent_path() != "/")
                    paths.insert(fs::weakly_canonical(match.parent_path()) / match.filename());
            }
            globfree(&matches);
        }
    }
    std::vector<std::string> grants;
    for (const auto& path : paths) {
        if (grants.empty() || !is_within(path, grants.back())) grants.push_back(path);
    }
    return grants;
}

/// A tool that is on PATH, and fails when it is asked about itself.
class BrokenTool : public std::runtime_error {
public:
    BrokenTool(const fs::path& tool, const CommandResult& result)
        : std::runtime_error(fmt::format("{} exited with code {}: {}", tool.string(), result.exit_code,
                                         clip(trim(result.errors + result.output), 200))) {}
};

/// The program behind a candidate from PATH, or empty if it only stands in for a later one.
fs::path real_tool(const Language& language, const fs::path& candidate) {
    fs::path tool = fs::canonical(candidate);
    // These stand in for a compiler, and the real one is further along PATH.
    if (tool.filename() == "ccache" || tool.filename() == "distcc") return {};
    if (language.locate.empty()) return tool;
    Arguments command{candidate};
    std::ranges::copy(language.locate, std::back_inserter(command));
    const CommandResult located = run_command(command);
    tool = trim(located.output);
    if (fs::is_directory(tool)) tool = tool / "bin" / fs::path(language.tool).filename();
    if (located.exit_code != 0 || !fs::is_regular_file(tool)) throw BrokenTool(candidate, located);
    return fs::canonical(tool);
}

Digest identify(const fs::path& tool, const std::string& version) {
    KeyBuilder key("toolchain");
    key.add("path", tool.native()).add("version", version);
    // Hashing a 90 MB runtime at every start would cost more than judging a submission.
    const Content content = Content::at(tool);
    if (content.size() < Bytes::mib(16)) return key.add("content", content.digest()).finish();
    return key.add("size", content.size().count)
        .add("time", fs::last_write_time(tool).time_since_epoch().count())
        .finish();
}

void add_to_identity(Toolchain& toolchain, const Digest& survey) {
    toolchain.identity =
        KeyBuilder("toolchain").add("so far", toolchain.identity).add("survey", survey).finish();
}

/// Lets programs read these paths, and makes a change below them a change of the toolchain.
void add_library_paths(Toolchain& toolchain, const Arguments& paths) {
    if (paths.empty()) return;
    for (const auto& path : paths) {
        if (!fs::exists(path))
            log::warning("the flags for " + toolchain.language.name + " name " + path +
                         ", which does not exist");
    }
    for (auto* grants : {&toolchain.readable_when_running, &toolchain.readable_when_compiling})
        *grants = resolve_grants({*grants, paths}, toolchain);
    add_to_identity(toolchain, survey_of(resolve_grants({paths}, toolchain)));
}

void use_installed_packages(Toolchain& toolchain, const fs::path& candidate, Runner& runner) {
    const auto packages = toolchain.language.syntax->ask_for_packages(candidate);
    if (!packages) return;
    for (const auto& folder : packages->paths) {
        if (fs::is_directory(folder) && !runner.can_execute(folder))
            throw JudgeError(toolchain.language.name + "'s packages in " + folder +
                             " are closed to the user that runs programs");
    }
    if (!packages->launcher.empty()) toolchain.tool = packages->launcher;
    append(toolchain.language.environment, packages->environment);
    add_library_paths(toolchain, packages->paths);
}

/// The paths that a language file grants, other than those which the tool or the system's packages fill.
Arguments own_libraries(const Toolchain& toolchain) {
    Arguments patterns{"/usr/local/include"};
    for (const auto* list : {&toolchain.language.reads, &toolchain.language.compiler_reads})
        std::ranges::copy_if(*list, std::back_inserter(patterns), [](const std::string& pattern) {
            return !pattern.starts_with("{prefix}") && !pattern.starts_with("/usr/share/go-") &&
                   pattern != "/usr/share/nodejs";
        });
    return resolve_grants({patterns}, toolchain);
}

std::string with_install_advice(const Language& language, const std::string& obstacle) {
    return fmt::format("{} {}{}", language.name, obstacle,
                       language.install.empty() ? "" : ". Install it with: " + language.install);
}

/// One that was installed with the tool comes first, since it is sure to fit.
fs::path find_runtime(const Language& language, const fs::path& tool) {
    if (language.runtime.empty()) return {};
    for (const fs::path& name : {tool.parent_path() / language.runtime, fs::path(language.runtime)}) {
        if (const auto found = find_on_path(name); !found.empty()) return fs::canonical(found[0]);
    }
    throw MissingToolchain(
        with_install_advice(language, "is not installed: " + language.runtime + " is not on PATH"));
}

int java_version_of(const fs::path& program) {
    constexpr std::string_view prefix = "JAVA_VERSION=\"";
    const fs::path release = program.parent_path().parent_path() / "release";
    if (!fs::is_regular_file(release)) return 0;
    const std::string text = Content::at(release).start(Bytes::kib(16));
    const std::size_t at = text.find(prefix);
    int version = 0;
    if (at != std::string::npos)
        std::from_chars(&text[at + prefix.size()], text.data() + text.size(), version);
    return version;
}

Toolchain examine(const Language& language, const fs::path& tool) {
    Toolchain toolchain{.language = language,
                        .tool = tool,
                        .prefix = tool.parent_path().parent_path(),
                        .runtime = find_runtime(language, tool)};
    std::string version;
    if (!language.version.empty()) {
        const CommandResult result = run_command(expand(language.version, toolchain.placeholders()));
        if (result.exit_code != 0) throw BrokenTool(tool, result);
        version = trim(result.output + result.errors);
    }
    toolchain.version = version.substr(0, version.find('\n'));
    toolchain.java_version = java_version_of(toolchain.runtime.empty() ? tool : toolchain.runtime);
    toolchain.identity = identify(tool, version);
    add_to_identity(toolchain, survey_of_packages(toolchain.prefix));
    add_to_identity(toolchain, survey_of(own_libraries(toolchain)));
    for (const auto& [program, flag] : language.flags_if_installed) {
        if (fs::exists(tool.parent_path() / program)) toolchain.found_flags.push_back(flag);
    }
    Arguments runtime_files;
    if (!toolchain.runtime.empty()) {
        runtime_files = {toolchain.runtime, toolchain.runtime.parent_path().parent_path()};
        add_to_identity(toolchain, identify(toolchain.runtime, ""));
    }
    toolchain.readable_when_running =
        resolve_grants({system_libraries, runtime_files, language.reads}, toolchain);
    toolchain.readable_when_compiling = resolve_grants(
        {system_libraries, system_build_tools, runtime_files, language.reads, language.compiler_reads},
        toolchain);
    return toolchain;
}

/// A tool that fails under a low ulimit is not missing, and a later one on PATH must not take its place.
void refuse_under_low_limit(const BrokenTool& broken) {
    const std::string limit = HostLimits::inherited().suspect_in(
        {.policy = Policy::ProcessTree, .limits = {.memory = Bytes::gib(2)}}, {.exit_code = 1});
    if (!limit.empty()) throw JudgeError(limit + "\n" + broken.what());
}

Toolchain joined_for_shell(const std::vector<std::shared_ptr<const Toolchain>>& members) {
    Toolchain joined = *members[0];
    Arguments grants{"/etc/alternatives", "/usr/share/cmake*", "/usr/share/java", "/usr/share/perl*",
                     "/usr/share/nodejs", "/etc/fonts",        "/usr/share/font*"};
    joined.language.environment.clear();
    for (const auto& member : members) {
        const std::string folder = member->tool.parent_path();
        append(grants, member->readable_when_compiling);
        append(joined.language.environment, member->language.environment);
        add_to_identity(joined, member->identity);
        if (folder == "/usr/bin") continue;
        grants.push_back(folder);
        joined.more_tools.push_back(folder);
    }
    joined.readable_when_running = joined.readable_when_compiling = resolve_grants({grants}, joined);
    joined.language.cap_address_space = false;
    return joined;
}

Toolchain find_toolchain(const Language& language, Runner& runner) {
    std::string obstacle = "is not installed: " + language.tool + " is not on PATH";
    for (const auto& candidate : find_on_path(language.tool)) {
        try {
            const fs::path tool = real_tool(language, candidate);
            if (tool.empty()) continue;
            if (!runner.can_execute(tool)) {
                obstacle =
                    "cannot be used: " + tool.string() + " is in a folder that other users cannot enter";
                continue;
            }
            Toolchain toolchain = examine(language, tool);
            if (!language.locate.empty()) use_installed_packages(toolchain, candidate, runner);
            add_library_paths(toolchain, paths_in_flags(language.flags));
            return toolchain;
        } catch (const BrokenTool& broken) {
            refuse_under_low_limit(broken);
            obstacle = std::string("does not work: ") + broken.what();
        }
    }
    throw MissingToolchain(with_install_advice(language, obstacle));
}

}  // namespace

Digest survey_of(const std::vector<std::string>& paths) {
    constexpr int most_levels = 64;
    Survey survey;
    for (const auto& path : paths) survey.add(path, most_levels);
    return survey.key().finish();
}

Digest survey_of_packages(const fs::path& prefix) {
    Survey survey;
    // Its bytes count, so that two machines with the same packages can share a cache.
    const fs::path debians_list = "/var/lib/dpkg/status";
    if (fs::is_regular_file(debians_list)) survey.key().add("dpkg", Content::at(debians_list).digest());
    for (const fs::path& path : {fs::path("/var/lib/rpm/rpmdb.sqlite"), fs::path("/var/lib/rpm/Packages"),
                                 fs::path("/var/log/pacman.log"), prefix / "conda-meta", prefix / "include",
                                 prefix / "lib", fs::path("/usr/include"), fs::path("/usr/lib")})
        survey.add(path, 1);
    return survey.key().finish();
}

std::vector<std::string> paths_in_flags(const std::vector<std::string>& flags) {
    std::vector<std::string> paths;
    for (const auto& flag : flags) {
        const auto slash = flag.find('/');
        if (slash == 0 || (slash != std::string::npos &&
                           is_one_of(flag.substr(0, slash), "-I -L -isystem -iquote -idirafter -include")))
            paths.push_back(flag.substr(slash));
    }
    return paths;
}

std::shared_ptr<const Toolchain> Toolchains::get(const Language& language, Runner& runner,
                                                 const Arguments& flags) {
    const std::scoped_lock lock(mutex_);
    if (missing_.contains(language.id)) throw MissingToolchain(missing_.at(language.id));
    auto& plain = found_[language.id];
    try {
        if (!plain) plain = std::make_shared<const Toolchain>(find_toolchain(language, runner));
    } catch (const MissingToolchain& error) {
        missing_[language.id] = error.what();
        throw;
    }
    const Arguments paths = paths_in_flags(flags);
    auto& toolchain = with_paths_[{language.id, paths}];
    if (!toolchain) {
        Toolchain extended = *plain;
        add_library_paths(extended, paths);
        toolchain = std::make_shared<const Toolchain>(std::move(extended));
    }
    require_no_secret_in(*toolchain);
    return toolchain;
}

void Toolchains::require_no_secret_in(const Toolchain& toolchain) const {
    for (const auto& secret : secrets_) {
        for (const auto& grant : toolchain.readable_when_compiling) {
            if (!is_within(secret, grant)) continue;
            throw JudgeError(fmt::format("{} lies inside {}, which {} programs may read; move it elsewhere",
                                         secret.string(), grant, toolchain.language.name));
        }
    }
}

std::shared_ptr<const Toolchain> Toolchains::for_shell(const Language& language,
                                                       const std::vector<const Language*>& more,
                                                       Runner& runner) {
    std::vector<std::shared_ptr<const Toolchain>> members{get(language, runner)};
    Arguments ids{language.id};
    for (const Language* other : more) {
        try {
            if (other != &language) members.push_back(get(*other, runner));
            ids.push_back(other->id);
        } catch (const MissingToolchain& error) {
            log::debug(error.what());
        }
    }
    const std::scoped_lock lock(mutex_);
    auto& toolchain = for_shell_[ids];
    if (!toolchain) toolchain = std::make_shared<const Toolchain>(joined_for_shell(members));
    require_no_secret_in(*toolchain);
    return toolchain;
}

std::vector<std::string> Toolchains::versions() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> lines;
    for (const auto& [id, toolchain] : found_) {
        if (toolchain) lines.push_back(id + ": " + toolchain->version);
    }
    return lines;
}

void Toolchains::add_secret(const fs::path& folder) {
    const std::scoped_lock lock(mutex_);
    secrets_.insert(fs::weakly_canonical(folder));
}

}  // namespace judge
