#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <vector>

namespace {

constexpr int far = 1000;

int least_time(const std::vector<std::pair<int, int>>& grass) {
    std::vector<std::vector<int>> distance;
    for (const auto& [row, column] : grass) {
        distance.emplace_back();
        for (const auto& [other_row, other_column] : grass) {
            const int apart = std::abs(row - other_row) + std::abs(column - other_column);
            distance.back().push_back(apart <= 1 ? apart : far);
        }
    }
    for (std::size_t via = 0; via < grass.size(); ++via) {
        for (auto& from : distance) {
            for (std::size_t to = 0; to < grass.size(); ++to)
                from[to] = std::min(from[to], from[via] + distance[via][to]);
        }
    }
    int best = far;
    for (const auto& first : distance) {
        for (const auto& second : distance) {
            int time = 0;
            for (std::size_t cell = 0; cell < grass.size(); ++cell)
                time = std::max(time, std::min(first[cell], second[cell]));
            best = std::min(best, time);
        }
    }
    return best == far ? -1 : best;
}

}  // namespace

int main() {
    int cases = 0;
    std::cin >> cases;
    for (int number = 1; number <= cases; ++number) {
        int rows = 0;
        int columns = 0;
        std::cin >> rows >> columns;
        std::vector<std::pair<int, int>> grass;
        for (int cell = 0; cell < rows * columns; ++cell) {
            char kind = 0;
            std::cin >> kind;
            if (kind == '#') grass.emplace_back(cell / columns, cell % columns);
        }
        std::cout << "Case " << number << ": " << least_time(grass) << '\n';
    }
}
