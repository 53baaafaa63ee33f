// Fire Game: try every pair of starting cells, with a breadth-first search from both at once.
//
// Putting both starts in the queue at time 0 makes the search find, for each cell, the time of the fire
// that gets there first. With at most 100 cells there are 5,050 pairs, and each search is tiny.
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

using Board = std::vector<std::string>;

constexpr int never = -1;
constexpr std::array<Cell, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// The time until `grass` cells have burnt, or `never`. Burnt cells are erased from the copy of the board.
int burning_time(Board board, Cell first, Cell second, std::size_t grass) {
    const int rows = static_cast<int>(board.size());
    const int columns = static_cast<int>(board[0].size());
    struct Fire {
        Cell cell;
        int time;
    };
    std::vector<Fire> fires;
    const auto ignite = [&](Cell cell, int time) {
        if (cell.row < 0 || cell.row >= rows || cell.column < 0 || cell.column >= columns) return;
        if (board[cell.row][cell.column] != '#') return;
        board[cell.row][cell.column] = '.';
        fires.push_back({cell, time});
    };
    ignite(first, 0);
    ignite(second, 0);
    // The list is the queue: it grows while we walk along it.
    std::size_t next = 0;
    while (next < fires.size()) {
        const Fire fire = fires[next++];
        for (const Cell side : sides)
            ignite({fire.cell.row + side.row, fire.cell.column + side.column}, fire.time + 1);
    }
    return fires.size() == grass ? fires.back().time : never;
}

int least_time(const Board& board) {
    std::vector<Cell> grass;
    for (int row = 0; row < std::ssize(board); ++row) {
        for (int column = 0; column < std::ssize(board[row]); ++column) {
            if (board[row][column] == '#') grass.push_back({row, column});
        }
    }
    int best = never;
    for (std::size_t first = 0; first < grass.size(); ++first) {
        // The two starts may be the same cell, and on a board with one grass cell they must be.
        for (std::size_t second = first; second < grass.size(); ++second) {
            const int time = burning_time(board, grass[first], grass[second], grass.size());
            if (time != never) best = best == never ? time : std::min(best, time);
        }
    }
    return best;
}

}  // namespace

int main() {
    int cases = 0;
    std::cin >> cases;
    for (int number = 1; number <= cases; ++number) {
        int rows = 0;
        int columns = 0;
        std::cin >> rows >> columns;
        Board board(rows);
        for (auto& row : board) std::cin >> row;
        std::cout << "Case " << number << ": " << least_time(board) << '\n';
    }
    return 0;
}
