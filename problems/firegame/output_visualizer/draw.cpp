// Draws the first board whose answer is wrong, with the time at which the best two fires reach each cell.
#include <judgekit/picture.hpp>

namespace {

using Board = std::vector<std::string>;
constexpr int never = 1000;
constexpr int size = 26;

std::vector<int> burn(const Board& board, std::vector<int> queue) {
    const int columns = static_cast<int>(board[0].size());
    std::vector<int> times(board.size() * columns, never);
    for (const int cell : queue) times[cell] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int from = queue[next];
        for (const int cell : {from - columns, from + columns, from % columns > 0 ? from - 1 : -1,
                               (from + 1) % columns > 0 ? from + 1 : -1}) {
            if (cell < 0 || cell >= std::ssize(times) || board[cell / columns][cell % columns] != '#' ||
                times[cell] != never)
                continue;
            times[cell] = times[from] + 1;
            queue.push_back(cell);
        }
    }
    return times;
}

void draw_board(judgekit::Picture& picture, const Board& board) {
    const int columns = static_cast<int>(board[0].size());
    std::vector<int> grass;
    for (int cell = 0; cell < std::ssize(board) * columns; ++cell) {
        if (board[cell / columns][cell % columns] == '#') grass.push_back(cell);
    }
    std::vector<int> best;
    int least = never + 1;
    for (const int first : grass) {
        for (const int second : grass) {
            const std::vector<int> times = burn(board, {first, second});
            int last = 0;
            for (const int cell : grass) last = std::max(last, times[cell]);
            if (last >= least) continue;
            least = last;
            best = times;
        }
    }
    picture.grid(10, 44, size, board, [](char cell) { return cell == '#' ? "#9bd77b" : "#eee"; });
    for (const int cell : grass) {
        const int x = 10 + (cell % columns * size);
        const int y = 44 + (cell / columns * size);
        if (best[cell] == least) picture.box(x + 1, y + 1, size - 2, size - 2, "none", "#c00");
        picture.label(x + 6, y + 17, best[cell] == never ? "-" : judgekit::text(best[cell]));
    }
}

void draw(judgekit::Streams& streams, judgekit::Picture& picture) {
    const auto next_line = [](judgekit::Reader& stream) {
        std::string line;
        for (int word = 0; word < 3 && !stream.at_end(); ++word)
            line += (word > 0 ? " " : "") + stream.read_word("a word", 1, 100000).substr(0, 12);
        return line;
    };
    for (int left = streams.input.read_int("T", 1, 100); left > 0; --left) {
        const int rows = streams.input.read_int("N", 1, 10);
        const int columns = streams.input.read_int("M", 1, 10);
        const Board board = streams.input.read_grid("the board", rows, columns, "#.");
        const std::string right = next_line(streams.answer);
        const std::string given = next_line(streams.output);
        if (given.size() > 4 && given.substr(4) == right.substr(4)) continue;
        picture.label(10, 16, "The answer is '" + right + "', but the output says '" + given + "'.", "#c00");
        picture.label(10, 34, "When the best fires reach each cell. The last to burn are framed.");
        draw_board(picture, board);
        return;
    }
}

}  // namespace

int main(int argc, char** argv) {
    return judgekit::run_visualizer(argc, argv, draw);
}
