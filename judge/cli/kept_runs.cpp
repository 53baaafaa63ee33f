#include "cli/kept_runs.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr const char* kept_marker = ".judge-kept";

/// The sandbox keeps the start and the end of a long text.
std::string errors_of(const RunReport& report) {
    if (report.errors_start.ends_with(report.errors_end)) return report.errors_start;
    return report.errors_start + "\n[… the end of a long text follows …]\n" + report.errors_end;
}

void save_kept(const Content& content, const fs::path& file, mode_t mode = 0644) {
    writing_to(file, [&] {
        fs::create_directories(file.parent_path());
        fs::remove(file);
        content.copy_to(file, mode);
    });
}

}  // namespace

KeptRuns::KeptRuns(fs::path folder, const Problem& problem) : folder_(std::move(folder)) {
    if (folder_.empty()) return;
    const fs::path full = fs::weakly_canonical(fs::absolute(folder_));
    if (!problem.root.empty() && is_within(full, fs::canonical(problem.root)) &&
        !full.filename().native().starts_with('.'))
        throw InputError({folder_},
                         "lies in the problem, where its files would be taken for tests; name a folder "
                         "outside, or a hidden one such as .kept");
    if (fs::exists(folder_) && !fs::exists(folder_ / kept_marker) &&
        !(fs::is_directory(folder_) && fs::is_empty(folder_)))
        throw InputError({folder_}, "holds files that --keep did not write; name a new folder");
    write_file(folder_ / kept_marker, "judge run --keep overwrites the files in this folder.\n");
}

void KeptRuns::add(const PreparedTest& test, const RunOutcome& outcome) {
    const std::string errors = errors_of(outcome.report);
    const std::scoped_lock lock(mutex_);
    if (!errors.empty()) errors_[test.source.name] = errors;
    last_output_ = outcome.output;
    if (folder_.empty()) return;
    // A listed test may have any name.
    const std::string name = replace_all(test.source.name, "..", "__");
    const std::string stem = folder_ / fs::path(name).relative_path();
    save_kept(test.data.input, stem + ".in");
    save_kept(outcome.output, stem + ".out");
    save_kept(Content::of(errors), stem + ".err");
    if (test.data.settings.checks_output) save_kept(test.data.answer, stem + ".ans");
}

std::string KeptRuns::save_program(Engine& engine, const Source& source, const Problem& problem) const {
    const Arguments& for_debugger = source.language->traits().debugger_flags;
    std::shared_ptr<const Program> program;
    engine.pool().run([&](Runner& runner) {
        program =
            engine.builder()
                .build(runner, source.with_flags(for_debugger), problem.compiler_limits, BuildMode::Dynamic)
                .program;
    });
    if (!program) return {};
    for (const auto& file : program->files)
        save_kept(file.content, folder_ / "program" / file.name, file.name == "main" ? 0755 : 0644);
    const std::string advice = !for_debugger.empty()
                                   ? "; to debug: gdb -d " + shell_quote((folder_ / "program").native()) +
                                         " " + shell_quote((folder_ / "program/main").native())
                                   : "";
    return "  " + one_line("the inputs, the outputs and the program are in " + folder_.string() + advice) +
           "\n";
}

std::string KeptRuns::render_errors(const Style& style) const {
    std::string text;
    for (const auto& [test, errors] : errors_)
        text += "  standard error on " + style.bold(one_line(test)) + "\n" + quoted_block(errors, SIZE_MAX);
    return text;
}

}  // namespace judge
