#include <judgekit/validator.hpp>

namespace {

/// Counts lakes without a flood fill, so as to share no mistake with the checker: each water cell takes the
/// least label around it until nothing changes, and the sea's label is the least of all.
int count_lakes(const std::vector<std::string>& map) {
    constexpr int land = 1 << 20;
    const std::size_t width = map[0].size() + 2;
    std::vector<int> labels(width * (map.size() + 2), 0);
    std::vector<std::size_t> water;
    for (std::size_t row = 0; row < map.size(); ++row) {
        for (std::size_t column = 0; column < map[row].size(); ++column) {
            const std::size_t cell = ((row + 1) * width) + column + 1;
            labels[cell] = map[row][column] == '.' ? static_cast<int>(cell) : land;
            if (labels[cell] != land) water.push_back(cell);
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (const std::size_t cell : water) {
            for (const std::size_t beside : {cell - 1, cell + 1, cell - width, cell + width}) {
                if (labels[beside] >= labels[cell]) continue;
                labels[cell] = labels[beside];
                changed = true;
            }
        }
    }
    int lakes = 0;
    for (const std::size_t cell : water) lakes += labels[cell] == static_cast<int>(cell) ? 1 : 0;
    return lakes;
}

}  // namespace

int main() {
    return judgekit::run_validator([](judgekit::Reader& input) {
        const int rows = input.read_int("n", 1, 50);
        input.space();
        const int columns = input.read_int("m", 1, 50);
        input.space();
        const int wanted = input.read_int("k", 0, 50);
        input.newline();
        const int lakes = count_lakes(input.read_grid("the map", rows, columns, ".*"));
        input.require(lakes >= wanted, "k is ", wanted, ", but the number of lakes is ", lakes);
    });
}
