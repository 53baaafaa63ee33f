#include "base/yaml.hpp"
#include "insight/explain/rule_book.hpp"
#include "programs/languages/arrangement.hpp"
#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

constexpr const char* rules_file = JUDGE_SOURCE_DIR "/judge/insight/explain/rules.yaml";

TEST(EveryHintRule, HasAnExampleThatItAloneAnswers) {
    using enum RuleBook::Section;
    const RuleBook book(rules_file);
    const Yaml examples = Yaml::load(JUDGE_SOURCE_DIR "/tests/unit/explain/examples.yaml");
    const NameTable<RuleBook::Section> sections{{"compile_error", CompileError},
                                                {"signature", Signature},
                                                {"warning", Warning},
                                                {"crash", Crash},
                                                {"exit", Exit},
                                                {"habit", Habit}};
    for (const auto& [name, section] : sections) {
        std::set<std::string> given;
        for (const Yaml& example : examples[name].items()) {
            const Arguments parts = example.texts();
            const Source source =
                source_from_text(language_named(parts.at(1)), parts.size() > 3 ? parts[3] : "");
            const auto cause =
                book.first_for(section, source, parts.at(2), parts.size() > 4 ? Fits::Called : Fits::Printed);
            ASSERT_TRUE(cause) << example.location().text();
            EXPECT_EQ(cause->hint.kind, parts[0]) << example.location().text();
            given.insert(cause->hint.text);
        }
        for (const Yaml& rule : Yaml::load(rules_file)[name].items())
            EXPECT_TRUE(given.contains(replace_all(rule["says"].text(), "{name}", "A name")))
                << rule.location().text();
    }
}

}  // namespace
}  // namespace judge
