// random SEED [a=RANGE] [b=RANGE]: two pots and an amount that fits the larger.
#include <judgekit/generator.hpp>

int main(int argc, char** argv) {
    return judgekit::run_generator(argc, argv, [](judgekit::Random& random, judgekit::Options& options) {
        const auto a_range = options.range("a", {1, 100});
        const auto b_range = options.range("b", {1, 100});
        const int first = random.between(a_range.least, a_range.most);
        const int second = random.between(b_range.least, b_range.most);
        judgekit::print_line(first, second, random.between(1, first > second ? first : second));
    });
}
