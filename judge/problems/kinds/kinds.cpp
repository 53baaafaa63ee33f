#include "problems/kinds/kinds.hpp"

#include <fmt/format.h>

#include <random>

#include "base/files.hpp"

namespace judge {

std::string random_mark() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

const std::vector<const TestKind*>& all_test_kinds() {
    static const std::vector<const TestKind*> all{&dialogue_tests(), &call_tests(), &driver_tests(),
                                                  &unit_tests()};
    return all;
}

void adopt_harness(Problem& problem, const TestKind& kind, const Yaml& files) {
    if (problem.kind->traits.has_harness || !problem.interactor.empty())
        files.fail("a problem can have only one of calls, a driver, unit tests and an interactor");
    problem.kind = &kind;
    problem.harness = {.module = problem.id};
    for (const auto& file : files.items()) {
        const fs::path path = problem.root / file.text();
        if (!fs::is_regular_file(path)) file.fail("there is no file " + path.string());
        const bool is_reference = problem.reference && fs::equivalent(path, problem.reference->path);
        const bool is_students_module =
            !problem.harness.files.empty() && path.filename() == problem.id + ".py";
        if (is_reference || is_students_module)
            file.fail(file.text() +
                      " would be tested in place of each student's file; take it out of this list");
        problem.harness.files.push_back(path);
    }
}

std::string text_of_file(const fs::path& file) {
    return replace_all(without_bom(from_utf16(read_input_file(file, Bytes::mib(4)))), "\r\n", "\n");
}

ExportedHarness exported_under(const std::string& key, const Problem& problem, const fs::path& folder) {
    ExportedHarness exported;
    std::vector<std::string> names;
    for (const fs::path& file : problem.harness.files) {
        names.push_back(folder / file.filename());
        exported.files[names.back()] = file;
    }
    exported.settings = key + ": " + yaml_list(names) + "\n";
    return exported;
}

void require_own_name(const Problem& problem) {
    if (problem.harness.module == problem.id) return;
    throw InputError({problem.root},
                     "cannot be exported in this format: its tests know the student's file as " +
                         problem.harness.module + ", so the problem must keep that name");
}

TestOutcome run_reporting_harness(Stage& stage, Invocation invocation, const TestData& test) {
    const std::string mark = random_mark();
    const std::string subject(trim(test.input.text()));
    invocation.input = Content::of(mark + "\n" + digest_of(subject).hex + "\n" + subject + "\n");
    TestOutcome outcome{stage.run(invocation)};

    const std::string printed = std::exchange(outcome.run.output, {}).text();
    const auto begin = printed.find(mark);
    const auto end = printed.rfind(mark);
    if (begin == end) {
        outcome.judgement = {Verdict::RTE, "the program exited before the test had come to its end"};
        return outcome;
    }
    const std::string report = printed.substr(begin + mark.size(), end - begin - mark.size());
    const std::string status = report.substr(0, report.find(' '));
    const std::string text = report.substr(std::min(status.size() + 1, report.size()));
    const std::string message = clip(trim(text), 600);
    if (status == "value") {
        outcome.run.output = Content::of(text);
    } else if (status == "missing") {
        outcome.judgement = {Verdict::WA, std::string(missing_name_prefix) + message};
    } else if (status == "raised") {
        outcome.judgement = {Verdict::RTE, clip(subject, 200) + " raised " + message};
    } else {
        outcome.judgement = {Verdict::JE, message};
    }
    return outcome;
}

}  // namespace judge
