#include <algorithm>
#include <iostream>
#include <iterator>

int main() {
    int count = 0;
    std::cin >> count;
    std::cout << *std::max_element(std::istream_iterator<int>(std::cin), {}) << "\n";
}
