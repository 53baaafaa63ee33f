#include "classroom/grading/common_failures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t smallest_class = 5;
constexpr std::size_t fewest_alike = 3;

/// How the programs of a class fare on one test. A team's program counts once.
struct TestTally {
    bool is_passed = false;
    /// The programs that fail in each way.
    std::map<std::string, std::set<std::string>> ways;
    std::vector<Entry*> failed;

    void add(const Student& student, Entry& entry, Verdict verdict, const std::string& way) {
        is_passed |= verdict == Verdict::AC;
        if (!is_failure(verdict) || verdict == Verdict::JE) return;
        ways[code_of(verdict) + way].insert(student.origin);
        failed.push_back(&entry);
    }

    /// Some of a class have mistakes of their own, and so fail a broken test in their own way.
    [[nodiscard]] bool is_common_failure(std::size_t class_size) const {
        const auto is_shared = [](const auto& way) { return way.second.size() >= fewest_alike; };
        return !is_passed && class_size >= smallest_class && std::ranges::any_of(ways, is_shared);
    }
};

/// The messages of limits have each run's own figures.
std::string way_of(const TestResult& test) {
    return test.verdict == Verdict::WA || test.verdict == Verdict::RTE ? test.message : "";
}

/// The first error, without its place.
std::string way_of_build(const std::string& message) {
    const std::size_t start = std::min(message.find("rror: "), message.find("undefined reference"));
    return start == std::string::npos ? message : message.substr(start, message.find('\n', start) - start);
}

bool doubt_failures_on(ClassResults& results, std::size_t problem) {
    std::map<std::string, TestTally> tallies;
    std::set<std::string> programs;
    for (Student& student : results.students) {
        Entry& entry = student.entries[problem];
        const SubmissionResult& result = entry.result;
        if (result.language.empty()) continue;
        programs.insert(student.origin);
        tallies[build_step].add(student, entry, result.tests.empty() ? result.verdict : Verdict::AC,
                                way_of_build(result.message));
        for (const TestResult& test : result.tests)
            tallies[test.name].add(student, entry, test.partial_share() > 0 ? Verdict::AC : test.verdict,
                                   way_of(test));
    }
    const GradedProblem& graded = results.problems[problem];
    std::vector<std::string> suspects;
    std::set<Entry*> held;
    for (const std::string& name : graded.unproven) {
        if (!tallies[name].is_common_failure(programs.size())) continue;
        suspects.push_back(name);
        held.insert(tallies[name].failed.begin(), tallies[name].failed.end());
    }
    const std::string names = clip(join(suspects, ", "), 200);
    for (Entry* entry : held)
        entry->doubts.push_back(
            {Doubt::Holds::UnlessFullMarks,
             fmt::format("no program gets past {}, so the problem may be at fault", names),
             fmt::format("mend {}, or give it 'confirmed: [{}]'", graded.id, names)});
    return !held.empty();
}

}  // namespace

bool doubt_common_failures(ClassResults& results) {
    bool has_doubts = false;
    for (std::size_t problem = 0; problem < results.problems.size() && results.shard.count == 1; ++problem)
        has_doubts |= doubt_failures_on(results, problem);
    return has_doubts;
}

}  // namespace judge
