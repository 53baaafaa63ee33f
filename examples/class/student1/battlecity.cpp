#include <iostream>
#include <string>
#include <vector>

namespace {

/// `cells` is the map row by row, inside a frame of steel.
int least_turns(std::string cells, std::size_t width) {
    std::vector<std::size_t> frontier{cells.find('Y')};
    for (int turns = 1; !frontier.empty(); ++turns) {
        std::vector<std::size_t> next;
        for (const std::size_t at : frontier) {
            if (cells[at] == 'b') {
                cells[at] = 'S';
                next.push_back(at);
                continue;
            }
            for (const std::size_t beside : {at - 1, at + 1, at - width, at + width}) {
                if (cells[beside] == 'T') return turns;
                if (cells[beside] != 'E' && cells[beside] != 'B') continue;
                cells[beside] = cells[beside] == 'B' ? 'b' : 'S';
                next.push_back(beside);
            }
        }
        frontier = next;
    }
    return -1;
}

}  // namespace

int main() {
    std::size_t rows = 0;
    std::size_t columns = 0;
    while (std::cin >> rows >> columns && rows != 0) {
        const std::string frame(columns + 2, 'S');
        std::string cells = frame;
        for (std::string row; rows > 0 && std::cin >> row; --rows) cells += "S" + row + "S";
        std::cout << least_turns(cells + frame, frame.size()) << '\n';
    }
}
