#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/unicode.hpp"

namespace judge {

struct CsvRow {
    int line = 0;
    std::vector<std::string> cells;

    /// Without surrounding space. Empty past the last cell.
    [[nodiscard]] std::string at(std::optional<std::size_t> column) const;
    /// The cell with the first of `names` that is there, whatever its letter case, spaces, hyphens and
    /// underscores.
    [[nodiscard]] std::optional<std::size_t> find(const std::vector<std::string_view>& names) const;
    /// Whether this cell is one of `names`, in the same sense.
    [[nodiscard]] bool is(std::size_t column, const std::vector<std::string_view>& names) const;
    [[nodiscard]] std::size_t filled_cells() const;
};

/// The text of a CSV file. Throws InputError for a workbook, a file over 32 MiB, or an unknown encoding.
std::string read_spreadsheet(const fs::path& file, const LegacyEncoding& encoding);

/// A table as people save or paste it: with commas, semicolons, tabs or bars, empty rows, a title on top, or
/// a Markdown fence around it.
struct CsvTable {
    fs::path file;
    char separator = ',';
    CsvRow header;
    std::vector<CsvRow> rows;

    /// Empty if no row is a header. Throws InputError for a stray quotation mark.
    static std::optional<CsvTable> parse(const fs::path& file, const std::string& text,
                                         const std::function<bool(const CsvRow&)>& is_header);
};

/// Text that a spreadsheet shows and never runs: no control characters, and an apostrophe before a formula.
std::string inert_cell(const std::string& cell);
/// One row with its CRLF.
std::string verbatim_csv_line(const std::vector<std::string>& cells, char separator);
/// The same, of inert cells.
std::string csv_line(std::vector<std::string> cells);

/// A number with a decimal point or a decimal comma.
/// Thousands may be set apart, as in 1,000.00 or 1.000,00. Empty for 1,000, which could be either.
std::optional<double> parse_decimal(const std::string& cell);
bool has_decimal_comma(const std::string& cell);

}  // namespace judge
