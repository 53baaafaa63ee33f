#include "authoring/bundle.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <list>
#include <nlohmann/json.hpp>

#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "model/result_json.hpp"

namespace judge {
namespace {

std::set<fs::path> files_below(const fs::path& folder, const fs::path& top) {
    std::set<fs::path> names;
    if (!fs::is_directory(fs::symlink_status(folder / top))) return names;
    for (const auto& entry : fs::recursive_directory_iterator(folder / top)) {
        if (!fs::is_directory(entry.symlink_status())) names.insert(entry.path().lexically_relative(folder));
    }
    return names;
}

/// Students can edit the manifest in their repository, so no line may lead out of the folder.
std::set<fs::path> read_manifest(const fs::path& folder) {
    std::set<fs::path> names;
    const fs::path root = fs::canonical(folder);
    for (const auto& line : split_lines(read_untrusted_file(folder / export_manifest, Bytes::mib(32)))) {
        const fs::path name = fs::path(trim(line)).lexically_normal();
        const fs::file_status status = fs::symlink_status(folder / name);
        if (name.is_absolute() || !fs::is_regular_file(status) || *name.begin() == ".git") continue;
        if (is_within(fs::canonical(folder / name), root)) names.insert(name);
    }
    return names;
}

/// An export from before there were manifests cannot be told from a teacher's own problems.
void refuse_unlisted_files(const fs::path& folder, const std::set<fs::path>& names) {
    for (const char* top :
         {"problems", "data", "submissions", "solution", "statement", "problem_statement", "include"}) {
        const bool is_written =
            std::ranges::any_of(names, [&](const fs::path& name) { return *name.begin() == top; });
        if (!is_written) continue;
        for (const auto& name : files_below(folder, top)) {
            if (!names.contains(name))
                throw InputError({folder / name},
                                 "may be left from an earlier export, or be your own. Remove it, or name a "
                                 "new folder; nothing was written");
        }
    }
}

void require_free(const fs::path& path, const std::string& advice = "") {
    if (fs::exists(fs::symlink_status(path)))
        throw InputError({path}, "exists already, and nothing was written" + advice);
}

}  // namespace

std::string manifest_of(const std::set<fs::path>& names) {
    std::string text;
    for (const auto& name : names) text += name.string() + "\n";
    return text;
}

std::vector<fs::path> leftovers_in(const fs::path& folder, const std::set<fs::path>& names) {
    if (!fs::exists(folder)) return {};
    if (!fs::exists(folder / export_manifest)) refuse_unlisted_files(folder, names);
    std::set<fs::path> earlier = read_manifest(folder);
    earlier.merge(files_below(folder, ".judge"));
    std::vector<fs::path> leftovers;
    std::ranges::set_difference(earlier, names, std::back_inserter(leftovers));
    return leftovers;
}

void remove_leftover(const fs::path& folder, const fs::path& name) {
    fs::remove(folder / name);
    for (fs::path above = name.parent_path(); !above.empty() && fs::is_empty(folder / above);
         above = above.parent_path())
        fs::remove(folder / above);
}

void Bundle::add(const fs::path& name, Content content, bool executable) {
    files_[name.lexically_normal()] = {std::move(content), executable};
}

void Bundle::add_copy(const fs::path& name, const fs::path& source) {
    if (fs::is_regular_file(source))
        add(name, Content::at(source),
            (fs::status(source).permissions() & fs::perms::owner_exec) != fs::perms::none);
    if (!fs::is_directory(source)) return;
    if (std::distance(name.begin(), name.end()) > 32)
        throw InputError({source}, "nested more than 32 folders deep");
    for (const auto& entry : fs::directory_iterator(source)) add_copy(name / entry.path().filename(), entry);
}

void Bundle::add_template(const fs::path& name, const fs::path& source,
                          const std::map<std::string, std::string>& values) {
    Bundle copied;
    copied.add_copy(name, source);
    for (const auto& [path, file] : copied.files_) {
        std::string text = file.content.text();
        for (const auto& [key, value] : values) text = replace_all(text, key, value);
        add_text(path, text, file.executable);
    }
}

void Bundle::add_all(const fs::path& folder, const Bundle& other) {
    for (const auto& [name, file] : other.files_) add(folder / name, file.content, file.executable);
}

Bytes Bundle::packed_size() const {
    Bytes total;
    for (const auto& [name, file] : files_)
        total += Bytes::of(gzipped(file.content.text()).size() + name.native().size());
    return total;
}

std::vector<fs::path> Bundle::files_larger_than(Bytes limit) const {
    std::vector<fs::path> names;
    for (const auto& [name, file] : files_) {
        if (file.content.size() > limit) names.push_back(name);
    }
    return names;
}

void Bundle::write_zip_file(const fs::path& path) const {
    std::vector<PackedFile> packed;
    packed.reserve(files_.size());
    for (const auto& [name, file] : files_)
        packed.push_back({name, [content = file.content] { return content.text(); }, file.executable});
    AtomicFile zip(path);
    write_zip(zip, packed);
    zip.commit();
}

void Bundle::write_folder(const fs::path& folder) const {
    if (fs::exists(folder) && !fs::is_directory(folder)) throw InputError({folder}, "is not a folder");
    std::list<AtomicFile> written;
    for (const auto& [name, file] : files_) {
        AtomicFile& copy = written.emplace_back(folder / name);
        copy.copy_from(file.content.open());
        if (file.executable) fchmod(copy.fd().get(), 0755);
        copy.close();
    }
    for (auto& file : written) file.commit();
}

void Bundle::write_new(const fs::path& folder) const {
    for (const auto& [name, file] : files_) require_free(folder / name);
    write_folder(folder);
}

void Bundle::write(const fs::path& destination, Replace replace) const {
    const std::string advice = "; --force replaces it";
    if (destination.extension() == ".zip") {
        if (replace == Replace::Nothing) require_free(destination, advice);
        write_zip_file(destination);
        return;
    }
    std::set<fs::path> names{export_manifest};
    for (const auto& [name, file] : files_) names.insert(name);
    Bundle listed = *this;
    listed.add_text(export_manifest, manifest_of(names));
    if (replace == Replace::Nothing) {
        for (const auto& name : names) require_free(destination / name, advice);
    } else {
        for (const auto& name : leftovers_in(destination, names)) remove_leftover(destination, name);
    }
    listed.write_folder(destination);
}

std::string make_uuid() {
    return boost::uuids::to_string(boost::uuids::random_generator()());
}

}  // namespace judge
