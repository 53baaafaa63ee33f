#include "problems/receive/listener.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

namespace http = boost::beast::http;

/// Empty if the sender said nothing, as a browser does that connects ahead of need.
std::optional<PostedRequest> read_request(const Fd& connection) {
    const auto deadline = Clock::now() + std::chrono::seconds(3);
    http::request_parser<http::string_body> parser;
    parser.body_limit(Bytes::mib(16).size());
    std::string unread;
    std::vector<char> block(Bytes::kib(64).size());
    while (!parser.is_done()) {
        boost::beast::error_code error;
        const std::size_t used = unread.empty() ? 0 : parser.put(boost::asio::buffer(unread), error);
        if (error && error != http::error::need_more)
            throw InputError("it is no HTTP request within 16 MiB: " + error.message());
        unread.erase(0, used);
        if (used > 0) continue;
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
        const ssize_t count = left > 0 && wait_to_read(connection.get(), static_cast<int>(left))
                                  ? recv(connection.get(), block.data(), block.size(), 0)
                                  : 0;
        if (count <= 0 && !parser.got_some()) return std::nullopt;
        if (count <= 0) throw InputError("it was cut short");
        unread.append(block.data(), static_cast<std::size_t>(count));
    }
    auto message = parser.release();
    return PostedRequest{std::string(message.method_string()), std::string(message[http::field::host]),
                         std::string(message[http::field::origin]),
                         std::string(message[http::field::content_type]), std::move(message.body())};
}

void reply(const Fd& connection, const std::string& status) {
    const std::string text = "HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    // The extension does not wait for a reply, so a failure to send one is none.
    send(connection.get(), text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

}  // namespace

void require_local_sender(const PostedRequest& request) {
    if (!is_one_of(lowercase(request.host.substr(0, request.host.find(':'))), "localhost 127.0.0.1"))
        throw InputError("it was meant for another host");
    if (!request.origin.empty() && !is_one_of(request.origin.substr(0, request.origin.find(':')),
                                              "chrome-extension moz-extension safari-web-extension"))
        throw InputError("it came from a web page, and not from an extension");
    if (request.method != "POST" || !lowercase(request.content_type).starts_with("application/json"))
        throw InputError("it is no POST of JSON");
}

Listener::Listener(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    if (!socket_) throw_errno("cannot make a socket");
    const int yes = 1;
    setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(socket_.get(), general, size) != 0 || listen(socket_.get(), SOMAXCONN) != 0 ||
        getsockname(socket_.get(), general, &size) != 0) {
        throw InputError("cannot listen on port " + std::to_string(port) + ": " +
                         std::generic_category().message(errno) +
                         "; the extension also sends to --port 10042, 10045 and 27121");
    }
    port_ = ntohs(address.sin_port);
}

void Listener::serve_one(const std::function<void(const std::string& body)>& take) {
    wait_to_read(socket_.get());
    const Fd connection(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!connection) return;
    try {
        const auto request = read_request(connection);
        if (!request) return;
        require_local_sender(*request);
        take(request->body);
        reply(connection, "200 OK");
    } catch (const InputError& error) {
        log::warning(std::string("a request was refused: ") + error.what());
        reply(connection, "400 Bad Request");
    }
}

}  // namespace judge
