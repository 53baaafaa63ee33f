#include "classroom/intake/teachers_code.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "programs/toolchain/driver.hpp"
#include "programs/toolchain/harness_files.hpp"

namespace judge {

bool TeachersCode::calls_on(const ProjectFile& file) const {
    if (!is_driver || !language->is_source(file.name()) || file_names.contains(file.filename())) return false;
    const auto is_this_file = [&](const Reference& reference) {
        return folded("/" + file.name()).ends_with(folded("/" + reference.path));
    };
    const auto is_used = [&](const Definition& definition) {
        return !definition.signature.empty() && outline.words.contains(definition.name);
    };
    const auto defines_a_used_name = [&](const std::string& line) {
        const auto words = split_words(replace_all(replace_all(line, "(", " "), ":", " "));
        return (line.starts_with("def ") || line.starts_with("class ")) && words.size() > 1 &&
               words[1] != "main" && outline.words.contains(words[1]);
    };
    if (takes_any_name && language->syntax == Syntax::Python &&
        std::ranges::any_of(split_lines(file.text), defines_a_used_name))
        return true;
    return std::ranges::any_of(outline.references, is_this_file) ||
           std::ranges::any_of(file.outline.definitions, is_used);
}

bool TeachersCode::asks_for_a_file() const {
    const auto is_students = [&](const Reference& reference) {
        return reference.search == Reference::Search::Anywhere && !file_names.contains(reference.path);
    };
    return is_driver && !takes_any_name &&
           (language->is_interpreted() || std::ranges::any_of(outline.references, is_students));
}

std::vector<TeachersCode> read_teachers_code(const Problem& problem, const Languages& languages) {
    std::vector<TeachersCode> all;

    for (const auto& language : languages.all()) {
        std::vector<SourceFile> files = included_files(problem, language);
        TeachersCode code{.language = &language, .is_driver = find_driver(files, language) != nullptr};
        for (const auto& file : files) code.file_names.insert(file.name);
        if (problem.harness.kind != Harness::Kind::None && has_harness_for(problem.harness, language)) {
            code.is_driver = code.takes_any_name = true;
            std::ranges::move(teachers_files(problem.harness, language), std::back_inserter(files));
            files.push_back(
                {.name = "calls" + language.extensions.at(0), .text = join(problem.harness.calls, ";\n")});
        }
        for (const auto& file : files) {
            if (!language.is_source(file.name)) continue;
            Outline outline = language.outline(file.name, file.text);
            code.outline.words.merge(outline.words);
            code.outline.quoted_names.merge(outline.quoted_names);
            std::ranges::move(outline.references, std::back_inserter(code.outline.references));
        }
        if (!files.empty()) all.push_back(std::move(code));
    }
    return all;
}

}  // namespace judge
