#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "insight/explain/inquiry.hpp"
#include "insight/repair/printed_text.hpp"
#include "insight/repair/probed_build.hpp"
#include "problems/checking/printed_tokens.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

PossibleCause for_waiting(const Inquiry& inquiry) {
    const Source& source = inquiry.failing.source;
    if (!inquiry.failing.rules.checker.interactor)
        return inquiry.book.cause_named("waiting").at(
            find_code(source, {"sleep", "usleep", "sleep_for", "pause ("}));
    // input() flushes by itself, and so does reading from cin, unless it is untied.
    const bool flushes =
        find_code(source, {"fflush", "flush", "endl", "setbuf", "setvbuf"}).file != nullptr ||
        (find_code(source, {"input (", "cin >>"}).file != nullptr &&
         find_code(source, {"tie (", "printf"}).file == nullptr);
    const auto printing = printing_statements(inquiry.code);
    if (flushes || printing.empty() || find_code(source, {"System . out . println"}).file != nullptr)
        return inquiry.book.cause_named("both-waiting");
    return inquiry.book.cause_named("no-flush").at(inquiry.place_of(printing[0]->whole.first));
}

/// More rounds of one loop than this cannot come from the input's length, or from counting up to one of its
/// numbers.
double most_rounds_for(const TestData& test) {
    auto largest = static_cast<double>(test.input.size().count);
    for (const auto& word : words_and_numbers(test.input.start(Bytes::kib(64))))
        largest = std::max(largest, std::abs(parse_number(word).value_or(0)));
    return (largest * 10) + 2000;
}

/// The lines of a loop's condition and of its first statement count its rounds.
std::int64_t rounds_of(const Structure& code, const Statement& loop, const Trace& trace) {
    const bool has_probe = !loop.condition.empty() && code.text_of(loop.condition) != "true";
    const std::size_t body = loop.head.end + (code.word(loop.head.end) == "{" ? 1 : 0);
    const auto found = trace.late_counts.find(code.line(has_probe ? loop.condition.first : body));
    return found == trace.late_counts.end() ? 0 : found->second;
}

std::optional<PossibleCause> for_busy_program(const Inquiry& inquiry, const JudgedTest& test) {
    const Structure& code = inquiry.code;
    if (inquiry.file == nullptr) return std::nullopt;
    const Duration short_time = code.language.traits().is_native ? 30ms : 100ms;
    const Trace trace = Tracer(inquiry.engine, inquiry.runner, inquiry.failing, inquiry.failing.source, code)
                            .trace(test.data, test.verdict == Verdict::TLE
                                                  ? std::min<Duration>(inquiry.failing.rules.limits.time, 1s)
                                                  : short_time);
    if (trace.late_counts.empty()) return std::nullopt;
    std::vector<const Statement*> running;
    for (const Statement& statement : code.statements) {
        if (statement.kind == Statement::Kind::Loop && rounds_of(code, statement, trace) > 0)
            running.push_back(&statement);
    }
    if (running.empty()) {
        const int line = std::ranges::max_element(trace.late_counts, {}, [](const auto& count) {
                             return count.second;
                         })->first;
        return inquiry.book.cause_named(test.verdict == Verdict::MLE ? "deep-recursion" : "slow-recursion")
            .at({inquiry.file, line});
    }
    const auto [outermost, busiest] = std::ranges::minmax(
        running, {}, [&](const Statement* loop) { return rounds_of(code, *loop, trace); });
    const Statement* function = code.enclosing(*outermost, Statement::Kind::Function);
    const bool is_recursive = function != nullptr && code.mentions({function->head.end, function->whole.end},
                                                                   code.name_of(*function));
    if (!is_recursive &&
        static_cast<double>(rounds_of(code, *outermost, trace)) > most_rounds_for(test.data)) {
        const bool reads =
            code.mentions(outermost->whole, "scanf getchar fgets cin getline readline readLine read");
        return inquiry.book.cause_named(reads ? "reads-past-end" : "endless-loop")
            .at(inquiry.place_of(outermost->whole.first));
    }
    if (test.verdict != Verdict::TLE) return std::nullopt;
    return inquiry.book.cause_named(is_recursive ? "slow-recursion" : "slow-loop")
        .at(inquiry.place_of(busiest->whole.first));
}

/// Compares the step from the largest test that passes to one that does not, in the program and in the
/// reference.
bool grows_faster_than_reference(const Inquiry& inquiry, const JudgedTest& large) {
    const FailingProgram& failing = inquiry.failing;
    const auto passed = failing.tests_with(Verdict::AC);
    if (passed.empty() || !failing.problem.reference) return false;
    const JudgedTest& small = **std::ranges::max_element(passed, {}, [&](const JudgedTest* test) {
        return test->data.input.size() * 2 <= large.data.input.size() ? test->data.input.size() : Bytes{};
    });
    if (small.data.input.size() * 2 > large.data.input.size()) return false;
    const Source source = inquiry.engine.sources().example(*failing.problem.reference, failing.problem);
    const auto reference = inquiry.engine.build_own(inquiry.runner, source, "the reference solution");
    const auto time_on = [&](const JudgedTest& test) {
        return run_test(inquiry.runner, *reference, test.data,
                        {failing.rules.checker, failing.problem.limits_for(*source.language)})
            .result.cpu;
    };
    const auto growth = [](Duration from, Duration to) {
        return in_seconds(to) / in_seconds(std::max<Duration>(from, 1ms));
    };
    return growth(small.cpu, large.cpu) > 4 * growth(time_on(small), time_on(large));
}

}  // namespace

PossibleCauses causes_from_limits(const Inquiry& inquiry) {
    const auto failed = inquiry.failing.failed_tests();
    const auto found = std::ranges::find_if(failed, &JudgedTest::passed_a_limit);
    if (found == failed.end()) return {};
    const JudgedTest& test = **found;
    if (test.verdict == Verdict::TLE && test.cpu < inquiry.failing.rules.limits.time / 2)
        return {for_waiting(inquiry)};
    PossibleCauses causes;
    if (auto cause = for_busy_program(inquiry, test)) causes.push_back(cause->on_test(test.name));
    if (test.verdict == Verdict::MLE && causes.empty()) {
        const RunReport report =
            run_test(inquiry.runner, inquiry.failing.program, test.data, inquiry.failing.rules)
                .outcome.report;
        if (report.stack.count > report.peak_memory.count / 2)
            causes.push_back(inquiry.book.cause_named("deep-recursion"));
    }
    const bool may_be_slow =
        test.verdict == Verdict::TLE && (causes.empty() || causes[0].hint.kind == "slow-loop");
    if (may_be_slow && grows_faster_than_reference(inquiry, test))
        causes.push_back(inquiry.book.cause_named("growth", Strength::Likely));
    return causes;
}

}  // namespace judge
