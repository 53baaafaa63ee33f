#include "programs/languages/source.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "base/text.hpp"

namespace judge {
namespace {

/// Shorter lines, such as "return 0;", tell nothing and turn up anywhere.
constexpr std::size_t shortest_hidden = 10;

/// Most tools write NAME:LINE, Python "NAME", line LINE, and C# and Pascal NAME(LINE. Java leaves out the
/// folder.
int line_named_in(std::string_view text, const SourceFile& file) {
    const std::string name = fs::path(file.original_name).filename();
    for (const std::string& prefix : {name + ":", name + "(", name + "\", line "}) {
        const auto at = text.find(prefix);
        if (at == std::string_view::npos || (at > 0 && !contains(" /(\"\t", text.substr(at - 1, 1))))
            continue;
        int line = 0;
        std::from_chars(text.data() + at + prefix.size(), text.data() + text.size(), line);
        if (line > 0 && line <= std::ranges::count(file.text, '\n') + 1) return line;
    }
    return 0;
}

}  // namespace

std::string Source::for_author(std::string message) const {
    for (const auto& file : files) {
        if (file.name == file.original_name) continue;
        for (std::size_t at = 0; (at = message.find(file.name, at)) != std::string::npos;) {
            // calc.py is no part of test_calc.py.
            const bool is_whole_name = at == 0 || !is_word_byte(message[at - 1]);
            if (is_whole_name) message.replace(at, file.name.size(), file.original_name);
            at += is_whole_name ? file.original_name.size() : 1;
        }
    }
    return message;
}

Source Source::with_flags(const Arguments& more) const {
    Source changed = *this;
    changed.flags = flags.value_or(language->flags);
    append(*changed.flags, more);
    for (Source& joined : changed.with_suites) joined = joined.with_flags(more);
    return changed;
}

std::vector<SourceText> Source::own_texts() const {
    std::vector<SourceText> texts;
    for (const auto& file : files) {
        const bool is_copy = std::ranges::count(texts, file.original_name, &SourceText::name) > 0;
        if (file.origin == SourceFile::Origin::Author && !is_copy && !file.is_unasked &&
            (files.size() == 1 || is_source(file.name)))
            texts.push_back({file.original_name, clip(file.text, Bytes::kib(64).size())});
    }
    return texts;
}

bool has_file(const std::vector<SourceFile>& files, const std::string& name) {
    return std::ranges::find(files, name, &SourceFile::name) != files.end();
}

const SourceFile* find_driver(const std::vector<SourceFile>& files, const Language& language) {
    const bool has_own = std::ranges::any_of(files, &SourceFile::is_driver);
    const auto is_driver = [&](const SourceFile& file) {
        if (file.is_driver) return true;
        if (has_own || file.origin != SourceFile::Origin::Problem || !language.compiles(file.name))
            return false;
        if (is_among(file.name, language.entry_names)) return true;
        return !language.is_interpreted() && language.outline(file.name, file.text).start != Start::No;
    };
    const auto found = std::ranges::find_if(files, is_driver);
    return found == files.end() ? nullptr : &*found;
}

DriverFilter::DriverFilter(const Source& source) {
    if (!source.without_secrets) return;
    std::set<std::string> lines;
    for (const auto& file : source.files) {
        if (file.origin != SourceFile::Origin::Problem || !source.is_source(file.name)) continue;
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

std::vector<SourcePlace> places_in(std::string_view text, const Source& source, SourceFile::Origin origin) {
    std::vector<SourcePlace> places;
    for (const auto& line : split_lines(text)) {
        for (const auto& file : source.files) {
            if (file.origin != origin) continue;
            if (const int number = line_named_in(line, file)) places.push_back({&file, number});
        }
    }
    return places;
}

}  // namespace judge
