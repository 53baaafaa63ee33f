#include "programs/languages/framework.hpp"

#include "base/yaml.hpp"

namespace judge {
namespace {

Pattern pattern_under(const Yaml& entry, const char* key) {
    return entry[key] ? Pattern(entry[key].text()) : Pattern();
}

Planting read_planting(const Yaml& yaml) {
    Planting planting{yaml["file"].text_or(""), yaml["start"].text_or(""), yaml["each"].text_or(""),
                      yaml["end"].text_or("")};
    for (const Yaml& check : yaml["checks"].entries()) {
        for (const std::string& word : split_words(check.key()))
            planting.checks.emplace_back(word, replace_all(check.text(), "{word}", word));
    }
    return planting;
}

void read_report_format(const Yaml& report, Framework& framework) {
    using enum ReportFormat;
    if (report.is_scalar()) {
        framework.report = report.one_of<ReportFormat>({{"listener", Listener},
                                                        {"junit-xml", JunitXml},
                                                        {"catch-xml", CatchXml},
                                                        {"tap", Tap},
                                                        {"any", Any}});
        return;
    }
    framework.report = Text;
    framework.case_in_text = pattern_under(report, "case");
    framework.message_in_text = report["message"].text_or("");
}

Framework read_framework(const Yaml& entry, const Languages& languages) {
    Framework framework{.name = entry.key(),
                        .language = &languages.named(entry["language"].text(), entry.location()),
                        .endings = entry["endings"].texts(),
                        .signs = pattern_under(entry, "signs"),
                        .named = pattern_under(entry, "named"),
                        .cases = pattern_under(entry, "cases"),
                        .parts = entry["parts"].texts(),
                        .own_main = pattern_under(entry, "own_main"),
                        .main = entry["main"].text_or(""),
                        .libraries = entry["libraries"].texts(),
                        .needs = entry["needs"].text_or(""),
                        .packages = entry["packages"].texts(),
                        .compile = entry["compile"].texts(),
                        .run = entry["run"].texts(),
                        .folder = entry["folder"].text_or(""),
                        .marks = entry["marks"].texts(),
                        .arguments = entry["arguments"].texts(),
                        .one_case = entry["one_case"].texts(),
                        .list = entry["list"].texts(),
                        .listed = pattern_under(entry, "listed"),
                        .stands_in = entry["stands_in"].flag_or(false),
                        .planted = read_planting(entry["planted"]),
                        .ignores = entry["ignores"].texts(),
                        .tampering = pattern_under(entry, "tampering")};
    read_report_format(entry["report"], framework);
    for (const Yaml& extra : entry["extras"].entries())
        framework.extras.push_back(
            {Pattern(extra.key()), extra["libraries"].texts(), extra["packages"].texts()});
    for (const Yaml& command : entry["by_hand"].items()) framework.by_hand.push_back(command.texts());
    return framework;
}

}  // namespace

bool Framework::reads(const fs::path& file) const {
    return endings.empty() ? language->is_source(file)
                           : is_among(lowercase(file.extension().native()), endings);
}

std::vector<std::shared_ptr<const Framework>> load_frameworks(const Languages& languages) {
    std::vector<std::shared_ptr<const Framework>> frameworks;
    for (const Yaml& entry : Yaml::load(languages.folder() / "frameworks.yaml").entries())
        frameworks.push_back(std::make_shared<const Framework>(read_framework(entry, languages)));
    return frameworks;
}

}  // namespace judge
