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

std::vector<Case> cases_of(const Entry& entry) {
    const SubmissionResult& result = entry.result;
    if (result.tests.empty()) {
        Case whole{.name = result.verdict == Verdict::CE ? "compile" : "submission",
                   .verdict = result.verdict,
                   .reason = render_entry(entry, {}, Detail::Summary)};
        const bool is_left_out_for_zero = result.verdict == Verdict::SKIP && result.score;
        if (is_left_out_for_zero) whole.verdict = Verdict::WA;
        return {whole};
    }
    std::vector<Case> cases;
    for (const auto& test : result.tests) {
        const bool decides = &test == result.deciding_test();
        cases.push_back({test.name, test.verdict, test.cpu,
                         decides ? render_entry(entry, {}, Detail::Summary) : render_failure(test, {})});
    }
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
    const ClassResults& results = view.results();
    sink("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    UniqueNames names;
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries) {
            const std::string suite = one_line(entry.result.problem + "." + student.person.id);
            const auto cases = cases_of(entry);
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
                                in_seconds(one.time), outcome_xml(one, entry.result.is_points_only));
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
