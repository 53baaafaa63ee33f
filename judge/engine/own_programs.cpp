#include "engine/own_programs.hpp"

#include <algorithm>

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
                const bool is_new = !engine.builder().is_built(runner, source, usual_compiler_limits);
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
            validators.usable.push_back(
                {path.filename(), programs.at(path), problem.validators_accept_with_zero});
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

}  // namespace judge
