#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/fd.hpp"
#include "base/units.hpp"

namespace judge {

/// What the Competitive Companion extension sends for one problem. Any web page may have written it.
struct ReceivedProblem {
    struct Sample {
        std::string input;
        std::string answer;
    };

    std::string name;
    std::vector<Sample> samples;
    std::optional<Duration> time_limit;
    std::optional<Bytes> memory_limit;
    /// What the samples alone cannot judge, for the user.
    std::vector<std::string> warnings;
    /// The problems of one contest share a batch.
    std::string batch;
    std::size_t batch_size = 1;
};

/// Throws InputError.
ReceivedProblem read_companion_json(const std::string& text);

/// Letters, digits and dashes only, such as "g-castle-defense".
std::string folder_name_for(const std::string& problem_name);

/// Writes a new problem folder below `parent`, and returns it. A name that is taken gets a number.
fs::path save_received(const ReceivedProblem& problem, const fs::path& parent);

struct PostedRequest {
    std::string method;
    std::string host;
    std::string origin;
    std::string content_type;
    std::string body;
};

/// Throws InputError unless a browser extension or a local program sent it. A web page can reach the loopback
/// address too, but its browser then names the page as the origin, or the page's own host.
void require_local_sender(const PostedRequest& request);

/// Takes HTTP requests on the loopback address, one at a time.
class Listener {
public:
    /// 0 takes any free port. Throws InputError if the port is in use.
    explicit Listener(std::uint16_t port);

    [[nodiscard]] std::uint16_t port() const { return port_; }
    /// Waits for one connection. If the request is bad, or `take` throws InputError, it is refused with a
    /// warning. Throws Interrupted.
    void serve_one(const std::function<void(const std::string& body)>& take);

private:
    Fd socket_;
    std::uint16_t port_ = 0;
};

}  // namespace judge
