#include "classroom/publish/source_folders.hpp"

#include <set>

#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/publish/feedback_pages.hpp"

namespace judge {
namespace {

/// A name in saved results is anybody's text.
fs::path kept_inside(const fs::path& name) {
    fs::path inside;
    for (const auto& part : name.relative_path()) inside /= part == ".." ? "_" : part;
    return inside;
}

void write_sources(const std::vector<SourceText>& sources, const fs::path& folder) {
    for (const SourceText& source : sources) {
        const fs::path file = folder / kept_inside(source.name);
        write_file(file, source.text);
        if (source.text.ends_with("…")) log::warning(file.string() + " has only the start of a long source");
    }
}

}  // namespace

void write_source_folders(const ClassResults& results, const fs::path& folder) {
    const auto pages = feedback_page_names(results);
    for (std::size_t problem = 0; problem < results.problems.size(); ++problem) {
        const std::string& id = results.problems[problem].id;
        write_sources(results.problems[problem].starter, folder / kept_inside(id + "-starter"));
        std::set<std::string> origins;
        for (std::size_t index = 0; index < results.students.size(); ++index) {
            const Student& student = results.students[index];
            if (origins.insert(student.origin).second)
                write_sources(student.entries[problem].result.sources,
                              folder / kept_inside(id) / fs::path(pages[index]).stem());
        }
    }
}

}  // namespace judge
