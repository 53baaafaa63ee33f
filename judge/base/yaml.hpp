#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/names.hpp"

namespace judge {

/// A node of a user's YAML file that knows where it came from. A node of the wrong shape throws an
/// InputError with its file, line and key. An absent or empty node is false, and is an empty map or list.
class Yaml {
public:
    /// Refuses files over 4 MiB, 200,000 nodes or 32 levels, and repeated keys.
    static Yaml load(const fs::path& file);
    /// The same for text that was read from `file`.
    static Yaml parse(const std::string& text, const fs::path& file);
    /// An absent node if there is no such file.
    static Yaml load_optional(const fs::path& file);

    explicit operator bool() const { return kind_ != Kind::Absent; }
    [[nodiscard]] bool is_map() const { return kind_ == Kind::Map; }
    [[nodiscard]] bool is_list() const { return kind_ == Kind::List; }
    [[nodiscard]] bool is_scalar() const { return kind_ == Kind::Scalar; }

    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] Location location() const { return {*file_, line_}; }
    [[noreturn]] void fail(const std::string& cause) const;

    Yaml operator[](std::string_view key) const;
    /// The values of a map, in file order. Each knows its key(). Copies, since a node is often a temporary.
    [[nodiscard]] std::vector<Yaml> entries() const;
    /// The items of a list. Anything else is a list of one.
    [[nodiscard]] std::vector<Yaml> items() const;
    void allow_keys(const std::vector<std::string_view>& known) const;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string text_or(const std::string& fallback) const { return *this ? text() : fallback; }
    [[nodiscard]] std::vector<std::string> texts() const;
    /// A list of arguments, or one string of them with spaces between.
    [[nodiscard]] std::vector<std::string> words() const;
    [[nodiscard]] bool flag_or(bool fallback) const;
    [[nodiscard]] double number(double least, double most) const;
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
    /// The position of the value among `choices`, in any letter case.
    [[nodiscard]] std::size_t choice(const std::vector<std::string>& choices) const;
    /// The value that the table gives to this name, in any letter case.
    template <class Value>
    [[nodiscard]] Value one_of(const NameTable<Value>& table) const {
        return table[choice(names_in(table))].second;
    }

private:
    friend class YamlConverter;
    void require_map() const;
    enum class Kind : std::uint8_t { Absent, Scalar, List, Map };

    Kind kind_ = Kind::Absent;
    std::shared_ptr<const fs::path> file_;
    int line_ = 0;
    std::string key_;
    std::string text_;
    std::shared_ptr<std::vector<Yaml>> children_ = std::make_shared<std::vector<Yaml>>();
};

/// Any text as a YAML scalar, and a list of them.
std::string yaml_text(const std::string& text);
std::string yaml_list(const std::vector<std::string>& texts);

}  // namespace judge
