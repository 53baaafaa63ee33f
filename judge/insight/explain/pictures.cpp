#include "insight/explain/pictures.hpp"

#include <nlohmann/json.hpp>

#include "base/log.hpp"
#include "base/text.hpp"
#include "model/result_json.hpp"

namespace judge {
namespace {

/// Keeps the report of a large class small enough to open.
constexpr Bytes picture_budget = Bytes::kib(96);

std::vector<Picture> pictures_among(const std::vector<NamedContent>& files) {
    const std::map<std::string, std::string> types{
        {".svg", "image/svg+xml"}, {".png", "image/png"}, {".jpg", "image/jpeg"}, {".jpeg", "image/jpeg"}};
    std::vector<Picture> pictures;
    Bytes total;
    for (const auto& [name, content] : files) {
        const auto type = types.find(fs::path(name).extension());
        const bool for_students = name.starts_with("teamimage");
        if (type == types.end() || (!for_students && !name.starts_with("judgeimage")) ||
            total + content.size() > picture_budget)
            continue;
        total += content.size();
        pictures.push_back({.data_url = "data:" + type->second + ";base64," + to_base64(content.text()),
                            .for_students = for_students});
    }
    return pictures;
}

}  // namespace

std::vector<Picture> draw_output(Runner& runner, const Program& visualizer, const Program& program,
                                 const TestData& test, const Rules& rules, Ledger& ledger) {
    try {
        const Digest key = KeyBuilder("pictures 1")
                               .add("result", result_key(test, rules))
                               .add("visualizer", visualizer.key)
                               .add("arguments", test.settings.visualizer_arguments)
                               .finish();
        if (const auto record = ledger.find(key)) return Json::parse(*record).get<std::vector<Picture>>();
        const TestRun run = run_test(runner, program, test, {rules.checker, rules.limits});
        TestData shown = test;
        shown.feedback = run.feedback;
        shown.settings.checker_arguments = test.settings.visualizer_arguments;
        const CheckingRules as_checker{.limits = rules.checker.rules.limits};
        CheckerRun drawing(runner, visualizer, shown, as_checker);
        drawing.give_output(rules.checker.interactor ? Content() : run.outcome.output);
        const bool finished = drawing.stage().run(drawing.invocation()).report.exited();
        auto pictures = finished ? pictures_among(drawing.feedback_files()) : std::vector<Picture>{};
        ledger.add(key, to_line(pictures));
        return pictures;
    } catch (const std::runtime_error& error) {
        log::debug(std::string("no picture: ") + error.what());
        return {};
    }
}

}  // namespace judge
