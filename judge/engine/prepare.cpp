#include "engine/prepare.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "engine/case_list.hpp"
#include "engine/keyboard_runs.hpp"
#include "engine/requirements.hpp"
#include "engine/saved_text.hpp"
#include "engine/test_run.hpp"
#include "engine/time_limit.hpp"
#include "problems/inputs/generation.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

/// A solution gets the files and flags that any submission gets.
Source load_own_program(const Engine& engine, const Problem& problem, const fs::path& path) {
    if (problem.reference && problem.reference->path == path)
        return engine.sources().example(*problem.reference, problem);
    if (std::ranges::count(problem.tests, path, &TestCase::solution) > 0)
        return engine.sources().example({path}, problem);
    return engine.sources().helper(path, problem);
}

/// The program that writes the test's answer, or empty if none has to.
fs::path solution_for(const TestCase& test, const Problem& problem) {
    if (!test.needs_solution()) return {};
    return test.solution.empty() && problem.reference ? problem.reference->path : test.solution;
}

class TestMaker {
public:
    TestMaker(Engine& engine, const Problem& problem, const OwnPrograms& programs, const Checker& checker)
        : store_(engine.store()),
          scratch_(engine.scratch()),
          problem_(problem),
          programs_(programs),
          checker_(checker),
          ledger_(store_.ledger(KeyBuilder("generated tests").add("problem", problem.id).finish())) {}

    TestData make(Runner& runner, const TestCase& test) {
        TestData data = read_stored_test(test);
        for (const auto& [name, text] : test.given_files)
            data.files.push_back({name, store_.keep(Content::of(text))});
        if (repair(data.input) + repair(data.answer) > 0) ++repaired_;
        if (test.generator) {
            data.input = generate(runner, *test.generator);
        } else if (test.input_file.empty()) {
            data.input = store_.keep(Content::of(test.input_text));
        }
        if (test.answer_text) data.answer = store_.keep(Content::of(*test.answer_text));
        if (const fs::path solution = solution_for(test, problem_); !solution.empty())
            data.answer = solve(runner, *programs_.at(solution), data);
        return data;
    }

    [[nodiscard]] std::size_t repaired() const { return repaired_; }

private:
    int repair(Content& content) {
        if (!needs_unix_form(content)) return 0;
        const OwnedFolder folder = scratch_.make_folder();
        const fs::path file = folder.path() / "test";
        content = cached(KeyBuilder("unix form 1").add("saved", content.digest()), [&] {
            writing_to(file, [&] { write_unix_form(content, Fd::open(file, O_WRONLY | O_CREAT)); });
            return Content::at(file);
        });
        return 1;
    }

    Content cached(const KeyBuilder& fields, const std::function<Content()>& make_it) {
        const Digest key = fields.finish();
        if (const auto digest = ledger_->find(key)) {
            if (auto content = store_.find({*digest})) return *std::move(content);
        }
        const Content output = make_it();
        Content kept = store_.keep(output);
        ledger_->add(key, output.digest().hex);
        return kept;
    }

    Content generate(Runner& runner, const GeneratorCall& call) {
        if (call.program.empty()) {
            return cached(
                KeyBuilder("input from a format 1")
                    .add("format", problem_.format->text)
                    .add("arguments", call.arguments),
                [&] {
                    return Content::of(input_for_test(*problem_.format, call.arguments, call.declared_at));
                });
        }
        const Program& program = *programs_.at(call.program);
        return cached(
            KeyBuilder("input 1").add("program", program.key).add("arguments", call.arguments), [&] {
                const auto [report, output] =
                    run_program(runner, program, {.arguments = call.arguments, .limits = own_program_limits});
                if (!report.succeeded())
                    throw JudgeError("the generator '" + call.text() + "' " + describe_failure(report));
                return output;
            });
    }

    Content solve(Runner& runner, const Program& program, const TestData& test) {
        KeyBuilder key("answer 1");
        key.add("program", program.key)
            .add("arguments", test.settings.submission_arguments)
            .add("input", test.input.digest());
        if (!problem_.interactor.empty()) key.add("interactor", programs_.at(problem_.interactor)->key);

        Limits limits = own_program_limits;
        limits.may_write_files = problem_.limits.may_write_files;
        limits.may_start_processes = problem_.limits.may_start_processes;
        key.add("rules", result_key(test, {Checker(), limits}));
        return cached(key, [&] { return answer_by(runner, program, test, checker_, limits); });
    }

    const Store& store_;
    Scratch& scratch_;
    const Problem& problem_;
    const OwnPrograms& programs_;
    const Checker& checker_;
    std::unique_ptr<Ledger> ledger_;
    std::atomic<std::size_t> repaired_ = 0;
};

std::vector<fs::path> programs_needed(const Problem& problem) {
    std::vector<fs::path> paths = checking_programs(problem);
    for (const auto& test : problem.tests) {
        if (test.generator && !test.generator->program.empty()) paths.push_back(test.generator->program);
        if (const fs::path solution = solution_for(test, problem); !solution.empty())
            paths.push_back(solution);
    }
    return paths;
}

Content stored(const fs::path& path) {
    try {
        return path.empty() || path == "/dev/null" ? Content() : Content::at(path);
    } catch (const std::system_error& error) {
        throw InputError({path}, error.code().message());
    }
}

std::shared_ptr<const Disclosure> disclosure_of(const TestCase& test) {
    if (!test.settings.full_feedback && test.stand_ins.empty()) return nullptr;
    Disclosure disclosure{.full_feedback = test.settings.full_feedback};
    if (const fs::path file = test.input_for_students(StandInUse::Display); !file.empty())
        disclosure.input = preview(stored(file));
    if (const fs::path file = test.answer_for_students(StandInUse::Display); !file.empty())
        disclosure.answer = preview(stored(file));
    return std::make_shared<const Disclosure>(std::move(disclosure));
}

void note_answer_words(Problem& problem, std::vector<PreparedTest>& tests) {
    const auto allows_prompts = [](const PreparedTest& test) {
        return test.data.settings.comparison.allows_prompts;
    };
    if (std::ranges::none_of(tests, allows_prompts)) return;
    std::vector<TestData> data;
    std::ranges::transform(tests, std::back_inserter(data), &PreparedTest::data);
    const auto words = answer_words_among(data);
    for (auto& test : tests) test.data.settings.answer_words = words;
    problem.authoring.secret_settings.answer_words = words;
}

/// A right program must be able to print each answer, and to print it in UTF-8.
void check_answers(Problem& problem, const std::vector<PreparedTest>& tests) {
    if (tests.empty() || !problem.interactor.empty()) return;
    const auto& largest = *std::ranges::max_element(
        tests, {}, [](const PreparedTest& test) { return test.data.answer.size(); });
    const Bytes size = largest.data.answer.size();
    if (problem.output_limit_follows_answers)
        problem.limits.output = std::max(problem.limits.output, Bytes::mib((size * 2).in_mib() + 1));
    if (size > problem.limits.output) {
        // To a checker, an answer may be any kind of help.
        problem.remarks.push_back({problem.checkers.empty() ? Severity::Error : Severity::Warning,
                                   largest.source.declared_at,
                                   fmt::format("the answer has {}, which is more than the output limit of "
                                               "{}; raise 'output' under 'limits' in problem.yaml",
                                               describe(size), describe(problem.limits.output))});
    }
    const auto odd = std::ranges::find_if(
        tests, [](const PreparedTest& test) { return is_in_other_encoding(test.data.answer); });
    if (odd != tests.end() && problem.checkers.empty())
        problem.remarks.push_back({Severity::Warning, odd->source.declared_at,
                                   "the answer is not in the UTF-8 encoding, so a program that prints UTF-8 "
                                   "will fail; save it as UTF-8"});
}

}  // namespace

OwnPrograms::OwnPrograms(Engine& engine, const Problem& problem, const std::vector<fs::path>& paths) {
    std::vector<fs::path> distinct;
    for (const auto& path : paths) {
        if (entries_.try_emplace(path).second) distinct.push_back(path);
    }
    engine.for_each(
        "Building the programs of " + problem.id, distinct.size(), [&](Runner& runner, std::size_t index) {
            const fs::path& path = distinct[index];
            Entry& entry = entries_.at(path);
            try {
                const Source source = load_own_program(engine, problem, path);
                const bool is_new = !engine.builder().recall(runner, source, usual_compiler_limits);
                entry.program = engine.build_own(runner, source, path);
                // This wait comes once for a problem, and shortens the one for each submission.
                if (is_new && source.language->precompiles_headers)
                    engine.builder().headers_for(runner, source).build_commonest(runner);
            } catch (const std::runtime_error&) {
                entry.failure = std::current_exception();
            }
        });
}

const std::shared_ptr<const Program>& OwnPrograms::at(const fs::path& path) const {
    const Entry& entry = entries_.at(path);
    if (entry.failure) std::rethrow_exception(entry.failure);
    return entry.program;
}

Checker build_checker(const Problem& problem, const OwnPrograms& programs) {
    std::vector<std::shared_ptr<const Program>> checkers;
    checkers.reserve(problem.checkers.size());
    for (const auto& path : problem.checkers) checkers.push_back(programs.at(path));
    return {checkers, problem.interactor.empty() ? nullptr : programs.at(problem.interactor),
            problem.checking};
}

std::vector<fs::path> checking_programs(const Problem& problem) {
    std::vector<fs::path> paths = problem.checkers;
    if (!problem.interactor.empty()) paths.push_back(problem.interactor);
    return paths;
}

Validators build_validators(Engine& engine, const Problem& problem) {
    const OwnPrograms programs(engine, problem, problem.validators);
    Validators validators;
    if (problem.format) validators.usable.push_back({.name = "the format", .format = problem.format});
    for (const auto& path : problem.validators) {
        try {
            validators.usable.push_back({path.filename(), programs.at(path),
                                         problem.validators_accept_with_zero || path.extension() == ".ctd"});
        } catch (const UnknownLanguage&) {
            validators.findings.push_back(
                {Severity::Note, {path}, "not run: judge does not know its language"});
        } catch (const MissingToolchain& error) {
            validators.findings.push_back({Severity::Note, {path}, std::string("not run: ") + error.what()});
        } catch (const std::runtime_error& error) {
            validators.findings.push_back({Severity::Error, {path}, error.what()});
        }
    }
    return validators;
}

TestData read_stored_test(const TestCase& test) {
    TestData data{
        .input = stored(test.input_file), .answer = stored(test.answer_file), .settings = test.settings};
    for (const auto& [name, file] : test.named_files) data.files.push_back({name, stored(file)});
    if (test.extra_files.empty()) return data;
    for (const auto& entry : fs::recursive_directory_iterator(test.extra_files)) {
        if (entry.is_regular_file())
            data.files.push_back({entry.path().lexically_relative(test.extra_files), stored(entry)});
    }
    std::ranges::sort(data.files, {}, &NamedContent::name);
    return data;
}

PreparedProblem prepare_tests(Engine& engine, Problem problem, Pictures pictures) {
    if (!problem.root.empty()) engine.protect(problem.root);
    if (!problem.archive.empty()) engine.protect(problem.archive);
    if (problem.reference) engine.protect(problem.reference->path);
    const bool draws = pictures == Pictures::Yes && !problem.visualizer.empty();
    std::vector<fs::path> paths = programs_needed(problem);
    if (draws) paths.push_back(problem.visualizer);
    const OwnPrograms programs(engine, problem, paths);
    PreparedProblem prepared{.tests = std::vector<PreparedTest>(problem.tests.size())};
    try {
        prepared.checker = build_checker(problem, programs);
    } catch (const JudgeError& error) {
        prepared.failure = error.what();
    }
    try {
        if (draws) prepared.visualizer = programs.at(problem.visualizer);
    } catch (const std::runtime_error& error) {
        log::warning(problem.id + " will have no pictures", error.what());
    }

    TestMaker maker(engine, problem, programs, prepared.checker);
    engine.for_each("Making the tests of " + problem.id, problem.tests.size(),
                    [&](Runner& runner, std::size_t index) {
                        PreparedTest& test = prepared.tests[index];
                        test.source = problem.tests[index];
                        test.disclosure = disclosure_of(test.source);
                        try {
                            test.data = maker.make(runner, test.source);
                        } catch (const JudgeError& error) {
                            test.failure = error.what();
                        }
                    });
    if (maker.repaired() > 0) {
        log::note(fmt::format("{}: {} saved on Windows; programs get UTF-8 with LF line ends and no BOM",
                              problem.id, plural(maker.repaired(), "test")));
    }
    note_answer_words(problem, prepared.tests);
    check_answers(problem, prepared.tests);
    prepared.problem = std::move(problem);
    check_requirements(engine, prepared);
    list_cases_of_reference(engine, prepared);
    return prepared;
}

PreparedProblem prepare(Engine& engine, Problem problem, Pictures pictures) {
    PreparedProblem prepared = prepare_tests(engine, std::move(problem), pictures);
    require_whole(prepared.problem);
    if (!prepared.problem.timing.limit_is_given) infer_time_limit(engine, prepared);
    return prepared;
}

}  // namespace judge
