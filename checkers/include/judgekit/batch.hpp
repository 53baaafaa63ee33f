#pragma once

#include <cstdlib>
#include <vector>

#include "judgekit/text.hpp"

#ifdef __linux__
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace judgekit {

/// Lets `judge stress` make many calls for the price of one start. With JUDGEKIT_BATCH set, standard input
/// holds requests that each end with a zero byte. This then returns once for each, in a fresh copy of the
/// process, so that no call sees another's state. "\0judgekit exit N\0" follows each call's output.
/// Without that variable it returns false.
inline bool next_request([[maybe_unused]] std::string& request) {
#ifdef __linux__
    if (std::getenv("JUDGEKIT_BATCH") == nullptr) return false;
    const std::string requests = read_all(stdin);
    for (std::size_t begin = 0, end = 0; (end = requests.find('\0', begin)) != std::string::npos;
         begin = end + 1) {
        const pid_t copy = fork();
        if (copy == 0) {
            request = requests.substr(begin, end - begin);
            return true;
        }
        int status = -1;
        if (copy > 0) waitpid(copy, &status, 0);
        const std::string mark =
            text('\0', "judgekit exit ", WIFEXITED(status) ? WEXITSTATUS(status) : -1, '\0');
        if (write(STDOUT_FILENO, mark.data(), mark.size()) < 0) break;
    }
    _exit(0);
#endif
    return false;
}

}  // namespace judgekit
