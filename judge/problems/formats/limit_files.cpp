#include "problems/formats/limit_files.hpp"

#include <utility>

#include "base/text.hpp"

namespace judge {
namespace {

struct StatedLimit {
    Location where;
    std::string seconds;
};

std::string unquoted(std::string_view value) {
    value = trim(value);
    const bool is_quoted = value.size() > 1 && (value.front() == '"' || value.front() == '\'');
    if (is_quoted) return std::string(value.substr(1, value.find(value.front(), 1) - 1));
    return std::string(trim(value.substr(0, value.find(';'))));
}

std::vector<StatedLimit> read_ini(Problem& problem, const ProblemFiles& files) {
    std::vector<StatedLimit> limits;
    Location where{problem.root / "domjudge-problem.ini"};
    for (const auto& line : split_lines(without_bom(files.start_of(where.file.filename())))) {
        ++where.line;
        const auto equals = line.find('=');
        if (equals == std::string::npos) continue;
        const std::string key = lowercase(trim(line.substr(0, equals)));
        const std::string value = unquoted(line.substr(equals + 1));
        if (key == "timelimit") limits.push_back({where, value});
        if (key == "name" && problem.title == problem.id && !value.empty()) problem.title = to_utf8(value);
        if (is_one_of(key, "special_compare special_run") && !value.empty() && problem.checkers.empty() &&
            problem.interactor.empty())
            problem.remarks.push_back({Severity::Error, where,
                                       key + " names a program on a DOMjudge server. Put it in the problem, "
                                             "and name it under 'checker' in judge.yaml"});
    }
    return limits;
}

}  // namespace

void read_limit_files(Problem& problem, const ProblemFiles& files, bool has_own_limit) {
    std::vector<StatedLimit> limits = read_ini(problem, files);
    if (files.has(".timelimit"))
        limits.push_back(
            {{problem.root / ".timelimit", 1}, std::string(trim(without_bom(files.start_of(".timelimit"))))});
    for (const auto& [where, text] : limits) {
        const auto seconds = parse_number(text);
        if (!seconds || *seconds < 0.001 || *seconds > 3600)
            throw InputError(where,
                             "expected a time limit in seconds, such as 1.5, found '" + clip(text, 40) + "'");
        if (!std::exchange(has_own_limit, true)) {
            problem.limits.time = from_seconds(*seconds);
            problem.timing.limit_is_given = true;
        } else if (problem.limits.time != from_seconds(*seconds)) {
            problem.remarks.push_back({Severity::Warning, where,
                                       "this says " + text + " s, but another file sets the time limit to " +
                                           describe(problem.limits.time)});
        }
    }
}

}  // namespace judge
