#include "problems/formats/zipped.hpp"

#include "base/archive.hpp"
#include "base/files.hpp"

namespace judge {

fs::path unpack_problem(const fs::path& archive, const fs::path& into) {
    const std::string name = archive.filename();
    fs::path root =
        fs::canonical(into) / (name.starts_with('.') ? "problem" : name.substr(0, name.find_first_of(".$")));
    fs::create_directory(root);
    ArchiveBudget budget{200'000, Bytes::gib(8)};
    std::vector<ArchiveEntry> links;
    unpack(archive, archive, budget, [&](const ArchiveEntry& entry) -> fs::path {
        if (entry.kind == ArchiveEntry::Kind::Unsafe)
            throw InputError({archive}, "'" + entry.name + "' is not a file inside the package");
        if (entry.name.starts_with("__MACOSX/")) return {};
        fs::create_directories((root / entry.name).parent_path());
        if (entry.kind == ArchiveEntry::Kind::Link) links.push_back(entry);
        return root / entry.name;
    });
    // Links come last and every folder exists already, so nothing is ever written through one.
    for (const auto& link : links) fs::create_symlink(link.target, root / link.name);
    for (const auto& link : links) {
        if (!fs::exists(root / link.name) || !is_within(fs::canonical(root / link.name), root)) {
            throw InputError({archive}, "the link '" + link.name + "' leads to nothing inside the package");
        }
    }
    while (visible_entries(root).size() == 1 &&
           fs::is_directory(fs::symlink_status(visible_entries(root)[0])))
        root = visible_entries(root)[0];
    return root;
}

}  // namespace judge
