#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/hash.hpp"

namespace judge {

/// Bytes that do not change: a test, an answer, a program's output. They stay in a file, on disk or in
/// memory, so their size is not ours. Copies are cheap and safe to use from any thread.
class Content {
public:
    /// No bytes.
    Content() = default;
    static Content of(std::string_view bytes);
    /// Takes a file from Fd::in_memory() and seals it.
    static Content sealing(Fd file);
    /// Reading throws JudgeError if the file is modified after this call.
    static Content at(const fs::path& path);

    /// A descriptor of its own, at the first byte.
    [[nodiscard]] Fd open() const;
    /// Like open(), but fit for an untrusted program: it cannot be written and reveals no path.
    [[nodiscard]] Fd open_sealed() const;

    [[nodiscard]] Bytes size() const;
    [[nodiscard]] Digest digest() const;
    [[nodiscard]] std::string start(Bytes limit) const;
    [[nodiscard]] std::string text() const { return start(size()); }
    /// Writes a new file with exactly this mode. Throws if there is one already.
    void copy_to(const fs::path& path, mode_t mode) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// A file for a program's working folder.
struct NamedContent {
    std::string name;
    Content content;
};

}  // namespace judge
