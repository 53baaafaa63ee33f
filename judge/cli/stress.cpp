#include "report/stress.hpp"

#include <fmt/format.h>

#include "authoring/statements.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "engine/course_checks.hpp"
#include "engine/sanitizers.hpp"
#include "insight/explain/explain.hpp"
#include "insight/stress/guessed_search.hpp"
#include "insight/stress/own_tests.hpp"
#include "insight/stress/saving.hpp"
#include "insight/stress/search.hpp"
#include "insight/stress/slowest.hpp"

namespace judge {
namespace {

struct StressFlags {
    std::vector<std::string> operands;
    std::string generator;
    std::string generator_arguments;
    std::string reference;
    std::string validator;
    std::string format;
    std::string constraints;
    std::optional<std::int64_t> runs;
    std::optional<double> seconds;
    std::optional<std::int64_t> seed;
    bool save = false;
    bool slowest = false;
    SourceFlags source;
    SharedFlags shared;
};

Problem load_problem_for(const StressFlags& flags, const Languages& languages) {
    const bool is_loose = flags.operands.size() == 1;
    if (flags.operands.size() > 2 || (is_loose && flags.generator.empty() && flags.format.empty()))
        throw InputError(
            "give PROBLEM SUBMISSION, or SUBMISSION with --format or --generator; see 'judge stress --help'");
    if (flags.generator.empty() && !flags.generator_arguments.empty())
        throw InputError("--generator-args needs --generator");
    Problem problem =
        is_loose ? Problem{.id = "the stress test"} : flags.shared.load(flags.operands[0], languages);
    if (is_loose) flags.shared.apply_to(problem);
    if (!problem.reference && !flags.reference.empty()) problem.reference = {existing(flags.reference)};
    if (flags.save) require_room_for_tests(problem);
    if (flags.save && !problem.reference && problem.interactor.empty())
        throw InputError("--save needs an answer to save: pass --reference");
    return problem;
}

/// The problem's own tests have been made by then, so a brute force never has to solve them.
Problem problem_to_stress(const StressFlags& flags, const PreparedProblem& prepared) {
    Problem problem = prepared.problem;
    if (!flags.format.empty()) {
        problem.format = std::make_shared<const InputFormat>(flags.format, Location{"--format"});
        problem.stress_generators.clear();
    }
    if (!flags.generator.empty()) {
        problem.stress_generators = {
            {existing(flags.generator),
             split_words(flags.generator_arguments.empty() ? "{seed}" : flags.generator_arguments)}};
    }
    if (!flags.reference.empty()) problem.reference = {existing(flags.reference)};
    if (!flags.validator.empty()) {
        problem.validators = {existing(flags.validator)};
        problem.validators_accept_with_zero = true;
    }
    if (!flags.constraints.empty() && problem.can_make_inputs())
        throw InputError(
            "--constraints is for an input whose format is inferred, and this one has a format or a "
            "generator");
    return problem;
}

std::string statement_for(const StressFlags& flags, const Problem& problem) {
    if (flags.constraints.empty()) return text_of_statement(problem);
    constexpr Bytes most = Bytes::mib(1);
    std::string text = flags.constraints == "-" ? read_pasted("--constraints", most)
                                                : read_input_file(existing(flags.constraints), most);
    if (text.starts_with("%PDF"))
        throw InputError({flags.constraints}, "is a PDF; copy its limits into a text file");
    return text;
}

/// Empty if the problem or the flags say what an input is.
std::optional<FormatGuesses> guesses_for(const StressFlags& flags, const Problem& problem,
                                         const PreparedProblem& prepared) {
    if (problem.can_make_inputs()) return std::nullopt;
    auto guesses = guess_formats(inputs_to_infer_from(prepared.tests), statement_for(flags, problem));
    if (!guesses)
        throw InputError({problem.root},
                         "no input format was found that fits the tests: describe it with --format, or pass "
                         "a --generator");
    if (!flags.constraints.empty() && guesses->understood.empty())
        log::warning("no limit in --constraints fits a value of the tests");
    return guesses;
}

std::string repeat_command(const StressFlags& flags, const StressResult& result) {
    std::string command = "judge stress";
    const auto add = [&](const std::string& name, const std::string& value) {
        if (!value.empty()) command += " " + name + (value.starts_with('-') ? "=" : " ") + shell_quote(value);
    };
    for (const auto& operand : flags.operands) command += " " + shell_quote(operand);
    add("--generator", flags.generator);
    add("--generator-args", flags.generator_arguments);
    add("--reference", flags.reference);
    add("--validator", flags.validator);
    add("--format", flags.format);
    add("--constraints", flags.constraints);
    if (flags.slowest) command += " --slowest";
    for (const auto& word : flags.source.arguments()) command += " " + shell_quote(word);
    for (const auto& word : flags.shared.problem_arguments()) command += " " + shell_quote(word);
    return fmt::format("{} --seed {} --runs {}", command, flags.seed.value_or(1), result.runs_to_repeat);
}

SearchOptions search_options(const StressFlags& flags, const Engine& engine) {
    SearchOptions options{.seed = static_cast<std::uint64_t>(flags.seed.value_or(1)),
                          .is_thorough = true,
                          .shrink_time = std::chrono::seconds(60),
                          .survives_interrupt = true,
                          .progress = engine.options().progress};
    if (flags.runs) options.runs = static_cast<std::size_t>(*flags.runs);
    if (flags.seconds || !flags.runs) options.time = from_seconds(flags.seconds.value_or(10));
    options.on_failure = [](const Counterexample& found) {
        log::note(fmt::format("found {} on '{}'; shrinking it",
                              found.limits_are_inferred ? "a difference" : code_of(found.verdict),
                              replace_all(trim(clip(found.input, 60)), "\n", " / ")));
    };
    return options;
}

/// One stress test, from the flags to what is printed.
class StressTest {
public:
    explicit StressTest(const StressFlags& flags)
        : flags_(flags),
          console_(flags.shared),
          engine_(console_.engine_options()),
          submission_(flags.operands.back()) {}

    ExitCode run() {
        Problem own = load_problem_for(flags_, engine_.languages());
        const Source source = flags_.source.read(engine_, submission_, own);
        note_replaced_flags(source, own);
        const PreparedProblem prepared = prepare(engine_, std::move(own));
        Problem problem = problem_to_stress(flags_, prepared);
        guesses_ = guesses_for(flags_, problem, prepared);
        if (guesses_) {
            problem = with_guessed_format(problem, *guesses_, guesses_->usual);
            print_guesses(*guesses_, prepared.tests.size());
        }
        Problem without_answers = problem;
        without_answers.reference.reset();
        Oracle oracle(engine_, flags_.slowest ? without_answers : problem);
        const Build build = build_as(source, problem, BuildMode::Normal);
        StressResult result;
        if (build.program) {
            result = flags_.slowest ? search_slowest(engine_.pool(), oracle, *build.program,
                                                     search_options(flags_, engine_))
                                    : search_for_failure(oracle, prepared, source, *build.program);
            if (result.format.empty() && problem.format) result.format = problem.format->text;
            console_.print(flags_.slowest && !result.counterexample
                               ? render_slowest(result, submission_,
                                                problem.limits_for(*source.language).time, console_.style(),
                                                console_.detail())
                               : render_stress(result, submission_, console_.style(), console_.detail()));
        } else {
            result.counterexample = {.verdict = Verdict::CE, .message = build.message};
            console_.print(render_result({.submission = submission_,
                                          .problem = problem.id,
                                          .verdict = Verdict::CE,
                                          .message = build.message},
                                         console_.style(), console_.detail()));
        }
        if (result.counterexample && !was_interrupted())
            result.hints = explain_counterexample(engine_, oracle, source, *result.counterexample);
        if (console_.detail() != Detail::VerdictOnly)
            console_.print(render_hints(result.hints, source.own_texts(), console_.style()));
        console_.write(flags_.shared.json, [&](const TextSink& sink) {
            sink(stress_json(result, static_cast<std::uint64_t>(flags_.seed.value_or(1))));
        });
        if (build.program && result.counterexample && !flags_.slowest)
            print_line("repeat: ", one_line(repeat_command(flags_, result)));
        if (build.program && flags_.save) save(problem, prepared.tests, result);
        return result.counterexample ? ExitCode::Failure : ExitCode::Success;
    }

private:
    void print_line(std::string_view label, const std::string& text) {
        if (console_.detail() != Detail::VerdictOnly)
            console_.print("  " + console_.style().bold(label) + printable(text) + "\n");
    }

    void print_guesses(const FormatGuesses& guesses, std::size_t tests) {
        print_line("format: ", shell_quote(guesses.stages[guesses.usual].text) +
                                   "\n          inferred from " + plural(tests, "test") +
                                   (guesses.understood.empty() ? "" : " and the statement") +
                                   "; correct it with --format");
        if (!guesses.understood.empty()) print_line("limits: ", join(guesses.understood, ", "));
        constexpr std::size_t most_shown = 8;
        for (std::size_t index = 0; index < std::min(guesses.unread.size(), most_shown); ++index)
            print_line("unread: ", clip(guesses.unread[index], 160));
        if (guesses.unread.size() > most_shown)
            print_line("unread: ", fmt::format("and {} more", guesses.unread.size() - most_shown));
    }

    Build build_as(const Source& source, const Problem& problem, BuildMode mode) {
        Build build;
        engine_.pool().run([&](Runner& runner) {
            build = engine_.builder().build(runner, source, problem.compiler_limits, mode);
        });
        return build;
    }

    StressResult search_for_failure(Oracle& oracle, const PreparedProblem& prepared, const Source& source,
                                    const Program& program) {
        SearchOptions options = search_options(flags_, engine_);
        engine_.pool().run([&](Runner& runner) { check_reference(runner, oracle, prepared.tests); });
        const OwnTestsResult own = try_own_tests(engine_, prepared, source);
        if (own.failure) {
            log::note(fmt::format("found {} on the problem's {}; looking for a smaller input",
                                  code_of(own.failure->found.verdict), own.failure->found.origin));
            options.known_failure = own.failure;
            options.on_failure = [](const Counterexample&) {};
            if (!flags_.runs && !flags_.seconds) options.time = std::chrono::seconds(5);
        }
        if (oracle.answer_source() == AnswerSource::Nobody && can_watch(*source.language, Watch::Faults) &&
            !program.sanitized)
            options.sanitized = working_sanitized_build(source, oracle.problem());
        // The hints will need this build.
        options.while_shrinking = [&](Runner& runner) {
            try {
                if (can_watch(*source.language, Watch::Faults))
                    build_sanitized(engine_, runner, source, oracle.problem(), Watch::Faults);
            } catch (const JudgeError& error) {
                log::debug(error.what());
            }
        };
        StressResult result = guesses_ && !own.failure
                                  ? search_guesses(engine_, oracle.problem(), *guesses_, program, options)
                                  : search(engine_.pool(), oracle, program, options);
        result.fails_own_test = own.failure.has_value();
        result.own_tests_passed = own.passed;
        return result;
    }

    /// Null, with a warning, where the host cannot run sanitizers.
    std::shared_ptr<const Program> working_sanitized_build(const Source& source, const Problem& problem) {
        try {
            Build build;
            engine_.pool().run([&](Runner& runner) {
                build = build_sanitized(engine_, runner, source, problem, Watch::Faults);
            });
            return build.program;
        } catch (const JudgeError& error) {
            log::warning("the search runs without sanitizers", error.what());
            return nullptr;
        }
    }

    void save(const Problem& problem, const std::vector<PreparedTest>& tests, const StressResult& result) {
        if (!result.counterexample && !flags_.slowest) return;
        Counterexample test = result.counterexample.value_or(Counterexample{.input = result.slowest.text});
        if (test.shrinking == Counterexample::Shrinking::OwnTest) return;
        if (flags_.slowest) {
            Oracle oracle(engine_, problem);
            Solution solution;
            engine_.pool().run(
                [&](Runner& runner) { solution = oracle.solve_patiently(runner, test.input); });
            if (!solution.fault.empty()) throw JudgeError("the input was not saved: " + solution.fault);
            test.answer = solution.answer;
        }
        console_.print("  " + console_.style().bold("saved:  ") +
                       one_line(save_in_fitting_group(engine_, problem, tests, test).native()) + "\n");
    }

    const StressFlags& flags_;
    Console console_;
    Engine engine_;
    const std::string& submission_;
    std::optional<FormatGuesses> guesses_;
};

}  // namespace

Command stress_command_line() {
    const auto flags = std::make_shared<StressFlags>();
    return {
        "stress", "Search for an input that a program fails on, and shrink it",
        "judge stress samples solution.cpp --reference brute.cpp\n  judge stress --format 'n:1..9; array(n, "
        "-20..20)' --reference brute.cpp solution.cpp",
        flags->shared.after(flags->source.after(
            {{"FILES", &flags->operands,
              "PROBLEM SUBMISSION, or only SUBMISSION with --format or --generator"},
             {"--format TEXT", &flags->format,
              "What an input looks like (default: as the problem says, or inferred from its tests)"},
             {"--constraints FILE", &flags->constraints,
              "A statement or its limits, or - to paste them (default: the problem's own statement)"},
             {"--generator FILE", &flags->generator, "A program that prints one input, given a seed"},
             {"--generator-args TEXT", &flags->generator_arguments,
              "Its arguments, with {seed} and {size} (default: {seed})"},
             {"--reference FILE", &flags->reference,
              "A solution that you trust; without one, only crashes and limits count"},
             {"--validator FILE", &flags->validator,
              "A program that exits with 0 or 42 on a valid input; allows shrinking"},
             {"--slowest", &flags->slowest, "Look for the input that takes the most CPU time"},
             {"--runs N", &flags->runs, "Stop after this many inputs", Range{1, 1e12}},
             {"--seconds S", &flags->seconds, "Stop after this long (default: 10, without --runs)",
              Range{0.001, 1e7}},
             {"--seed N", &flags->seed, "Chooses the inputs (default: 1)", Range{0, 9e18}},
             {"--save", &flags->save, "Add the counterexample to the problem as a test"}})),
        [flags] { return StressTest(*flags).run(); }};
}

}  // namespace judge
