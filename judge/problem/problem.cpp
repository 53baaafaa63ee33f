#include "problem/problem.hpp"

#include "base/text.hpp"
#include "problem/glob.hpp"

namespace judge {

std::string GeneratorCall::text() const {
    return std::string(trim(program.stem().string() + " " + join(arguments, " ")));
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

Limits Problem::limits_for(const std::string& language) const {
    const auto found = allowances.find(language);
    return found == allowances.end() ? limits : found->second.applied_to(limits);
}

}  // namespace judge
