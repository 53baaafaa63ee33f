#include "insight/review/mistakes.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace judge {
namespace {

struct Failing {
    const Student* student = nullptr;
    const SubmissionResult* result = nullptr;
};
using Group = std::vector<Failing>;

/// Which tests fail and how. With `with_outputs`, also what is wrong on each.
std::string failures_of(const SubmissionResult& result, bool with_outputs) {
    std::string failures;
    for (const TestResult& test : result.tests) {
        if (!is_failure(test.verdict)) continue;
        failures += test.name + " " + code_of(test.verdict) + " " +
                    (with_outputs && test.verdict == Verdict::WA ? test.message : "") + "\n";
    }
    return failures;
}

/// "A name is not defined" for "'total' is not defined".
std::string without_own_names(std::string text) {
    text = text.substr(0, text.find(" It is printed on line"));
    if (text.starts_with('\'')) text.replace(0, text.find('\'', 1) + 1, "A name");
    return text;
}

/// The best hint that is no guess, in words that hold for anyone who has it. Empty if there is none.
struct Cause {
    std::string summary;
    /// What else programs must share to be grouped by it.
    std::string scope;

    auto operator<=>(const Cause&) const = default;  // NOLINT(modernize-use-nullptr)
};

Cause cause_of(const SubmissionResult& result) {
    if (result.hints.empty() || result.hints[0].general_text.starts_with("This is a guess") ||
        is_one_of(result.hints[0].kind, "no-output teacher unstable")) {
        if (result.verdict == Verdict::CE) return {"The program does not compile."};
        return result.count(Verdict::WA) > 0
                   ? Cause()
                   : Cause{std::string("The same tests end in ") + words_for(result.verdict) + ".",
                           failures_of(result, false)};
    }
    const Hint& hint = result.hints[0];
    // These fit many mistakes, which fail different tests.
    const bool is_broad = is_one_of(
        hint.kind,
        "repair index type off-by-one order sign missing-end extra-end returns-none exception crash");
    return {without_own_names(replace_all(replace_all(hint.general_text, " here makes", " makes"),
                                          ", and one is here", "")),
            is_broad ? failures_of(result, false) : ""};
}

Cause cause_of_most(const Group& group) {
    std::map<Cause, std::size_t> counts;
    for (const Failing& member : group) {
        Cause cause = cause_of(*member.result);
        if (++counts[cause] * 2 > group.size()) return cause;
    }
    return {};
}

/// First by their wrong outputs, and then those groups by the hint that most of each have.
std::vector<std::pair<std::string, Group>> grouped(const Group& failing) {
    std::map<std::string, Group> by_output;
    for (const Failing& one : failing)
        by_output[one.result->count(Verdict::WA) > 0 ? failures_of(*one.result, true)
                                                     : "\n" + one.student->person.id]
            .push_back(one);
    std::map<Cause, Group> by_cause;
    std::vector<std::pair<std::string, Group>> groups;
    for (const auto& [outputs, group] : by_output) {
        if (const Cause cause = cause_of_most(group); !cause.summary.empty()) {
            std::ranges::copy(group, std::back_inserter(by_cause[cause]));
            continue;
        }
        const SubmissionResult& result = *group[0].result;
        const TestResult& test = *std::ranges::find(result.tests, Verdict::WA, &TestResult::verdict);
        groups.emplace_back("The same wrong output on " + plural(result.count(Verdict::WA), "test") +
                                ", as on test " + test.name + ": " + clip(test.message, 120),
                            group);
    }
    for (const auto& [cause, group] : by_cause) groups.emplace_back(cause.summary, group);
    return groups;
}

std::vector<std::string> ids_in(const Group& group) {
    std::set<std::string> ids;
    for (const Failing& member : group) ids.insert(member.student->person.id);
    return {ids.begin(), ids.end()};
}

/// The members of a team are one.
std::size_t hand_ins_in(const Group& group) {
    std::set<std::string> origins;
    for (const Failing& member : group) origins.insert(member.student->origin);
    return origins.size();
}

/// Among the tests that most of the group fail.
void add_smallest_input(const Group& group, CommonMistake& mistake) {
    std::map<std::string, std::pair<std::size_t, const Evidence*>> failures;
    for (const Failing& member : group) {
        for (const TestResult& test : member.result->tests) {
            if (!is_failure(test.verdict)) continue;
            ++failures[test.name].first;
            if (test.evidence) failures[test.name].second = test.evidence.get();
        }
    }
    std::size_t most = 0;
    for (const auto& [test, failure] : failures) {
        const auto [count, evidence] = failure;
        if (evidence == nullptr || count < most ||
            (count == most && evidence->input.size() >= mistake.input.size()))
            continue;
        most = count;
        mistake.test = test;
        mistake.input = evidence->input;
    }
}

void add_suspect_tests(const Group& failing, const std::map<std::string, std::size_t>& passes,
                       Review& review) {
    std::map<std::pair<std::string, std::string>, Group> agreeing;
    for (const Failing& one : failing) {
        const SubmissionResult& result = *one.result;
        const std::size_t failures = result.tests.size() - result.count(Verdict::AC);
        if (result.count(Verdict::AC) == 0 || failures != result.count(Verdict::WA) ||
            failures > std::max<std::size_t>(1, result.tests.size() / 5))
            continue;
        for (const TestResult& test : result.tests) {
            if (test.verdict == Verdict::WA && test.evidence)
                agreeing[{test.name, test.message + join(split_words(test.evidence->output), " ")}].push_back(
                    one);
        }
    }
    for (const auto& [output, group] : agreeing) {
        const std::size_t passed_by = passes.contains(output.first) ? passes.at(output.first) : 0;
        // Many students miss the same hard case, but then many others get it right.
        if (hand_ins_in(group) < std::max<std::size_t>(2, 3 * passed_by)) continue;
        const SubmissionResult& result = *group[0].result;
        const Evidence& evidence =
            *std::ranges::find(result.tests, output.first, &TestResult::name)->evidence;
        review.suspect_tests.push_back(
            {result.problem, output.first, ids_in(group), passed_by, evidence.answer, evidence.output});
    }
}

}  // namespace

void find_common_mistakes(ClassResults& results) {
    Review& review = results.review;
    review.mistakes.clear();
    review.suspect_tests.clear();
    for (std::size_t problem = 0; problem < results.problems.size(); ++problem) {
        Group failing;
        std::map<std::string, std::size_t> passes;
        for (const Student& student : results.students) {
            const SubmissionResult& result = student.entries[problem].result;
            if (is_failure(result.verdict) && student.entries[problem].verdict() != Verdict::JE)
                failing.push_back({&student, &result});
            for (const TestResult& test : result.tests)
                passes[test.name] += test.verdict == Verdict::AC ? 1 : 0;
        }
        for (const auto& [summary, group] : grouped(failing)) {
            if (hand_ins_in(group) > 1)
                add_smallest_input(group, review.mistakes.emplace_back(CommonMistake{
                                              results.problems[problem].id, summary, ids_in(group)}));
        }
        add_suspect_tests(failing, passes, review);
    }
    std::ranges::stable_sort(review.mistakes, std::greater(),
                             [](const CommonMistake& mistake) { return mistake.students.size(); });
}

}  // namespace judge
