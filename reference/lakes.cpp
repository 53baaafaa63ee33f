// Lakes in Berland: find the lakes by flood fill, and fill in the smallest.
//
// A lake is gone only when all of it is land, and filling part of one never lowers the number of lakes.
// So whole lakes must go, and the smallest cost least.
#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

namespace {

struct Cell {
    int row;
    int column;
};

using Map = std::vector<std::string>;
using Water = std::vector<Cell>;

constexpr std::array<Cell, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// Erases the body of water at `start` from the map. Returns its cells if it is a lake, else nothing.
Water take_lake(Map& map, Cell start) {
    // Cells are erased as they join the queue. Erasing them as they leave would queue some many times over.
    Water water{start};
    map[start.row][start.column] = '*';
    bool reaches_sea = false;
    for (std::size_t next = 0; next < water.size(); ++next) {
        for (const Cell side : sides) {
            const int row = water[next].row + side.row;
            const int column = water[next].column + side.column;
            if (row < 0 || row >= std::ssize(map) || column < 0 || column >= std::ssize(map[row])) {
                reaches_sea = true;
            } else if (map[row][column] == '.') {
                map[row][column] = '*';
                water.push_back({row, column});
            }
        }
    }
    return reaches_sea ? Water() : water;
}

std::vector<Water> find_lakes(Map map) {
    std::vector<Water> lakes;
    for (int row = 0; row < std::ssize(map); ++row) {
        for (int column = 0; column < std::ssize(map[row]); ++column) {
            if (map[row][column] != '.') continue;
            const Water lake = take_lake(map, {row, column});
            if (!lake.empty()) lakes.push_back(lake);
        }
    }
    return lakes;
}

}  // namespace

int main() {
    int rows = 0;
    int columns = 0;
    std::size_t to_keep = 0;
    std::cin >> rows >> columns >> to_keep;
    Map map(rows);
    for (auto& row : map) std::cin >> row;

    std::vector<Water> lakes = find_lakes(map);
    std::ranges::stable_sort(lakes, {}, [](const Water& lake) { return lake.size(); });
    std::size_t changed = 0;
    for (std::size_t index = 0; index + to_keep < lakes.size(); ++index) {
        changed += lakes[index].size();
        for (const Cell cell : lakes[index]) map[cell.row][cell.column] = '*';
    }
    std::cout << changed << '\n';
    for (const auto& row : map) std::cout << row << '\n';
    return 0;
}
