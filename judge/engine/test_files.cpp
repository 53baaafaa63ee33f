#include "engine/test_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "base/text.hpp"
#include "problems/checking/comparison.hpp"

namespace judge {
namespace {

/// A program can make no link, so this stays inside its folder.
std::optional<Content> written_file(const Stage& stage, const std::string& name, const Limits& limits) {
    if (!fs::is_regular_file(fs::symlink_status(stage.folder() / name))) return std::nullopt;
    return Content::of(read_untrusted_file(stage.folder() / name, limits.output));
}

}  // namespace

Interaction run_among_files(Runner& runner, const Program& program, const TestData& test,
                            Invocation invocation) {
    const TestSettings& settings = test.settings;
    invocation.limits.may_write_files |= !settings.writes.empty() || !settings.output_name.empty();
    const bool needs_own_folder =
        !test.files.empty() || !settings.input_name.empty() || invocation.limits.may_write_files;
    Stage stage(runner, program, needs_own_folder ? StageUse::Fresh : StageUse::ReadOnly);
    for (const auto& file : test.files) stage.add_file(file.name, file.content);
    if (!settings.input_name.empty())
        stage.add_file(settings.input_name, std::exchange(invocation.input, {}));
    const auto [outcome, judgement] = settings.kind->run(stage, invocation, test);
    Interaction run{.outcome = outcome, .judgement = judgement};
    for (const auto& [name, text] : settings.writes) {
        if (auto file = written_file(stage, name, invocation.limits))
            run.written.push_back({name, *std::move(file)});
    }
    if (!settings.output_name.empty()) {
        const auto file = written_file(stage, settings.output_name, invocation.limits);
        run.outcome.output = file.value_or(Content());
        if (!file) run.judgement = {Verdict::WA, "the program did not write " + settings.output_name};
    }
    const RunReport& report = run.outcome.report;
    if (report.succeeded() && settings.exit_code != 0)
        run.judgement = {Verdict::WA, fmt::format("exited with code 0, expected {}", settings.exit_code)};
    return run;
}

RunReport with_expected_exit(RunReport report, const TestSettings& settings) {
    // VPL looks at no exit code, but it does read an exception's words as output.
    const bool is_ignored =
        settings.comparison.style == ComparisonOptions::Style::Vpl && report.errors_start.empty();
    // These are how Python, Java and a sanitizer end a program, which must not pass for an exit with 1.
    const bool has_crashed = std::ranges::any_of(
        std::array{"Traceback (most recent call last):", "Exception in thread", "Sanitizer: "},
        [&](const char* sign) {
            return contains(report.errors_start, sign) || contains(report.errors_end, sign);
        });
    if (report.exited() && (is_ignored || (report.exit_code == settings.exit_code && !has_crashed))) {
        report.exit_code = 0;
        report.host_limit.clear();
    }
    return report;
}

Judgement check_written_files(const TestData& test, const std::vector<NamedContent>& written) {
    const ComparisonOptions options{.case_sensitive = true,
                                    .space_change_sensitive = test.settings.comparison.space_change_sensitive,
                                    .tolerance = test.settings.comparison.tolerance};
    for (const auto& [name, text] : test.settings.writes) {
        const auto file = std::ranges::find(written, name, &NamedContent::name);
        if (file == written.end()) return {Verdict::WA, "the program did not write " + name};
        const auto difference = first_difference(Content::of(text), file->content, options);
        if (difference &&
            (text.ends_with('\n') || first_difference(Content::of(text + "\n"), file->content, options)))
            return {Verdict::WA, name + ", " + describe(*difference), difference};
    }
    return {};
}

}  // namespace judge
