#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

namespace {

/// Ends only if the greatest common divisor of the capacities divides `wanted`.
std::vector<std::string> pour_one_way(int source_size, int sink_size, int wanted, char source_name,
                                      char sink_name) {
    std::vector<std::string> steps;
    int source = 0;
    int sink = 0;
    while (source != wanted && sink != wanted) {
        if (source == 0) {
            source = source_size;
            steps.push_back(std::string("FILL(") + source_name + ")");
        } else if (sink == sink_size) {
            sink = 0;
            steps.push_back(std::string("DROP(") + sink_name + ")");
        } else {
            const int moved = std::min(source, sink_size - sink);
            source -= moved;
            sink += moved;
            steps.push_back(std::string("POUR(") + source_name + "," + sink_name + ")");
        }
    }
    return steps;
}

}  // namespace

int main() {
    int first = 0;
    int second = 0;
    int wanted = 0;
    if (std::scanf("%d %d %d", &first, &second, &wanted) != 3) return 1;
    if (wanted % std::gcd(first, second) != 0) {
        std::puts("impossible");
        return 0;
    }
    const auto forwards = pour_one_way(first, second, wanted, '1', '2');
    const auto backwards = pour_one_way(second, first, wanted, '2', '1');
    const auto& best = backwards.size() <= forwards.size() ? backwards : forwards;
    std::printf("%zu\n", best.size());
    for (const auto& step : best) std::puts(step.c_str());
    return 0;
}
