#include "insight/stress/own_tests.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "engine/judging.hpp"

namespace judge {
namespace {

bool is_plain_input(const PreparedTest& test) {
    const TestSettings& settings = test.data.settings;
    return settings.has_printed_answer() && settings.submission_arguments.empty() &&
           test.data.files.empty() && settings.writes.empty() && settings.exit_code == 0;
}

/// Shorter words come up by chance, or are the names of commands.
constexpr std::size_t shortest_secret_word = 5;

Digest digest_of_words(const std::vector<std::string>& words) {
    return digest_of(join(words, " "));
}

}  // namespace

std::vector<std::string> inputs_to_infer_from(const std::vector<PreparedTest>& tests) {
    if (!std::ranges::all_of(tests, is_plain_input)) return {};
    std::vector<const Content*> by_size;
    for (const auto& test : tests) {
        if (test.failure.empty()) by_size.push_back(&test.data.input);
    }
    std::ranges::stable_sort(by_size, {}, &Content::size);
    std::vector<std::string> inputs;
    Bytes total;
    for (const Content* input : by_size) {
        total += input->size();
        if (total > Bytes::mib(16)) break;
        inputs.push_back(input->text());
    }
    if (std::ranges::all_of(inputs, [](const std::string& input) { return trim(input).empty(); })) return {};
    return inputs;
}

bool infer_missing_format(Problem& problem, const std::vector<PreparedTest>& tests) {
    if (problem.can_make_inputs()) return true;
    auto format = infer_format(inputs_to_infer_from(tests), InferredLimits::AsSeen);
    if (!format) return false;
    problem.format = std::make_shared<const InputFormat>(*std::move(format));
    problem.format_is_inferred = true;
    return true;
}

OwnTestsResult try_own_tests(Engine& engine, const PreparedProblem& prepared, const Source& source) {
    if (prepared.tests.empty()) return {};
    const SubmissionResult result =
        judge_submissions(engine, {{&prepared, "the submission", [&] { return source; }}},
                          {.stage = "Trying the problem's tests", .fail_fast = true})[0];
    check_interrupt();
    OwnTestsResult outcome{.passed = result.count(Verdict::AC)};
    const TestResult* failed = result.deciding_test();
    if (failed == nullptr) return outcome;
    if (failed->verdict == Verdict::JE) {
        log::warning("the test " + failed->name + " could not be judged", failed->message);
        return outcome;
    }
    const TestData& test = prepared.tests.at(static_cast<std::size_t>(failed - result.tests.data())).data;
    const Evidence evidence = failed->evidence ? *failed->evidence : Evidence();
    outcome.failure = {{.text = test.input.text()},
                       {.verdict = failed->verdict,
                        .input = test.input.text(),
                        .answer = test.answer.text(),
                        .output = evidence.transcript.empty() ? evidence.output : evidence.transcript,
                        .errors = evidence.errors,
                        .message = failed->message,
                        .difference = evidence.difference,
                        .origin = "test " + failed->name,
                        .first_size = test.input.size(),
                        .shrinking = Counterexample::Shrinking::OwnTest,
                        .confirmed = true,
                        .is_from_own_test = true}};
    return outcome;
}

void check_reference(Runner& runner, Oracle& oracle, const std::vector<PreparedTest>& tests) {
    if (!oracle.problem().reference || !oracle.checker().judges_plain_output()) return;
    int left = 3;
    for (const auto& test : tests) {
        if (!test.failure.empty() || !is_plain_input(test) || test.data.input.size() > Bytes::kib(1) ||
            left-- <= 0)
            continue;
        const Solution solution = oracle.solve(
            runner, {.text = test.data.input.text(), .validity = GeneratedInput::Validity::Certain});
        if (solution.was_slow) continue;
        const Judgement judgement =
            solution.fault.empty() ? oracle.checker().check(runner, test.data, Content::of(solution.answer))
                                   : Judgement{Verdict::WA, solution.fault};
        if (judgement.verdict == Verdict::AC) continue;
        log::warning((solution.fault.empty() ? "the reference itself is wrong on the test "
                                             : "there is no answer for the test ") +
                         test.source.name,
                     judgement.message);
        return;
    }
}

SecretInputs::SecretInputs(const std::vector<PreparedTest>& tests, bool guards_words) {
    std::set<std::string> public_words;
    for (const auto& test : tests) {
        if (test.data.input.size() > Bytes::mib(4)) continue;
        const auto words = split_words(test.data.input.text());
        if (!test.source.is_public) inputs_.insert(digest_of_words(words));
        for (const auto& word : words) {
            if (guards_words && word.size() >= shortest_secret_word && !parse_number(word))
                (test.source.is_public ? public_words : words_).insert(word);
        }
    }
    for (const auto& word : public_words) words_.erase(word);
}

bool SecretInputs::would_show(const std::string& input) const {
    const auto words = split_words(input);
    return inputs_.contains(digest_of_words(words)) ||
           std::ranges::any_of(words, [&](const std::string& word) { return words_.contains(word); });
}

}  // namespace judge
