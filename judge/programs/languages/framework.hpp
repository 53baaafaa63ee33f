#pragma once

#include <memory>

#include "base/pattern.hpp"
#include "programs/languages/language.hpp"

namespace judge {

enum class ReportFormat : std::uint8_t { Listener, JunitXml, CatchXml, Tap, Text, Any };

/// How cases that must fail are written.
struct Planting {
    /// Empty to add them to every file of tests.
    std::string file;
    std::string start;
    std::string each;
    std::string end;
    /// An assertion's name, and a statement in which it fails.
    std::vector<std::pair<std::string, std::string>> checks;
};

/// What tests need whose text fits `sign`.
struct FrameworkExtra {
    Pattern sign;
    Arguments libraries;
    Arguments packages;
};

/// One entry of frameworks.yaml, which describes the fields.
struct Framework {
    std::string name;
    /// Never null.
    const Language* language = nullptr;
    Arguments endings;
    Pattern signs;
    Pattern named;
    Pattern cases;
    Arguments parts;
    Pattern own_main;
    std::string main;
    Arguments libraries;
    std::string needs;
    Arguments packages;
    std::vector<FrameworkExtra> extras;
    Arguments compile;
    Arguments run;
    std::string folder;
    Arguments marks;
    Arguments arguments;
    Arguments one_case;
    Arguments list;
    Pattern listed;
    bool stands_in = false;
    ReportFormat report = ReportFormat::Any;
    Pattern case_in_text;
    /// A pattern, once `{escaped}` is filled in.
    std::string message_in_text;
    Planting planted;
    Arguments ignores;
    Pattern tampering;
    std::vector<Arguments> by_hand;

    [[nodiscard]] bool takes_whole_folder() const { return !run.empty(); }
    /// Whether it is a command of the teacher's, of which judge knows nothing.
    [[nodiscard]] bool is_shell() const { return !signs; }
    /// Whether a file with this name could be one of its tests or their helpers.
    [[nodiscard]] bool reads(const fs::path& file) const;
};

/// Those in the frameworks.yaml beside the built-in languages, in order. The last is the shell.
std::vector<std::shared_ptr<const Framework>> load_frameworks(const Languages& languages);

}  // namespace judge
