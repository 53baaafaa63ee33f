#include <cstdio>

int main() {
    int areas[] = {3, 1, 2};
    std::sort(areas, areas + 3);
}
