#include "checking/checker.hpp"

#include "base/text.hpp"
#include "checking/comparison.hpp"
#include "sandbox/ending.hpp"

namespace judge {
namespace {

constexpr std::size_t message_limit = 1000;

Judgement checker_failure(const RunReport& report, const std::string& message, const std::string& expected) {
    const bool odd_code = report.exited() && message.empty();
    return {Verdict::JE, "the checker " + describe_ending(report) + (odd_code ? expected : "") +
                             (message.empty() ? "" : ": " + message)};
}

Judgement read_kattis(const RunReport& report, const fs::path& feedback) {
    std::string message = read_untrusted_file(feedback / "judgemessage.txt", Bytes::kib(16));
    if (trim(message).empty()) message = read_untrusted_file(feedback / "teammessage.txt", Bytes::kib(16));
    if (trim(message).empty()) message = report.errors_start;
    message = clip(trim(message), message_limit);
    if (report.exited() && report.exit_code == 42) return {Verdict::AC, message};
    if (report.exited() && report.exit_code == 43) return {Verdict::WA, message};
    return checker_failure(report, message, "; it must exit with 42 to accept or 43 to reject");
}

Judgement read_testlib(const RunReport& report) {
    const std::string message = clip(trim(report.errors_start), message_limit);
    // Partial credit through _pc(n) exits with n, which would pass for AC or WA.
    if (report.exited() && (report.exit_code == 7 || message.starts_with("partially correct"))) {
        return {Verdict::JE,
                "the checker gave partial credit, which this problem does not define: " + message};
    }
    if (report.succeeded()) return {Verdict::AC, message};
    // Exit code 1 is also how Python and Java die, and a crashed checker must never cost a student.
    const bool crashed = contains(report.errors_end, "Traceback (most recent call last):") ||
                         message.starts_with("Exception in thread");
    const int code = report.exit_code;
    if (report.exited() && !crashed && (code == 1 || code == 2 || code == 4 || code == 8))
        return {Verdict::WA, message};
    return checker_failure(report, message, "; it must exit with 0 to accept or 1 to reject");
}

}  // namespace

Judgement Checker::check(Sandbox& sandbox, const TestData& test, const Content& output) const {
    if (programs_.empty()) {
        const auto difference =
            first_difference(test.answer, output, ComparisonOptions::parse(test.settings.checker_arguments));
        return difference ? Judgement{Verdict::WA, describe(*difference), difference} : Judgement{};
    }
    Judgement judgement;
    for (const auto& program : programs_) {
        judgement = ask(sandbox, *program, test, output);
        if (judgement.verdict != Verdict::AC) break;
    }
    if (judgement.verdict == Verdict::WA) {
        judgement.difference = first_difference(test.answer, output, {.case_sensitive = true});
        if (judgement.message.empty()) judgement.message = "the checker rejected the output";
    }
    return judgement;
}

Judgement Checker::ask(Sandbox& sandbox, const Program& program, const TestData& test,
                       const Content& output) const {
    Stage stage(sandbox, program);
    const fs::path input = stage.add_file(".input", test.input);
    const fs::path answer = stage.add_file(".answer", test.answer);
    Invocation invocation{.limits = limits_};
    if (protocol_ == CheckerProtocol::Testlib) {
        invocation.arguments = {input, stage.add_file(".output", output), answer};
        return read_testlib(stage.run(invocation).report);
    }
    const fs::path feedback = stage.add_folder(".feedback");
    invocation.input = output;
    invocation.arguments = {input, answer, feedback.string() + "/"};
    const Arguments& extra = test.settings.checker_arguments;
    invocation.arguments.insert(invocation.arguments.end(), extra.begin(), extra.end());
    return read_kattis(stage.run(invocation).report, feedback);
}

Digest Checker::key() const {
    KeyBuilder key("checker 1");
    key.add("protocol", static_cast<int>(protocol_));
    for (const auto& program : programs_) key.add("program", program->key);
    return key.finish();
}

}  // namespace judge
