#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"

namespace judge {

struct CsvRow {
    int line = 0;
    std::vector<std::string> cells;

    /// Without surrounding space. Empty past the last cell.
    [[nodiscard]] std::string at(std::optional<std::size_t> column) const;
    /// The first cell that is one of `names`, whatever its letter case, spaces, hyphens and underscores.
    [[nodiscard]] std::optional<std::size_t> find(std::initializer_list<std::string_view> names) const;
};

/// A spreadsheet as people save it: with commas, semicolons or tabs, a BOM, empty rows, or a title on top.
struct CsvTable {
    fs::path file;
    char separator = ',';
    CsvRow header;
    std::vector<CsvRow> rows;

    /// Throws InputError, which asks for `expected`, if no row is a header. Refuses files over 32 MiB.
    static CsvTable load(const fs::path& file, const std::function<bool(const CsvRow&)>& is_header,
                         const std::string& expected);
};

/// One row with its CRLF. A cell that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_line(const std::vector<std::string>& cells, char separator = ',');

/// A number with a decimal point or a decimal comma.
std::optional<double> parse_decimal(const std::string& cell);

}  // namespace judge
