#include "programs/languages/notebook.hpp"

#include <nlohmann/json.hpp>

#include "base/pattern.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::string_view cell_heading = "# %% cell ";

/// A line that only IPython understands does nothing, unless it times a statement.
std::string without_magic(const std::string& line) {
    static const Pattern timed(R"(^(?<indent>\s*)%time\s+(?<statement>.*))");
    static const Pattern magic(
        R"(^(?<indent>\s*)(([\w, ]+=\s*)?(%%?[A-Za-z]|![^=])|\?+[\w.]+\s*$|[\w.]+\?+\s*$|pip install |get_ipython\(\)))");
    if (const auto match = timed.find(line))
        return match->groups.at("indent") + match->groups.at("statement");
    const auto match = magic.find(line);
    return match ? match->groups.at("indent") + "pass" : line;
}

std::string code_of_cell(const std::string& text) {
    static const Pattern other_language(R"(\A\s*%%(?!(time|timeit|capture|prun)\b))");
    static const Pattern unfinished(R"("""|'''|"(\\.|[^"\\])*+"|'(\\.|[^'\\])*+'|#.*|[][(){}])");
    if (other_language.is_in(text)) return {};
    std::string code;
    std::string open_quotes;
    int depth = 0;
    for (const std::string& line : split_lines(replace_all(text, "\r\n", "\n"))) {
        const std::string kept = open_quotes.empty() && depth <= 0 ? without_magic(line) : line;
        code += kept + "\n";
        for (const auto& match : unfinished.find_all(kept)) {
            const std::string sign = kept.substr(match.begin, match.end - match.begin);
            if (!open_quotes.empty()) {
                if (contains(sign, open_quotes)) open_quotes.clear();
            } else if (is_one_of(sign, R"(""" ''')")) {
                open_quotes = sign;
            } else {
                depth +=
                    static_cast<int>(is_one_of(sign, "( [ {")) - static_cast<int>(is_one_of(sign, ") ] }"));
            }
        }
    }
    return code;
}

}  // namespace

bool is_notebook(const fs::path& file) {
    return lowercase(file.extension().native()) == ".ipynb";
}

std::string code_of_notebook(const std::string& json, const fs::path& file) {
    try {
        const auto notebook = nlohmann::json::parse(without_bom(from_utf16(json)));
        const std::string language = notebook.value("/metadata/kernelspec/language"_json_pointer, "python");
        if (!lowercase(language).starts_with("python"))
            throw InputError({file}, "this notebook is in " + clip(language, 20) + ", and not in Python");
        std::string code;
        int number = 0;
        for (const auto& cell : notebook.at("cells")) {
            if (cell.at("cell_type") != "code") continue;
            const auto& source = cell.at("source");
            code += std::string(cell_heading) + std::to_string(++number) + "\n";
            code += code_of_cell(source.is_string() ? source.get<std::string>()
                                                    : join(source.get<Arguments>(), ""));
        }
        return code;
    } catch (const nlohmann::json::exception&) {
        throw InputError({file}, "this is no notebook that Jupyter could open");
    }
}

void name_cells(SubmissionResult& result) {
    for (Hint& hint : result.hints) {
        const auto source = std::ranges::find(result.sources, hint.file, &SourceText::name);
        if (!is_notebook(hint.file) || source == result.sources.end()) continue;
        const auto lines = split_lines(source->text);
        for (int number = 1; number < hint.line && std::cmp_less_equal(number, lines.size()); ++number) {
            const std::string& line = lines[static_cast<std::size_t>(number - 1)];
            if (line.starts_with(cell_heading))
                hint.cell = "Line " + std::to_string(hint.line - number) + " of code cell " +
                            line.substr(cell_heading.size());
        }
    }
}

}  // namespace judge
