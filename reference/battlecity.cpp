// Battle City: Dijkstra's algorithm, that is, breadth-first search with a priority queue.
//
// Entering a brick cell takes two turns and any other cell one, so a plain queue would no longer hand out
// cells in order of time. The priority queue always continues from the earliest.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

namespace {

struct Position {
    int turns;
    int row;
    int column;
};

struct IsLater {
    bool operator()(const Position& one, const Position& other) const { return one.turns > other.turns; }
};

constexpr std::array<std::array<int, 2>, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

int least_turns(std::vector<std::string> map) {
    const int rows = static_cast<int>(map.size());
    const int columns = static_cast<int>(map[0].size());
    std::priority_queue<Position, std::vector<Position>, IsLater> frontier;
    for (int row = 0; row < rows; ++row) {
        const auto column = map[row].find('Y');
        if (column != std::string::npos) frontier.push({0, row, static_cast<int>(column)});
    }
    while (!frontier.empty()) {
        const Position now = frontier.top();
        frontier.pop();
        for (const auto& [down, right] : sides) {
            const int row = now.row + down;
            const int column = now.column + right;
            if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
            // A cell costs the same from every side, so the first neighbour to reach it gives its best time.
            const char cell = map[row][column];
            if (cell == 'T') return now.turns + 1;
            if (cell != 'E' && cell != 'B') continue;
            frontier.push({now.turns + (cell == 'B' ? 2 : 1), row, column});
            map[row][column] = 'S';  // Never enter it again.
        }
    }
    return -1;
}

}  // namespace

int main() {
    int rows = 0;
    int columns = 0;
    while (std::cin >> rows >> columns && rows != 0) {
        std::vector<std::string> map(rows);
        for (auto& row : map) std::cin >> row;
        std::cout << least_turns(map) << '\n';
    }
    return 0;
}
