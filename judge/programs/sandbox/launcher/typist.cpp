#include "programs/sandbox/launcher/typist.hpp"

#include <poll.h>
#include <sys/stat.h>

#include "base/errors.hpp"

namespace judge {

Typist::Typist(Terminal terminal, const Fd& input, std::uint32_t user_id)
    : terminal_(std::move(terminal)), user_id_(user_id), text_(input.read_up_to(input.size())) {
    struct stat status{};
    if (fstat(terminal_.input.get(), &status) != 0) throw_errno("cannot look at the terminal");
    device_ = status.st_rdev;
}

Activity Typist::activity(const std::vector<pid_t>& processes) const {
    // The kernel hands typed bytes over later. Before poll says that there are none, it finishes that.
    pollfd unread{terminal_.input.get(), POLLIN, 0};
    return poll(&unread, 1, 0) == 0 ? activity_of(processes, device_, user_id_) : Activity::Other;
}

void Typist::type() {
    // A terminal drops what is past 4,095 bytes of a line.
    constexpr std::size_t most_at_once = 2000;
    const std::string_view rest = std::string_view(text_).substr(typed_, most_at_once);
    const std::size_t line_end = rest.find('\n');
    const std::string_view part = line_end == std::string_view::npos ? rest : rest.substr(0, line_end + 1);
    std::string keys;
    for (const char byte : part) {
        if (byte == end_of_input_key || byte == literal_next_key) keys += literal_next_key;
        keys += byte;
    }
    // After other bytes, this key only hands those over.
    if (!part.ends_with('\n')) keys += end_of_input_key;
    terminal_.master.write(keys);
    typed_ += part.size();
}

}  // namespace judge
