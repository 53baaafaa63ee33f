#include <iostream>

int main() {
    int count = 0, best = 0, value = 0;
    std::cin >> count;
    while (std::cin >> value) best = value > best ? value : best;
    std::cout << best << "\n";
}
