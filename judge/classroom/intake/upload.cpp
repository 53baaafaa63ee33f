#include "classroom/intake/upload.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr int deepest_archive = 3;
constexpr int deepest_folder = 32;
constexpr const char* download_limits = "; a download may have 200,000 files and 4 GiB";

/// Beginners do save their work in venv/, so only the parts of it that Python made are set aside, later.
bool is_left_by_a_tool(const std::string& name) {
    return name != ".." && name != "venv" && (is_clutter(name) || name == "site-packages");
}

/// The path up to its first part that is clutter. Empty if none is.
fs::path clutter_in(const fs::path& name) {
    fs::path start;
    for (const auto& part : name) {
        start /= part;
        if (is_left_by_a_tool(part)) return start;
    }
    return {};
}

}  // namespace

std::string without_archive_ending(const std::string& name) {
    fs::path path = fs::path(name).replace_extension();
    return lowercase(path.extension().native()) == ".tar" ? path.replace_extension() : path;
}

std::string top_of(const std::string& path) {
    return path.substr(0, path.find('/'));
}

std::string below_top(const std::string& path) {
    return contains(path, "/") ? path.substr(path.find('/') + 1) : "";
}

void Unpacker::list_folder(const fs::path& root, const fs::path& relative, UploadedFiles& files) {
    using enum UploadedFile::Kind;
    const std::size_t before = files.size();
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(root / relative, error)) {
        const fs::path name = relative / entry.path().filename();
        if (--whole_.entries < 0)
            throw InputError({root}, std::string("holds too many files") + download_limits);
        const fs::file_status status = entry.symlink_status();
        if (is_left_by_a_tool(name.filename())) {
            files.push_back({name, "", Clutter});
        } else if (fs::is_regular_file(status)) {
            files.push_back({name, entry.path()});
        } else if (!fs::is_directory(status)) {
            files.push_back({name, "", Link});
        } else if (std::distance(name.begin(), name.end()) < deepest_folder) {
            list_folder(root, name, files);
        } else {
            files.push_back({name / "*", "", UnreadFolder});
        }
    }
    if (error && relative.empty()) throw InputError({root}, error.message());
    if (error) files.push_back({relative / "*", "", UnreadFolder});
    // An empty folder may be all that stands for a student, or the place that a Makefile builds in.
    if (!relative.empty() && files.size() == before) files.push_back({relative / "*", "", EmptyFolder});
}

UploadedFiles Unpacker::unpack_one(const UploadedFile& archive, const std::string& prefix,
                                   ArchiveBudget& budget) {
    UploadedFiles files;
    std::set<fs::path> clutter;
    std::set<std::string> folders;
    unpack(
        archive.stored, archive.name, budget,
        [&](const ArchiveEntry& entry) -> fs::path {
            if (const fs::path start = clutter_in(entry.name); !start.empty()) {
                if (clutter.insert(start).second)
                    files.push_back({prefix + start.string(), "", UploadedFile::Kind::Clutter});
            } else if (entry.kind != ArchiveEntry::Kind::File) {
                files.push_back({prefix + entry.name, "", UploadedFile::Kind::Link});
            } else {
                files.push_back({prefix + entry.name, folder_.path() / std::to_string(++stored_)});
                return files.back().stored;
            }
            return {};
        },
        &folders);
    std::set<std::string> names;
    for (const UploadedFile& file : files) names.insert(file.name);
    for (const std::string& folder : std::views::reverse(folders)) {
        const std::string start = prefix + folder + "/";
        const auto next = names.lower_bound(start);
        if (folder == "." || !clutter_in(folder).empty() || (next != names.end() && next->starts_with(start)))
            continue;
        files.push_back({start + "*", "", UploadedFile::Kind::EmptyFolder});
        names.insert(start);
    }
    return files;
}

UploadedFiles Unpacker::open_download(const fs::path& path) {
    UploadedFiles files;
    if (fs::is_directory(path)) {
        list_folder(path, "", files);
    } else if (!is_archive_name(path)) {
        files = {{path.filename(), path}};
    } else {
        try {
            files = unpack_one({path, path}, "", whole_);
        } catch (const ArchiveTooLarge& error) {
            throw InputError(error.what() + std::string(download_limits));
        }
    }
    std::ranges::stable_sort(files, {}, &UploadedFile::name);
    return files;
}

ExpandedFiles Unpacker::expand(const UploadedFiles& files) {
    const ArchiveBudget allowed{10'000, Bytes::mib(256)};
    ArchiveBudget budget = allowed;
    ExpandedFiles expanded;
    UploadedFiles pending = files;
    for (int depth = 0; !pending.empty(); ++depth) {
        for (auto& file : std::exchange(pending, {})) {
            if (file.kind != UploadedFile::Kind::File || !is_archive_name(file.name)) {
                expanded.files.push_back(std::move(file));
                continue;
            }
            FileFate fate{.file = file.name};
            const std::size_t first_stored = stored_;
            const Bytes room = budget.size;
            try {
                if (depth == deepest_archive)
                    throw InputError({file.name}, "lies inside more than 3 archives");
                std::ranges::move(unpack_one(file, without_archive_ending(file.name) + "/", budget),
                                  std::back_inserter(pending));
                fate = {file.name, FileFate::State::Used, "unpacked"};
                whole_.size = whole_.size - (room - budget.size);
            } catch (const ArchiveTooLarge& error) {
                fate.detail =
                    error.what() + std::string("; a student's archives may have 10,000 files and 256 MiB");
            } catch (const InputError& error) {
                fate.detail = error.what();
            }
            while (fate.state == FileFate::State::InDoubt && stored_ > first_stored)
                fs::remove(folder_.path() / std::to_string(stored_--));
            expanded.archives.push_back(std::move(fate));
        }
    }
    if (whole_.size < Bytes{})
        throw InputError(std::string("the students' archives hold too much data") + download_limits);
    std::ranges::stable_sort(expanded.files, {}, &UploadedFile::name);
    return expanded;
}

}  // namespace judge
