// compare_bench ANSWER OUTPUT: exits with 0 if the default comparison accepts, with less memory than one
// file.
#include <sys/resource.h>

#include "problems/checking/comparison.hpp"

int main(int argc, char** argv) {
    const rlimit memory{std::size_t{96} << 20U, std::size_t{96} << 20U};
    if (argc != 3 || setrlimit(RLIMIT_DATA, &memory) != 0) return 2;
    return judge::first_difference(judge::Content::at(argv[1]), judge::Content::at(argv[2]), {}) ? 1 : 0;
}
