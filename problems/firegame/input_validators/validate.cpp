#include <judgekit/validator.hpp>

int main() {
    return judgekit::run_validator([](judgekit::Reader& input) {
        const int boards = input.read_int("T", 1, 100);
        input.newline();
        int crowded = 0;
        for (int board = 1; board <= boards; ++board) {
            const int rows = input.read_int("N", 1, 10);
            input.space();
            const int columns = input.read_int("M", 1, 10);
            input.newline();
            int grass = 0;
            for (const auto& row : input.read_grid(judgekit::text("board ", board), rows, columns, "#.")) {
                for (const char cell : row) grass += cell == '#' ? 1 : 0;
            }
            input.require(grass > 0, "board ", board, " has no grass");
            if (grass > 50) ++crowded;
        }
        input.require(crowded <= 10, crowded, " boards have more than 50 grass cells; at most 10 may");
    });
}
