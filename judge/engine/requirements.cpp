#include "engine/requirements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/log.hpp"
#include "problems/kinds/kinds.hpp"
#include "programs/languages/arrangement.hpp"

namespace judge {
namespace {

bool is_among_libraries(const std::string& package, const Problem& problem) {
    return std::ranges::any_of(problem.libraries, [&](const ListedPath& library) {
        return lowercase(library.path.stem().native()) == lowercase(replace_all(package, "-", "_"));
    });
}

}  // namespace

void check_requirements(Engine& engine, PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    if (problem.requirements.empty()) return;
    const auto& languages = engine.languages().all();
    const auto language = std::ranges::find_if(languages, [&](const Language& one) {
        return !one.traits().requirements_script.empty() && problem.allows(one);
    });
    if (language == languages.end()) return;
    const std::string script =
        language_part(engine.options().installation, *language, language->traits().requirements_script);
    RunOutcome outcome;
    fs::path tool;
    engine.pool().run([&](Runner& runner) {
        const auto program =
            engine.build_own(runner, source_from_text(*language, script), "the check of requirements.txt");
        tool = program->toolchain->tool;
        outcome = run_program(
            runner, *program,
            {.input = Content::of(text_of_file(problem.requirements)), .limits = own_program_limits});
    });
    if (!outcome.report.succeeded())
        throw JudgeError("the check of requirements.txt has failed:\n" + outcome.report.errors_end);
    Arguments missing;
    for (const std::string& line : split_lines(outcome.output.text())) {
        const Arguments words = split_words(line);
        if (words.size() == 2 && !is_among_libraries(words[1], problem)) missing.push_back(words[1]);
        if (words.size() == 4)
            log::warning(fmt::format("{} asks for {} {}, and {} is installed", problem.requirements.string(),
                                     words[1], words[2], words[3]));
    }
    if (missing.empty()) return;
    prepared.missing_packages =
        fmt::format("{} names packages that {} lacks: {}. Install them with: {} -m pip install -r {}",
                    problem.requirements.string(), tool.string(), join(missing, ", "), tool.string(),
                    shell_quote(problem.requirements.native()));
}

}  // namespace judge
