#include "programs/toolchain/language.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge {
namespace {

bool lists(const std::vector<std::string>& endings, const std::string& ending) {
    return std::ranges::find(endings, ending) != endings.end();
}

bool ends_in(const fs::path& file, const std::vector<std::string>& endings) {
    return lists(endings, file.extension()) || lists(endings, lowercase(file.extension().native()));
}

void apply(const Yaml& yaml, Language& language) {
    const std::map<std::string_view, std::string*> texts{{"name", &language.name},
                                                         {"install", &language.install},
                                                         {"tool", &language.tool},
                                                         {"runtime", &language.runtime},
                                                         {"sample", &language.sample}};
    const std::map<std::string_view, Arguments*> word_lists{
        {"extensions", &language.extensions},
        {"also_compiles", &language.also_compiles},
        {"headers", &language.headers},
        {"entry_names", &language.entry_names},
        {"locate", &language.locate},
        {"version", &language.version},
        {"flags", &language.flags},
        {"compile", &language.compile},
        {"prepare", &language.prepare},
        {"link", &language.link},
        {"sanitize", &language.sanitize},
        {"run", &language.run},
        {"environment", &language.environment},
        {"compiler_environment", &language.compiler_environment},
        {"reads", &language.reads},
        {"compiler_reads", &language.compiler_reads}};
    const std::map<std::string_view, std::map<std::string, std::string>*> tables{
        {"flags_if_installed", &language.flags_if_installed}, {"explains", &language.explains}};

    const std::map<std::string_view, bool*> switches{{"cap_address_space", &language.cap_address_space},
                                                     {"precompiles_headers", &language.precompiles_headers},
                                                     {"forks_runs", &language.forks_runs},
                                                     {"starts_processes", &language.starts_processes},
                                                     {"reads_proc", &language.reads_proc}};

    std::vector<std::string_view> known{"syntax", "encoding", "overhead", "prepare_after"};
    for (const auto& [key, is_on] : switches) {
        known.push_back(key);
        *is_on = yaml[key].flag_or(*is_on);
    }
    for (const auto& [key, text] : texts) {
        known.push_back(key);
        *text = yaml[key].text_or(*text);
    }
    for (const auto& [key, words] : word_lists) {
        known.push_back(key);
        if (yaml[key]) *words = yaml[key].words();
    }
    for (const auto& [key, table] : tables) {
        known.push_back(key);
        if (yaml[key]) table->clear();
        for (const auto& entry : yaml[key].entries()) (*table)[entry.key()] = entry.text();
    }
    yaml.allow_keys(known);
    if (yaml["syntax"])
        language.syntax = yaml["syntax"].one_of<Syntax>(
            {{"other", Syntax::Other}, {"c", Syntax::C}, {"java", Syntax::Java}, {"python", Syntax::Python}});
    if (yaml["encoding"]) {
        language.encoding =
            yaml["encoding"].one_of<Encoding>({{"bytes", Encoding::Bytes},
                                               {"utf-8", Encoding::Utf8},
                                               {"utf-8-unless-declared", Encoding::Utf8UnlessDeclared}});
    }
    if (yaml["overhead"]) language.overhead = Bytes::mib(yaml["overhead"].integer(0, 4096));
    if (yaml["prepare_after"]) language.prepare_after = yaml["prepare_after"].integer(1, 1'000'000);
    if (language.tool.empty() || language.run.empty() || language.extensions.empty()) {
        yaml.fail("a new language needs 'extensions', 'tool' and 'run'");
    }
    if (!std::ranges::all_of(language.extensions,
                             [](const std::string& ending) { return ending.starts_with('.'); })) {
        yaml["extensions"].fail("write each ending with its dot, such as .rb");
    }
}

/// The languages of the first release. Users' files and bundles were written when there were no others.
constexpr const char* first_languages = "cpp c python3 pypy3 java javascript rust go";

}  // namespace

bool Language::compiles(const fs::path& file) const {
    return ends_in(file, extensions) || ends_in(file, also_compiles);
}

bool Language::is_source(const fs::path& file) const {
    return compiles(file) || ends_in(file, headers);
}

bool Language::is_interpreted() const {
    const bool runs_an_archive = lists(run, "{dir}/main.jar") || lists(run, "{dir}/main.dll");
    return syntax != Syntax::C && syntax != Syntax::Java && run.at(0) != "{dir}/main" && !runs_an_archive;
}

Outline Language::outline(const fs::path& file, std::string_view text) const {
    return outline_source(text, syntax, file.extension(), is_interpreted());
}

Languages::Languages(const std::vector<fs::path>& files) {
    for (const auto& file : files) {
        const Yaml yaml = Yaml::load(file);
        for (const auto& entry : yaml.entries()) {
            const auto known = std::ranges::find(languages_, entry.key(), &Language::id);
            Language& language =
                known != languages_.end() ? *known : languages_.emplace_back(entry.key(), entry.key());
            // A whole definition may be older than ours, and must not inherit its keys.
            if (language.is_extra && entry["extensions"] && entry["tool"] && entry["run"])
                language = {entry.key(), entry.key()};
            if (&file == files.data()) language.is_extra = !is_one_of(entry.key(), first_languages);
            apply(entry, language);
            // An ending belongs to the language that claimed it last.
            for (auto& other : languages_) {
                if (&other == &language || !entry["extensions"]) continue;
                std::erase_if(other.extensions,
                              [&](const std::string& ending) { return lists(language.extensions, ending); });
            }
        }
    }
}

const Language* Languages::find(const std::string& id) const {
    const auto found =
        std::ranges::find(languages_, lowercase(id), [](const Language& one) { return lowercase(one.id); });
    return found == languages_.end() ? nullptr : &*found;
}

const Language* Languages::for_file(const fs::path& file) const {
    for (const std::string& ending : {file.extension().string(), lowercase(file.extension().native())}) {
        for (const auto& language : languages_) {
            if (lists(language.extensions, ending)) return &language;
        }
    }
    return nullptr;
}

const Language& Languages::named(const std::string& id, const Location& asked_at) const {
    if (const Language* language = find(id)) return *language;
    std::vector<std::string> ids;
    std::ranges::transform(languages_, std::back_inserter(ids), &Language::id);
    throw InputError(asked_at, "unknown language '" + id + "'; the languages are " + join(ids, ", "));
}

std::string Languages::refusal_of(const fs::path& file) const {
    const std::map<std::string, std::string> others{
        {".php", "PHP"},     {".swift", "Swift"}, {".ts", "TypeScript"},
        {".scala", "Scala"}, {".pl", "Perl"},     {".r", "R"},
        {".m", "MATLAB"},    {".lua", "Lua"},     {".ipynb", "a Jupyter notebook"}};
    std::vector<std::string> endings;
    for (const auto& language : languages_)
        std::ranges::copy(language.extensions, std::back_inserter(endings));
    const auto other = others.find(lowercase(file.extension().native()));
    return (other == others.end() ? "unknown language"
                                  : "this is " + other->second + ", which judge does not run") +
           "; the known file endings are " + join(endings, " ");
}

}  // namespace judge
