#include "engine/verdict_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "base/text.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

bool had_to_wait(const RunReport& report) {
    return report.core_wait > report.wall / starved_share;
}

}  // namespace

RunVerdict classify(const RunReport& report, const Limits& limits) {
    const bool killed = report.killed_for != KilledFor::Nothing;
    if (report.peak_memory > limits.memory) {
        return {Verdict::MLE, fmt::format("used {}{} of memory; the limit is {}", killed ? "at least " : "",
                                          describe(report.peak_memory), describe(limits.memory))};
    }
    if (report.cpu > limits.time) {
        return {Verdict::TLE,
                fmt::format("{} {} of CPU time; the limit is {}", killed ? "stopped after" : "used",
                            describe(report.cpu), describe(limits.time))};
    }
    if (report.killed_for == KilledFor::Output) {
        return {Verdict::OLE, "wrote more than the limit of " + describe(limits.output)};
    }
    if (report.killed_for == KilledFor::WallTime && report.was_paused)
        return {Verdict::JE, "the grader was paused each time that it timed this run"};
    if (report.killed_for == KilledFor::WallTime) {
        return {Verdict::TLE, fmt::format("stopped at the wall deadline, after {} with {} of CPU time",
                                          describe(report.wall), describe(report.cpu))};
    }
    if (!report.host_limit.empty()) return {Verdict::JE, "the program " + describe_ending(report)};
    if (!report.succeeded()) return {Verdict::RTE, describe_ending(report)};
    return {};
}

bool was_starved(const RunReport& report) {
    const bool killed_for_time =
        report.killed_for == KilledFor::CpuTime || report.killed_for == KilledFor::WallTime;
    return killed_for_time && had_to_wait(report);
}

bool is_far_too_slow(const RunReport& report, const Limits& limits) {
    return report.cpu > scaled(limits.time, close_call_factor * busy_host_factor);
}

bool deserves_second_run(const RunReport& report, const Limits& limits) {
    if (is_far_too_slow(report, limits)) return false;
    if (report.killed_for != KilledFor::Nothing) return was_starved(report);
    // A SIGKILL that we did not send may come from a host that ran out of memory.
    if (report.signal == SIGKILL) return true;
    return report.cpu > limits.time &&
           (had_to_wait(report) || report.cpu <= scaled(limits.time, close_call_factor));
}

bool second_run_counts(const RunReport& first, const RunReport& second) {
    const bool first_is_doubtful = first.killed_for != KilledFor::Nothing || first.signal == SIGKILL;
    return first_is_doubtful || (second.killed_for == KilledFor::Nothing && second.cpu < first.cpu);
}

std::vector<TimeoutRules::Forfeit> TimeoutRules::forfeits(const std::vector<TestResult>& tests) const {
    std::vector<Forfeit> forfeited;
    forfeited.reserve(tests.size());
    std::set<std::string> lost;
    std::size_t timeouts = 0;
    for (const TestResult& test : tests) {
        const auto folder = std::ranges::find_if(
            lost_folders, [&](const std::string& name) { return is_in_folder(test.name, name); });
        const bool has_folder = folder != lost_folders.end() && !test.is_public;
        if (has_folder && lost.contains(*folder)) {
            forfeited.push_back(Forfeit::ForItsFolder);
        } else if (give_up_after > 0 && timeouts >= give_up_after) {
            forfeited.push_back(Forfeit::GaveUp);
        } else {
            forfeited.push_back(Forfeit::No);
            if (test.verdict == Verdict::TLE) ++timeouts;
            if (test.verdict == Verdict::TLE && has_folder) lost.insert(*folder);
        }
    }
    return forfeited;
}

std::vector<std::string> groups_lost_at_a_failure(const ScoreGroup& group) {
    std::vector<std::string> names;
    for (const auto& below : group.groups)
        std::ranges::move(groups_lost_at_a_failure(below), std::back_inserter(names));
    const bool is_lost =
        group.legacy
            ? !group.legacy->always_accepts && !group.legacy->any_acceptance_suffices
            : group.aggregation == Aggregation::AllOrNothing || group.aggregation == Aggregation::Min;
    if (is_lost && group.groups.empty()) names.push_back(group.name);
    return names;
}

}  // namespace judge
