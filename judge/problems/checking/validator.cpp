#include "problems/checking/validator.hpp"

#include "base/text.hpp"
#include "programs/sandbox/host_limits.hpp"

namespace judge {
namespace {

/// judgekit/bounds.hpp writes these lines.
void read_kit_bounds(const std::string& output, ReachedBounds& reached) {
    constexpr std::string_view prefix = "judgekit bounds ";
    for (const auto& line : split_lines(output)) {
        if (!line.starts_with(prefix) || line.size() < prefix.size() + 4) continue;
        auto& [low, high] = reached[line.substr(prefix.size() + 3)];
        low |= line[prefix.size()] == '1';
        high |= line[prefix.size() + 1] == '1';
    }
}

}  // namespace

Invocation Validator::invocation_for(const TestData& test) const {
    Invocation invocation{.input = test.input, .limits = {std::chrono::seconds(60), Bytes::gib(2)}};
    for (const auto& [validator, arguments] : test.settings.validator_arguments) {
        if (validator.empty() || validator == name || validator == fs::path(name).stem())
            invocation.arguments = arguments;
    }
    const Arguments& extra = test.settings.submission_arguments;
    invocation.arguments.insert(invocation.arguments.end(), extra.begin(), extra.end());

    return invocation;
}

std::optional<std::string> Validator::objection(Runner& runner, const TestData& test,
                                                ReachedBounds* reached) const {
    if (format) {
        const auto misfit = objection_to(test.input.text(), *format, reached);
        return misfit ? std::optional(name + ": " + *misfit) : std::nullopt;
    }
    Invocation invocation = invocation_for(test);
    if (reached != nullptr) invocation.environment = {"JUDGEKIT_BOUNDS=1"};
    const auto [report, output] = run_program(runner, *program, invocation, test.files);
    if (reached != nullptr) read_kit_bounds(output.start(Bytes::kib(64)), *reached);
    if (report.exited() && (report.exit_code == 42 || (zero_accepts && report.exit_code == 0)))
        return std::nullopt;
    const std::string said = clip(trim(report.errors_start + output.start(Bytes::kib(1))), 500);
    if (report.succeeded()) return name + " exited with code 0; a validator accepts with 42";
    return name + (said.empty() || !report.exited() ? " " + describe_failure(report) : ": " + said);
}

}  // namespace judge
