#include "insight/explain/missing_names.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/test_files.hpp"
#include "problems/kinds/kinds.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

/// A name counts only if the teacher's code has it, so a program cannot put a test's values into a hint.
std::vector<Hint> hints_for(const std::set<std::string>& names, const Source& source,
                            std::string teachers_text) {
    for (const auto& file : source.files) {
        if (file.origin == SourceFile::Origin::Problem) teachers_text += "\n" + file.text;
    }
    const auto asked = words_in(teachers_text);
    std::vector<std::string> missing;
    for (const auto& name : names) {
        if (asked.contains(name) && !is_digit(name[0]) && missing.size() < 3)
            missing.push_back("'" + name + "'");
    }
    if (missing.empty()) return {};
    return {Hint::plain("missing-function", "The tests use " + join(missing, " and ") +
                                                ", which the program does not define. Check the spelling and "
                                                "the parameters against the assignment.")};
}

}  // namespace

std::vector<Hint> explain_missing_names(const Source& source, const std::string& compiler_message) {
    if (!source.has_driver) return {};
    const std::string message = replace_all(compiler_message, "’", "'");
    std::set<std::string> own_words;
    for (const auto& file : source.files) {
        if (file.origin == SourceFile::Origin::Author) own_words.merge(words_in(file.text));
    }
    std::set<std::string> names;
    for (const char* lead : {"undefined reference to `", "undefined reference to '", "error: ‘",
                             "has no member named ‘", "symbol:   method ", "symbol:   class "}) {
        for (auto at = message.find(lead); at != std::string::npos; at = message.find(lead, at + 1)) {
            const std::string name =
                leading_name(std::string_view(message).substr(at + std::string_view(lead).size()));
            if (!own_words.contains(name) || std::string_view(lead).starts_with("undefined"))
                names.insert(name);
        }
    }
    return hints_for(names, source, "");
}

std::vector<Hint> explain_missing_names(const Source& source, const Harness& harness,
                                        const std::vector<std::string>& messages) {
    std::set<std::string> names;
    for (const auto& message : messages) {
        if (message.starts_with(missing_name_lead)) names.insert(message.substr(missing_name_lead.size()));
    }
    // Of the calls, only what is called: their arguments are secret.
    std::string called;
    for (const auto& call : harness.calls) {
        const auto tokens = source.language->tokens(call);
        for (std::size_t at = 1; at < tokens.size(); ++at) {
            if (tokens[at].text == "(") called += " " + std::string(tokens[at - 1].text);
        }
    }
    return hints_for(names, source, called);
}

}  // namespace judge
