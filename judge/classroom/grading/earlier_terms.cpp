#include "classroom/grading/earlier_terms.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/grading/saved_results.hpp"

namespace judge {

std::vector<SourceText> sources_below(const fs::path& folder, const Languages& languages) {
    constexpr std::size_t most_files = 50'000;
    std::vector<SourceText> sources;
    if (!fs::is_directory(folder)) return sources;
    for (fs::recursive_directory_iterator entry(folder); entry != fs::end(entry); ++entry) {
        const fs::path& path = entry->path();
        if (is_clutter(path.filename())) {
            entry.disable_recursion_pending();
            continue;
        }
        if (languages.for_source(path) == nullptr) continue;
        if (sources.size() == most_files) throw InputError({folder}, "holds more than 50,000 sources");
        const std::string text = to_utf8(without_bom(from_utf16(read_untrusted_file(path, Bytes::kib(64)))));
        if (!text.empty()) sources.push_back({to_utf8(path.lexically_relative(folder).native()), text});
    }
    std::ranges::sort(sources, {}, &SourceText::name);
    return sources;
}

Archive read_earlier_terms(const std::vector<std::string>& folders, const Languages& languages) {
    Archive archive;
    for (const fs::path folder : folders) {
        if (!fs::is_directory(folder))
            throw InputError(
                {folder}, "is not a folder; --archive takes unpacked sources, or what 'judge grade' wrote");
        const auto name_for = [&](const std::string& inside) { return to_utf8((folder / inside).native()); };
        const std::size_t before = archive.size();
        if (fs::exists(folder / "results.json")) {
            for (const Student& student : load_results(folder).students) {
                for (const Entry& entry : student.entries) {
                    if (!entry.result.sources.empty())
                        archive[name_for(entry.result.problem + "/" + student.person.name_and_id())] =
                            entry.result.sources;
                }
            }
        } else {
            for (const SourceText& source : sources_below(folder, languages))
                archive[name_for(source.name)] = {source};
        }
        if (archive.size() == before)
            throw InputError({folder}, "holds no further sources in a known language");
    }
    return archive;
}

}  // namespace judge
