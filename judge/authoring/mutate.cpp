#include "authoring/mutate.hpp"

#include "base/text.hpp"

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

std::vector<Suspect> mutants_of_reference(Engine& engine, const PreparedProblem& prepared,
                                          MutationResult& result) {
    const Problem& problem = prepared.problem;
    const auto reference = std::make_shared<const Source>(
        engine.sources().example(problem.reference.value_or(ProgramPath()), problem));
    if (!reference->language->traits().has_statements) return {};
    std::vector<Suspect> suspects;
    for (const Mutant& mutant : build_mutants(engine, problem, *reference, result)) {
        const SourceFile& file = reference->files[mutant.file];
        const int line = mutant.mutation.edit.line;
        suspects.push_back(
            {{file.original_name, line, mutant.mutation.description,
              std::string(trim(split_lines(file.text).at(static_cast<std::size_t>(line) - 1)))},
             [reference, mutant] { return mutant.source(*reference); }});
    }
    return suspects;
}

}  // namespace judge
