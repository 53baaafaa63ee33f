#include "programs/sandbox/protocol.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace judge::protocol {
namespace {

constexpr std::size_t max_descriptors = 5;
constexpr std::int64_t version = 6;

void fields(auto& codec, RunRequest& request) {
    KillLimits& limits = request.limits;
    codec(request.command, request.environment, request.folder, request.writable, request.readable,
          request.reads_own_proc, request.direct_output, request.is_judged, request.policy, request.stop_at,
          limits.cpu, limits.wall, limits.memory, limits.output, limits.streams, limits.tasks,
          limits.cap_address_space, limits.forgive_core_wait, request.layers.landlock_abi,
          request.layers.user_id, request.layers.seccomp, request.layers.namespaces,
          request.interpreter_words, request.start, request.interpreter_slot, request.keyboard,
          request.terminal);
}

void fields(auto& codec, AccessQuery& query) {
    codec(query.path, query.mode, query.user_id);
}

void fields(auto& /*codec*/, StopRequest& /*stop*/) {}

void fields(auto& codec, RunReport& report) {
    codec(report.failure, report.killed_for, report.exit_code, report.signal, report.cpu, report.wall,
          report.core_wait, report.was_paused, report.was_forked, report.peak_memory, report.stack,
          report.output, report.errors_start, report.errors_end, report.waits);
}

class Encoder {
public:
    Encoder() { put(version); }
    void operator()(const auto&... values) { (put(values), ...); }
    std::string take() { return std::move(bytes_); }

private:
    template <class Number>
    void put(Number number) {
        const auto wide = static_cast<std::int64_t>(number);
        bytes_.append(reinterpret_cast<const char*>(&wide), sizeof wide);
    }
    void put(Duration time) { put(time.count()); }
    void put(Bytes size) { put(size.count); }
    void put(const std::string& text) {
        put(text.size());
        bytes_ += text;
    }
    void put(const Wait& wait) { (*this)(wait.output, wait.errors); }
    template <class Item>
    void put(const std::vector<Item>& items) {
        put(items.size());
        for (const Item& item : items) put(item);
    }

    std::string bytes_;
};

class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {
        if (number() != version) throw JudgeError("judge and its launcher are of different releases");
    }
    void operator()(auto&... values) { (get(values), ...); }

    template <class Message>
    Message message() {
        Message result;
        fields(*this, result);
        if (!rest_.empty()) throw JudgeError("malformed launcher message");
        return result;
    }

    std::int64_t number() {
        std::int64_t value = 0;
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

private:
    std::string_view take(std::size_t count) {
        if (count > rest_.size()) throw JudgeError("malformed launcher message");
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }
    template <class Number>
    void get(Number& value) {
        value = static_cast<Number>(number());
    }
    void get(std::string& text) { text = take(static_cast<std::size_t>(number())); }
    void get(Wait& wait) { (*this)(wait.output, wait.errors); }
    template <class Item>
    void get(std::vector<Item>& items) {
        for (auto count = number(); count > 0; --count) get(items.emplace_back());
    }

    std::string_view rest_;
};

struct alignas(cmsghdr) ControlBuffer {
    std::array<char, CMSG_SPACE(max_descriptors * sizeof(int))> bytes{};
};

}  // namespace

std::string encode(Request request) {
    Encoder encoder;
    encoder(request.index());
    std::visit([&](auto& message) { fields(encoder, message); }, request);
    return encoder.take();
}

std::string encode(RunReport report) {
    Encoder encoder;
    fields(encoder, report);
    return encoder.take();
}

Request decode_request(std::string_view bytes) {
    Decoder decoder(bytes);
    const std::int64_t kind = decoder.number();
    if (kind == 0) return decoder.message<RunRequest>();
    if (kind == 1) return decoder.message<AccessQuery>();
    return decoder.message<StopRequest>();
}

RunReport decode_report(std::string_view bytes) {
    return Decoder(bytes).message<RunReport>();
}

void send(const Fd& socket, std::string_view bytes, const std::vector<int>& descriptors) {
    if (descriptors.size() > max_descriptors) throw JudgeError("too many descriptors for one message");
    iovec part{const_cast<char*>(bytes.data()), bytes.size()};
    msghdr header{.msg_iov = &part, .msg_iovlen = 1};
    ControlBuffer control;
    if (!descriptors.empty()) {
        const std::size_t size = descriptors.size() * sizeof(int);
        header.msg_control = control.bytes.data();
        header.msg_controllen = CMSG_SPACE(size);
        cmsghdr* rights = CMSG_FIRSTHDR(&header);
        rights->cmsg_len = CMSG_LEN(size);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(rights), descriptors.data(), size);
    }
    if (TEMP_FAILURE_RETRY(sendmsg(socket.get(), &header, MSG_NOSIGNAL)) < 0) {
        throw_errno("cannot reach the launcher");
    }
}

std::optional<Packet> receive(const Fd& socket) {
    const ssize_t size = TEMP_FAILURE_RETRY(recv(socket.get(), nullptr, 0, MSG_PEEK | MSG_TRUNC));
    if (size <= 0) return std::nullopt;
    Packet packet{.bytes = std::string(static_cast<std::size_t>(size), '\0')};
    iovec part{packet.bytes.data(), packet.bytes.size()};
    ControlBuffer control;
    msghdr header{.msg_iov = &part,
                  .msg_iovlen = 1,
                  .msg_control = control.bytes.data(),
                  .msg_controllen = sizeof control};
    if (TEMP_FAILURE_RETRY(recvmsg(socket.get(), &header, MSG_CMSG_CLOEXEC)) != size) return std::nullopt;
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
        for (std::size_t at = 0; at < rights->cmsg_len - CMSG_LEN(0); at += sizeof(int)) {
            int descriptor = -1;
            std::memcpy(&descriptor, CMSG_DATA(rights) + at, sizeof descriptor);
            packet.descriptors.emplace_back(descriptor);
        }
    }
    return packet;
}

}  // namespace judge::protocol
