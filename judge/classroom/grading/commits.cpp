#include "classroom/grading/commits.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/scratch.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::string git(const fs::path& folder, std::vector<std::string> arguments) {
    const auto tools = find_on_path("git");
    if (tools.empty()) throw JudgeError("git is not installed");
    arguments.insert(arguments.begin(),
                     {tools[0], "--git-dir=" + folder.string(), "-c", "protocol.allow=never"});
    const CommandResult result = run_command(arguments);
    if (result.exit_code != 0) throw InputError("git: " + clip(trim(result.errors), 200));
    return std::string(trim(result.output));
}

}  // namespace

Attempt attempt_at_deadline(const fs::path& repository, const Timestamp& deadline, Unpacker& unpacker) {
    const fs::path theirs = fs::absolute(repository / ".git");
    if (!fs::is_directory(fs::symlink_status(theirs))) throw InputError("this is no cloned repository");
    // A repository's own settings can make git start programs, so its objects are read through an empty one.
    const Scratch work;
    const fs::path ours = work.path() / "repository";
    git(ours, {"init", "--bare", "--quiet"});
    write_file(ours / "objects/info/alternates", (theirs / "objects").string() + "\n");
    write_file(ours / "shallow", read_untrusted_file(theirs / "shallow", Bytes::mib(1)));
    const std::string head = git(theirs, {"rev-parse", "--verify", "HEAD"});
    std::vector<std::string> commits =
        split_lines(git(ours, {"log", "--first-parent", "--format=%H %cI", head}));
    const auto time_of = [](const std::string& commit) {
        return parse_timestamp(commit.substr(commit.find(' ') + 1));
    };
    const auto in_time = std::ranges::find_if(commits, [&](const std::string& commit) {
        return time_of(commit) && !time_of(commit)->is_after(deadline);
    });
    // The first commit is often the teacher's starter code, which is no work of the student's.
    const bool has_work_in_time =
        in_time != commits.end() && (in_time + 1 != commits.end() || commits.size() == 1);
    const std::string& chosen = has_work_in_time ? *in_time : commits.at(0);
    const fs::path archive = work.path() / "commit.tar";
    git(ours, {"archive", "--output=" + archive.string(), chosen.substr(0, chosen.find(' '))});
    return {.origin = "commit " + chosen.substr(0, 10),
            .time = time_of(chosen),
            .files = unpacker.open_download(archive)};
}

}  // namespace judge
