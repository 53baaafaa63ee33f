#pragma once

#include <map>
#include <optional>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "programs/languages/outline.hpp"

namespace judge {

class CandidateList;
class HarnessWriter;
struct Language;
struct ProgramPath;
struct Source;
struct Structure;

/// Values for the `{name}` placeholders of a command. One that is a whole argument may expand to several.
using Placeholders = std::map<std::string, Arguments>;
Arguments expand(const Arguments& pattern, const Placeholders& values);

/// Which sources belong to a program, though nothing asks for them by a path or by a definition.
enum class Companions : std::uint8_t {
    /// Any file is found by what it defines, so there are none.
    None,
    ThoseThatIncludeItsHeaders,
    SameFolder,
    FolderAndBelow,
    /// Those in its folder whose names it has. They are compiled with it.
    NamedModules,
    /// Those in or below its folder whose names it has. They only lie beside it.
    Mentioned,
};

/// How one build holds many versions of a program, for repairs and traces.
struct SwitchStyle {
    /// Stands before the names of the probes' functions, `at` and `is`.
    std::string probe_prefix;
    std::string declarations;
    /// Makes a truth value of a condition.
    std::string as_truth;
    /// Whether the compiler refuses code that cannot be reached, and expressions that are no statements.
    bool is_strict = false;
    /// The part that holds those functions.
    std::string probes_part;
    std::size_t candidates_in_a_build = 0;
};

/// What the tool of the user's shell can import, besides the standard library.
struct InstalledPackages {
    /// The name that the tool must be started under to find them, or empty.
    fs::path launcher;
    std::vector<std::string> paths;
    /// NAME=VALUE.
    Arguments environment;
};

/// The plain facts about a syntax. Each default suits a language that judge knows nothing about.
struct SyntaxTraits {
    /// As `syntax` has it in languages.yaml. Its folder of parts has this name too.
    std::string name = "other";

    bool is_always_compiled = false;
    bool is_native = false;
    /// Whether #include can bring in any file, and -I and -D apply.
    bool has_preprocessor = false;
    /// Makes its folder a package, as __init__ does.
    std::string package_stem;
    /// Is read by the runtime without being named.
    std::string settings_file;

    /// Whether Structure has its statements, which hints and repairs need.
    bool has_statements = false;
    bool ends_statements_at_line_ends = false;
    bool has_calls = false;
    /// Whether the report of a crash ends with its cause and its place, and does not start with them.
    bool reports_cause_last = false;
    bool main_returns_exit_code = false;

    /// Each is empty if there is no such build.
    Arguments warning_flags;
    Arguments leak_flags;
    Arguments debugger_flags;
    /// Let files link though none has a main.
    Arguments flags_without_main;
    /// For a quick build in which no program passes by luck.
    Arguments trial_flags;

    std::optional<SwitchStyle> switches;
    /// Parts that run a script with probes, and many versions of it in one process. May be empty.
    std::string trace_script;
    std::string variants_script;
    /// A part that finds the uses of forbidden names in a source. May be empty.
    std::string forbid_script;
    /// A part that checks a list of packages against those that are installed. May be empty.
    std::string requirements_script;
};

/// All that judge knows of a family of languages beyond languages.yaml. This class serves any language in a
/// general way, and each folder beside this file refines it. syntaxes.cpp lists them.
class Syntax {
public:
    explicit Syntax(SyntaxTraits own = {}) : traits(std::move(own)) {}
    Syntax(Syntax&&) = delete;
    virtual ~Syntax() = default;

    const SyntaxTraits traits;

    // Reading a source.

    /// `ending` is the file's own, in lower case.
    [[nodiscard]] virtual Outline outline(const Language& language, const std::string& ending,
                                          std::string_view text) const;
    [[nodiscard]] virtual Companions companions(const Language& language) const;
    /// The word by which other sources name a file with this stem.
    [[nodiscard]] virtual std::string module_name(const std::string& stem) const { return stem; }
    virtual void read_statements(Structure& /*code*/) const {}
    /// Adds small changes, which may mend a program or plant a mistake in it.
    virtual void add_edits(const Structure& /*code*/, CandidateList& /*list*/) const {}

    // Making it a program.

    /// A file's name as the compiler needs it.
    [[nodiscard]] virtual std::string usable_name(const std::string& name) const { return name; }
    /// Sets `source.entry`, and changes the files as the compiler needs. Throws InputError.
    virtual void arrange(Source& source, const ProgramPath& program) const;
    /// `values` has every placeholder of the language's `compile`.
    [[nodiscard]] virtual Arguments compile_command(const Source& source, const Placeholders& values) const;
    [[nodiscard]] virtual std::optional<InstalledPackages> ask_for_packages(const fs::path& /*tool*/) const {
        return std::nullopt;
    }

    // Code that starts in place of the student's own main.

    virtual void add_driver(HarnessWriter& writer) const;
    /// Only where `traits.has_calls`.
    virtual void add_calls(HarnessWriter& /*writer*/) const {}
    /// The teacher's sources that can be compiled once for all programs. Each becomes a file `main`, which
    /// takes the place of the source whose name is its entry.
    [[nodiscard]] virtual std::vector<Source> shared_parts(const Source& source) const;
    /// Only where there are `traits.switches`. `main` is the position of the file that has them.
    virtual void add_probes(Source& /*source*/, std::size_t /*main*/, const std::string& /*probes*/) const {}
};

const Syntax& general_syntax();
/// Throws InputError if there is none.
const Syntax& syntax_named(const Yaml& name);

}  // namespace judge
