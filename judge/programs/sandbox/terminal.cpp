#include "programs/sandbox/terminal.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>

#include "base/errors.hpp"

namespace judge {
namespace {

void require_of_terminal(bool has_worked) {
    if (!has_worked)
        throw JudgeError(std::string("this host gives no terminal to run the program on: ") +
                         std::strerror(errno));
}

}  // namespace

Terminal Terminal::create(std::uint32_t owner) {
    Fd master(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
    std::array<char, 64> path{};
    require_of_terminal(master && unlockpt(master.get()) == 0 &&
                        ptsname_r(master.get(), path.data(), path.size()) == 0);
    Terminal terminal{std::move(master), Fd::open(path.data(), O_RDWR | O_NOCTTY),
                      Fd::open(path.data(), O_RDWR | O_NOCTTY), path.data()};

    termios modes{};
    require_of_terminal(tcgetattr(terminal.input.get(), &modes) == 0);
    modes.c_iflag = modes.c_oflag = 0;
    modes.c_lflag = ICANON | IEXTEN;
    std::ranges::fill(modes.c_cc, _POSIX_VDISABLE);
    modes.c_cc[VEOF] = end_of_input_key;
    modes.c_cc[VLNEXT] = literal_next_key;
    const winsize size{.ws_row = 24, .ws_col = 80};
    require_of_terminal(tcsetattr(terminal.input.get(), TCSANOW, &modes) == 0 &&
                        ioctl(terminal.input.get(), TIOCSWINSZ, &size) == 0);
    // Opening /dev/stdin checks the owner of the device.
    require_of_terminal(owner == 0 || fchown(terminal.input.get(), owner, owner) == 0);
    return terminal;
}

}  // namespace judge
