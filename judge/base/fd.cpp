#include "base/fd.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

namespace judge {

Fd Fd::open(const fs::path& path, int flags, mode_t mode) {
    Fd file(::open(path.c_str(), flags | O_CLOEXEC, mode));
    if (!file) throw_errno("cannot open " + path.string());
    return file;
}

Fd Fd::in_memory() {
    Fd file(memfd_create("data", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (!file) throw_errno("cannot make a file in memory");
    return file;
}

void Fd::close() {
    if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

Bytes Fd::size() const {
    struct stat status{};
    if (fstat(descriptor_, &status) != 0) throw_errno("cannot measure a file");
    return {status.st_size};
}

std::size_t Fd::read(std::span<char> buffer) const {
    const ssize_t count = TEMP_FAILURE_RETRY(::read(descriptor_, buffer.data(), buffer.size()));
    if (count < 0) throw_errno("cannot read");
    return static_cast<std::size_t>(count);
}

std::string Fd::read_up_to(Bytes limit) const {
    std::string bytes;
    std::array<char, 16384> buffer;
    while (bytes.size() < limit.size()) {
        const auto count = read({buffer.data(), std::min(buffer.size(), limit.size() - bytes.size())});
        if (count == 0) break;
        bytes.append(buffer.data(), count);
    }
    return bytes;
}

void Fd::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(::write(descriptor_, bytes.data(), bytes.size()));
        if (count < 0) throw_errno("cannot write");
        bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void Fd::copy_from(const Fd& source) const {
    ssize_t count = 0;
    do {
        count = TEMP_FAILURE_RETRY(sendfile(descriptor_, source.get(), nullptr, Bytes::gib(1).size()));
    } while (count > 0);
    if (count < 0) throw_errno("cannot copy a file");
}

Pipe Pipe::create() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
    return {Fd(ends[0]), Fd(ends[1])};
}

}  // namespace judge
