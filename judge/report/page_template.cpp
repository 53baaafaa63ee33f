#include "report/page_template.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <stdexcept>

#include "report/style.hpp"

namespace judge {
namespace {

const nlohmann::json& look_up(const std::vector<const nlohmann::json*>& scopes, const std::string& name) {
    static const nlohmann::json absent = false;
    if (name == ".") return *scopes.back();
    for (const nlohmann::json* scope : std::views::reverse(scopes)) {
        if (const auto found = scope->find(name); found != scope->end()) return *found;
    }
    return absent;
}

bool shows_section(const nlohmann::json& value) {
    return value.is_boolean() ? value.get<bool>() : !value.is_array() || !value.empty();
}

}  // namespace

Mustache::Mustache(std::string_view text) : parts_(read_parts(text, "")) {}

std::vector<Mustache::Part> Mustache::read_parts(std::string_view& rest, std::string_view section) {
    using enum Part::Kind;
    std::vector<Part> parts;
    while (true) {
        const std::string_view literal = rest.substr(0, rest.find("{{"));
        parts.push_back({Literal, std::string(literal)});
        rest.remove_prefix(literal.size());
        if (rest.empty() && section.empty()) return parts;
        const bool is_raw = rest.starts_with("{{{");
        const std::string_view closer = is_raw ? "}}}" : "}}";
        const std::size_t end = rest.find(closer);
        if (end == std::string_view::npos)
            throw std::logic_error("a template leaves a tag or a section open");
        const std::string tag(rest.substr(closer.size(), end - closer.size()));
        rest.remove_prefix(end + closer.size());
        if (tag.starts_with('/')) {
            if (tag.substr(1) != section) throw std::logic_error("a template has a stray {{" + tag + "}}");
            return parts;
        }
        if (tag.starts_with('#') || tag.starts_with('^')) {
            const std::string name = tag.substr(1);
            parts.push_back({tag[0] == '#' ? Section : InvertedSection, name, read_parts(rest, name)});
        } else {
            parts.push_back({is_raw ? Raw : Escaped, tag});
        }
    }
}

void Mustache::write(const std::vector<Part>& parts, Scopes& scopes, std::string& page) {
    using enum Part::Kind;
    for (const Part& part : parts) {
        if (part.kind == Literal) {
            page += part.text;
            continue;
        }
        const auto write_within = [&](const nlohmann::json& scope) {
            scopes.push_back(&scope);
            write(part.inner, scopes, page);
            scopes.pop_back();
        };
        const nlohmann::json& value = look_up(scopes, part.text);
        if (part.kind == InvertedSection) {
            if (!shows_section(value)) write(part.inner, scopes, page);
        } else if (part.kind == Section && value.is_array()) {
            for (const auto& item : value) write_within(item);
        } else if (part.kind == Section) {
            if (shows_section(value)) write_within(value);
        } else if (value.is_string()) {
            const auto& text = value.get_ref<const std::string&>();
            page += part.kind == Raw ? text : escaped(text);
        }
    }
}

std::string Mustache::render(const nlohmann::json& values) const {
    Scopes scopes{&values};
    std::string page;
    write(parts_, scopes, page);
    return page;
}

PageValues& PageValues::text(const std::string& name, const std::string& value) {
    values_[name] = value;
    return *this;
}

PageValues& PageValues::optional_text(const std::string& name, const std::string& value) {
    return value.empty() ? flag(name, false) : text(name, value);
}

PageValues& PageValues::flag(const std::string& name, bool value) {
    values_[name] = value;
    return *this;
}

PageValues& PageValues::texts(const std::string& name, const std::vector<std::string>& values) {
    values_[name] = values;
    return *this;
}

PageValues& PageValues::add(const std::string& name, const PageValues& item) {
    values_[name].push_back(item.values_);
    return *this;
}

std::string PageValues::render(const std::string& file) const {
    thread_local std::map<std::string, Mustache> templates;
    if (!templates.contains(file)) templates.emplace(file, embedded_file(file));
    return templates.at(file).render(values_);
}

}  // namespace judge
