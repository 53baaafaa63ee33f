#include "programs/languages/outline.hpp"

#include <functional>

#include "base/text.hpp"
#include "programs/languages/c_outline.hpp"
#include "programs/languages/java_outline.hpp"
#include "programs/languages/other_outline.hpp"
#include "programs/languages/python_outline.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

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

Outline outline_of_java(std::string_view text) {
    const JavaOutline java = outline_java(text);
    Outline outline{.start = java.main_classes.empty() && !java.is_compact ? Start::No : Start::Yes};
    for (const auto& name : java.top_classes)
        outline.definitions.push_back({name.substr(name.rfind('.') + 1), name});
    for (const Token& token : tokenize(text, Syntax::Java)) {
        if (token.kind == Token::Kind::Word) outline.words.emplace(token.text);
    }
    // Reflection names a class inside a string.
    if (outline.words.contains("forName")) outline.words = words_anywhere(text);
    for (const auto& own : java.class_names) outline.words.erase(own);
    return outline;
}

}  // namespace

Outline outline_source(std::string_view text, Syntax syntax, const std::string& ending, bool is_script) {
    Outline outline;
    switch (syntax) {
        case Syntax::C: outline = outline_c(text); break;
        case Syntax::Java: outline = outline_of_java(text); break;
        case Syntax::Python:
            outline = outline_python(text);
            outline.words = words_anywhere(text);
            break;
        case Syntax::Other: outline = outline_of_other(text, ending, is_script); break;
    }
    outline.quoted_names = names_before_quotes(text);
    return outline;
}

}  // namespace judge
