#include "programs/toolchain/include_paths.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "programs/languages/c_outline.hpp"
#include "programs/languages/file_index.hpp"
#include "programs/toolchain/arrangement.hpp"

namespace judge {
namespace {

/// Empty if no file can stand where the compiler will look.
std::optional<SourceFile> forwarding_header(const Source& source, const Reference& include,
                                            const std::string& from, const std::string& target) {
    const bool is_quoted = include.search == Reference::Search::Anywhere;
    const fs::path place =
        ((is_quoted ? fs::path(from).parent_path() : "") / include.path).lexically_normal();
    if (place.is_absolute() || *place.begin() == ".." || place.native().size() > 200) return std::nullopt;
    if (!place.has_filename() || target.find_first_of("\"\n") != std::string::npos) return std::nullopt;
    const auto is_in_the_way = [&](const SourceFile& file) {
        return is_within(place, file.name) || is_within(file.name, place);
    };
    if (std::ranges::any_of(source.files, is_in_the_way)) return std::nullopt;
    const std::string path = ("/" / fs::path(target)).lexically_relative("/" / place.parent_path());
    return SourceFile{.name = place,
                      .original_name = place,
                      .text = "#include \"" + path + "\"\n",
                      .origin = SourceFile::Origin::Judge,
                      .is_compiled = false};
}

}  // namespace

void prepare_c_project(Source& source) {
    constexpr std::size_t most_files = 2000;
    std::vector<std::string> names;
    std::vector<std::size_t> reached;
    for (const auto& file : source.files) {
        if (file.is_compiled) reached.push_back(names.size());
        names.push_back(file.name);
    }
    const FileIndex index(names);
    std::vector<std::size_t> second_mains;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::string& from = names[reached[next]];
        const Outline outline = outline_c(source.files[reached[next]].text);
        if (outline.start == Start::Yes && from != source.entry) second_mains.push_back(reached[next]);
        for (const auto& include : outline.references) {
            const auto found = index.find(include, from);
            if (!found || found->file == reached[next]) continue;
            if (names[found->file] != source.entry) source.files[found->file].is_compiled = false;
            if (std::ranges::count(reached, found->file) == 0) reached.push_back(found->file);
            if (found->is_exact || source.files.size() > most_files) continue;
            if (auto header = forwarding_header(source, include, from, names[found->file]))
                source.files.push_back(*std::move(header));
        }
    }
    const auto entry = std::ranges::find(source.files, source.entry, &SourceFile::name);
    if (outline_c(entry->text).start != Start::Yes) return;
    for (const std::size_t position : second_mains) {
        SourceFile& file = source.files[position];
        // A weak main compiles just as its author saw it. One that is included cannot be weak.
        file.text = file.is_compiled ? file.text + "\n\n#pragma weak main\n" : with_main_renamed(file.text);
    }
}

}  // namespace judge
