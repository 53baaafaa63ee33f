#include "cli/shared_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/intake/sorting.hpp"
#include "problems/formats/course_rules.hpp"
#include "problems/formats/load.hpp"
#include "programs/toolchain/local_headers.hpp"

namespace judge {

std::vector<Option> SharedFlags::with_output_options(std::vector<Option> own) {
    own.push_back({"--json FILE", &json, "Write the results as JSON; - is standard output"});
    own.push_back({"-q,--quiet", &quiet, "Print only the outcome"});
    own.push_back({"-v,--verbose", &verbose, "Print more detail, and log every run"});
    return own;
}

std::vector<Option> SharedFlags::general_options() {
    return with_output_options(
        {{"-j,--jobs N", &jobs, "Programs to run at once (default: one per core)", Range{1, 256}},
         {"--no-cache", &no_cache, "Reuse no builds and no results"},
         {"--unconfined", &unconfined, "Run even where the host cannot confine programs"}});
}

std::vector<Option> SharedFlags::after(std::vector<Option> own) {
    own.push_back(
        {"--time-limit SECONDS", &time_limit, "CPU time per test, for every language", Range{0.001, 3600}});
    own.push_back(
        {"--memory-limit MIB", &memory_limit, "Memory per test, for every language", Range{1, 1 << 20}});
    own.push_back({"--checker FILE", &checker, "A checker to use instead of the problem's"});
    own.push_back({"--checker-protocol",
                   &checker_protocol,
                   "How to call the checker (default: kattis)",
                   {"kattis", "testlib"}});
    own.push_back({"--compare", &compare, "How to compare outputs (default: as the problem says)",
                   names_in(compare_names)});
    own.push_back({"--float-tolerance ERROR", &float_tolerance,
                   "How far a number may be off, absolutely or relatively", Range{0, 1e9}});
    for (auto& option : general_options()) own.push_back(std::move(option));
    return own;
}

Problem SharedFlags::load(const std::string& argument, const Languages& languages) const {
    try {
        Problem problem =
            load_problem(locate_problem(argument, Installation::of_this_program().problems()), languages);
        apply_to(problem);
        return problem;
    } catch (const fs::filesystem_error& error) {
        throw InputError({error.path1()}, error.code().message());
    }
}

void SharedFlags::apply_to(Problem& problem) const {
    if (time_limit) {
        problem.limits.time = from_seconds(*time_limit);
        problem.timing.limit_is_given = true;
    }
    if (memory_limit) problem.limits.memory = Bytes::mib(*memory_limit);
    for (auto& [language, allowance] : problem.allowances) {
        if (time_limit) allowance.time_factor = 1;
        if (memory_limit) allowance.extra_memory = {};
    }
    if (!checker.empty()) problem.checkers = {existing(checker)};
    set_comparison(problem, value_named(compare_names, compare), float_tolerance,
                   {compare.empty() ? "--float-tolerance" : "--compare"});
    if (!checker.empty() || !checker_protocol.empty()) {
        problem.checking.protocol =
            checker_protocol == "testlib" ? CheckerProtocol::Testlib : CheckerProtocol::Kattis;
    }
}

Arguments SharedFlags::problem_arguments() const {
    Arguments arguments;
    if (time_limit) arguments.push_back(fmt::format("--time-limit={}", *time_limit));
    if (memory_limit) arguments.push_back(fmt::format("--memory-limit={}", *memory_limit));
    if (!compare.empty()) arguments.push_back("--compare=" + compare);
    if (float_tolerance) arguments.push_back(fmt::format("--float-tolerance={}", *float_tolerance));
    if (!checker.empty()) arguments.push_back("--checker=" + checker);
    if (!checker_protocol.empty()) arguments.push_back("--checker-protocol=" + checker_protocol);
    return arguments;
}

fs::path existing(const std::string& argument) {
    std::error_code error;
    if (!fs::exists(argument, error))
        throw InputError({argument}, error ? error.message() : "no such file or folder");
    return argument;
}

std::vector<Option> SourceFlags::after(std::vector<Option> own) {
    own.push_back({"--language ID", &language, "The language, where the file ending does not tell"});
    own.push_back({"-I DIR", &include_folders, "A folder of headers for C and C++; may be repeated"});
    own.push_back({"-D NAME[=VALUE]", &definitions, "A macro for C and C++; may be repeated"});
    return own;
}

Source SourceFlags::read(Engine& engine, const std::string& path, const Problem& problem) const {
    const std::string id = language.empty() ? "" : engine.languages().named(language, {"--language"}).id;
    Source source = read_submission({existing(path), id}, problem, engine.languages(), engine.sources(),
                                    engine.scratch());
    if (!source.language->traits().has_preprocessor) {
        if (!definitions.empty() || !include_folders.empty())
            log::warning("-I and -D do nothing for " + source.language->name);
        return source;
    }
    HeaderFolders folders{.withheld = problem.harness.files};
    if (fs::is_regular_file(path)) folders.beside = fs::absolute(path).parent_path();
    if (!problem.root.empty() && !is_within(fs::canonical(path), fs::canonical(problem.root)))
        folders.withheld.push_back(problem.root);
    for (const auto& folder : include_folders) folders.libraries.push_back(existing(folder));
    add_local_headers(source, folders);
    for (Source& joined : source.with_suites) add_local_headers(joined, folders);
    Arguments flags;
    flags.reserve(definitions.size());
    for (const auto& definition : definitions) flags.push_back("-D" + definition);
    return flags.empty() ? source : source.with_flags(flags);
}

Arguments SourceFlags::arguments() const {
    Arguments given;
    if (!language.empty()) given = {"--language", language};
    for (const auto& folder : include_folders) given.insert(given.end(), {"-I", folder});
    for (const auto& definition : definitions) given.insert(given.end(), {"-D", definition});
    return given;
}

void note_replaced_flags(const Source& source, const Problem& problem) {
    const auto own = problem.flags.find(LanguageId(*source.language));
    if (own == problem.flags.end()) return;
    Arguments lost = source.language->flags;
    std::erase_if(lost, [&](const std::string& usual) {
        // Another standard or level of optimisation is a choice, and no oversight.
        const std::string kind = usual.starts_with("-O") ? "-O" : usual.substr(0, usual.find('='));
        return std::ranges::any_of(own->second,
                                   [&](const std::string& flag) { return flag.starts_with(kind); });
    });
    if (!lost.empty())
        log::note("the problem's 'flags' replace the usual ones, so " + source.language->name +
                  " is built without " + join(lost, " "));
}

}  // namespace judge
