#pragma once

#include <map>

#include "base/units.hpp"
#include "problems/formats/problem.hpp"
#include "programs/languages/encoding.hpp"
#include "programs/languages/outline.hpp"

namespace judge {

/// One entry of languages.yaml. docs/languages.md describes the fields.
struct Language {
    std::string id;
    std::string name;
    std::vector<std::string> extensions;
    std::vector<std::string> also_compiles;
    std::vector<std::string> headers;
    std::vector<std::string> entry_names;
    Syntax syntax = Syntax::Other;
    Encoding encoding = Encoding::Bytes;

    std::string install;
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
    /// Built in, but installed by a CI bundle only if the assignment names it.
    bool is_extra = false;
    /// Only for a package's own `build` and `run` scripts.
    bool is_script = false;

    /// Text on standard error, and the hint that it earns.
    std::map<std::string, std::string> explains;
    /// A program that prints "hello".
    std::string sample;

    [[nodiscard]] bool compiles(const fs::path& file) const;
    [[nodiscard]] bool is_source(const fs::path& file) const;
    /// Whether a run needs the source, and not only what the compiler made of it.
    [[nodiscard]] bool is_interpreted() const;
    [[nodiscard]] Outline outline(const fs::path& file, std::string_view text) const;
};

class Languages {
public:
    /// The keys of a later file replace those of an earlier one, language by language.
    explicit Languages(const std::vector<fs::path>& files);

    [[nodiscard]] const std::vector<Language>& all() const { return languages_; }
    /// Null if there is none.
    [[nodiscard]] const Language* find(const std::string& id) const;
    [[nodiscard]] const Language* for_file(const fs::path& file) const;
    /// Throws InputError, naming the known ones, if there is none.
    [[nodiscard]] const Language& named(const std::string& id, const Location& asked_at) const;
    /// Says that a file is in none of these languages, and which it is in if its ending tells.
    [[nodiscard]] std::string refusal_of(const fs::path& file) const;

private:
    std::vector<Language> languages_;
};

}  // namespace judge
