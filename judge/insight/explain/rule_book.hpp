#pragma once

#include <map>

#include "base/hash.hpp"
#include "model/result.hpp"
#include "programs/languages/source.hpp"

namespace judge {

/// Strongest first.
enum class Strength : std::uint8_t {
    /// It accounts for the whole failure.
    Proven,
    /// It was seen to happen in a failing run, or is wrong wherever it stands.
    Observed,
    /// It describes the failure, or often goes with one.
    Likely,
    Guess,
};

/// The tests that a rule fits: those in which a program reads and prints, or those that call its functions.
enum class Fits : std::uint8_t { Any, Printed, Called };

struct PossibleCause {
    Hint hint;
    Strength strength = Strength::Observed;
    Fits fits = Fits::Any;

    /// A place without a file leaves the cause as it is.
    PossibleCause& at(const SourcePlace& place);
    PossibleCause& on_test(const std::string& test);
    PossibleCause& rated(Strength wanted);
};

using PossibleCauses = std::vector<PossibleCause>;

/// At most three hints, best first, with no kind or line twice. A guess says that it is one, and is left out
/// beside a proof.
std::vector<Hint> best_of(PossibleCauses causes);

/// The rules and the wording of rules.yaml.
class RuleBook {
public:
    enum class Section : std::uint8_t { CompileError, Signature, Warning, Crash, Exit, Habit };

    explicit RuleBook(const fs::path& file);

    /// What the rules of a section make of a message about a source, in their order. The message is never
    /// quoted.
    [[nodiscard]] PossibleCauses all_for(Section section, const Source& source,
                                         const std::string& message) const;
    [[nodiscard]] std::optional<PossibleCause> first_for(Section section, const Source& source,
                                                         const std::string& message,
                                                         Fits test = Fits::Any) const;
    /// The words for a cause that our own code has found.
    [[nodiscard]] PossibleCause cause_named(const std::string& kind,
                                            Strength strength = Strength::Observed) const;
    /// Whether a hint of this kind says what happened at its line, and not what is wrong there.
    [[nodiscard]] bool is_symptom(const std::string& kind) const { return is_among(kind, symptoms_); }
    [[nodiscard]] const Digest& digest() const { return digest_; }

private:
    struct Rule {
        Section section = Section::Habit;
        std::string kind;
        std::vector<const Syntax*> syntaxes;
        std::vector<std::string> said;
        std::vector<std::string> code;
        std::string says;
        bool is_guess = false;
        Fits fits = Fits::Any;
    };

    std::vector<Rule> rules_;
    std::map<std::string, PossibleCause> named_causes_;
    std::vector<std::string> symptoms_;
    Digest digest_;
};

/// Whether a rule or a test of the one sort goes with the other.
constexpr bool go_together(Fits one, Fits other) {
    return one == Fits::Any || other == Fits::Any || one == other;
}

/// Where the author's files first have one of these patterns, which rules.yaml describes.
SourcePlace find_code(const Source& source, const std::vector<std::string>& patterns);

/// GCC's curly quotation marks as plain ones.
std::string with_plain_quotes(const std::string& message);

}  // namespace judge
