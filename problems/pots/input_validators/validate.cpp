#include <judgekit/validator.hpp>

int main() {
    return judgekit::run_validator([](judgekit::Reader& input) {
        const int first = input.read_int("A", 1, 100);
        input.space();
        const int second = input.read_int("B", 1, 100);
        input.space();
        input.read_int("C", 1, first > second ? first : second);
        input.newline();
    });
}
