#include <utility>

#include "programs/languages/java/java.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

/// `scopes` has, for each open brace, the class that it is the body of, or nothing.
void add_main(const std::vector<std::string>& scopes, JavaClasses& outline) {
    if (scopes.empty()) {
        outline.is_compact = true;
    } else if (!scopes.back().empty()) {
        outline.main_classes.push_back(scopes.back());
    }
}

bool starts_a_class(std::string_view word) {
    return word == "class" || word == "interface" || word == "enum" || word == "record";
}

}  // namespace

JavaClasses java_classes_in(const std::vector<Token>& tokens) {
    const auto text = [&](std::size_t at) { return at < tokens.size() ? tokens[at].text : ""; };
    JavaClasses outline;
    std::string package;
    std::vector<std::string> scopes;
    std::string next_class;
    bool is_public = false;
    for (std::size_t at = 0; at < tokens.size() && scopes.size() < 1000; ++at) {
        const std::string_view word = text(at);

        if (word == "package" && scopes.empty()) {
            while (++at < tokens.size() && text(at) != ";") package += text(at);
            package += '.';
        } else if (starts_a_class(word) && text(at - 1) != "." && !text(at + 1).empty() &&
                   is_word_byte(text(at + 1)[0])) {
            next_class = (scopes.empty() ? package : scopes.back() + "$") + std::string(text(at + 1));
            outline.class_names.emplace(text(at + 1));
            if (scopes.empty()) outline.top_classes.push_back(next_class);
            if (scopes.empty() && is_public) outline.public_class = text(at + 1);
            is_public = false;
        } else if (word == "{") {
            scopes.push_back(std::exchange(next_class, {}));
        } else if (word == "}" && !scopes.empty()) {
            scopes.pop_back();
        } else if (word == "public" && scopes.empty()) {
            is_public = true;
        } else if (word == "void" && text(at + 1) == "main") {
            add_main(scopes, outline);
        }
    }
    return outline;
}

}  // namespace judge
