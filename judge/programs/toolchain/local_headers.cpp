#include "programs/toolchain/local_headers.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "programs/languages/arrangement.hpp"

namespace judge {
namespace {

constexpr std::size_t most_headers = 500;

bool may_be_header(const fs::path& name, bool is_library) {
    if (name.empty() || name.is_absolute() || name.native().starts_with('.')) return false;
    // Libraries such as the AtCoder Library have headers without an ending. Beside a source, such a file may
    // be anything.
    return name.has_extension()
               ? is_one_of(lowercase(name.extension().native()), ".h .hh .hpp .hxx .inc .ipp .tcc")
               : is_library;
}

bool is_plain_file_in(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    return fs::is_regular_file(folder / name, error) &&
           fs::canonical(folder / name) == fs::canonical(folder) / name;
}

}  // namespace

void add_local_headers(Source& source, const HeaderFolders& folders) {
    if (!source.language->traits().has_preprocessor) return;
    const auto add_from = [&](const fs::path& folder, const fs::path& name, bool is_library) {
        if (has_file(source.files, name)) return true;
        if (folder.empty() || !may_be_header(name, is_library) || !is_plain_file_in(folder, name))
            return false;
        if (std::ranges::any_of(folders.withheld, [&](const fs::path& file) {
                return is_within(fs::canonical(folder / name), fs::weakly_canonical(file));
            }))
            return false;
        if (source.files.size() > most_headers)
            throw InputError({folder / name}, "a program may include at most 500 of your own headers");
        source.files.push_back({.name = name,
                                .original_name = name,
                                .text = read_input_file(folder / name, Bytes::mib(4)),
                                .origin = SourceFile::Origin::Judge,
                                .is_compiled = false});
        return true;
    };
    const auto add = [&](const fs::path& name) {
        return add_from(folders.beside, name, false) ||
               std::ranges::any_of(folders.libraries,
                                   [&](const fs::path& folder) { return add_from(folder, name, true); });
    };
    // The list grows as headers are found.
    std::size_t next = 0;
    while (next < source.files.size()) {
        const fs::path from = fs::path(source.files[next].name).parent_path();
        const Outline outline = source.language->outline(source.files[next].name, source.files[next].text);
        ++next;
        for (const auto& include : outline.references) {
            if (!add((from / include.path).lexically_normal()))
                add(fs::path(include.path).lexically_normal());
        }
    }
}

}  // namespace judge
