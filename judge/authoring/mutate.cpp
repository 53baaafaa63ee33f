#include "authoring/mutate.hpp"

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "engine/judging.hpp"

namespace judge {
namespace {

struct Mutant {
    std::size_t file = 0;
    Mutation mutation;
    std::shared_ptr<const Program> program;

    [[nodiscard]] Source source(Source reference) const {
        reference.files[file].text = Candidate{{mutation.edit}}.applied_to(reference.files[file].text);
        return reference;
    }
};

Digest binary_of(const Program& program) {
    const Language& language = program.toolchain->language;
    KeyBuilder key("binary");
    for (const auto& file : program.files) {
        if (language.is_interpreted() || !language.is_source(file.name))
            key.add(file.name, file.content.digest());
    }
    return key.finish();
}

std::vector<SubmissionResult> judge_strictly(Engine& engine, const std::vector<Submission>& submissions,
                                             const std::string& stage) {
    auto results =
        judge_submissions(engine, submissions, {.stage = stage, .fail_fast = true, .evidence_limit = 0});
    check_interrupt();
    for (const auto& result : results) {
        if (result.verdict != Verdict::JE) continue;
        const TestResult* test = result.deciding_test();
        throw JudgeError(result.submission + " could not be judged: " +
                         (test != nullptr ? test->name + ": " + test->message : result.message));
    }
    return results;
}

/// The mutants that compile to a binary of their own.
std::vector<Mutant> build_mutants(Engine& engine, const Problem& problem, const Source& reference,
                                  MutationResult& result) {
    std::vector<Mutant> mutants;
    for (std::size_t file = 0; file < reference.files.size(); ++file) {
        const SourceFile& own = reference.files[file];
        if (own.origin != SourceFile::Origin::Author || !reference.language->is_source(own.name)) continue;
        for (auto& mutation : mutations_of(own.text, *reference.language))
            mutants.push_back({file, std::move(mutation)});
    }
    std::set<Digest> binaries;
    engine.pool().run([&](Runner& runner) {
        binaries.insert(binary_of(*engine.build_own(runner, reference, "the reference")));
    });
    engine.anticipate(
        mutants.size(), [&](std::size_t index) { return mutants[index].source(reference); },
        problem.compiler_limits);
    engine.for_each("Building the mutants of " + problem.id, mutants.size(),
                    [&](Runner& runner, std::size_t index) {
                        mutants[index].program =
                            engine.builder()
                                .build(runner, mutants[index].source(reference), problem.compiler_limits)
                                .program;
                    });
    result.not_compiled = std::erase_if(mutants, [](const Mutant& mutant) { return !mutant.program; });
    result.same_binary = std::erase_if(
        mutants, [&](const Mutant& mutant) { return !binaries.insert(binary_of(*mutant.program)).second; });
    return mutants;
}

}  // namespace

std::vector<Mutation> mutations_of(const std::string& source, const Language& language) {
    const Structure code(source, language);
    std::map<std::size_t, std::size_t> token_at;
    for (std::size_t at = 0; at < code.tokens.size(); ++at) token_at[code.offset(at)] = at;
    // Exchanges of variables are too many to build one by one.
    const auto is_one_sign_or_constant = [&](const Edit& edit) {
        const auto token = token_at.find(edit.offset);
        return token != token_at.end() && code.word(token->second).size() == edit.length &&
               code.variable_at(token->second) == nullptr &&
               code.tokens[token->second].kind != Token::Kind::Literal;
    };
    constexpr std::array planted{Mistake::Comparison, Mistake::Operator, Mistake::Condition,
                                 Mistake::OffByOne, Mistake::Name};
    CandidateList list(code);
    language.syntax->add_edits(code, list);
    std::vector<Mutation> mutations;
    for (const Candidate& candidate : list.take()) {
        const Edit& edit = candidate.edits[0];
        const std::string original = source.substr(edit.offset, edit.length);
        if (candidate.edits.size() > 1 || candidate.cost > rank::plausible || contains(original, "\n"))
            continue;
        if (candidate.mistake == Mistake::ExtraStatement ||
            (is_one_sign_or_constant(edit) && edit.replacement.empty())) {
            mutations.push_back({edit, "dropped `" + original + "`"});
        } else if (is_one_sign_or_constant(edit) && std::ranges::count(planted, candidate.mistake) > 0) {
            mutations.push_back(
                {edit, "`" + original + "` to `" + std::string(trim(edit.replacement)) + "`"});
        }
    }
    std::ranges::stable_sort(mutations, {}, [](const Mutation& mutation) { return mutation.edit.offset; });
    return mutations;
}

MutationResult mutate_reference(Engine& engine, const PreparedProblem& prepared,
                                const SearchOptions& options) {
    const Problem& problem = prepared.problem;
    if (!problem.reference)
        throw InputError({problem.root}, "there is no reference solution to plant mistakes in");
    Source reference = engine.sources().example(*problem.reference, problem);
    if (!reference.language->traits().has_statements) {
        throw InputError({problem.reference->path},
                         "mistakes can be planted in C, C++, Java and Python, but not in " +
                             reference.language->name + "; pass another solution with --reference");
    }
    const auto unchanged = judge_strictly(engine, {{&prepared, "the reference", [&] { return reference; }}},
                                          "Judging the reference");
    if (unchanged[0].verdict != Verdict::AC)
        throw JudgeError("the reference itself gets " + code_of(unchanged[0].verdict) +
                         "; see 'judge verify'");

    MutationResult result{.problem = problem.id, .searched = problem.can_make_inputs()};
    const std::vector<Mutant> mutants = build_mutants(engine, problem, reference, result);
    std::vector<Submission> submissions;
    submissions.reserve(mutants.size());
    for (const auto& mutant : mutants) {
        submissions.push_back({&prepared, "the mutant of line " + std::to_string(mutant.mutation.edit.line),
                               [&] { return mutant.source(reference); }});
    }
    const auto verdicts = judge_strictly(engine, submissions, "Judging the mutants of " + problem.id);
    std::vector<const Program*> survivors;
    for (std::size_t index = 0; index < mutants.size(); ++index) {
        if (verdicts[index].verdict != Verdict::AC) continue;
        const auto& [file, mutation, program] = mutants[index];
        const auto lines = split_lines(reference.files[file].text);
        survivors.push_back(program.get());
        result.survived.push_back(
            {reference.files[file].original_name, mutation.edit.line, mutation.description,
             std::string(trim(lines.at(static_cast<std::size_t>(mutation.edit.line) - 1)))});
    }
    result.killed = mutants.size() - survivors.size();
    if (!result.searched || survivors.empty()) return result;

    Oracle oracle(engine, problem);
    engine.for_each("Stress-testing the survivors", survivors.size(), [&](Runner& runner, std::size_t index) {
        auto found = search(runner, oracle, *survivors[index], options).counterexample;
        // A failure that comes and goes would make a test that proves nothing.
        if (found && found->confirmed) result.survived[index].counterexample = std::move(found);
    });
    return result;
}

}  // namespace judge
