#include "base/log.hpp"
#include "classroom/grading/saved_results.hpp"
#include "cli/class_output.hpp"

namespace judge {
namespace {

struct MergeFlags {
    std::vector<std::string> shards;
    ClassFlags output;
    SharedFlags shared;
};

ExitCode merge(const MergeFlags& flags) {
    Console console(flags.shared);
    const Reports reports = flags.output.reports.prepare(console, flags.shared.json);
    ClassResults results = merge_shards({flags.shards.begin(), flags.shards.end()});
    results.feedback = flags.output.reports.level_or(results.feedback);
    auto folder = flags.output.open_folder(console, results.title, false);
    if (folder && fs::exists(folder->path() / "adjustments.csv"))
        log::warning("merge does not read " + (folder->path() / "adjustments.csv").string() +
                     "; it counts only if each shard was graded with it as --adjustments");
    const Languages languages = installed_languages();
    review_class(results, flags.output.earlier_terms(languages), languages);
    if (folder) folder->write(results);
    reports.write(results);
    flags.output.write_sources(results);
    print_class(console, results, folder, flags.output.reports.reader_of_summary());
    return exit_code_for(results, folder);
}

}  // namespace

Command merge_command_line() {
    const auto flags = std::make_shared<MergeFlags>();
    return {"merge", "Join the shards of a class", "judge merge shard-1 shard-2 --out graded",
            flags->shared.with_output_options(flags->output.after(
                {{"DIR", &flags->shards, "The folders of 'judge grade --shard', in any order"}}, true)),
            [flags] { return merge(*flags); }};
}

}  // namespace judge
