#include "classroom/publish/junit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/markup.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

/// GitLab keeps one of any two cases whose names agree in their letters and digits.
class UniqueNames {
public:
    std::string make(const std::string& suite, const std::string& name) {
        std::string key = lowercase(suite + name);
        std::erase_if(key, [](char byte) { return !is_digit(byte) && (byte < 'a' || byte > 'z'); });
        const int earlier = uses_[key]++;
        return earlier == 0 ? name : make(suite, fmt::format("{} (no. {})", name, earlier + 1));
    }

private:
    std::map<std::string, int> uses_;
};

struct Case {
    std::string name;
    Verdict verdict;
    Duration time{};
    std::string reason;
};

std::vector<Case> cases_of(const ShownWork& work) {
    std::vector<Case> cases;
    cases.reserve(work.tests.size() + 1);
    for (const ShownTest& test : work.tests)
        cases.push_back({test.name, test.verdict, test.cpu, test.decides ? work.summary : test.failure});
    // A hold is no test's fault, and must not pass for success.
    if (!work.tests.empty() && !is<Held>(work.outcome)) return cases;
    const bool is_left_out_for_zero = work.verdict == Verdict::SKIP && points_of(work.outcome);
    cases.push_back({.name = work.verdict == Verdict::CE ? "compile" : "submission",
                     .verdict = is_left_out_for_zero ? Verdict::WA : work.verdict,
                     .reason = work.summary});
    return cases;
}

std::string outcome_xml(const Case& one, bool is_points_only) {
    if (one.verdict == Verdict::AC) return {};
    if (one.verdict == Verdict::SKIP) return "<skipped>not run</skipped>";
    return fmt::format(
        R"(<{0} type="{1}" message="{2}">{3}</{0}>)", one.verdict == Verdict::JE ? "error" : "failure",
        is_points_only ? "points" : code_of(one.verdict),
        is_points_only ? "points were lost" : words_for(one.verdict), escaped(trim(one.reason)));
}

}  // namespace

void write_junit(const StudentView& view, const TextSink& sink) {
    sink("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    UniqueNames names;
    for (const auto& student : view.students()) {
        for (const ShownWork& work : student.works) {
            const std::string suite = one_line(work.problem + "." + student.id);
            const auto cases = cases_of(work);
            const auto count = [&](Verdict verdict) {
                return std::ranges::count(cases, verdict, &Case::verdict);
            };
            std::string body;
            Duration total{};
            for (const auto& one : cases) {
                total += one.time;
                body +=
                    fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.4f}\">{}</testcase>\n",
                                escaped(suite), escaped(names.make(suite, one_line(one.name))),
                                in_seconds(one.time), outcome_xml(one, work.is_points_only));
            }
            sink(
                fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
                            "skipped=\"{}\" time=\"{:.3f}\">\n{}  </testsuite>\n",
                            escaped(suite), cases.size(),
                            std::ranges::count_if(cases, is_failure, &Case::verdict) - count(Verdict::JE),
                            count(Verdict::JE), count(Verdict::SKIP), in_seconds(total), body));
        }
    }
    sink("</testsuites>\n");
}

}  // namespace judge
