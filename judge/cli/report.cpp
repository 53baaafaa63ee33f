#include "base/log.hpp"
#include "classroom/grading/combining.hpp"
#include "classroom/grading/saved_results.hpp"
#include "classroom/grading/scores.hpp"
#include "cli/class_output.hpp"

namespace judge {
namespace {

struct RenderFlags {
    std::string results;
    std::vector<std::string> adjustments;
    ClassFlags output;
    SharedFlags shared;
};

/// The folder's own file counts once somebody has edited it, as it would for `judge grade`.
void take_edited_adjustments(RenderFlags& flags, const ClassResults& results) {
    const fs::path folder = flags.results;
    const fs::path file = folder / "adjustments.csv";
    if (!flags.adjustments.empty() || !fs::is_regular_file(file) || !results.is_of_a_class() ||
        results.shard.count > 1)
        return;
    const auto rows = read_adjustments_file(file, results.problems, LegacyEncoding(flags.output.encoding));
    if (results.adjustments && say_the_same(rows, *results.adjustments)) return;
    if (fs::last_write_time(file) > fs::last_write_time(folder / "results.json")) {
        log::note(file.string() + " has been edited, and is applied");
        flags.adjustments = {file};
    } else if (results.adjustments) {
        log::warning(file.string() +
                     " is older than the results, which have other adjustments. Name it under --adjustments "
                     "to apply it");
    }
}

/// Returns whether the results have changed.
bool revise(const RenderFlags& flags, ClassResults& results) {
    if (flags.adjustments.empty() && flags.output.archives.empty()) return false;
    if (!results.is_of_a_class() || results.shard.count > 1)
        throw InputError({flags.results}, "--adjustments and --archive need the results of a whole class");
    if (!flags.adjustments.empty())
        settle_again(results, read_adjustments(flags.adjustments, results.problems,
                                               LegacyEncoding(flags.output.encoding),
                                               results.adjustments.value_or(std::vector<AdjustmentRow>())));
    if (!flags.output.archives.empty()) {
        const Languages languages = installed_languages();
        review_class(results, flags.output.earlier_terms(languages), languages);
    }
    return true;
}

ExitCode report(RenderFlags flags) {
    Console console(flags.shared);
    const bool is_folder = fs::is_directory(existing(flags.results));
    const fs::path file = is_folder ? fs::path(flags.results) / "results.json" : fs::path(flags.results);
    ClassResults results = load_results(file);
    const Feedback saved_level =
        std::exchange(results.feedback, flags.output.reports.level_or(results.feedback));
    if (is_folder && flags.output.out.empty()) flags.output.out = flags.results;
    std::string roster;
    if (results.is_of_a_class()) flags.output.recall(roster);
    const Reports reports = flags.output.reports.prepare(console, flags.shared.json);
    auto folder = flags.output.open_folder(console, results.title, false);
    take_edited_adjustments(flags, results);
    const bool is_revised = revise(flags, results);
    std::error_code absent;
    if (folder && !is_revised && results.feedback == saved_level &&
        fs::equivalent(file, folder->path() / "results.json", absent)) {
        folder->render_again(results);
    } else if (folder) {
        folder->write(results);
    }
    if (folder) keep_adjustments(flags.adjustments, results, *folder);
    if (results.is_of_a_class()) flags.output.remember(roster);
    reports.write(results);
    flags.output.write_sources(results);
    if (results.is_of_a_class()) {
        print_class(console, results, folder, flags.output.reports.reader_of_summary());
    } else {
        flags.output.reports.print(console, results);
    }
    if (!flags.adjustments.empty()) return exit_code_for(results, folder);
    const bool gradebook_lacks_someone =
        folder && folder->filled_gradebook() && !folder->filled_gradebook()->places_everyone;
    return gradebook_lacks_someone ? ExitCode::Failure : ExitCode::Success;
}

}  // namespace

Command report_command_line() {
    const auto flags = std::make_shared<RenderFlags>();
    return {"report", "Render saved results again, without running anything",
            "judge report graded --gradebook export.csv",
            flags->shared.with_output_options(flags->output.after(
                {{"RESULTS", &flags->results,
                  "The folder of 'judge grade', or a JSON file of it or of 'judge run'"},
                 {"--adjustments FILE", &flags->adjustments,
                  "Apply these scores and comments in place of the earlier ones; may be repeated"}},
                false)),
            [flags] { return report(*flags); }};
}

}  // namespace judge
