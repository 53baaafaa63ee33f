#include "engine/test_kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "base/text.hpp"
#include "problems/checking/comparison.hpp"

namespace judge {
namespace {

bool is_reported(TestKind kind) {
    return kind == TestKind::Call || kind == TestKind::UnitTest;
}

std::string random_mark() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

/// The harness prints its outcome between two marks. Whatever else the program printed is ignored.
void read_outcome(const std::string& mark, const std::string& test, Interaction& run) {
    const std::string printed = std::exchange(run.outcome.output, {}).text();
    const auto begin = printed.find(mark);
    const auto end = printed.rfind(mark);
    if (begin == end) {
        run.judgement = {Verdict::RTE, "the program exited before the test had come to its end"};
        return;
    }
    const std::string outcome = printed.substr(begin + mark.size(), end - begin - mark.size());
    const std::string status = outcome.substr(0, outcome.find(' '));
    const std::string text = outcome.substr(std::min(status.size() + 1, outcome.size()));
    const std::string message = clip(trim(text), 600);
    if (status == "value") {
        run.outcome.output = Content::of(text);
    } else if (status == "missing") {
        run.judgement = {Verdict::WA, std::string(missing_name_lead) + message};
    } else if (status == "raised") {
        run.judgement = {Verdict::RTE, clip(test, 200) + " raised " + message};
    } else if (status != "passed") {
        run.judgement = {status == "broken" ? Verdict::JE : Verdict::WA, message};
    }
}

/// A program can make no link, so this stays inside its folder.
std::optional<Content> written_file(const Stage& stage, const std::string& name, const Limits& limits) {
    if (!fs::is_regular_file(fs::symlink_status(stage.folder() / name))) return std::nullopt;
    return Content::of(read_untrusted_file(stage.folder() / name, limits.output));
}

}  // namespace

Interaction run_by_kind(Runner& runner, const Program& program, const TestData& test, Invocation invocation) {
    const TestSettings& settings = test.settings;
    invocation.limits.may_write_files |= !settings.writes.empty() || !settings.output_name.empty();
    const bool needs_own_folder =
        !test.files.empty() || !settings.input_name.empty() || invocation.limits.may_write_files;
    Stage stage(runner, program, needs_own_folder ? StageUse::Fresh : StageUse::ReadOnly);
    for (const auto& file : test.files) stage.add_file(file.name, file.content);
    if (!settings.input_name.empty())
        stage.add_file(settings.input_name, std::exchange(invocation.input, {}));
    const std::string mark = is_reported(settings.kind) ? random_mark() : "";
    const std::string subject = mark.empty() ? "" : std::string(trim(test.input.text()));
    if (!mark.empty())
        invocation.input = Content::of(mark + "\n" + digest_of(subject).hex + "\n" + subject + "\n");

    Interaction run{.outcome = stage.run(invocation)};
    if (!mark.empty()) read_outcome(mark, subject, run);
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
        style_in(settings.checker_arguments) == ComparisonOptions::Style::Vpl && report.errors_start.empty();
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

bool has_output_to_check(const TestSettings& settings) {
    return settings.kind == TestKind::Output || settings.kind == TestKind::Call;
}

Judgement check_written_files(const TestData& test, const std::vector<NamedContent>& written) {
    // The arguments of a checker of the problem's own mean nothing here.
    const auto& arguments = test.settings.checker_arguments;
    const bool is_exact = std::ranges::count(arguments, "space_change_sensitive") > 0;
    ComparisonOptions options{.case_sensitive = true, .space_change_sensitive = is_exact};
    if (const auto key = std::ranges::find(arguments, "float_tolerance"); arguments.end() - key > 1)
        options.absolute_tolerance = options.relative_tolerance = parse_number(key[1]);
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
