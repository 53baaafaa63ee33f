#include "insight/repair/quick_tester.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "insight/repair/probed_build.hpp"
#include "model/result_json.hpp"
#include "programs/languages/harness.hpp"

namespace judge {
namespace {

class BuildingTester : public QuickTester {
public:
    explicit BuildingTester(const TestingWork& work) : work_(work), switches_(work.code) {}

    std::vector<std::vector<Trial>> run(const std::vector<std::size_t>& candidates,
                                        const std::vector<const JudgedTest*>& tests) override {
        std::vector<std::vector<Trial>> rows;
        for (const std::size_t candidate : candidates) {
            auto& row = rows.emplace_back();
            const auto [program, variants] = program_for(candidate);
            for (const JudgedTest* test : tests) {
                row.push_back(program ? attempt(*program, variants, *test) : Trial());
                if (!row.back().passed && test->verdict == Verdict::AC &&
                    !work_.candidates[candidate].edits.empty())
                    break;
            }
        }
        return rows;
    }

    [[nodiscard]] std::size_t group_size() const override { return traits().is_native ? 40 : 4; }

private:
    using Variants = std::vector<std::pair<std::size_t, std::size_t>>;

    [[nodiscard]] const SyntaxTraits& traits() const { return work_.code.language.traits(); }

    [[nodiscard]] bool has_switches(const Candidate& candidate) const {
        std::set<std::optional<std::size_t>> places;
        for (const Edit& edit : candidate.edits) places.insert(switches_.place_of(edit));
        return places.size() == candidate.edits.size() && !places.contains(std::nullopt);
    }

    void build_from(std::size_t first) {
        std::vector<Edit> edits;
        variants_.clear();
        end_of_build_ = std::min(first + traits().switches->candidates_in_a_build, work_.candidates.size());
        for (std::size_t index = first; index < end_of_build_; ++index) {
            if (!has_switches(work_.candidates[index])) continue;
            Variants& variants = variants_[index];
            for (const Edit& edit : work_.candidates[index].edits) {
                variants.emplace_back(*switches_.place_of(edit), edits.size());
                edits.push_back(edit);
            }
        }
        switched_ = variants_.empty()
                        ? nullptr
                        : build_with_switches(work_.engine, work_.runner, work_.source,
                                              work_.failing.problem.compiler_limits, switches_, edits);
    }

    std::pair<std::shared_ptr<const Program>, Variants> program_for(std::size_t candidate) {
        if (traits().switches && candidate >= end_of_build_) build_from(candidate);
        if (switched_ && variants_.contains(candidate)) {
            const Variants& variants = variants_.at(candidate);
            const bool is_dropped = std::ranges::any_of(
                variants, [&](const auto& one) { return switches_.is_dropped(one.second, one.first); });
            return {is_dropped ? nullptr : switched_, variants};
        }
        const Source edited = with_main_text(
            for_trials(work_.source), work_.candidates[candidate].applied_to(std::string(work_.code.text)));
        return {work_.engine.builder()
                    .build(work_.runner, edited, work_.failing.problem.compiler_limits, BuildMode::Dynamic)
                    .program,
                {}};
    }

    Trial attempt(const Program& program, const Variants& variants, const JudgedTest& test) {
        using namespace std::chrono_literals;
        Duration usual = test.passed_a_limit() ? 1ms : test.cpu;
        for (const JudgedTest& other : work_.failing.tests) {
            if (test.passed_a_limit() && other.verdict == Verdict::AC) usual = std::max(usual, other.cpu);
        }
        const bool is_native = traits().is_native;
        const Duration allowed = is_native ? 2ms + (usual * 6) : 50ms + usual;
        Rules rules = work_.failing.rules;
        rules.environment = probe_environment(allowed, variants);
        rules.limits.time = allowed * 2 + (is_native ? 50ms : 500ms);
        if (test.data.settings.has_printed_answer())
            rules.limits.output =
                std::min(rules.limits.output, (test.data.answer.size() * 2) + Bytes::kib(64));
        const TestRun run = run_test(work_.runner, program, test.data, rules);
        if (run.result.verdict != Verdict::WA)
            return {run.result.verdict == Verdict::AC, run.result.verdict == Verdict::AC ? 1.0 : 0.0};
        return {false,
                closeness_of(run.outcome.output.start(Bytes::kib(8)), test.data.answer.start(Bytes::kib(8)))};
    }

    TestingWork work_;
    Switches switches_;
    std::shared_ptr<const Program> switched_;
    std::map<std::size_t, Variants> variants_;
    std::size_t end_of_build_ = 0;
};

class ScriptTester : public QuickTester {
public:
    ScriptTester(const TestingWork& work, std::shared_ptr<const Program> script)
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

    TestingWork work_;
    std::shared_ptr<const Program> script_;
    std::map<std::pair<const JudgedTest*, Digest>, Trial> trials_;
};

bool needs_only_streams(const JudgedTest& test) {
    const TestSettings& settings = test.data.settings;
    return settings.checks_output && settings.has_no_effects() && test.data.files.empty() &&
           settings.submission_arguments.empty();
}

}  // namespace

std::unique_ptr<QuickTester> make_building_tester(const TestingWork& work) {
    return std::make_unique<BuildingTester>(work);
}

double closeness_of(std::string_view output, std::string_view answer) {
    const auto found = split_words(output);
    const auto wanted = split_words(answer);
    const auto start = std::ranges::mismatch(found, wanted).in1 - found.begin();
    const auto end =
        std::mismatch(found.rbegin(), found.rend() - start, wanted.rbegin(), wanted.rend() - start).first -
        found.rbegin();
    // Any output at all is closer than a crash.
    return static_cast<double>(start + end + 1) /
           static_cast<double>(std::max(found.size(), wanted.size()) + 2);
}

std::unique_ptr<QuickTester> make_script_tester(const TestingWork& work) {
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
    return script ? std::make_unique<ScriptTester>(work, std::move(script)) : nullptr;
}

}  // namespace judge
