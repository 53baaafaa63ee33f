#include "problems/receive/companion.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>

#include <algorithm>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t most_samples = 200;

std::string as_test_text(const nlohmann::json& value) {
    const std::string text = replace_all(value.get<std::string>(), "\r\n", "\n");
    return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

/// Parsers give null, 0 or nothing for a limit that they cannot find.
std::optional<double> number_within(const nlohmann::json& object, const char* key, double least,
                                    double most) {
    const auto value = object.find(key);
    if (value == object.end() || !value->is_number() || value->get<double>() < least ||
        value->get<double>() > most)
        return std::nullopt;
    return value->get<double>();
}

ReceivedProblem problem_from(const nlohmann::json& json) {
    ReceivedProblem problem{.name = json.at("name").get<std::string>()};
    const auto& tests = json.at("tests");
    if (!tests.is_array() || tests.size() > most_samples)
        throw InputError("'tests' must be a list of at most 200 samples");
    for (const auto& test : tests)
        problem.samples.push_back({as_test_text(test.at("input")), as_test_text(test.at("output"))});
    if (const auto time = number_within(json, "timeLimit", 1, 3.6e6))
        problem.time_limit = from_seconds(*time / 1000);
    if (const auto memory = number_within(json, "memoryLimit", 1, 1 << 20))
        problem.memory_limit = Bytes::mib(static_cast<std::int64_t>(*memory));
    if (problem.samples.empty()) problem.warnings.emplace_back("it came with no samples");
    if (json.contains("interactive") && json["interactive"] == true)
        problem.warnings.emplace_back("it is interactive, so its samples need an 'interactor' in judge.yaml");
    if (json.value("/input/type"_json_pointer, "stdin") != "stdin" ||
        json.value("/output/type"_json_pointer, "stdout") != "stdout")
        problem.warnings.emplace_back("its own judge uses files, but here it gets standard input and output");
    if (json.contains("batch")) {
        problem.batch = json["batch"].value("id", "");
        problem.batch_size =
            static_cast<std::size_t>(number_within(json["batch"], "size", 1, 1000).value_or(1));
    }
    return problem;
}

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

ReceivedProblem read_companion_json(const std::string& text) {
    const auto refuse_depth = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
        if (depth > 16) throw InputError("it is nested more than 16 levels deep");
        return true;
    };
    try {
        return problem_from(nlohmann::json::parse(text, refuse_depth));
    } catch (const nlohmann::json::exception& error) {
        throw InputError("it is no problem in Competitive Companion's format: " + clip(error.what(), 200));
    }
}

std::string folder_name_for(const std::string& problem_name) {
    constexpr std::size_t longest = 40;
    std::string spaced = lowercase(problem_name.substr(0, longest));
    std::ranges::replace_if(
        spaced, [](char byte) { return !is_digit(byte) && (byte < 'a' || byte > 'z'); }, ' ');
    return trim(spaced).empty() ? "problem" : join(split_words(spaced), "-");
}

fs::path save_received(const ReceivedProblem& problem, const fs::path& parent) {
    const std::string name = folder_name_for(problem.name);
    fs::path folder = parent / name;
    fs::create_directories(parent);
    for (int number = 2; fs::exists(fs::symlink_status(folder)) || !fs::create_directory(folder); ++number)
        folder = parent / fmt::format("{}-{}", name, number);
    for (std::size_t index = 0; index < problem.samples.size(); ++index) {
        write_file(folder / fmt::format("sample/{}.in", index + 1), problem.samples[index].input);
        write_file(folder / fmt::format("sample/{}.ans", index + 1), problem.samples[index].answer);
    }
    std::string settings;
    if (problem.time_limit) settings += fmt::format("time_limit: {}\n", in_seconds(*problem.time_limit));
    if (problem.memory_limit) settings += fmt::format("memory_limit: {}\n", problem.memory_limit->in_mib());
    if (!settings.empty()) write_file(folder / "judge.yaml", settings);
    return folder.lexically_normal();
}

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
