#include <algorithm>

#include "base/text.hpp"
#include "programs/languages/python/python.hpp"

namespace judge {
namespace {

/// The lines without comments and without what stands in triple quotes.
std::vector<std::string> code_lines(std::string_view text) {
    std::vector<std::string> lines;
    bool is_in_string = false;
    for (const auto& line : split_lines(replace_all(text, "'''", R"(""")"))) {
        if (!is_in_string) lines.push_back(line.substr(0, std::min(line.find('#'), line.find(R"(""")"))));
        for (auto at = line.find(R"(""")"); at != std::string::npos; at = line.find(R"(""")", at + 3))
            is_in_string = !is_in_string;
    }
    return lines;
}

/// Whether a line at the left margin does something, beyond defining and importing.
bool acts(const std::string& line) {
    if (line.empty() || is_space(line[0]) || line[0] == '@' || line[0] == ')') return false;
    const std::string first = split_words(replace_all(line, ":", " ") + " :")[0];
    if (is_one_of(first, "import from")) return contains(line, ";") && contains(line, "(");
    if (is_one_of(first, "def class async")) return false;
    return contains(line, "(") || is_one_of(first, "for while if try with print");
}

/// "a.b" may be a/b.py or a/b/__init__.py, and needs a/__init__.py.
void add_module(const std::string& module, Reference::Search search, std::vector<Reference>& references) {
    const std::size_t dots = std::min(module.find_first_not_of('.'), module.size());
    if (dots > 0) search = Reference::Search::Beside;
    std::string path;
    for (std::size_t level = 1; level < dots; ++level) path += "../";
    for (const auto& part : split_words(replace_all(module, ".", " "))) {
        references.push_back({path + part + ".py", search});
        path += part + "/";
        references.push_back({path + "__init__.py", search});
    }
}

void add_imports(const std::string& statement, Reference::Search search, std::vector<Reference>& references) {
    constexpr std::size_t longest_statement = 1000;
    std::string spaced = statement.substr(0, longest_statement);
    std::ranges::replace_if(spaced, [](char byte) { return byte == ',' || byte == '(' || byte == ')'; }, ' ');
    const auto words = split_words(spaced);
    const bool has_package = words.size() > 2 && words[0] == "from" && words[2] == "import";
    if (!has_package && (words.empty() || words[0] != "import")) return;
    std::string package;
    if (has_package) {
        add_module(words[1], search, references);
        package = words[1].ends_with('.') ? words[1] : words[1] + ".";
    }
    for (std::size_t at = has_package ? 3 : 1; at < words.size(); ++at) {
        if (words[at] != "as" && words[at - 1] != "as") add_module(package + words[at], search, references);
    }
}

}  // namespace

Outline outline_python(std::string_view text) {
    const auto search = contains(text, "sys.path") ? Reference::Search::Anywhere : Reference::Search::Upwards;
    Outline outline{.words = words_in(text)};
    bool reads_or_guards = false;
    for (const auto& line : code_lines(text)) {
        if (acts(line)) outline.start = Start::Perhaps;
        if (line.starts_with("def ") || line.starts_with("class "))
            outline.importable_names.insert(leading_name(trim(line.substr(line.find(' ')))));
        reads_or_guards |= contains(line, "__main__") || contains(line, "input(") || contains(line, "stdin");
        if (!contains(line, "import")) continue;
        for (const auto& statement : split_lines(replace_all(replace_all(line, ";", "\n"), ":", "\n")))
            add_imports(statement, search, outline.references);
    }
    if (outline.start == Start::Perhaps && reads_or_guards) outline.start = Start::Yes;
    return outline;
}

}  // namespace judge
