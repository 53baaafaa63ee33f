// Accepts any map that leaves k lakes with the fewest changes.
#include <judgekit/checker.hpp>

namespace {

using Map = std::vector<std::string>;

/// Turns a body of water into land, and returns whether it reached the border.
bool drain(Map& map, int row, int column) {
    if (row < 0 || column < 0 || row >= static_cast<int>(map.size()) ||
        column >= static_cast<int>(map[0].size()))
        return true;
    if (map[row][column] != '.') return false;
    map[row][column] = '*';
    bool is_sea = false;
    for (const int step : {-1, 1}) {
        is_sea = drain(map, row + step, column) || is_sea;
        is_sea = drain(map, row, column + step) || is_sea;
    }
    return is_sea;
}

/// The number of cells that the stream's map changes, once it has been shown to leave `wanted` lakes.
int read_solution(judgekit::Reader& stream, const Map& original, int wanted) {
    const int rows = static_cast<int>(original.size());
    const int columns = static_cast<int>(original[0].size());
    const int claimed = stream.read_int("the number of changed cells", 0, rows * columns);
    const Map map = stream.read_grid("the map", rows, columns, ".*");
    stream.end();
    Map unvisited = map;
    int changed = 0;
    int lakes = 0;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            if (unvisited[row][column] == '.' && !drain(unvisited, row, column)) ++lakes;
            if (map[row][column] == original[row][column]) continue;
            stream.require(map[row][column] == '*', "land was turned into water at row ", row + 1,
                           ", column ", column + 1);
            ++changed;
        }
    }
    stream.require(changed == claimed, "the count says ", claimed, " changed cells, but the map has ",
                   changed);
    stream.require(lakes == wanted, "the number of lakes left is ", lakes, ", and must be ", wanted);
    return changed;
}

void check(judgekit::Streams& streams) {
    auto& [input, answer, output] = streams;
    const int rows = input.read_int("n", 1, 50);
    const int columns = input.read_int("m", 1, 50);
    const int wanted = input.read_int("k", 0, 50);
    const Map original = input.read_grid("the map", rows, columns, ".*");
    const int best = read_solution(answer, original, wanted);
    const int given = read_solution(output, original, wanted);
    answer.require(best <= given, "it changes ", best, " cells, and the output's valid map only ", given);
    output.require(given == best, "the map is valid, but changes ", given, " cells where ", best,
                   " are enough");
}

}  // namespace

int main(int argc, char** argv) {
    return judgekit::run_checker(argc, argv, check);
}
