#include "base/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {

namespace {

constexpr int most_values = 200'000;
constexpr const char* too_many_values = "the file has more than 200,000 values";

/// The commas and brackets of a line that stand inside brackets and outside quotes. `depth` goes on from line
/// to line.
int flow_values_in(std::string_view line, int& depth) {
    int values = 0;
    char quote = 0;
    char previous = ':';
    for (const char byte : line) {
        const bool starts_value = contains(":-,[{", {&previous, 1});
        if (quote != 0) {
            if (byte == quote && previous != '\\') quote = 0;
        } else if ((byte == '"' || byte == '\'') && starts_value) {
            quote = byte;
        } else if ((byte == '[' || byte == '{') && starts_value) {
            ++depth;
            ++values;
        } else if (depth > 0 && (byte == ']' || byte == '}')) {
            --depth;
        } else if (depth > 0 && byte == ',') {
            ++values;
        }
        if (byte != ' ') previous = byte;
    }
    return values;
}

/// The parser needs 500 bytes for each value before it hands out the first, so they are roughly counted
/// before.
void refuse_too_many_values(std::string_view text, const fs::path& file) {
    int values = 0;
    int depth = 0;
    // Lines that are indented further are the text of a | or a >.
    std::size_t text_indent = std::string_view::npos;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::string_view code = trim(line);
        const std::size_t indent = line.find_first_not_of(' ');
        if (code.empty() || code[0] == '#' || (text_indent != std::string_view::npos && indent > text_indent))
            continue;
        const bool starts_text = is_one_of(code.substr(code.find_last_of(' ') + 1), "| |- |+ > >- >+");
        text_indent = starts_text ? indent : std::string_view::npos;
        if (depth == 0 && (code[0] == '-' || contains(code, ":"))) ++values;
        values += flow_values_in(code, depth);
        if (values > most_values) throw InputError({file, number}, too_many_values);
    }
}

}  // namespace

/// Copies yaml-cpp's graph into a tree. The limits stop aliases from looping or multiplying.
class YamlConverter {
public:
    explicit YamlConverter(const fs::path& file) : file_(std::make_shared<const fs::path>(file)) {}

    Yaml convert(const YAML::Node& node, const std::string& key, int line, int depth) {
        Yaml result;
        result.file_ = file_;
        result.key_ = key;
        result.line_ = line;
        if (depth > 32) result.fail("nested more than 32 levels deep");
        if (++nodes_ > most_values) result.fail(too_many_values);
        if (node.IsScalar()) {
            result.kind_ = Yaml::Kind::Scalar;
            result.text_ = node.Scalar();
        } else if (node.IsSequence()) {
            result.kind_ = Yaml::Kind::List;
            for (const auto& item : node) {
                result.children_->push_back(convert(item, key, item.Mark().line + 1, depth + 1));
            }
        } else if (node.IsMap()) {
            result.kind_ = Yaml::Kind::Map;
            convert_entries(node, result, depth);
        }
        text_size_ += Bytes::of(key.size() + result.text_.size());
        if (text_size_ > Bytes::mib(32)) result.fail("the file expands to more than 32 MiB");
        return result;
    }

private:
    void convert_entries(const YAML::Node& node, Yaml& map, int depth) {
        std::set<std::string> seen;
        for (const auto& entry : node) {
            const Location where{*file_, entry.first.Mark().line + 1};
            if (!entry.first.IsScalar()) {
                throw InputError(where,
                                 "a key must be plain text; put quotes around text that starts with {");
            }
            const std::string key = entry.first.Scalar();
            if (!seen.insert(key).second)
                throw InputError(where, fmt::format("the key '{}' is repeated", key));
            map.children_->push_back(convert(entry.second, key, where.line, depth + 1));
        }
    }

    std::shared_ptr<const fs::path> file_;
    int nodes_ = 0;
    Bytes text_size_;
};

Yaml Yaml::load(const fs::path& file) {
    return parse(read_input_file(file, Bytes::mib(4)), file);
}

Yaml Yaml::parse(const std::string& text, const fs::path& file) {
    refuse_too_many_values(text, file);
    try {
        return YamlConverter(file).convert(
            YAML::Load(contains(text, "\n") || contains(text, {"\0", 1}) ? text
                                                                         : replace_all(text, "\r", "\n")),
            "", 1, 0);
    } catch (const YAML::Exception& error) {
        // The parser's own words do not name these causes, which look right on a screen.
        std::string advice;
        if (contains(text, "\n\t")) advice = "; indent with spaces, not tabs";
        if (contains(text, ":\u00A0")) advice = "; a no-break space follows a colon";
        if (contains(text, "```")) advice = "; take out the lines of backticks that came with pasting";
        throw InputError({file, error.mark.line + 1}, "malformed YAML: " + error.msg + advice);
    }
}

Yaml Yaml::load_optional(const fs::path& file) {
    return fs::exists(file) ? load(file) : YamlConverter(file).convert({}, "", 0, 0);
}

void Yaml::fail(const std::string& cause) const {
    throw InputError(location(), key_.empty() ? cause : key_ + ": " + cause);
}

Yaml Yaml::operator[](std::string_view key) const {
    require_map();
    const auto& values = *children_;
    if (const auto found = std::ranges::find(values, key, &Yaml::key_); found != values.end()) return *found;
    Yaml absent;
    absent.file_ = file_;
    absent.line_ = line_;
    absent.key_ = key;
    return absent;
}

void Yaml::require_map() const {
    if (*this && !is_map()) fail("expected lines of the form 'key: value'");
}

std::vector<Yaml> Yaml::entries() const {
    require_map();
    return *children_;
}

std::vector<Yaml> Yaml::items() const {
    return is_list() || !*this ? *children_ : std::vector{*this};
}

void Yaml::allow_keys(const std::vector<std::string_view>& known) const {
    for (const auto& entry : entries()) {
        if (std::ranges::find(known, entry.key_) != known.end()) continue;
        throw InputError(entry.location(), fmt::format("unknown key '{}'; the keys here are {}", entry.key_,
                                                       join({known.begin(), known.end()}, ", ")));
    }
}

std::string Yaml::text() const {
    if (!is_scalar()) fail(*this ? "expected a single value" : "a value is required");
    return text_;
}

std::vector<std::string> Yaml::texts() const {
    std::vector<std::string> values;
    for (const auto& item : items()) values.push_back(item.text());
    return values;
}

std::vector<std::string> Yaml::words() const {
    return is_scalar() ? split_words(text_) : texts();
}

bool Yaml::flag_or(bool fallback) const {
    if (!*this) return fallback;
    bool value = false;
    if (!YAML::convert<bool>::decode(YAML::Node(text()), value)) {
        fail(fmt::format("expected true or false, found '{}'", text_));
    }
    return value;
}

double Yaml::number(double least, double most) const {
    const auto value = parse_number(text());
    if (!value || *value < least || *value > most) {
        fail(fmt::format("expected a number from {} to {}, found '{}'", least, most, text_));
    }
    return *value;
}

std::int64_t Yaml::integer(std::int64_t least, std::int64_t most) const {
    const auto value = parse_integer(text());
    if (!value || *value < least || *value > most) {
        fail(fmt::format("expected a whole number from {} to {}, found '{}'", least, most, text_));
    }
    return *value;
}

std::size_t Yaml::choice(const std::vector<std::string>& choices) const {
    const auto found = std::ranges::find(choices, lowercase(text()), lowercase);
    if (found == choices.end())
        fail(fmt::format("expected one of {}; found '{}'", join(choices, ", "), text_));
    return static_cast<std::size_t>(found - choices.begin());
}

// JSON is YAML too, and has one way to write any text.
std::string yaml_text(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string yaml_list(const std::vector<std::string>& texts) {
    std::vector<std::string> scalars;
    std::ranges::transform(texts, std::back_inserter(scalars), yaml_text);
    return "[" + join(scalars, ",") + "]";
}

}  // namespace judge
