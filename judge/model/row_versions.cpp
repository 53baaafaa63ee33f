#include "model/row_versions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/csv.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::array saying_columns{"score", "deduction", "bonus", "file", "line",
                                    "late",  "deadline",  "uses",  "note"};

std::string plain_cell(const AdjustmentRow& row, const std::string& column) {
    const std::string cell = row.cells.contains(column) ? row.cells.at(column) : "";
    if (const auto number = is_one_of(column, "score deduction bonus") ? parse_decimal(cell) : std::nullopt)
        return fmt::format("{}", *number);
    Arguments lines;
    for (const std::string& line : split_lines(cell)) lines.push_back(join(split_words(line), " "));
    return join(lines, "\n");
}

}  // namespace

std::string version_of(const AdjustmentRow& row) {
    std::string text = plain_cell(row, "student") + "|" + row.problem;
    for (const char* column : saying_columns) text += "|" + plain_cell(row, column);
    // FNV-1a, since a page opened from a file has no hash of its own. A spreadsheet leaves letters alone.
    std::uint32_t hash = 0x811C9DC5;
    for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x01000193U;
    std::string letters;
    for (; letters.size() < 5; hash /= 26) letters += static_cast<char>('a' + (hash % 26));
    return letters;
}

bool is_removed(const AdjustmentRow& row) {
    return std::ranges::none_of(saying_columns,
                                [&](const char* column) { return row.cells.contains(column); });
}

void update_history(AdjustmentRow& row) {
    Arguments versions = split_words(row.cells["history"]);
    if (versions.empty() || versions.back() != version_of(row)) versions.push_back(version_of(row));
    row.cells["history"] = join(versions, " ");
}

void RowNamer::name(AdjustmentRow& row) {
    std::string& id = row.cells["id"];
    if (!id.empty() && taken_.insert(id).second) return;
    row.cells.erase("history");
    id = "row-" + version_of(row);
    for (int copy = 2; !taken_.insert(id).second; ++copy)
        id = fmt::format("row-{}-{}", version_of(row), copy);
}

}  // namespace judge
