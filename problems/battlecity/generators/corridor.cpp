// corridor SEED [size=N] [shape=rows|stairs] [floor=E|B] [sealed=1]
//
// One winding corridor from corner to corner. Diagonal stairs fill two thirds of the map, the most that a
// path without short cuts can, and so give the largest answers.
#include <judgekit/generator.hpp>

namespace {

bool is_wall_between_rows(int row, int column, int size) {
    return row % 2 == 1 && column != (row % 4 == 1 ? size - 1 : 0);
}

bool is_wall_between_stairs(int row, int column, int size) {
    const int diagonal = row + column;
    const bool at_upper_end = row == 0 || column == size - 1;
    const bool at_lower_end = column == 0 || row == size - 1;
    return diagonal % 3 == 2 && !(diagonal % 2 == 0 ? at_upper_end : at_lower_end);
}

void generate(judgekit::Random& random, judgekit::Options& options) {
    const int size = options.range("size", {2, 300}).most;
    const auto is_wall =
        options.word("shape", "rows") == "stairs" ? is_wall_between_stairs : is_wall_between_rows;
    const char floor = options.word("floor", "B")[0];
    auto map = random.grid({size, size}, {size, size}, [&](int row, int column) {
        return is_wall(row, column, size) ? random.pick(std::string_view("SR")) : floor;
    });
    if (options.number("sealed", 0) == 1) map[size - 1][size - 2] = map[size - 2][size - 1] = 'S';
    map[0][0] = 'Y';
    map[size - 1][size - 1] = 'T';
    judgekit::print_line(size, size);
    judgekit::print_grid(map);
    judgekit::print_line(0, 0);
}

}  // namespace

int main(int argc, char** argv) {
    return judgekit::run_generator(argc, argv, generate);
}
