#include "programs/languages/language.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge {
namespace {

bool ends_in(const fs::path& file, const std::vector<std::string>& endings) {
    return is_among(file.extension().native(), endings) ||
           is_among(lowercase(file.extension().native()), endings);
}

void apply(const Yaml& yaml, Language& language) {
    const std::map<std::string_view, std::string*> texts{{"name", &language.name},
                                                         {"variant_of", &language.variant_of},
                                                         {"install", &language.install},
                                                         {"build_by_hand", &language.build_by_hand},
                                                         {"run_by_hand", &language.run_by_hand},
                                                         {"tool", &language.tool},
                                                         {"runtime", &language.runtime},
                                                         {"sample", &language.sample}};
    const std::map<std::string_view, Arguments*> word_lists{
        {"spellings", &language.spellings},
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
        {"crashes", &language.crashes},
        {"reads", &language.reads},
        {"compiler_reads", &language.compiler_reads}};
    const std::map<std::string_view, std::map<std::string, std::string>*> tables{
        {"flags_if_installed", &language.flags_if_installed}, {"explains", &language.explains}};

    const std::map<std::string_view, bool*> switches{{"cap_address_space", &language.cap_address_space},
                                                     {"precompiles_headers", &language.precompiles_headers},
                                                     {"forks_runs", &language.forks_runs},
                                                     {"starts_processes", &language.starts_processes},
                                                     {"reads_proc", &language.reads_proc}};

    std::vector<std::string_view> known{"syntax", "notation", "encoding", "overhead", "prepare_after"};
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
    if (yaml["notation"]) language.notation = Notation::read(yaml["notation"]);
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

std::string run_together(const std::string& spelling) {
    return join(split_words(lowercase(spelling)), "");
}

std::set<std::string> names_before_quotes(std::string_view text) {
    constexpr std::string_view quotes = "\"'`";
    constexpr std::size_t longest_name = 255;
    std::set<std::string> names;
    std::size_t begin = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_quote = quotes.find(text[at]) != std::string_view::npos;
        if (is_quote && at > begin && at - begin <= longest_name)
            names.emplace(text.substr(begin, at - begin));
        if (is_quote || text[at] == '/' || text[at] == '\\' || text[at] == '\n') begin = at + 1;
    }
    return names;
}

}  // namespace

bool Language::compiles(const fs::path& file) const {
    return ends_in(file, extensions) || ends_in(file, also_compiles);
}

bool Language::is_source(const fs::path& file) const {
    return compiles(file) || ends_in(file, headers);
}

bool Language::tells_of_a_crash(std::string_view errors) const {
    const bool is_sanitizers = contains(errors, "Sanitizer: ") || contains(errors, ": runtime error: ");
    return is_sanitizers ||
           std::ranges::any_of(crashes, [&](const std::string& sign) { return contains(errors, sign); });
}

bool Language::is_interpreted() const {
    const bool runs_an_archive = is_among("{dir}/main.jar", run) || is_among("{dir}/main.dll", run);
    return !traits().is_always_compiled && run.at(0) != "{dir}/main" && !runs_an_archive;
}

Outline Language::outline(const fs::path& file, std::string_view text) const {
    Outline found = syntax->outline(*this, lowercase(file.extension().native()), text);
    found.quoted_names = names_before_quotes(text);
    return found;
}

std::vector<std::string> texts_of(const std::vector<LanguageId>& ids) {
    std::vector<std::string> texts;
    std::ranges::transform(ids, std::back_inserter(texts), &LanguageId::text);
    return texts;
}

Languages::Languages(const std::vector<fs::path>& files) : folder_(files.at(0).parent_path()) {
    for (const auto& file : files) {
        if (file.empty()) continue;
        for (const auto& entry : Yaml::load(file).entries()) read_entry(entry);
    }
}

void Languages::read_entry(const Yaml& entry) {
    auto language = std::ranges::find(languages_, lowercase(entry.key()),
                                      [](const Language& one) { return lowercase(one.id); });
    if (language == languages_.end())
        language = languages_.insert(language, {.id = entry.key(), .name = entry.key()});
    if (const Yaml syntax = entry["syntax"]) {
        const Syntax* wanted = &syntax_named(syntax);
        const auto relative = std::ranges::find(languages_, wanted, &Language::syntax);
        if (relative != languages_.end() && wanted != &general_syntax())
            language->notation = relative->notation;
        language->syntax = wanted;
    }
    apply(entry, *language);
    if (!entry["extensions"]) return;
    // An ending belongs to the language that claimed it last.
    for (auto& other : languages_) {
        if (&other != &*language)
            std::erase_if(other.extensions,
                          [&](const std::string& ending) { return is_among(ending, language->extensions); });
    }
}

const Language* Languages::find(const std::string& spelling) const {
    const std::string wanted = run_together(spelling);
    // A user's own language may have an id that is another's spelling.
    for (const auto& language : languages_) {
        if (run_together(language.id) == wanted) return &language;
    }
    for (const auto& language : languages_) {
        if (run_together(language.name) == wanted ||
            std::ranges::count(language.spellings, wanted, run_together) > 0)
            return &language;
    }
    return nullptr;
}

const Language* Languages::for_source(const fs::path& file) const {
    if (const Language* own = for_file(file)) return own;
    const auto found =
        std::ranges::find_if(languages_, [&](const Language& one) { return one.is_source(file); });
    return found == languages_.end() ? nullptr : &*found;
}

const Language* Languages::for_file(const fs::path& file) const {
    for (const std::string& ending : {file.extension().string(), lowercase(file.extension().native())}) {
        for (const auto& language : languages_) {
            if (is_among(ending, language.extensions)) return &language;
        }
    }
    return nullptr;
}

const Language& Languages::named(const std::string& spelling, const Location& asked_at) const {
    if (const Language* language = find(spelling)) return *language;
    std::vector<std::string> ids;
    std::ranges::transform(languages_, std::back_inserter(ids), &Language::id);
    throw InputError(asked_at, "unknown language '" + spelling + "'; the languages are " + join(ids, ", "));
}

std::string Languages::refusal_of(const fs::path& file) const {
    const std::map<std::string, std::string> others{
        {".php", "PHP"}, {".swift", "Swift"}, {".ts", "TypeScript"}, {".scala", "Scala"},
        {".pl", "Perl"}, {".r", "R"},         {".m", "MATLAB"},      {".lua", "Lua"}};
    std::vector<std::string> endings;
    for (const auto& language : languages_)
        std::ranges::copy(language.extensions, std::back_inserter(endings));
    const auto other = others.find(lowercase(file.extension().native()));
    return (other == others.end() ? "unknown language"
                                  : "this is " + other->second + ", which judge does not run") +
           "; the known file endings are " + join(endings, " ");
}

}  // namespace judge
