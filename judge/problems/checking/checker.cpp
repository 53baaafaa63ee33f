#include "problems/checking/checker.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "problems/checking/comparison.hpp"
#include "problems/checking/foreign_comparison.hpp"
#include "problems/checking/prompt_comparison.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

constexpr std::size_t message_limit = 1000;
constexpr const char* feedback_folder = ".feedback";
constexpr const char* output_file = ".output";

Judgement with_credit(Judgement judgement, std::string_view written, PointsUnit unit) {
    const auto value = parse_number(trim(written));
    const bool is_share = unit != PointsUnit::Absolute;
    const int whole = unit == PointsUnit::Percent ? 100 : 1;
    if (!value || !std::isfinite(*value) || *value < 0 || (is_share && *value > whole)) {
        return {Verdict::JE, "the checker gave the score '" + clip(trim(written), 40) +
                                 "', which is not a number " +
                                 (is_share ? "from 0 to " + std::to_string(whole) : "of 0 or more")};
    }
    judgement.credit = {*value / whole, is_share};
    return judgement;
}

std::optional<Content> take_file(std::vector<NamedContent>& files, const std::string& name) {
    const auto found = std::ranges::find(files, name, &NamedContent::name);
    if (found == files.end()) return std::nullopt;
    Content content = found->content;
    files.erase(found);
    return content;
}

Judgement compare_by_default(const TestData& test, const Content& output) {
    if (auto judgement = test.settings.kind->compare(test, output)) return *std::move(judgement);
    const ComparisonOptions& options = test.settings.comparison;

    const auto difference = first_difference(test.answer, output, options);
    if (!difference) return {};
    if (options.allows_prompts) return compare_screen(test, output, turns_of("", {.output = output}));
    if (options.final_newline_optional &&
        !first_difference(Content::of(test.answer.text() + "\n"), output, options))
        return {};

    Judgement rejection{Verdict::WA, describe(*difference), difference};
    const ComparisonOptions lenient{.tolerance = options.tolerance};
    if ((options.case_sensitive || options.space_change_sensitive) &&
        !first_difference(test.answer, output, lenient)) {
        rejection.message += "; only white space or letter case is wrong";
        if (test.settings.presentation_credit > 0)
            rejection.credit = {test.settings.presentation_credit, true};
    }
    return rejection;
}

}  // namespace

Judgement compare_screen(const TestData& test, const Content& output, const std::vector<Turn>& turns) {
    if (!first_difference(test.answer, output, test.settings.comparison))
        return {.wording = std::make_shared<const OutputWording>()};
    return compare_among_prompts(turns, test.input.start(Bytes::kib(64)), test.answer.text(), test.settings);
}

CheckerRun::CheckerRun(Runner& runner, const Program& program, const TestData& test,
                       const CheckingRules& rules)
    : rules_(rules),
      language_(program.toolchain->language),
      stage_(runner, program, StageUse::FreshAndBare),
      invocation_{.limits = rules.limits} {
    Arguments& arguments = invocation_.arguments;
    arguments = {stage_.add_file(".input", test.input), stage_.add_file(".answer", test.answer)};
    if (rules.protocol == CheckerProtocol::Testlib) {
        arguments.insert(arguments.begin() + 1, stage_.folder() / output_file);
        // testlib would take any other argument for the name of a file to write.
        const Arguments& given = test.settings.checker_arguments;
        if (!given.empty() && given[0] == "--testset") testlib_options_ = given;
        return;
    }
    arguments.push_back(stage_.add_folder(feedback_folder).string() + "/");
    arguments.insert(arguments.end(), test.settings.checker_arguments.begin(),
                     test.settings.checker_arguments.end());
    for (const auto& file : test.feedback)
        stage_.add_file(fs::path(feedback_folder) / file.name, file.content);
}

void CheckerRun::give_output(const Content& output) {
    if (rules_.protocol == CheckerProtocol::Testlib) {
        stage_.add_file(output_file, output);
        std::ranges::copy(testlib_options_, std::back_inserter(invocation_.arguments));
    } else {
        invocation_.input = output;
    }
}

void CheckerRun::make_interactive() {
    is_interactive_ = true;
    // Its own writes must not end it while the submission is allowed to go on.
    invocation_.limits.output += Bytes::mib(64);
}

Judgement CheckerRun::judgement(const RunReport& report) const {
    return rules_.protocol == CheckerProtocol::Testlib ? read_testlib(report) : read_kattis(report);
}

Content CheckerRun::interactor_output() const {
    return Content::of(read_untrusted_file(stage_.folder() / output_file, invocation_.limits.output));
}

std::vector<NamedContent> CheckerRun::feedback_files() const {
    constexpr std::size_t most_files = 200;
    std::vector<NamedContent> files;
    // Hidden files count too: BAPCtools' library keeps the number of the pass in one.
    const fs::directory_iterator entries(stage_.folder() / feedback_folder);
    for (const fs::path& path : std::set<fs::path>(begin(entries), end(entries))) {
        if (files.size() == most_files) throw JudgeError("the checker wrote more than 200 feedback files");
        if (fs::is_regular_file(path))
            files.push_back(
                {path.filename(), Content::of(read_untrusted_file(path, invocation_.limits.output))});
    }
    return files;
}

Judgement CheckerRun::failure(const RunReport& report, const std::string& message,
                              const std::string& expected) const {
    const bool odd_code = report.exited() && message.empty();
    return {Verdict::JE, (is_interactive_ ? "the interactor " : "the checker ") + describe_ending(report) +
                             (odd_code ? expected : "") + (message.empty() ? "" : ": " + message)};
}

Judgement CheckerRun::read_kattis(const RunReport& report) const {
    const auto written_in = [&](const char* name) {
        return clip(trim(read_untrusted_file(stage_.folder() / feedback_folder / name, Bytes::kib(16))),
                    message_limit);
    };
    const std::string team_message = written_in("teammessage.txt");
    std::string message = written_in("judgemessage.txt");
    if (message.empty()) message = team_message;
    if (message.empty()) message = clip(trim(report.errors_start), message_limit);
    if (!report.exited() || (report.exit_code != 42 && report.exit_code != 43)) {
        return failure(report, message, "; it must exit with 42 to accept or 43 to reject");
    }
    Judgement judgement{report.exit_code == 42 ? Verdict::AC : Verdict::WA, message};
    if (!team_message.empty()) judgement.team_message = team_message;
    judgement.feedback = feedback_files();
    judgement.next_pass = take_file(judgement.feedback, "nextpass.in");
    if (judgement.next_pass && (judgement.verdict != Verdict::AC || rules_.passes == 1)) {
        return {Verdict::JE, rules_.passes == 1
                                 ? "the checker wrote nextpass.in, but the problem is not multi-pass"
                                 : "the checker rejected the output, yet wrote nextpass.in"};
    }
    const auto points = take_file(judgement.feedback, "score.txt");
    const auto share = take_file(judgement.feedback, "score_multiplier.txt");
    if (!rules_.gives_scores || judgement.verdict != Verdict::AC || judgement.next_pass) return judgement;
    if (points && share) return {Verdict::JE, "the checker wrote both score.txt and score_multiplier.txt"};
    if (!points && !share && rules_.score_is_required)
        return {Verdict::JE, "the checker accepted the output without writing score.txt"};
    return points || share ? with_credit(judgement, (points ? points : share)->start(Bytes::kib(1)),
                                         share ? PointsUnit::Share : PointsUnit::Absolute)
                           : judgement;
}

Judgement CheckerRun::read_testlib(const RunReport& report) const {
    const std::string message = clip(trim(report.errors_start), message_limit);
    // _pc(n) exits with n, which would pass for AC or WA, and each judge reads n in its own way.
    if (report.exited() && message.starts_with("partially correct")) {
        return {Verdict::JE, "the checker used _pc(n), which has no agreed meaning; use quitp: " + message};
    }
    if (report.exited() && report.exit_code == 7) {
        if (!rules_.gives_scores || !rules_.testlib_points) {
            return {Verdict::JE,
                    "the checker gave partial credit, which needs a scoring problem with 'checker_points' in "
                    "judge.yaml: " +
                        message};
        }
        const auto words = split_words(message);
        return with_credit({Verdict::AC, message}, words.size() > 1 && words[0] == "points" ? words[1] : "",
                           *rules_.testlib_points);
    }
    if (report.succeeded()) return {Verdict::AC, message};
    // Exit code 1 is also how Python and Java die, and a crashed checker must never cost a student.
    const bool crashed =
        language_.tells_of_a_crash(report.errors_start) || language_.tells_of_a_crash(report.errors_end);
    const int code = report.exit_code;
    if (report.exited() && !crashed && (code == 1 || code == 2 || code == 4 || code == 8))
        return {Verdict::WA, message};
    return failure(report, message, "; it must exit with 0 to accept or 1 to reject");
}

Judgement Checker::check(Runner& runner, const TestData& test, const Content& output) const {
    const auto style = test.settings.comparison.style;
    if (programs.empty() && style != ComparisonOptions::Style::Tokens) {
        if (is_accepted_in_style(style, test.answer, output)) return {};
        Judgement rejection{Verdict::WA, rejection_in_style(style)};
        if (style == ComparisonOptions::Style::ClassroomExact)
            rejection.difference =
                first_difference(Content::of(trim(test.answer.text())), Content::of(trim(output.text())),
                                 {.case_sensitive = true, .space_change_sensitive = true});
        return rejection;
    }
    if (programs.empty()) return compare_by_default(test, output);
    Judgement judgement;
    for (const auto& program : programs) {
        CheckerRun run(runner, *program, test, rules);
        run.give_output(output);
        judgement = run.judgement(run.stage().run(run.invocation()).report);
        if (judgement.verdict != Verdict::AC) break;
    }
    if (judgement.verdict == Verdict::WA) {
        if (judges_plain_output())
            judgement.difference = first_difference(test.answer, output, {.case_sensitive = true});
        if (judgement.message.empty()) judgement.message = "the checker rejected the output";
    }
    return judgement;
}

Digest Checker::key() const {
    KeyBuilder key("checker 1");
    key.add("protocol", static_cast<int>(rules.protocol)).add("passes", rules.passes);
    key.add("scores", rules.gives_scores ? 1 : 0).add("required", rules.score_is_required ? 1 : 0);
    if (rules.testlib_points) key.add("points", static_cast<int>(*rules.testlib_points));
    if (interactor) key.add("interactor", interactor->key);
    for (const auto& program : programs) key.add("program", program->key);
    return key.finish();
}

}  // namespace judge
