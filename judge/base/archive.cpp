#include "base/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <memory>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using Handle = std::unique_ptr<archive, int (*)(archive*)>;
using Header = std::unique_ptr<archive_entry, void (*)(archive_entry*)>;

/// libarchive converts names to the thread's locale, and in "C" it loses all but ASCII.
class Utf8Locale {
public:
    Utf8Locale() = default;
    Utf8Locale(Utf8Locale&&) = delete;
    ~Utf8Locale() {
        uselocale(previous_);
        if (locale_ != nullptr) freelocale(locale_);
    }

private:
    locale_t locale_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t previous_ = uselocale(locale_);
};

std::string error_of(const Handle& handle) {
    const char* text = archive_error_string(handle.get());
    return text != nullptr ? text : "it is damaged";
}

ArchiveEntry describe_entry(archive_entry* header, std::int64_t number) {
    const char* stored = archive_entry_pathname(header);
    std::string name = stored != nullptr ? stored : "unnamed-" + std::to_string(number);
    // In GBK and Shift-JIS, a backslash may be half of a character.
    if (to_utf8(name) == name) std::ranges::replace(name, '\\', '/');
    const fs::path path = fs::path(name).relative_path().lexically_normal();
    ArchiveEntry entry{path};
    if (const char* target = archive_entry_symlink(header)) {
        entry = {path, ArchiveEntry::Kind::Link, target};
    } else if (const char* twin = archive_entry_hardlink(header)) {
        entry = {path, ArchiveEntry::Kind::Link,
                 fs::path(twin).lexically_normal().lexically_relative(path.parent_path())};
    } else if (archive_entry_filetype(header) != AE_IFREG) {
        entry.kind = ArchiveEntry::Kind::Unsafe;
    }
    if (path.empty() || *path.begin() == ".." || path == ".") entry = {name, ArchiveEntry::Kind::Unsafe};
    return entry;
}

}  // namespace

bool is_archive_name(const std::string& name) {
    return std::ranges::any_of(
        std::array{".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z", ".rar"},
        [&](const char* ending) { return lowercase(name).ends_with(ending); });
}

void unpack(const fs::path& archive, const fs::path& shown_as, ArchiveBudget& budget,
            const std::function<fs::path(const ArchiveEntry&)>& destination_of,
            std::set<std::string>* folders) {
    const Utf8Locale locale;
    const Handle reader(archive_read_new(), archive_read_free);
    // Named one by one: some other formats and filters read files of the host or start programs.
    for (const auto support :
         {archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_format_7zip,
          archive_read_support_format_rar, archive_read_support_format_rar5, archive_read_support_filter_gzip,
          archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd}) {
        support(reader.get());
    }
    const auto unreadable = [&] { return InputError({shown_as}, "cannot be unpacked: " + error_of(reader)); };
    const auto too_large = [&](const std::string& what) {
        return ArchiveTooLarge({shown_as}, "holds too " + what);
    };
    if (archive_read_open_filename(reader.get(), archive.c_str(), 65536) != ARCHIVE_OK) throw unreadable();

    std::vector<char> buffer(65536);
    archive_entry* header = nullptr;
    for (int status = 0; (status = archive_read_next_header(reader.get(), &header)) != ARCHIVE_EOF;) {
        check_interrupt();
        if (status < ARCHIVE_WARN) throw unreadable();
        if (--budget.entries < 0) throw too_large("many files");
        if (archive_entry_size(header) > budget.size.count) throw too_large("much data");
        const ArchiveEntry entry = describe_entry(header, budget.entries);
        if (archive_entry_filetype(header) == AE_IFDIR) {
            const fs::path folder =
                (fs::path(entry.name).relative_path() / "").lexically_normal().parent_path();
            if (folders != nullptr && !folder.empty() && *folder.begin() != "..") folders->insert(folder);
            continue;
        }
        const fs::path destination = destination_of(entry);
        if (destination.empty() || entry.kind != ArchiveEntry::Kind::File) {
            budget.size.count -= std::max<std::int64_t>(archive_entry_size(header), 0);
            continue;
        }
        const Fd file = Fd::open(destination, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, 0600);
        for (la_ssize_t count = 0;
             (count = archive_read_data(reader.get(), buffer.data(), buffer.size())) != 0;) {
            if (count < 0) throw unreadable();
            if ((budget.size.count -= count) < 0) throw too_large("much data");
            file.write({buffer.data(), static_cast<std::size_t>(count)});
        }
    }
}

std::string gzipped(std::string_view bytes) {
    std::string packed(bytes.size() + (bytes.size() / 100) + 256, '\0');
    std::size_t used = 0;
    const Handle writer(archive_write_new(), archive_write_free);
    const Header header(archive_entry_new(), archive_entry_free);
    archive_entry_set_filetype(header.get(), AE_IFREG);
    const bool worked =
        archive_write_set_format_raw(writer.get()) == ARCHIVE_OK &&
        archive_write_add_filter_gzip(writer.get()) == ARCHIVE_OK &&
        archive_write_set_options(writer.get(), "gzip:!timestamp") == ARCHIVE_OK &&
        archive_write_open_memory(writer.get(), packed.data(), packed.size(), &used) == ARCHIVE_OK &&
        archive_write_header(writer.get(), header.get()) == ARCHIVE_OK &&
        archive_write_data(writer.get(), bytes.data(), bytes.size()) == std::ssize(bytes) &&
        archive_write_close(writer.get()) == ARCHIVE_OK;
    if (!worked) throw JudgeError("cannot compress: " + error_of(writer));
    packed.resize(used);
    return packed;
}

void write_zip(const AtomicFile& file, const std::vector<PackedFile>& files) {
    const Utf8Locale locale;
    const Handle writer(archive_write_new(), archive_write_free);
    const auto require = [&](bool worked) {
        if (!worked)
            throw JudgeError("cannot write " + file.destination().string() + ": " + error_of(writer));
    };
    require(archive_write_set_format_zip(writer.get()) == ARCHIVE_OK &&
            archive_write_open_fd(writer.get(), file.fd().get()) == ARCHIVE_OK);
    for (const auto& packed : files) {
        const std::string bytes = packed.bytes();
        const Header header(archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(header.get(), to_utf8(packed.name).c_str());
        archive_entry_set_mode(header.get(), AE_IFREG | (packed.executable ? 0755U : 0644U));
        archive_entry_set_size(header.get(), std::ssize(bytes));
        archive_entry_set_mtime(header.get(), std::time(nullptr), 0);
        require(archive_write_header(writer.get(), header.get()) >= ARCHIVE_WARN);
        require(bytes.empty() ||
                archive_write_data(writer.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    }
    require(archive_write_close(writer.get()) == ARCHIVE_OK);
}

}  // namespace judge
