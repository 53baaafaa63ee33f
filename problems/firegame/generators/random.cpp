// random SEED [boards=RANGE] [rows=RANGE] [columns=RANGE] [grass=RANGE] [patches=N]
//
// Each cell is grass with a chance, in percent, drawn from `grass`. With `patches`, only that many of the
// largest patches stay, so that the answer is seldom -1.
#include <judgekit/generator.hpp>

namespace {

using Board = std::vector<std::string>;
using Patch = std::vector<std::pair<int, int>>;

/// Moves the patch at a cell from the board to `patch`, nearest cells first.
Patch take_patch(Board& board, int start_row, int start_column) {
    Patch patch;
    const auto take = [&](int row, int column) {
        const bool inside =
            row >= 0 && column >= 0 && row < std::ssize(board) && column < std::ssize(board[0]);
        if (!inside || board[row][column] != '#') return;
        board[row][column] = '.';
        patch.emplace_back(row, column);
    };
    take(start_row, start_column);
    for (std::size_t next = 0; next < patch.size();) {
        const auto [row, column] = patch[next++];
        for (const int step : {-1, 1}) {
            take(row + step, column);
            take(row, column + step);
        }
    }
    return patch;
}

/// Keeps the largest patches, up to `most_grass` cells, and returns how much grass is left.
int thin_out(Board& board, int patches_kept, int most_grass) {
    std::vector<Patch> patches;
    for (int row = 0; row < std::ssize(board); ++row) {
        for (int column = 0; column < std::ssize(board[0]); ++column)
            patches.push_back(take_patch(board, row, column));
    }
    int grass = 0;
    for (int kept = 0; kept < patches_kept; ++kept) {
        Patch* largest = patches.data();
        for (auto& patch : patches) largest = patch.size() > largest->size() ? &patch : largest;
        for (const auto& [row, column] : *largest) {
            if (grass == most_grass) break;
            board[row][column] = '#';
            ++grass;
        }
        largest->clear();
    }
    return grass;
}

void generate(judgekit::Random& random, judgekit::Options& options) {
    const auto rows = options.range("rows", {1, 10});
    const auto columns = options.range("columns", {1, 10});
    const auto density = options.range("grass", {1, 100});
    const int patches = options.number("patches", 50);
    int crowded = 0;
    const auto boards = random.list(options.range("boards", {1, 100}), [&] {
        const int percent = random.between(density.least, density.most);
        Board board =
            random.grid(rows, columns, [&](int, int) { return random.chance(percent) ? '#' : '.'; });
        const int grass = thin_out(board, patches, crowded < 10 ? 100 : 50);
        if (grass == 0) board[0][0] = '#';
        if (grass > 50) ++crowded;
        return board;
    });
    judgekit::print_line(boards.size());
    for (const auto& board : boards) {
        judgekit::print_line(board.size(), board[0].size());
        judgekit::print_grid(board);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return judgekit::run_generator(argc, argv, generate);
}
