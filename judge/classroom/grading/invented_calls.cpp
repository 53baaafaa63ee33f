#include "classroom/grading/invented_calls.hpp"

#include <algorithm>
#include <random>
#include <ranges>
#include <span>

#include "base/pattern.hpp"
#include "engine/reference_trial.hpp"
#include "problems/kinds/values.hpp"

namespace judge {
namespace {

constexpr std::size_t most_invented_calls = 40;

const Pattern& number_in_call() {
    static const Pattern number(R"((?<![\w.])-?\d{1,15}(?![\w.]))");
    return number;
}

/// A call without its whole numbers.
std::string shape_of_call(std::string call) {
    const auto numbers = number_in_call().find_all(call);
    for (const Pattern::Match& one : std::views::reverse(numbers))
        call.replace(one.begin, one.end - one.begin, "#");
    return join(split_words(call), "");
}

/// Small numbers within the range that the calls have, and the larger ones that tests tend to need.
std::vector<std::int64_t> numbers_for(const std::vector<Call>& calls) {
    std::set<std::int64_t> seen;
    for (const Call& call : calls) {
        for (const auto& match : number_in_call().find_all(call.text))
            seen.insert(parse_integer(call.text.substr(match.begin, match.end - match.begin)).value_or(0));
    }
    std::vector<std::int64_t> numbers;
    for (const std::int64_t number :
         {0, 1, -1, 2, -2, 3, -3, 4, 5, -5, 7, 10, -10, 25, 100, -100, 1000, 100'000, 2'000'000'000}) {
        if (!seen.empty() && number >= *seen.begin() && number <= *seen.rbegin()) numbers.push_back(number);
    }
    return numbers;
}

std::string with_other_numbers(std::string call, const std::vector<std::int64_t>& choices,
                               std::mt19937& random) {
    const auto places = number_in_call().find_all(call);
    std::vector<std::int64_t> old_numbers;
    std::vector<std::int64_t> numbers;
    for (const auto& place : places) {
        old_numbers.push_back(parse_integer(call.substr(place.begin, place.end - place.begin)).value_or(0));
        numbers.push_back(choices[random() % choices.size()]);
    }
    // A function may need a sorted list, or a lower bound before an upper one.
    if (std::ranges::is_sorted(old_numbers)) std::ranges::sort(numbers);
    for (std::size_t index = places.size(); index-- > 0;)
        call.replace(places[index].begin, places[index].end - places[index].begin,
                     std::to_string(numbers[index]));
    return call;
}

/// What each program returned for each call. Empty where it failed in another way.
using Returned = std::vector<std::map<std::string, std::string>>;

std::optional<std::string> agreed_value(const Returned& returned, std::size_t voters, bool has_reference,
                                        const PreparedTest& test) {
    const std::string& name = test.source.name;
    for (std::size_t first = 0; first < (has_reference ? 1 : voters); ++first) {
        if (!returned[first].contains(name)) continue;
        std::string value(plain_form_of(returned[first].at(name)));
        const auto agrees = [&](const auto& values) {
            return values.contains(name) &&
                   is_same_value(value, values.at(name), test.data.settings.comparison);
        };
        if (static_cast<std::size_t>(std::ranges::count_if(std::span(returned).first(voters), agrees)) * 5 >
            voters * 4)
            return value;
    }
    return std::nullopt;
}

std::optional<Counterexample> failure_on_call(const PreparedTest& test, const TestResult& result,
                                              const std::string& expected,
                                              const std::map<std::string, std::string>& returned) {
    Counterexample found{.verdict = Verdict::RTE,
                         .input = test.source.input_text,
                         .answer = expected,
                         .message = result.message,
                         .confirmed = true,
                         .limits_are_inferred = true};
    if (result.verdict == Verdict::RTE) return found;
    const auto value = returned.find(result.name);
    if (value == returned.end() || is_same_value(expected, value->second, test.data.settings.comparison))
        return std::nullopt;
    found.verdict = Verdict::WA;
    found.output = clip(plain_form_of(value->second), 200);
    found.message = found.input + " returned " + found.output + ", expected " + clip(expected, 200);
    return found;
}

Problem with_calls(Problem problem, const std::vector<std::string>& calls) {
    const TestCase model = problem.tests.at(0);
    problem.tests.clear();
    problem.harness.calls.clear();
    problem.scoring.reset();
    problem.timing.limit_is_given = true;
    for (const std::string& call : calls) {
        problem.tests.push_back(
            {.name = "sample/" + std::to_string(1000 + problem.tests.size()),
             .is_public = true,
             .input_text = call,
             .answer_text = "",
             .settings = {.comparison = model.settings.comparison, .kind = model.settings.kind}});
        problem.harness.calls.push_back({call, true, "an invented call"});
    }
    return problem;
}

}  // namespace

std::vector<std::string> calls_like(const std::vector<Call>& calls) {
    // One call of a function on numbers alone gives nothing away but the length of its lists.
    static const Pattern only_numbers(R"(\A[\w.]+\([#,\[\](){}]*\)\z)");
    std::set<std::string> known;
    std::vector<std::string> models;
    for (const Call& call : calls) {
        known.insert(join(split_words(call.text), ""));
        if (call.text.size() < 200 && (call.is_public || only_numbers.is_in(shape_of_call(call.text))))
            models.push_back(call.text);
    }
    const std::vector<std::int64_t> numbers = numbers_for(calls);
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a regrade must show the same call
    std::vector<std::string> invented;
    for (std::size_t tries = 0; tries < most_invented_calls * 10 && invented.size() < most_invented_calls &&
                                !models.empty() && !numbers.empty();
         ++tries) {
        std::string call = with_other_numbers(models[tries % models.size()], numbers, random);
        if (known.insert(join(split_words(call), "")).second) invented.push_back(std::move(call));
    }
    std::ranges::stable_sort(invented, {}, &std::string::size);
    return invented;
}

std::vector<std::optional<Counterexample>> failing_calls(Engine& engine, const Problem& problem,
                                                         const std::vector<ProgramLoader>& accepted,
                                                         const std::vector<ProgramLoader>& failing) {
    std::vector<std::optional<Counterexample>> found(failing.size());
    const std::vector<std::string> calls = calls_like(problem.harness.calls);
    if (calls.empty()) return found;
    const PreparedProblem prepared = prepare_tests(engine, with_calls(problem, calls));
    std::vector<Submission> programs;
    const auto add = [&](const ProgramLoader& load) {
        programs.push_back(
            {&prepared, "", [&prepared, load] { return load(prepared.problem); }, {.give_up_after = 1}});
    };
    const auto reference = problem.reference ? load_reference(engine, prepared.problem) : std::nullopt;
    if (reference) add([&](const Problem&) { return *reference; });
    std::ranges::for_each(accepted, add);
    const std::size_t voters = programs.size();
    if (voters == 0) return found;
    std::ranges::for_each(failing, add);
    const auto results = judge_submissions(
        engine, programs,
        {.stage = "Searching for failing calls on " + problem.id, .is_for_students = false});
    Returned returned(programs.size());
    for (std::size_t program = 0; program < programs.size(); ++program) {
        for (const TestResult& test : results[program].tests) {
            // Every value is wrong, since these tests have no answer. So the evidence has it, if it is short.
            const bool has_value = test.verdict == Verdict::WA && test.evidence &&
                                   !test.evidence->output.empty() && !test.evidence->output.ends_with("…");
            if (has_value) returned[program][test.name] = test.evidence->output;
        }
    }
    for (std::size_t index = 0; index < prepared.tests.size(); ++index) {
        const auto expected = agreed_value(returned, voters, reference.has_value(), prepared.tests[index]);
        for (std::size_t program = 0; expected && program < failing.size(); ++program) {
            const auto& tests = results[voters + program].tests;
            if (found[program] || index >= tests.size()) continue;
            found[program] =
                failure_on_call(prepared.tests[index], tests[index], *expected, returned[voters + program]);
            if (found[program] && !reference) found[program]->answer_source = AnswerSource::Agreement;
        }
    }
    return found;
}

}  // namespace judge
