#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "insight/repair/probed_build.hpp"
#include "insight/repair/screen.hpp"
#include "model/result_json.hpp"
#include "programs/languages/harness.hpp"

namespace judge {
namespace {

class ScriptScreen : public Screen {
public:
    ScriptScreen(const Screening& work, std::shared_ptr<const Program> script)
        : work_(work), script_(std::move(script)) {}

    std::vector<std::vector<Trial>> run(const std::vector<std::size_t>& candidates,
                                        const std::vector<const JudgedTest*>& tests) override {
        std::vector<std::vector<Trial>> rows;
        while (rows.size() < candidates.size()) {
            const Json job = job_for({candidates.begin() + std::ssize(rows), candidates.end()}, tests);
            const Limits limits{std::chrono::seconds(1), work_.failing.rules.limits.memory, Bytes::mib(64)};
            const auto lines = split_lines(
                run_program(work_.runner, *script_, {.input = Content::of(to_line(job)), .limits = limits})
                    .output.text());
            for (std::size_t first = 0;
                 first + tests.size() <= lines.size() && rows.size() < candidates.size();
                 first += tests.size()) {
                auto& row = rows.emplace_back();
                for (std::size_t index = 0; index < tests.size(); ++index)
                    row.push_back(trial_of(lines[first + index], *tests[index]));
            }
            // This candidate has ended the process, or has used up its time.
            if (lines.size() < tests.size()) rows.emplace_back(tests.size());
        }
        return rows;
    }

    [[nodiscard]] std::size_t group_size() const override { return 400; }

private:
    [[nodiscard]] Json job_for(const std::vector<std::size_t>& candidates,
                               const std::vector<const JudgedTest*>& tests) const {
        const Harness& harness = work_.failing.problem.harness;
        const auto prelude = harness.files_in(*work_.source.language);
        Json job{{"source", to_hexadecimal(work_.code.text)},
                 {"prelude", prelude.empty() ? "" : to_hexadecimal(prelude[0].text)},
                 {"is_call", work_.failing.problem.kind->traits.answer == Answer::Value}};
        for (const JudgedTest* test : tests) {
            job["tests"].push_back({{"input", to_hexadecimal(test->data.input.text())},
                                    {"ends", !test->passed_a_limit()},
                                    {"longest_output", (test->data.answer.size().size() * 2) + 500}});
        }
        for (const std::size_t candidate : candidates) {
            Json edits = Json::array();
            for (const Edit& edit : work_.candidates[candidate].edits)
                edits.push_back({edit.offset, edit.length, to_hexadecimal(edit.replacement)});
            job["variants"].push_back(edits);
        }
        return job;
    }

    Trial trial_of(const std::string& line, const JudgedTest& test) {
        if (line == "-") return {};
        const auto [known, is_new] = trials_.try_emplace({&test, digest_of(line)});
        if (!is_new) return known->second;
        const std::string output = from_hexadecimal(line);
        const bool passed =
            work_.failing.rules.checker.check(work_.runner, test.data, Content::of(output)).verdict ==
            Verdict::AC;
        known->second = {passed, passed ? 1 : closeness_of(output, test.data.answer.start(Bytes::kib(8)))};
        return known->second;
    }

    Screening work_;
    std::shared_ptr<const Program> script_;
    std::map<std::pair<const JudgedTest*, Digest>, Trial> trials_;
};

bool needs_only_streams(const JudgedTest& test) {
    const TestSettings& settings = test.data.settings;
    return settings.checks_output && settings.has_no_effects() && test.data.files.empty() &&
           settings.submission_arguments.empty();
}

}  // namespace

std::unique_ptr<Screen> make_script_screen(const Screening& work) {
    const FailingProgram& failing = work.failing;
    const bool has_driver = work.source.has_driver && failing.problem.kind->traits.answer != Answer::Value;
    const std::string& part = work.code.language.traits().variants_script;
    if (part.empty() || has_driver || !failing.rules.checker.judges_plain_output() ||
        !std::ranges::all_of(failing.tests, needs_only_streams))
        return nullptr;
    auto script = work.engine.builder()
                      .build(work.runner, starting_in_script(work.engine, failing.source, part),
                             failing.problem.compiler_limits)
                      .program;
    return script ? std::make_unique<ScriptScreen>(work, std::move(script)) : nullptr;
}

}  // namespace judge
