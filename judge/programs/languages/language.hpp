#pragma once

#include <map>

#include "base/units.hpp"
#include "programs/languages/encoding.hpp"
#include "programs/languages/outline.hpp"
#include "programs/languages/syntax.hpp"

namespace judge {

/// One entry of languages.yaml. docs/languages.md describes the fields.
struct Language {
    std::string id;
    std::string name;
    /// What else users call it, besides its id and its name.
    std::vector<std::string> spellings;
    /// The id of a language whose programs it runs too, and may stand in for.
    std::string variant_of;
    std::vector<std::string> extensions;
    std::vector<std::string> also_compiles;
    std::vector<std::string> headers;
    std::vector<std::string> entry_names;
    /// Never null.
    const Syntax* syntax = &general_syntax();
    Notation notation;
    Encoding encoding = Encoding::Bytes;

    std::string install;
    /// For a handout's script, on a student's own computer. Without the second it cannot run the language.
    std::string build_by_hand;
    std::string run_by_hand;
    std::string tool;
    std::string runtime;
    Arguments locate;
    Arguments version{"{tool}", "--version"};

    Arguments flags;
    std::map<std::string, std::string> flags_if_installed;
    Arguments compile;
    Arguments prepare;
    std::int64_t prepare_after = 1;
    Arguments link;
    Arguments sanitize;
    Arguments run;
    std::vector<std::string> environment;
    std::vector<std::string> compiler_environment;
    std::vector<std::string> reads;
    std::vector<std::string> compiler_reads;
    Bytes overhead;
    bool cap_address_space = false;
    bool precompiles_headers = false;
    bool forks_runs = false;
    bool starts_processes = false;
    bool reads_proc = false;

    /// Only for a package's own `build` and `run` scripts.
    bool is_script = false;

    /// Text on standard error, and the hint that it earns.
    std::map<std::string, std::string> explains;
    /// What its runtime prints when it ends a program, with an exit code like any other.
    std::vector<std::string> crashes;
    /// A program that prints "hello".
    std::string sample;

    [[nodiscard]] bool compiles(const fs::path& file) const;
    [[nodiscard]] bool is_source(const fs::path& file) const;
    [[nodiscard]] bool tells_of_a_crash(std::string_view errors) const;
    /// Whether a run needs the source, and not only what the compiler made of it.
    [[nodiscard]] bool is_interpreted() const;
    /// Whether its compiler is given every source of a program, and not only the one where it starts.
    [[nodiscard]] bool compiles_all_sources() const { return is_among("{sources}", compile); }
    [[nodiscard]] const SyntaxTraits& traits() const { return syntax->traits; }
    [[nodiscard]] std::vector<Token> tokens(std::string_view text) const { return tokenize(text, notation); }
    [[nodiscard]] Outline outline(const fs::path& file, std::string_view text) const;
};

/// The id of a language that exists. What a user has typed becomes one through Languages::named().
class LanguageId {
public:
    explicit LanguageId(const Language& language) : text_(language.id) {}
    [[nodiscard]] const std::string& text() const { return text_; }
    auto operator<=>(const LanguageId&) const = default;

private:
    std::string text_;
};

std::vector<std::string> texts_of(const std::vector<LanguageId>& ids);

class Languages {
public:
    /// The keys of a later file replace those of an earlier one, language by language. An empty path is
    /// passed over.
    explicit Languages(const std::vector<fs::path>& files);

    [[nodiscard]] const std::vector<Language>& all() const { return languages_; }
    /// Where the first of the files lies.
    [[nodiscard]] const fs::path& folder() const { return folder_; }
    /// By its id, its name or one of its spellings, whatever the letter case and spaces. Null if there is
    /// none.
    [[nodiscard]] const Language* find(const std::string& spelling) const;
    [[nodiscard]] const Language* for_file(const fs::path& file) const;
    /// The same, but a header has a language too.
    [[nodiscard]] const Language* for_source(const fs::path& file) const;
    /// Throws InputError, naming the known ones, if there is none.
    [[nodiscard]] const Language& named(const std::string& spelling, const Location& asked_at) const;
    /// Says that a file is in none of these languages, and which it is in if its ending tells.
    [[nodiscard]] std::string refusal_of(const fs::path& file) const;

private:
    void read_entry(const Yaml& entry);

    fs::path folder_;
    std::vector<Language> languages_;
};

}  // namespace judge
