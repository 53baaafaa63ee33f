#include "problems/problem.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "problems/test_kind.hpp"

namespace judge {
namespace {

fs::path first_stand_in(const TestCase& test, const std::vector<std::string>& endings) {
    for (const auto& ending : endings) {
        if (test.stand_ins.contains(ending)) return test.stand_ins.at(ending);
    }
    return test.stand_ins.contains(".interaction") ? "/dev/null" : "";
}

}  // namespace

fs::path TestCase::input_for_students(StandInUse use) const {
    if (use == StandInUse::Display) return first_stand_in(*this, {".in.statement", ".in.download"});
    return first_stand_in(*this, {".in.download", ".in.statement"});
}

fs::path TestCase::answer_for_students(StandInUse use) const {
    if (use == StandInUse::Display) return first_stand_in(*this, {".out", ".ans.statement", ".ans.download"});
    return first_stand_in(*this, {".out", ".ans.download", ".ans.statement"});
}

std::string GeneratorCall::text() const {
    const std::string name = program.empty() ? "format" : program.stem().string();
    return std::string(trim(name + " " + join(arguments, " ")));
}

bool Expectation::covers(const std::string& test) const {
    return tests.empty() || glob_covers(tests, test);
}

std::vector<std::string> Problem::test_names() const {
    std::vector<std::string> names;
    names.reserve(tests.size());
    for (const auto& test : tests) names.push_back(test.name);
    return names;
}

std::set<std::string> Problem::files_to_write() const {
    std::set<std::string> names;
    for (const TestCase& test : tests) {
        names.insert(test.settings.output_name);
        for (const auto& [name, text] : test.settings.writes) names.insert(name);
    }
    return names;
}

bool Problem::has_only_suites() const {
    return !suites.empty() &&
           std::ranges::all_of(tests, [](const TestCase& test) { return test.settings.suite != nullptr; });
}

bool TestSettings::has_printed_answer() const {
    return checks_output && kind->traits.answer == Answer::Printed;
}

bool Problem::allows(const Language& language) const {
    const auto ids = texts_of(languages);
    return ids.empty() || is_among(language.id, ids) || is_among(language.variant_of, ids);
}

fs::path Problem::include_folder_for(const Language& language) const {
    const auto own = include_folders.find(LanguageId(language));
    return own != include_folders.end() ? own->second : root / "include/default";
}

Limits Problem::limits_for(const Language& language) const {
    const LanguageId key(language);
    Limits allowed = allowances.contains(key) ? allowances.at(key).applied_to(limits) : limits;
    // The sanitizer's own records must not cost a right program its grade.
    if (flags.contains(key) && asks_for_leak_check(flags.at(key)))
        allowed.memory = (allowed.memory * 3) + Bytes::mib(64);
    return allowed;
}

std::vector<Finding> Problem::all_remarks() const {
    std::vector<Finding> all = remarks;
    std::vector<fs::path> used = checkers;
    if (!interactor.empty()) used.push_back(interactor);
    for (const auto& file : possible_checkers) {
        const auto holds_it = [&](const fs::path& program) {
            return is_within(fs::weakly_canonical(file), fs::weakly_canonical(program));
        };
        if (std::ranges::any_of(used, holds_it)) continue;
        all.push_back({used.empty() ? Severity::Error : Severity::Warning,
                       {file},
                       "this looks like a checker, and is not used. Name it under 'checker' in judge.yaml, "
                       "or under 'ignore'"});
    }
    return all;
}

void require_whole(const Problem& problem) {
    const std::vector<Finding> remarks = problem.all_remarks();
    const auto error = std::ranges::find(remarks, Severity::Error, &Finding::severity);
    if (error != remarks.end()) throw InputError(error->where, error->message);
    for (const auto& [severity, where, message] : remarks) {
        // The name of a file may give a secret test away.
        const std::string text =
            problem.id + (where.file.empty() ? "" : log::unless_secret(where.text())) + ": " + message;
        if (severity == Severity::Warning) {
            log::warning(text);
        } else {
            log::note(text);
        }
    }
}

}  // namespace judge
