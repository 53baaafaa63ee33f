#include "base/csv.hpp"

#include <algorithm>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::string squashed(std::string_view name) {
    std::string text = folded(name);
    std::erase_if(text, [](char byte) { return is_space(byte) || byte == '_' || byte == '-'; });
    return text;
}

struct Parsed {
    std::vector<CsvRow> rows;
    /// The line of a quotation mark that is stray or never closed, or 0.
    int broken_line = 0;
};

/// A Markdown fence, the rule under a Markdown table's header, or Excel's "sep=;".
bool is_decoration(std::string_view line) {
    line = trim(line);
    const bool is_rule = contains(line, "--") && line.find_first_not_of("|:- ") == std::string_view::npos;
    return is_rule || line.starts_with("```") || line.starts_with("~~~") ||
           (line.starts_with("sep=") && line.size() <= 5);
}

/// RFC 4180, with spaces allowed around a cell. conda-forge has no library for it that Debian has too.
class RowReader {
public:
    explicit RowReader(char separator) : separator_(separator) {}

    Parsed read_all(const std::string& text) {
        for (std::string line : split_lines(text)) {
            ++line_;
            if (state_ != State::Quoted) {
                row_.line = line_;
                if (is_decoration(line)) continue;
                if (separator_ == '|' && line.starts_with('|')) line.erase(0, 1);
            }
            for (const char byte : line + '\n') {
                if (!read(byte)) return {std::move(rows_), line_};
            }
        }
        return {std::move(rows_), state_ == State::Quoted ? row_.line : 0};
    }

private:
    enum class State : std::uint8_t { BeforeCell, Plain, Quoted, AfterQuote, AfterCell };

    void end_cell() {
        if (state_ == State::Plain) cell_.erase(cell_.find_last_not_of(' ') + 1);
        row_.cells.push_back(std::exchange(cell_, {}));
        state_ = State::BeforeCell;
    }

    void end_row() {
        end_cell();
        if (row_.filled_cells() > 0) rows_.push_back(row_);
        row_ = {line_};
    }

    /// Returns false for a quotation mark that is out of place.
    bool read(char byte) {
        if (state_ == State::Quoted) {
            if (byte == '"') state_ = State::AfterQuote;
            if (byte != '"') cell_ += byte;
        } else if (byte == separator_) {
            end_cell();
        } else if (byte == '\n' || byte == '\r') {
            end_row();
        } else if (byte == '"') {
            if (state_ == State::Plain || state_ == State::AfterCell) return false;
            if (state_ == State::AfterQuote) cell_ += byte;
            state_ = State::Quoted;
        } else if (byte == ' ' && state_ != State::Plain) {
            if (state_ == State::AfterQuote) state_ = State::AfterCell;
        } else {
            if (state_ == State::AfterQuote || state_ == State::AfterCell) return false;
            cell_ += byte;
            state_ = State::Plain;
        }
        return true;
    }

    char separator_;
    State state_ = State::BeforeCell;
    std::string cell_;
    CsvRow row_;
    std::vector<CsvRow> rows_;
    int line_ = 0;
};

}  // namespace

std::string CsvRow::at(std::optional<std::size_t> column) const {
    return column && *column < cells.size() ? std::string(trim(cells[*column])) : "";
}

std::optional<std::size_t> CsvRow::find(const std::vector<std::string_view>& names) const {
    std::vector<std::string> headings;
    std::ranges::transform(cells, std::back_inserter(headings), squashed);
    for (const auto name : names) {
        const auto found = std::ranges::find(headings, squashed(name));
        if (found != headings.end()) return found - headings.begin();
    }
    return std::nullopt;
}

bool CsvRow::is(std::size_t column, const std::vector<std::string_view>& names) const {
    return std::ranges::count(names, squashed(at(column)), squashed) > 0;
}

std::size_t CsvRow::filled_cells() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(cells, [](const std::string& cell) { return !trim(cell).empty(); }));
}

std::string read_spreadsheet(const fs::path& file, const LegacyEncoding& encoding) {
    const std::string bytes = read_input_file(file, Bytes::mib(32));
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw InputError({file}, "this is a workbook; save it as CSV");
    auto text = encoding.decode(bytes);
    if (!text) {
        const auto lines = split_lines(bytes);
        throw InputError(
            {file, static_cast<int>(std::ranges::find_if_not(lines, is_utf8) - lines.begin()) + 1},
            encoding.complaint());
    }
    if (contains(*text, {"\0", 1})) throw InputError({file}, "is not plain text; save it as CSV in UTF-8");
    if (!contains(*text, "\n")) std::ranges::replace(*text, '\r', '\n');
    return *text;
}

std::optional<CsvTable> CsvTable::parse(const fs::path& file, const std::string& text,
                                        const std::function<bool(const CsvRow&)>& is_header) {
    std::optional<CsvTable> best;
    int broken_line = 0;
    for (const char separator : {',', ';', '\t', '|'}) {
        const Parsed parsed = RowReader(separator).read_all(text);
        const auto header = std::ranges::find_if(parsed.rows, is_header);
        if (header == parsed.rows.end() || (best && header->cells.size() <= best->header.cells.size()))
            continue;
        best = {file, separator, *header, {header + 1, parsed.rows.end()}};
        broken_line = parsed.broken_line;
    }
    if (broken_line > 0) throw InputError({file, broken_line}, "a quotation mark is stray or never closed");
    return best;
}

std::string inert_cell(const std::string& cell) {
    const auto starts_formula = [](char byte) { return contains("=+-@", {&byte, 1}); };
    const std::string plain = without_controls(cell);
    const std::string_view start = trim(plain);
    std::string text = start.size() > 1 && starts_formula(start[0]) && !parse_decimal(plain) ? "'" : "";
    // Excel splits at the separator of its own locale, whatever the quotes, so no piece may start a formula.
    for (const char byte : plain) {
        if (starts_formula(byte) && (text.ends_with(',') || text.ends_with(';'))) text += '\'';
        text += byte;
    }
    return text;
}

std::string verbatim_csv_line(const std::vector<std::string>& cells, char separator) {
    std::string line;
    for (const auto& cell : cells) {
        const bool is_plain =
            cell.find_first_of("\",;|\t\r\n") == std::string::npos && trim(cell).size() == cell.size();
        if (&cell != cells.data()) line += separator;
        line += is_plain ? cell : "\"" + replace_all(cell, "\"", "\"\"") + "\"";
    }
    return line + "\r\n";
}

std::string csv_line(std::vector<std::string> cells) {
    for (auto& cell : cells) cell = inert_cell(cell);
    return verbatim_csv_line(cells, ',');
}

bool has_decimal_comma(const std::string& cell) {
    const auto last = cell.find_last_of(".,");
    return last != std::string::npos && cell[last] == ',';
}

std::optional<double> parse_decimal(const std::string& cell) {
    const std::string text(trim(cell));
    const bool has_comma = has_decimal_comma(text);
    const auto point = std::min(text.find_last_of(".,"), text.size());
    std::string whole = text.substr(0, point);
    // The last three digits before the point may stand apart, and so on.
    bool is_grouped = false;
    for (const std::string_view separator : {has_comma ? "." : ",", "\u00A0", "\u202F", "'"}) {
        const auto at = whole.rfind(separator);
        if (at == std::string::npos || whole.size() - at - separator.size() != 3) continue;
        whole = replace_all(whole, separator, "");
        is_grouped = true;
    }
    const bool may_be_thousands =
        has_comma && !is_grouped && text.size() - point == 4 && whole.size() <= 3 && parse_integer(whole) > 0;
    if (may_be_thousands) return std::nullopt;
    return parse_number(point < text.size() ? whole + "." + text.substr(point + 1) : whole);
}

}  // namespace judge
