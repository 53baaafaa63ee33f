#include "problems/kinds/unit_cases.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

class PythonCases {
public:
    std::vector<std::string> read(const std::string& text) {
        bool is_in_string = false;
        for (const auto& line : split_lines(replace_all(text,
                                                        "'"
                                                        "''",
                                                        R"(""")"))) {
            if (!is_in_string) read_line(line);
            for (auto at = line.find(R"(""")"); at != std::string::npos; at = line.find(R"(""")", at + 3))
                is_in_string = !is_in_string;
        }
        for (const auto& one : classes_) {
            if (!one.is_collected || one.is_skipped) continue;
            for (const auto& method : one.methods) cases_.push_back(one.name + "." + method);
        }
        return cases_;
    }

private:
    struct Class {
        std::string name;
        bool derives_from_test_case = false;
        bool is_collected = false;
        bool is_skipped = false;
        std::vector<std::string> methods;
    };

    void read_line(const std::string& line) {
        const std::string code = replace_all(trim(line), "async def ", "def ");
        if (code.empty() || code[0] == '#' || code[0] == ')') return;
        const std::size_t indent = line.find_first_not_of(" \t");
        if (indent == 0) is_in_class_ = false;
        if (code[0] == '@')
            is_skipped_ |= contains(code, "skip(") || code.ends_with("skip") || contains(code, "xfail") ||
                           contains(code, "fixture");
        if (code.starts_with("class ") && indent == 0) read_class(code.substr(6));
        if (code.starts_with("def ")) read_function(leading_name(trim(code.substr(4))), indent);
    }

    void read_class(const std::string& heading) {
        Class added{.name = leading_name(heading),
                    .derives_from_test_case = contains(heading, "TestCase"),
                    .is_skipped = std::exchange(is_skipped_, false)};
        for (const Token& token : tokenize(heading, {})) {
            const auto base = std::ranges::find(classes_, token.text, &Class::name);
            if (base == classes_.end()) continue;
            added.derives_from_test_case |= base->derives_from_test_case;
            std::ranges::copy(base->methods, std::back_inserter(added.methods));
        }
        added.is_collected = added.derives_from_test_case || added.name.starts_with("Test");
        classes_.push_back(std::move(added));
        is_in_class_ = true;
        method_indent_ = 0;
    }

    void read_function(const std::string& name, std::size_t indent) {
        if (is_in_class_ && method_indent_ == 0) method_indent_ = indent;
        if (std::exchange(is_skipped_, false) || !name.starts_with("test")) return;
        if (indent != 0 && (!is_in_class_ || indent != method_indent_)) return;
        auto& list = indent == 0 ? cases_ : classes_.back().methods;
        if (std::ranges::count(list, name) == 0) list.push_back(name);
    }

    std::vector<std::string> cases_;
    std::vector<Class> classes_;
    bool is_in_class_ = false;
    bool is_skipped_ = false;
    std::size_t method_indent_ = 0;
};

std::vector<std::string> googletest_cases(const std::vector<Token>& tokens) {
    std::vector<std::string> cases;
    for (std::size_t at = 0; at + 4 < tokens.size(); ++at) {
        if (!is_one_of(tokens[at].text, "TEST TEST_F TEST_P TYPED_TEST") || tokens[at].in_directive ||
            tokens[at + 1].text != "(")
            continue;
        const std::string name = std::string(tokens[at + 2].text) + "." + std::string(tokens[at + 4].text);
        if (!contains(name, "DISABLED_")) cases.push_back(name);
    }
    return cases;
}

std::vector<std::string> junit_cases(const std::vector<Token>& tokens) {
    std::vector<std::string> cases;
    // For each open brace, the class that it is the body of, or nothing.
    std::vector<std::string> scopes;
    std::string next_class;
    bool is_test = false;
    bool is_skipped = false;
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        const std::string_view word = tokens[at].text;
        const std::string_view before = tokens[at - 1].text;
        const bool may_be_annotation =
            before == "@" || (before == "." && !scopes.empty() && !scopes.back().empty());
        if (before == "class" && (at < 2 || tokens[at - 2].text != ".")) next_class = word;
        if (word == "{") scopes.push_back(std::exchange(next_class, {}));
        if (word == "}" && !scopes.empty()) scopes.pop_back();
        is_test |= may_be_annotation && is_one_of(word, "Test ParameterizedTest RepeatedTest TestFactory");
        is_skipped |= may_be_annotation && is_one_of(word, "Disabled Ignore");
        const bool is_method = tokens[at + 1].text == "(" && is_one_of(before, "void >");
        if (!is_method || scopes.empty() || scopes.back().empty()) continue;
        const std::string name = scopes.back() + "." + std::string(word);
        if (is_test && !is_skipped && std::ranges::count(cases, name) == 0) cases.push_back(name);
        is_test = is_skipped = false;
    }
    return cases;
}

}  // namespace

std::vector<std::string> unit_cases_in(const fs::path& name, const std::string& text,
                                       const Languages& languages) {
    const Language* language = languages.for_file(name);
    if (language == nullptr) return {};
    if (name.extension() == ".py") return PythonCases().read(text);
    if (name.extension() == ".java") return junit_cases(language->tokens(text));
    if (is_one_of(name.extension().native(), ".cpp .cc .cxx"))
        return googletest_cases(language->tokens(text));
    return {};
}

}  // namespace judge
