#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// The part of Mustache that our pages use: {{name}}, {{{name}}}, {{.}}, {{#name}} and {{^name}}. No library
/// for it is in both Debian and conda-forge.
class Mustache {
public:
    /// Throws std::logic_error if a tag or a section is not closed.
    explicit Mustache(std::string_view text);

    /// `values` holds strings, booleans, lists and objects. A name that it lacks is false and empty.
    [[nodiscard]] std::string render(const nlohmann::json& values) const;

private:
    struct Part {
        enum class Kind : std::uint8_t { Literal, Escaped, Raw, Section, InvertedSection };
        Kind kind;
        /// The name, or the text of a literal.
        std::string text;
        std::vector<Part> inner;
    };
    /// The innermost section's value comes last.
    using Scopes = std::vector<const nlohmann::json*>;

    static std::vector<Part> read_parts(std::string_view& rest, std::string_view section);
    static void write(const std::vector<Part>& parts, Scopes& scopes, std::string& page);

    std::vector<Part> parts_;
};

/// A file of report/pages, which the build compiles in.
std::string embedded_file(const std::string& name);

/// What a template is filled with. Text is escaped as it goes into a page, unless the template has three
/// braces around its name.
class PageValues {
public:
    PageValues& text(const std::string& name, const std::string& value);
    /// For a section that is left out if the text is empty.
    PageValues& optional_text(const std::string& name, const std::string& value);
    PageValues& number(const std::string& name, std::size_t value) {
        return text(name, std::to_string(value));
    }
    PageValues& flag(const std::string& name, bool value);
    PageValues& texts(const std::string& name, const std::vector<std::string>& values);
    /// Appends an item to the list of this name.
    PageValues& add(const std::string& name, const PageValues& item);

    /// Fills in the Mustache template of this name.
    [[nodiscard]] std::string render(const std::string& file) const;

private:
    nlohmann::json values_ = nlohmann::json::object();
};

}  // namespace judge
