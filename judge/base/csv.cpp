#include "base/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::string squashed(std::string_view name) {
    std::string text = lowercase(name);
    std::erase_if(text, [](char byte) { return is_space(byte) || byte == '_' || byte == '-'; });
    return text;
}

struct Parsed {
    std::vector<CsvRow> rows;
    CsvRow current{1};
    int line = 1;
    bool is_complete = false;
};

Parsed parse(const std::string& text, char separator) {
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT | CSV_APPEND_NULL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
    const auto on_cell = [](void* bytes, std::size_t size, void* state) {
        auto& parsed = *static_cast<Parsed*>(state);
        if (parsed.current.cells.empty()) parsed.current.line = parsed.line;
        parsed.current.cells.emplace_back(static_cast<const char*>(bytes), size);
    };
    const auto on_row = [](int /*ending*/, void* state) {
        auto& parsed = *static_cast<Parsed*>(state);
        if (!trim(join(parsed.current.cells, "")).empty()) parsed.rows.push_back(parsed.current);
        parsed.current.cells.clear();
    };
    Parsed parsed;
    for (std::string line : split_lines(text)) {
        line += '\n';
        if (csv_parse(&parser, line.data(), line.size(), on_cell, on_row, &parsed) != line.size())
            return parsed;
        ++parsed.line;
    }
    parsed.is_complete = csv_fini(&parser, on_cell, on_row, &parsed) == 0;
    if (!parsed.is_complete) parsed.line = parsed.rows.empty() ? 1 : parsed.rows.back().line + 1;
    return parsed;
}

}  // namespace

std::string CsvRow::at(std::optional<std::size_t> column) const {
    return column && *column < cells.size() ? std::string(trim(cells[*column])) : "";
}

std::optional<std::size_t> CsvRow::find(std::initializer_list<std::string_view> names) const {
    for (const auto name : names) {
        const auto found = std::ranges::find(cells, squashed(name), squashed);
        if (found != cells.end()) return found - cells.begin();
    }
    return std::nullopt;
}

CsvTable CsvTable::load(const fs::path& file, const std::function<bool(const CsvRow&)>& is_header,
                        const std::string& expected) {
    const std::string bytes = read_input_file(file, Bytes::mib(32));
    if (bytes.starts_with("PK\3\4")) throw InputError({file}, "this is a workbook; save it as CSV");
    std::string text = to_utf8(without_bom(from_utf16(bytes)));
    if (!contains(text, "\n")) std::ranges::replace(text, '\r', '\n');
    std::optional<CsvTable> best;
    int broken_line = 0;
    for (const char separator : {',', ';', '\t'}) {
        const Parsed parsed = parse(text, separator);
        const auto header = std::ranges::find_if(parsed.rows, is_header);
        if (header == parsed.rows.end() || (best && header->cells.size() <= best->header.cells.size()))
            continue;
        best = {file, separator, *header, {header + 1, parsed.rows.end()}};
        broken_line = parsed.is_complete ? 0 : parsed.line;
    }
    if (!best) throw InputError({file, 1}, "found no header row; expected " + expected);
    if (broken_line > 0) throw InputError({file, broken_line}, "a quotation mark is stray or never closed");
    return *best;
}

std::string csv_line(const std::vector<std::string>& cells, char separator) {
    std::string line;
    for (const auto& cell : cells) {
        std::string text = replace_all(to_utf8(cell), {"\0", 1}, "\uFFFD");
        const std::string_view start = trim(text);
        if (start.size() > 1 && contains("=+-@", start.substr(0, 1)) && !parse_decimal(text))
            text.insert(0, "'");
        // Excel splits at the separator of its own locale, whatever the quotes, so no piece may start a
        // formula either.
        for (std::size_t at = 1; at < text.size(); ++at) {
            if (contains(",;\t\r\n", text.substr(at - 1, 1)) && contains("=+-@", text.substr(at, 1)))
                text.insert(at, "'");
        }
        const bool is_plain =
            text.find_first_of("\",;\t\r\n") == std::string::npos && trim(text).size() == text.size();
        if (&cell != cells.data()) line += separator;
        line += is_plain ? text : "\"" + replace_all(text, "\"", "\"\"") + "\"";
    }
    return line + "\r\n";
}

std::optional<double> parse_decimal(const std::string& cell) {
    return parse_number(replace_all(trim(cell), ",", "."));
}

}  // namespace judge
