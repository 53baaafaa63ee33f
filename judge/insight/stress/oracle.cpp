#include "insight/stress/oracle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/test_run.hpp"
#include "insight/stress/tape.hpp"
#include "problems/inputs/generation.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

constexpr Limits generator_limits{std::chrono::seconds(10), Bytes::gib(1), Bytes::mib(64)};
constexpr Duration time_for_tentative_input = std::chrono::seconds(1);

/// A generator whose first inputs were all valid has only one in so many of its later ones validated.
constexpr std::size_t runs_to_prove_generator = 256;
constexpr std::size_t spot_check_interval = 7;

constexpr std::size_t most_stored_answers = 10'000;
constexpr Bytes longest_stored_answer{1000};

using Validity = GeneratedInput::Validity;

class GeneratorFailure : public JudgeError {
public:
    using JudgeError::JudgeError;
};

std::vector<fs::path> programs_of(const Problem& problem) {
    std::vector<fs::path> paths = checking_programs(problem);
    if (problem.reference) paths.push_back(problem.reference->path);
    for (const auto& call : problem.stress_generators) paths.push_back(call.program);
    return paths;
}

Digest key_of(const GeneratedInput& made) {
    return digest_of("generated " + made.call.program.string() + made.origin());
}

Digest key_of_validation(const GeneratedInput& made) {
    return digest_of("validated " + made.text);
}

Invocation recording(const GeneratedInput& made) {
    Limits limits = generator_limits;
    if (made.is_tentative()) limits.time = time_for_tentative_input * 2;
    return {.arguments = made.call.arguments, .limits = limits, .environment = {"JUDGEKIT_TAPE=record"}};
}

/// Seed 1 gives the generator 1, 2, 3 and so on. All fit a 32-bit int.
std::uint64_t generator_seed(std::uint64_t seed, std::size_t run) {
    constexpr std::uint64_t modulus = 2'147'483'647;
    return ((((seed + modulus - 1) % modulus) * 10'000'019) + run + 1) % modulus;
}

}  // namespace

std::optional<std::string> agreed_answer(
    const std::vector<std::optional<std::string>>& outputs, std::size_t candidates, double share,
    const std::function<bool(const std::string& answer, const std::string& output)>& accepts) {
    std::set<std::string> refused;
    for (std::size_t index = 0; index < std::min(candidates, outputs.size()); ++index) {
        const auto& answer = outputs[index];
        if (!answer || !refused.insert(*answer).second) continue;
        const auto votes = std::ranges::count_if(outputs, [&](const std::optional<std::string>& output) {
            return output && (*output == *answer || accepts(*answer, *output));
        });
        if ((votes >= 2 || outputs.size() == 1) &&
            static_cast<double>(votes) > share * static_cast<double>(outputs.size()))
            return answer;
    }
    return std::nullopt;
}

std::string GeneratedInput::origin() const {
    if (call.program.empty()) return fmt::format("'format' (seed {})", seed);
    return fmt::format("'{}' (seed {})", call.text(), seed);
}

Oracle::Oracle(Engine& engine, Problem problem, Voters voters)
    : problem_(std::move(problem)),
      voters_(std::move(voters)),
      programs_(engine, problem_, programs_of(problem_)),
      validators_(build_validators(engine, problem_)),
      checker_(build_checker(problem_, programs_)) {
    if (!problem_.root.empty()) engine.protect(problem_.root);
    for (const auto& finding : validators_.findings) {
        if (finding.severity == Severity::Error) throw JudgeError(finding.message);
    }
    for (const auto& path : programs_of(problem_)) std::ignore = programs_.at(path);
    if (!problem_.reference || !engine.options().reuse_results) return;
    stored_answers_ =
        engine.store().ledger(KeyBuilder("answers of a reference")
                                  .add("reference", programs_.at(problem_.reference->path)->key)
                                  .add("rules", result_key(test_of("", ""), {checker_, problem_.limits}))
                                  .finish());
}

bool Oracle::can_make_large_inputs() const {
    const auto takes_size = [](const GeneratorCall& call) { return contains(call.text(), "{size}"); };
    return problem_.stress_generators.empty() ||
           (can_validate() && std::ranges::any_of(problem_.stress_generators, takes_size));
}

AnswerSource Oracle::answer_source() const {
    if (problem_.reference) return AnswerSource::Reference;
    if (checker_.interactor) return AnswerSource::Interactor;
    return voters_.programs.empty() ? AnswerSource::Nobody : AnswerSource::Agreement;
}

Digest Oracle::key() const {
    KeyBuilder key("oracle 2");
    if (problem_.reference) key.add("reference", programs_.at(problem_.reference->path)->key);
    for (const auto& voter : voters_.programs) key.add("voter", voter->key);
    if (problem_.format) key.add(problem_.format_is_inferred ? "inferred" : "format", problem_.format->text);
    for (const auto& call : problem_.stress_generators)
        key.add("generator", programs_.at(call.program)->key).add("arguments", call.arguments);
    for (const auto& validator : validators_.usable) {
        if (validator.program) key.add("validator", validator.program->key);
    }
    for (const auto& [name, arguments] : problem_.authoring.secret_settings.validator_arguments)
        key.add(name, arguments);
    return key.add("rules", result_key(test_of("", ""), {checker_, problem_.limits})).finish();
}

std::vector<GeneratedInput> Oracle::generate(Runner& runner, std::uint64_t seed, std::size_t first,
                                             const std::vector<InputScale>& scales,
                                             const std::function<bool()>& stop) {
    const auto& calls = problem_.stress_generators;
    std::vector<GeneratedInput> inputs;
    std::set<fs::path> generators;
    for (InputScale scale : scales) {
        scale.has_trends = true;
        const std::size_t run = first + inputs.size();
        inputs.push_back({.seed = generator_seed(seed, run), .scale = scale});
        if (calls.empty()) continue;
        GeneratedInput& made = inputs.back();
        made.call = calls[run % calls.size()];
        made.call.arguments = expand(made.call.arguments, {{"{seed}", {std::to_string(made.seed)}},
                                                           {"{size}", {std::to_string(scale.size)}}});
        if (made.is_tentative()) continue;
        generators.insert(made.call.program);
        if (const std::size_t turn = run / calls.size();
            turn >= runs_to_prove_generator && turn % spot_check_interval != 0)
            made.validity = Validity::Likely;
    }
    for (const auto& generator : generators) generate_at_once(runner, generator, inputs);
    for (auto& made : inputs) {
        if (stop()) return {};
        if (!calls.empty()) {
            run_generator(runner, made);
        } else if (auto written = random_input(*problem_.format, made.seed, made.scale)) {
            made.text = std::move(written->text);
            made.tape = std::move(written->tape);
        } else {
            made.fault = "the format gives no input: a range is empty, or it asks for too many values";
        }
    }
    validate_at_once(runner, inputs);
    return inputs;
}

void Oracle::run_generator(Runner& runner, GeneratedInput& made) {
    try {
        made.text = remembered(key_of(made), [&] {
            if (!made.text.empty()) return made.text;
            const auto [report, output] =
                run_program(runner, *programs_.at(made.call.program), recording(made));
            if (!report.succeeded())
                throw GeneratorFailure("the generator " + made.origin() + " " + describe_failure(report));
            return output.text();
        });
        made.tape = take_tape(made.text);
    } catch (const GeneratorFailure& failure) {
        if (!made.is_tentative()) throw;
        made.fault = failure.what();
    }
}

bool Oracle::is_repeatable(Runner& runner, const GeneratedInput& made) const {
    if (made.call.program.empty()) return true;
    std::string again = run_program(runner, *programs_.at(made.call.program), recording(made)).output.text();
    take_tape(again);
    return again == made.text;
}

void Oracle::generate_at_once(Runner& runner, const fs::path& generator,
                              std::vector<GeneratedInput>& inputs) {
    std::vector<GeneratedInput*> wanted;
    std::vector<std::string> requests;
    for (auto& made : inputs) {
        if (made.call.program != generator || made.call.arguments.empty() ||
            contains(join(made.call.arguments, ""), "\n") || knows(key_of(made)))
            continue;
        wanted.push_back(&made);
        requests.push_back(join(made.call.arguments, "\n"));
    }
    if (wanted.empty()) return;
    const auto replies = run_batch(runner, *programs_.at(generator), recording(*wanted[0]), requests);
    for (std::size_t index = 0; index < replies.size(); ++index) {
        if (replies[index].exit_code == 0) wanted[index]->text = replies[index].output;
    }
}

void Oracle::validate_at_once(Runner& runner, std::vector<GeneratedInput>& inputs) {
    std::vector<GeneratedInput*> wanted;
    std::vector<std::string> requests;
    for (auto& made : inputs) {
        if (!made.fault.empty() || made.validity != Validity::Unknown || knows(key_of_validation(made)))
            continue;
        made.validity = Validity::Certain;
        wanted.push_back(&made);
        requests.push_back(made.text);
    }
    for (const auto& validator : validators_.usable) {
        if (validator.format) {
            for (GeneratedInput* made : wanted) {
                if (validator.objection(runner, test_of(made->text, ""))) made->validity = Validity::Unknown;
            }
            continue;
        }
        const auto replies =
            run_batch(runner, *validator.program, validator.invocation_for(test_of("", "")), requests);
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            if (replies.empty() || replies[index].exit_code != 42)
                wanted[index]->validity = Validity::Unknown;
        }
    }
    for (const GeneratedInput* made : wanted) {
        if (made->validity == Validity::Certain) remembered(key_of_validation(*made), [] { return ""; });
    }
}

bool Oracle::knows(const Digest& key) {
    const std::scoped_lock lock(mutex_);
    return memory_.contains(key);
}

std::optional<GeneratedInput> Oracle::replay(Runner& runner, const GeneratedInput& original,
                                             const Choices& choices) {
    GeneratedInput made{.call = original.call, .seed = original.seed, .scale = original.scale};
    if (made.call.program.empty()) {
        auto written = make_input(*problem_.format, Chooser(choices));
        if (!written) return std::nullopt;
        made.text = std::move(written->text);
        made.tape = std::move(written->tape);
        return made;
    }
    const std::string script = replay_script(choices);
    made.text =
        remembered(KeyBuilder("replayed").add("call", made.origin()).add("script", script).finish(), [&] {
            const auto [report, output] = run_program(runner, *programs_.at(made.call.program),
                                                      {.arguments = made.call.arguments,
                                                       .input = Content::of(script),
                                                       .limits = generator_limits,
                                                       .environment = {"JUDGEKIT_TAPE=replay"}});
            return report.succeeded() ? output.text() : "";
        });
    made.tape = take_tape(made.text);
    return made.tape ? std::optional(std::move(made)) : std::nullopt;
}

std::string Oracle::objection_to(Runner& runner, const GeneratedInput& input) {
    if (input.validity == Validity::Certain) return "";
    return remembered(key_of_validation(input), [&]() -> std::string {
        const TestData test = test_of(input.text, "");
        for (const auto& validator : validators_.usable) {
            if (const auto objection = validator.objection(runner, test))
                return "the input is rejected by " + *objection;
        }
        return "";
    });
}

Solution Oracle::solve(Runner& runner, const GeneratedInput& input) {
    if (!input.fault.empty()) return {.fault = input.fault};
    if (const std::string objection = input.validity == Validity::Unknown ? objection_to(runner, input) : "";
        !objection.empty())
        return {.fault = objection};
    return remembered_solution(digest_of(input.text), [&] { return solve_afresh(runner, input); });
}

Solution Oracle::solve_for_certain(Runner& runner, const GeneratedInput& input) {
    Solution first = solve(runner, input);
    if (voters_.programs.empty() || !first.fault.empty()) return first;
    return remembered_solution(digest_of("certain " + input.text),
                               [&] { return poll(runner, input, SIZE_MAX, voters_.share); });
}

Solution Oracle::solve_patiently(Runner& runner, const std::string& input) const {
    return problem_.reference ? answer_of(runner, *programs_.at(problem_.reference->path), input, false)
                              : Solution();
}

Solution Oracle::solve_afresh(Runner& runner, const GeneratedInput& input) {
    if (problem_.reference) return ask_reference(runner, input);
    return voters_.programs.empty() ? Solution() : poll(runner, input, 3, 0.5);
}

Solution Oracle::ask_reference(Runner& runner, const GeneratedInput& input) {
    const Digest key =
        KeyBuilder("answer").add("input", input.text).add("brief", input.is_tentative() ? 1 : 0).finish();
    if (const auto stored = stored_answers_ ? stored_answers_->find(key) : std::nullopt)
        return {.answer = from_hexadecimal(*stored)};
    Solution solution =
        answer_of(runner, *programs_.at(problem_.reference->path), input.text, input.is_tentative());
    if (stored_answers_ && solution.fault.empty() &&
        Bytes::of(solution.answer.size()) <= longest_stored_answer &&
        stored_answers_->size() < most_stored_answers)
        stored_answers_->add(key, to_hexadecimal(solution.answer));
    return solution;
}

Solution Oracle::poll(Runner& runner, const GeneratedInput& input, std::size_t voters, double share) {
    std::vector<std::optional<std::string>> outputs;
    if (problem_.reference) outputs.emplace_back(solve(runner, input).answer);
    for (std::size_t index = 0; index < std::min(voters, voters_.programs.size()); ++index) {
        Solution said = answer_of(runner, *voters_.programs[index], input.text, input.is_tentative());
        if (said.was_slow) return said;
        outputs.push_back(said.fault.empty() ? std::optional(std::move(said.answer)) : std::nullopt);
    }
    const auto agreed = agreed_answer(
        outputs, problem_.reference ? 1 : outputs.size(), share,
        [&](const std::string& answer, const std::string& output) {
            return checker_.check(runner, test_of(input.text, answer), Content::of(output)).verdict ==
                   Verdict::AC;
        });
    return agreed ? Solution{.answer = *agreed} : Solution{.fault = "the accepted programs do not agree"};
}

Solution Oracle::answer_of(Runner& runner, const Program& program, const std::string& input,
                           bool is_tentative) const {
    // The reference is often a brute force.
    Limits limits = generator_limits;
    limits.time = is_tentative ? time_for_tentative_input : std::max(limits.time, problem_.limits.time * 5);
    limits.memory = std::max(limits.memory, problem_.limits.memory);
    limits.may_write_files = problem_.limits.may_write_files;
    try {
        return {.answer = answer_by(runner, program, test_of(input, ""), checker_, limits).text()};
    } catch (const ReferenceFailure& failure) {
        return {
            .fault = failure.what(),
            .was_slow = is_tentative && (failure.verdict == Verdict::TLE || failure.verdict == Verdict::MLE)};
    }
}

TestData Oracle::test_of(const std::string& input, const std::string& answer) const {
    TestData test{.input = Content::of(input),
                  .answer = Content::of(answer),
                  .settings = problem_.authoring.secret_settings};
    if (answer_source() == AnswerSource::Nobody) test.settings.checks_output = false;
    return test;
}

Solution Oracle::remembered_solution(const Digest& key, const std::function<Solution()>& compute) {
    // The first character tells an answer from a fault, and from a fault of speed.
    const std::string record = remembered(key, [&] {
        const Solution solution = compute();
        if (solution.fault.empty()) return "+" + solution.answer;
        return (solution.was_slow ? "~" : "-") + solution.fault;
    });
    if (record[0] == '+') return {.answer = record.substr(1)};
    return {.fault = record.substr(1), .was_slow = record[0] == '~'};
}

std::string Oracle::remembered(const Digest& key, const std::function<std::string()>& compute) {
    if (const std::scoped_lock lock(mutex_); memory_.contains(key)) return memory_.at(key);
    std::string value = compute();
    const std::scoped_lock lock(mutex_);
    if (memory_used_ < Bytes::mib(16) && Bytes::of(value.size()) < Bytes::kib(256) &&
        memory_.emplace(key, value).second) {
        memory_used_ += Bytes::of(value.size() + 200);
    }
    return value;
}

}  // namespace judge
