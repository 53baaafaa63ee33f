#pragma once

#include <optional>
#include <variant>

#include "base/fd.hpp"
#include "programs/sandbox/run.hpp"

/// Messages between judge and its launcher: one packet each, on a SOCK_SEQPACKET socket. A RunRequest
/// carries two descriptors, the program's input and the file that receives its output. At a keyboard, those
/// of a `Terminal` follow. Every other request
/// than a stop is answered by one RunReport; for an AccessQuery, exit code 0 means yes.
namespace judge::protocol {

using Request = std::variant<RunRequest, AccessQuery, StopRequest>;

std::string encode(Request request);
std::string encode(RunReport report);
/// Both throw JudgeError on a malformed message.
Request decode_request(std::string_view bytes);
RunReport decode_report(std::string_view bytes);

struct Packet {
    std::string bytes;
    std::vector<Fd> descriptors;
};

void send(const Fd& socket, std::string_view bytes, const std::vector<int>& descriptors = {});
/// Empty when the other side has gone.
std::optional<Packet> receive(const Fd& socket);

}  // namespace judge::protocol
