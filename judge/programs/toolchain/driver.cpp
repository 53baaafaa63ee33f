#include "programs/toolchain/driver.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace judge {
namespace {

/// Shorter lines, such as "return 0;", tell nothing and turn up anywhere.
constexpr std::size_t shortest_hidden = 10;

}  // namespace

const SourceFile* find_driver(const std::vector<SourceFile>& files, const Language& language) {
    const bool has_own = std::ranges::any_of(files, &SourceFile::is_driver);
    const auto is_driver = [&](const SourceFile& file) {
        if (file.is_driver) return true;
        if (has_own || file.origin != SourceFile::Origin::Problem || !language.compiles(file.name))
            return false;
        if (language.is_extra && !language.is_interpreted())
            return language.outline(file.name, file.text).start != Start::No;
        if (!language.entry_names.empty()) return std::ranges::count(language.entry_names, file.name) > 0;
        return !language.is_interpreted() && language.outline(file.name, file.text).start == Start::Yes;
    };
    const auto found = std::ranges::find_if(files, is_driver);
    return found == files.end() ? nullptr : &*found;
}

DriverFilter::DriverFilter(const Source& source) {
    if (!source.has_driver) return;
    std::set<std::string> lines;
    for (const auto& file : source.files) {
        if (file.origin != SourceFile::Origin::Problem || !source.language->is_source(file.name)) continue;
        for (const auto& line : split_lines(file.text)) {
            if (trim(line).size() >= shortest_hidden) lines.emplace(trim(line));
        }
    }
    hidden_lines_ = {lines.begin(), lines.end()};
}

bool DriverFilter::quotes_driver(std::string_view line) const {
    const std::string whole = replace_all(line, "…", "");
    const std::string_view text = trim(whole);
    return std::ranges::any_of(hidden_lines_, [&](const std::string& hidden) {
        return contains(text, hidden) || (text.size() >= shortest_hidden && contains(hidden, text));
    });
}

std::string DriverFilter::apply(const std::string& text) const {
    if (!is_needed()) return text;
    std::vector<std::string> lines = split_lines(text);
    for (auto& line : lines) {
        if (quotes_driver(line)) line = "    (a line of the teacher's code)";
    }
    return join(lines, "\n") + (text.ends_with('\n') ? "\n" : "");
}

}  // namespace judge
