#include "problems/kinds/suite_runs.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "problems/kinds/case_verdicts.hpp"
#include "problems/kinds/kinds.hpp"

namespace judge {
namespace {

constexpr const char* own_report = ".tmp/report";

std::string with_wildcards(std::string name) {
    std::ranges::replace_if(name, std::not_fn(is_word_byte), '?');
    return name;
}

Placeholders values_for(const Suite& suite, const std::string& id, const fs::path& folder) {
    const std::string last_part = contains(id, " > ") ? id.substr(id.rfind(" > ") + 3) : id;
    Placeholders values{{"{tests}", suite.test_files},
                        {"{classes}", suite.classes},
                        {"{teachers_files}", {}},
                        {"{modules}", {}},
                        {"{mark}", {suite.mark}},
                        {"{planted}", suite.planted},
                        {"{report}", {folder / own_report}},
                        {"{escaped}", {as_literal_pattern(id)}},
                        {"{wild}", {with_wildcards(id)}},
                        {"{last_part}", {as_literal_pattern(last_part)}}};
    for (const SourceFile& file : suite.files) {
        if (suite.framework->reads(file.name)) values["{teachers_files}"].push_back(file.name);
    }
    for (const fs::path name : suite.students_files) values["{modules}"].push_back(name.stem());
    return values;
}

void add_arguments(const Suite& suite, const std::string& id, const fs::path& folder,
                   Invocation& invocation) {
    static const Pattern variable(R"(\A[A-Z_]+=)");
    const Framework& framework = *suite.framework;
    Arguments pattern;
    if (id == list_of_cases) pattern = framework.list;
    if (id != list_of_cases && id != all_cases) pattern = framework.one_case;
    append(pattern, framework.arguments);
    if (id == list_of_cases && framework.listed) pattern = framework.list;
    for (const std::string& word : pattern) {
        // A case's name may hold braces, so it goes in last.
        for (const std::string& filled : expand({word}, values_for(suite, id, folder)))
            (variable.is_in(word) ? invocation.environment : invocation.arguments)
                .push_back(replace_all(filled, "{case}", id));
    }
    if (framework.is_shell()) invocation.arguments = {suite.command};
}

/// A pattern may name several, as Maven writes one for each class.
std::vector<fs::path> report_files(const Suite& suite, const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code unreadable;
    for (fs::recursive_directory_iterator entry(folder, unreadable); !unreadable && entry != end(entry);
         entry.increment(unreadable)) {
        if (entry->is_regular_file() && glob_covers(suite.report, entry->path().lexically_relative(folder)))
            files.push_back(*entry);
    }
    std::ranges::sort(files);
    return files;
}

std::string text_of_report(const Suite& suite, const Stage& stage, const RunOutcome& run,
                           const Limits& limits) {
    if (!suite.framework->is_shell()) {
        const bool has_file = contains(join(suite.framework->arguments, " "), "{report}");
        return has_file ? read_untrusted_file(stage.folder() / own_report, limits.output) : run.output.text();
    }
    std::string text;
    for (const fs::path& file : report_files(suite, stage.folder()))
        text += read_untrusted_file(file, limits.output) + "\n";
    return text;
}

std::string end_of(const std::string& text) {
    constexpr std::size_t shown = 1500;
    return to_utf8(text.size() > shown ? text.substr(text.find('\n', text.size() - shown) + 1) : text);
}

/// For a run whose report has nothing on the case.
Judgement judge_unreported(const CaseReport& report, const RunOutcome& run, const TestSettings& settings) {
    const auto failure = std::ranges::find_if(report.cases, &CaseOutcome::has_failed);
    if (failure != report.cases.end()) return judge_case(*failure, settings);
    Judgement judgement{Verdict::RTE, "the program exited before the test had come to its end"};
    if (report.is_whole && run.report.succeeded() && settings.suite->framework->is_shell())
        judgement = {Verdict::JE,
                     "the command ended well, but " + settings.suite->report + " lacks this case"};
    if (report.is_whole && !settings.suite->framework->is_shell())
        judgement = {Verdict::JE, "the framework's report lacks this case"};
    judgement.evidence = std::make_shared<const Evidence>(
        Evidence{.output = end_of(run.output.text()), .errors = end_of(run.report.errors_end)});
    return judgement;
}

/// A run of all cases is a test only where they could not be listed. It then never passes.
Judgement judge_all_cases(const CaseReport& report, const RunOutcome& run, const TestSettings& settings) {
    const bool has_passes =
        std::ranges::count(report.cases, CaseOutcome::Status::Passed, &CaseOutcome::status) > 0;
    if (has_passes && !settings.suite->framework->is_shell())
        return {Verdict::JE, "no program has run to the end, so the cases are not known. Name a 'reference'"};
    return judge_unreported(report, run, settings);
}

Judgement judge_one_case(const CaseReport& report, const RunOutcome& run, const std::string& id,
                         const TestSettings& settings) {
    const CaseOutcome* outcome = outcome_in(report, id);
    if (outcome != nullptr && (report.is_whole || outcome->has_failed()))
        return judge_case(*outcome, settings);
    Judgement judgement = judge_unreported(report, run, settings);
    Evidence evidence = judgement.evidence ? *judgement.evidence : Evidence();
    evidence.input = code_of_case({.name = id}, *settings.suite);
    judgement.evidence = std::make_shared<const Evidence>(std::move(evidence));
    return judgement;
}

/// A command may print its errors among its output, where no sign of a missing library would be seen.
void add_output_to_errors(RunOutcome& run) {
    if (!run.report.succeeded()) run.report.errors_end = end_of(run.output.text()) + run.report.errors_end;
}

}  // namespace

TestOutcome run_command_of_suite(Stage& stage, Invocation invocation, const TestData& test) {
    invocation.arguments = {test.settings.suite->command};
    TestOutcome outcome{stage.run(invocation)};
    add_output_to_errors(outcome.run);
    RunReport& report = outcome.run.report;
    if (test.settings.checks_output || !report.exited() || report.exit_code == test.settings.exit_code)
        return outcome;
    outcome.judgement = {Verdict::WA, "the command exited with code " + std::to_string(report.exit_code)};
    outcome.judgement.evidence =
        std::make_shared<const Evidence>(Evidence{.input = invocation.arguments[0],
                                                  .output = end_of(outcome.run.output.text()),
                                                  .errors = clip(report.errors_start, 1500)});
    report.exit_code = test.settings.exit_code;
    return outcome;
}

TestOutcome run_suite(Stage& stage, Invocation invocation, const TestData& test) {
    const Suite& suite = *test.settings.suite;
    if (!suite.has_cases()) return run_command_of_suite(stage, std::move(invocation), test);
    const std::string id = test.input.text();
    const std::string token = random_mark();
    invocation.input = Content::of(suite.framework->report == ReportFormat::Listener ? token + "\n" : "");
    add_arguments(suite, id, stage.folder(), invocation);
    stage.add_folder(".tmp");
    if (suite.framework->is_shell()) {
        for (const fs::path& stale : report_files(suite, stage.folder())) fs::remove(stale);
        if (!contains(suite.report, "*")) stage.add_folder(fs::path(suite.report).parent_path());
    }
    TestOutcome outcome{stage.run(invocation)};
    RunOutcome& run = outcome.run;
    const std::string text =
        replace_all(text_of_report(suite, stage, run, invocation.limits), stage.folder().string() + "/", "");
    CaseReport report = id == list_of_cases && suite.framework->listed
                            ? read_case_list(run.output.text(), *suite.framework)
                            : read_case_report(text, *suite.framework, token);
    check_planted_cases(report, suite);
    const bool is_sanitizers_ending = contains(run.report.errors_end, "Sanitizer: ");
    report.is_whole &= run.report.exited() && !is_sanitizers_ending;
    outcome.judgement = id == all_cases ? judge_all_cases(report, run, test.settings)
                                        : judge_one_case(report, run, id, test.settings);
    outcome.judgement.doubt = report.doubt;
    if (suite.framework->is_shell() && report.cases.empty()) add_output_to_errors(run);
    // The planted cases make a framework exit with an error.
    if (run.report.exited() && !is_sanitizers_ending) run.report.exit_code = 0;
    run.output = Content::of(encode_case_report(report));
    return outcome;
}

}  // namespace judge
