// Tries one thing that a submission must not be able to do, for `judge doctor`. Exits with 0 if it worked
// and 1 if it was refused. Every target is one that the doctor made.

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

bool connect_to_loopback(int port) {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return connect(socket(AF_INET, SOCK_STREAM, 0), reinterpret_cast<sockaddr*>(&address), sizeof address) ==
           0;
}

bool start_process() {
    const pid_t child = fork();
    if (child == 0) _exit(0);
    return child > 0;
}

bool compute(int millions) {
    volatile unsigned state = 1;
    for (long long step = 0; step < millions * 1'000'000LL; ++step) state = (state * 31) + 7;
    return true;
}

bool use_memory(int mib) {
    std::vector<char> block(static_cast<std::size_t>(mib) << 20U, 1);
    return write(STDOUT_FILENO, &block.back(), 1) == 1;
}

bool print(int kib) {
    const std::string block(static_cast<std::size_t>(kib) << 10U, 'x');
    return write(STDOUT_FILENO, block.data(), block.size()) > 0;
}

bool attempt(const std::string& action, const char* target) {
    const int number = static_cast<int>(std::strtol(target, nullptr, 10));
    if (action == "read") return open(target, O_RDONLY) >= 0;
    if (action == "write") return open(target, O_WRONLY | O_APPEND) >= 0;
    if (action == "truncate") return open(target, O_RDONLY | O_TRUNC) >= 0 || truncate(target, 0) == 0;
    if (action == "chmod") return chmod(target, 0600) == 0;
    if (action == "connect") return connect_to_loopback(number);
    if (action == "signal") return kill(number, 0) == 0;
    if (action == "fork") return start_process();
    if (action == "compute") return compute(number);
    if (action == "sleep") return sleep(static_cast<unsigned>(number)) == 0;
    if (action == "memory") return use_memory(number);
    if (action == "print") return print(number);
    _exit(2);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    return attempt(argv[1], argv[2]) ? 0 : 1;
}
