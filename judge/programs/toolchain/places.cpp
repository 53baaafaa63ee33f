#include "programs/toolchain/places.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace judge {
namespace {

/// Most tools write NAME:LINE, Python "NAME", line LINE, and C# and Pascal NAME(LINE. Java leaves out the
/// folder.
int line_named_in(std::string_view text, const SourceFile& file) {
    const std::string name = fs::path(file.original_name).filename();
    for (const std::string& lead : {name + ":", name + "(", name + "\", line "}) {
        const auto at = text.find(lead);
        if (at == std::string_view::npos || (at > 0 && !contains(" /(\"\t", text.substr(at - 1, 1))))
            continue;
        int line = 0;
        std::from_chars(text.data() + at + lead.size(), text.data() + text.size(), line);
        if (line > 0 && line <= std::ranges::count(file.text, '\n') + 1) return line;
    }
    return 0;
}

}  // namespace

std::vector<SourcePlace> places_in(std::string_view text, const Source& source) {
    std::vector<SourcePlace> places;
    for (const auto& line : split_lines(text)) {
        for (const auto& file : source.files) {
            if (file.origin != SourceFile::Origin::Author) continue;
            if (const int number = line_named_in(line, file)) places.push_back({&file, number});
        }
    }
    return places;
}

}  // namespace judge
