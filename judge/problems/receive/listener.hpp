#pragma once

#include <functional>
#include <string>

#include "base/fd.hpp"

namespace judge {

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
