#include "classroom/grading/slurm.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "classroom/grading/saved_results.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

CommandResult run_slurm(Arguments command) {
    const auto found = find_on_path(command[0]);
    if (found.empty())
        throw JudgeError(command[0] + " is not on PATH; --slurm needs a host that can submit Slurm jobs");
    command[0] = found[0];
    return run_command(command);
}

/// The value of --clusters or -M among the options for sbatch, or else of $SBATCH_CLUSTERS.
std::string clusters_in(const Arguments& options) {
    std::string clusters = environment_variable("SBATCH_CLUSTERS");
    for (std::size_t index = 0; index < options.size(); ++index) {
        const std::string& option = options[index];
        if (is_one_of(option, "-M --clusters --cluster")) {
            if (index + 1 < options.size()) clusters = options[index + 1];
        } else if (option.starts_with("--clusters=") || option.starts_with("--cluster=")) {
            clusters = option.substr(option.find('=') + 1);
        } else if (option.starts_with("-M")) {
            clusters = trim(option.substr(2));
        }
    }
    return clusters;
}

/// With --clusters, squeue prints a line with each cluster's name too.
std::size_t count_tasks(const std::string& queue) {
    return static_cast<std::size_t>(std::ranges::count_if(split_lines(queue), [](const std::string& line) {
        return !trim(line).empty() && is_digit(trim(line).front());
    }));
}

class Array {
public:
    Array(const SlurmJob& job, const ClassResults& heading, const ProgressSink& progress)
        : job_(job),
          heading_(heading),
          progress_(progress),
          folder_(fs::absolute(job.folder)),
          name_("judge-" + digest_of(fs::weakly_canonical(folder_).native()).hex.substr(0, 10)) {}

    [[nodiscard]] fs::path folder_of(std::size_t index) const { return folder_ / std::to_string(index); }

    /// With `retry_ungraded`, a shard in which the judge failed counts as missing.
    [[nodiscard]] std::vector<std::size_t> missing(bool retry_ungraded) const {
        std::vector<std::size_t> indices;
        for (std::size_t index = 1; index <= job_.shards; ++index) {
            if (!is_done(index, retry_ungraded)) indices.push_back(index);
        }
        return indices;
    }

    void submit(const std::vector<std::size_t>& indices) const {
        std::string script = "exec";
        for (const auto& word : job_.command) script += " " + shell_quote(word);
        script +=
            fmt::format(R"( --jobs {} --shard "$SLURM_ARRAY_TASK_ID/{}" --out {}/"$SLURM_ARRAY_TASK_ID")",
                        job_.jobs ? std::to_string(*job_.jobs) : R"("${SLURM_CPUS_PER_TASK:-1}")",
                        job_.shards, shell_quote(folder_.native()));
        std::vector<std::string> numbers;
        for (const std::size_t index : indices) {
            numbers.push_back(std::to_string(index));
            fs::remove(folder_of(index) / "results.json");
        }
        write_atomically(folder_ / "command", command_key());
        Arguments command{"sbatch"};
        command.insert(command.end(), job_.sbatch_options.begin(), job_.sbatch_options.end());
        command.insert(command.end(), {"--parsable", "--job-name=" + name_, "--array=" + join(numbers, ","),
                                       "--chdir=" + fs::current_path().string(), "--open-mode=append",
                                       "--output=" + replace_all(folder_.native(), "%", "%%") + "/%a.log",
                                       "--wrap=" + script});
        const CommandResult result = run_slurm(command);
        if (result.exit_code != 0 && !was_interrupted())
            throw JudgeError("sbatch refused the job: " + std::string(trim(result.errors)));
        // sbatch prints "JOB" or "JOB;CLUSTER".
        const auto separator = result.output.find(';');
        write_atomically(folder_ / "cluster",
                         separator == std::string::npos ? "" : trim(result.output.substr(separator + 1)));
        log::note(fmt::format("submitted {} of {} as Slurm job {}", indices.size(),
                              plural(job_.shards, "shard"), trim(result.output)));
    }

    /// The array is found by its name, so nothing is lost if we die between submitting it and noting its id.
    void wait() const {
        int failures = 0;
        for (auto pause = 500ms; !was_interrupted();
             pause = std::min<std::chrono::milliseconds>(pause + 250ms, 10s)) {
            const CommandResult queue =
                run_slurm(about_our_job({"squeue", "--all", "--noheader", "--array", "--me", "--format=%i"}));
            failures = queue.exit_code == 0 ? 0 : failures + 1;
            if (failures == 5)
                throw JudgeError("squeue keeps failing, and any tasks go on: " +
                                 std::string(trim(queue.errors)));
            const std::size_t left = std::min(count_tasks(queue.output), job_.shards);
            if (failures == 0 && left == 0) return;
            progress_({"Shards done on Slurm", job_.shards - left, job_.shards});
            pollfd interrupt{interrupt_descriptor(), POLLIN, 0};
            poll(&interrupt, 1, static_cast<int>(pause.count()));
        }
        run_slurm(about_our_job({"scancel"}));
        throw Interrupted();
    }

    [[nodiscard]] bool command_is_unchanged() const {
        return read_untrusted_file(folder_ / "command", Bytes::mib(1)) == command_key();
    }

private:
    [[nodiscard]] Arguments about_our_job(Arguments command) const {
        command.push_back("--name=" + name_);
        std::string clusters = read_untrusted_file(folder_ / "cluster", Bytes::kib(1));
        if (clusters.empty()) clusters = clusters_in(job_.sbatch_options);
        if (!clusters.empty()) command.push_back("--clusters=" + clusters);
        return command;
    }

    [[nodiscard]] std::string command_key() const { return join(job_.command, "\n") + "\n"; }

    [[nodiscard]] bool is_done(std::size_t index, bool retry_ungraded) const {
        try {
            const ClassResults shard = load_results(folder_of(index), ResultParts::ScoresOnly);
            const auto has_failed = [](const Student& student) {
                return std::ranges::any_of(
                    student.entries, [](const Entry& entry) { return is<JudgeFault>(entry.grade.own); });
            };
            return shard.shard.index == index && shard.shard.count == job_.shards &&
                   difference_in_work(heading_, shard).empty() &&
                   (!retry_ungraded || std::ranges::none_of(shard.students, has_failed));
        } catch (const InputError&) {
            return false;
        }
    }

    const SlurmJob& job_;
    const ClassResults& heading_;
    const ProgressSink& progress_;
    fs::path folder_;
    std::string name_;
};

}  // namespace

std::vector<fs::path> run_on_slurm(const SlurmJob& job, const ClassResults& heading,
                                   const ProgressSink& progress) {
    const Array array(job, heading, progress);
    array.wait();
    std::vector<fs::path> folders;
    for (std::size_t index = 1; index <= job.shards; ++index) {
        folders.push_back(array.folder_of(index));
        if (!job.reuses_shards || !array.command_is_unchanged()) fs::remove(folders.back() / "results.json");
    }
    if (const auto needed = array.missing(true); !needed.empty()) {
        array.submit(needed);
        array.wait();
    }
    std::vector<std::string> lost;
    for (const std::size_t index : array.missing(false)) lost.push_back(std::to_string(index));
    if (!lost.empty()) {
        throw JudgeError(fmt::format(
            "shard {} of {} did not finish; the logs are in {}. The same command redoes only what is missing",
            join(lost, ", "), job.shards, job.folder.string()));
    }
    return folders;
}

}  // namespace judge
