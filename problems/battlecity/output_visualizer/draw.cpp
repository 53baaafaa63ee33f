// Draws the first map whose answer is wrong, with a quickest route. A large map is cut to the tank's
// surroundings.
#include <judgekit/picture.hpp>
#include <set>

namespace {

using Map = std::vector<std::string>;
constexpr int window = 24;
constexpr int size = 18;

const char* colour_of(char cell) {
    if (cell == 'B') return "#d9905f";
    if (cell == 'S') return "#555";
    return cell == 'R' ? "#5aa9e6" : "#f4f4f4";
}

/// The cells from the target back to the tank. Only the tank's if there is no way.
std::vector<int> quickest_route(const std::string& cells, int columns) {
    const int start = static_cast<int>(cells.find('Y'));
    std::vector<int> previous(cells.size(), -1);
    std::set<std::pair<int, int>> waiting{{0, start}};
    previous[start] = start;
    while (!waiting.empty()) {
        const auto [turns, from] = waiting.extract(waiting.begin()).value();
        for (const int cell : {from - columns, from + columns, from % columns > 0 ? from - 1 : -1,
                               (from + 1) % columns > 0 ? from + 1 : -1}) {
            if (cell < 0 || cell >= std::ssize(cells) || cells[cell] == 'S' || cells[cell] == 'R' ||
                previous[cell] >= 0)
                continue;
            previous[cell] = from;
            waiting.insert({turns + (cells[cell] == 'B' ? 2 : 1), cell});
        }
    }
    std::vector<int> route;
    for (int cell = static_cast<int>(cells.find('T')); previous[cell] >= 0 && cell != start;
         cell = previous[cell])
        route.push_back(cell);
    route.push_back(start);
    return route;
}

void draw_map(judgekit::Picture& picture, const Map& map) {
    const int columns = static_cast<int>(map[0].size());
    std::string cells;
    for (const auto& row : map) cells += row;
    const std::vector<int> route = quickest_route(cells, columns);
    const auto corner = [](int middle, int length) {
        return std::max(0, std::min(middle - (window / 2), length - window));
    };
    const int top = corner(route.back() / columns, static_cast<int>(map.size()));
    const int left = corner(route.back() % columns, columns);
    Map shown;
    for (int row = top; row < std::ssize(map) && row < top + window; ++row)
        shown.push_back(map[row].substr(left, window));
    picture.grid(10, 44, size, shown, colour_of);
    const auto put = [&](int cell, const std::string& sign) {
        const int row = (cell / columns) - top;
        const int column = (cell % columns) - left;
        if (row >= 0 && row < window && column >= 0 && column < window)
            picture.label(15 + (column * size), 57 + (row * size), sign);
    };
    for (const int cell : route) {
        if (cells[cell] != 'T')
            put(cell, cells[cell] == 'Y' ? "Y" : judgekit::text(cells[cell] == 'B' ? 2 : 1));
    }
    put(static_cast<int>(cells.find('T')), "T");
}

void draw(judgekit::Streams& streams, judgekit::Picture& picture) {
    for (int number = 1; !streams.input.accept("0"); ++number) {
        const int rows = streams.input.read_int("M", 2, 300);
        const int columns = streams.input.read_int("N", 2, 300);
        const Map map = streams.input.read_grid("the map", rows, columns, "YTEBSR");
        const std::string right = streams.answer.read_word("the turns", 1, 10);
        const std::string given = streams.output.at_end()
                                      ? "nothing"
                                      : streams.output.read_word("the turns", 1, 100000).substr(0, 12);
        if (given == right) continue;
        picture.label(
            10, 16,
            judgekit::text("Map ", number, ": the answer is ", right, ", but the output says ", given, "."),
            "#c00");
        picture.label(
            10, 34, "Digits are the turns along a quickest route. Orange is brick, grey steel, blue river.");
        draw_map(picture, map);
        return;
    }
}

}  // namespace

int main(int argc, char** argv) {
    return judgekit::run_visualizer(argc, argv, draw);
}
