#include "classroom/intake/teachers_code.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "problems/source_loader.hpp"
#include "programs/languages/harness.hpp"
#include "programs/languages/source.hpp"

namespace judge {

bool TeachersCode::calls_on(const ProjectFile& file) const {
    if (!is_driver || !language->is_source(file.name()) || file_names.contains(file.filename())) return false;
    const auto is_this_file = [&](const Reference& reference) {
        return folded("/" + file.name()).ends_with(folded("/" + reference.path));
    };
    const auto is_used = [&](const Definition& definition) {
        return !definition.signature.empty() && outline.words.contains(definition.name);
    };
    const auto is_imported = [&](const std::string& name) {
        return name != "main" && outline.words.contains(name);
    };
    if (takes_any_name && std::ranges::any_of(file.outline.importable_names, is_imported)) return true;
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
        if (language.extensions.empty()) continue;
        const Language& building = problem.kind->building_language(problem.harness, language, languages);
        std::vector<SourceFile> files = included_files(problem, language);
        TeachersCode code{.language = &language, .is_driver = find_driver(files, language) != nullptr};
        for (const auto& file : files) code.file_names.insert(file.name);
        if (problem.kind->traits.has_harness && problem.kind->can_run(problem.harness, building)) {
            code.is_driver = code.takes_any_name = true;
            std::ranges::move(problem.harness.files_in(building), std::back_inserter(files));
            files.push_back(
                {.name = "calls" + language.extensions.at(0), .text = join(problem.harness.calls, ";\n")});
        }
        for (const auto& file : files) {
            if (!building.is_source(file.name)) continue;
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
