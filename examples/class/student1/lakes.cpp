// it fills the later ones, where the reference fills the earlier.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace {

int root_of(std::vector<int>& parent, int cell) {
    while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
    return cell;
}

}  // namespace

int main() {
    int rows = 0;
    int columns = 0;
    std::size_t to_keep = 0;
    std::cin >> rows >> columns >> to_keep;
    std::string cells;
    for (std::string row; std::cin >> row;) cells += row;

    const int sea = rows * columns;
    std::vector<int> parent(sea + 1);
    std::iota(parent.begin(), parent.end(), 0);
    const auto unite = [&](int one, int other) { parent[root_of(parent, one)] = root_of(parent, other); };
    for (int cell = 0; cell < sea; ++cell) {
        if (cells[cell] != '.') continue;
        const int row = cell / columns;
        const int column = cell % columns;
        if (row == 0 || column == 0 || row == rows - 1 || column == columns - 1) unite(cell, sea);
        if (row > 0 && cells[cell - columns] == '.') unite(cell, cell - columns);
        if (column > 0 && cells[cell - 1] == '.') unite(cell, cell - 1);
    }
    std::vector<std::vector<int>> lakes(sea + 1);
    for (int cell = 0; cell < sea; ++cell) {
        if (cells[cell] == '.' && root_of(parent, cell) != root_of(parent, sea))
            lakes[root_of(parent, cell)].push_back(cell);
    }
    std::ranges::stable_sort(lakes, std::greater(), [](const auto& lake) { return lake.size(); });
    int changed = 0;
    for (std::size_t index = to_keep; index < lakes.size(); ++index) {
        for (const int cell : lakes[index]) cells[cell] = '*';
        changed += static_cast<int>(lakes[index].size());
    }
    std::cout << changed << '\n';
    for (int start = 0; start < sea; start += columns) std::cout << cells.substr(start, columns) << '\n';
}
