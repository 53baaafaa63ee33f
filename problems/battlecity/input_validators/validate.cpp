#include <judgekit/validator.hpp>

namespace {

int count(const std::vector<std::string>& map, char letter) {
    int found = 0;
    for (const auto& row : map) {
        for (const char cell : row) found += cell == letter ? 1 : 0;
    }
    return found;
}

}  // namespace

int main() {
    return judgekit::run_validator([](judgekit::Reader& input) {
        int maps = 0;
        int cells = 0;
        while (!input.accept("0")) {
            const int rows = input.read_int("M", 2, 300);
            input.space();
            const int columns = input.read_int("N", 2, 300);
            input.newline();
            cells += rows * columns;
            input.require(++maps <= 100 && cells <= 300000, "there are more than 100 maps or 300,000 cells");
            const auto map = input.read_grid(judgekit::text("map ", maps), rows, columns, "YTEBSR");
            input.require(count(map, 'Y') == 1 && count(map, 'T') == 1, "map ", maps,
                          " must have one Y and one T");
        }
        input.space();
        input.read_int("the last N", 0, 0);
        input.newline();
        input.require(maps > 0, "there is no map");
    });
}
