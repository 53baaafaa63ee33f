#include "problems/checking/interaction.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

constexpr Duration short_hold = 100ms;
constexpr std::size_t transcript_half = 600;
/// An interactor that gets this far ahead has to wait for the submission to read.
constexpr std::size_t most_pending = std::size_t{16} << 20U;

/// Returns the program's end, and leaves ours, which never blocks, in `ours`.
Fd connect(Fd& ours, bool program_writes) {
    Pipe pipe = Pipe::create();
    ours = std::move(program_writes ? pipe.reader : pipe.writer);
    // Opening /dev/stdin checks the mode of the pipe, which a dropped user id does not own.
    if (fchmod(ours.get(), 0666) != 0 || fcntl(ours.get(), F_SETFL, O_NONBLOCK) != 0)
        throw_errno("cannot set up a pipe");
    return std::move(program_writes ? pipe.writer : pipe.reader);
}

bool ended_cleanly(const RunReport& report, const Limits& limits) {
    return report.exit_code == 0 && report.signal == 0 && report.cpu <= limits.time &&
           report.peak_memory <= limits.memory;
}

}  // namespace

Relay::Relay() {
    for (const Side side : {Submission, Interactor}) {
        ends_.at(side).output = connect(channels_.at(side).source, true);
        ends_.at(1 - side).input = connect(channels_.at(side).sink, false);
    }
}

int Relay::pump(const std::array<int, 2>& watched, Bytes output_limit) {
    while (true) {
        std::array<pollfd, 7> events{
            {{watched[0], POLLIN, 0}, {watched[1], POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}}};
        for (const Side side : {Submission, Interactor}) {
            const Channel& channel = channels_.at(side);
            events.at(3 + side) = {readable_source(side), POLLIN, 0};
            events.at(5 + side) = {channel.pending.empty() ? -1 : channel.sink.get(), POLLOUT, 0};
        }
        const auto hold = remaining_hold();
        const int timeout = hold ? static_cast<int>(hold->count()) : -1;
        if (poll(events.data(), events.size(), timeout) < 0 && errno != EINTR) throw_errno("poll");
        check_interrupt();
        for (const Side side : {Submission, Interactor}) {
            if (events.at(3 + side).revents != 0) receive(side);
        }
        for (const Side side : {Submission, Interactor}) deliver(side);
        if (submission_output() > output_limit && !std::exchange(overflowed_, true)) {
            channels_[Submission].sink.close();
            return -1;
        }
        // A program's last bytes and its end of file come before the news of its end.
        for (const Side side : {Submission, Interactor}) {
            if (events.at(side).revents != 0 && events.at(3 + side).revents == 0) return side;
        }
    }
}

int Relay::readable_source(Side side) const {
    const Channel& channel = channels_.at(side);
    const bool has_room =
        side == Submission ? !overflowed_ : channel.pending.size() - channel.delivered < most_pending;
    return has_room || !channel.sink ? channel.source.get() : -1;
}

void Relay::receive(Side side) {
    Channel& channel = channels_.at(side);
    std::array<char, 65536> buffer;
    const ssize_t count = read(channel.source.get(), buffer.data(), buffer.size());
    if (count == 0) {
        channel.source.close();
        if (side == Submission) output_ended_ = Clock::now();
    }
    if (count <= 0) return;
    const std::string_view bytes(buffer.data(), static_cast<std::size_t>(count));
    channel.total += Bytes::of(bytes.size());
    if (channel.sink) channel.pending += bytes;
    record(side, bytes);
}

void Relay::deliver(Side side) {
    Channel& channel = channels_.at(side);
    if (channel.sink && !channel.pending.empty()) {
        const std::string_view rest = std::string_view(channel.pending).substr(channel.delivered);
        const ssize_t count = write(channel.sink.get(), rest.data(), rest.size());
        if (count > 0) channel.delivered += static_cast<std::size_t>(count);
        if (count < 0 && errno == EPIPE) channel.sink.close();
    }
    if (!channel.sink) channel.delivered = channel.pending.size();
    if (channel.delivered * 2 >= channel.pending.size())
        channel.pending.erase(0, std::exchange(channel.delivered, 0));
    if (side == Interactor && channel.pending.empty() && !channel.source) channel.sink.close();
    if (side == Submission && remaining_hold() == 0ms) {
        channel.sink.close();
        interactor_was_told_ = true;
    }
}

std::optional<std::chrono::milliseconds> Relay::remaining_hold() const {
    const Channel& channel = channels_[Submission];
    if (channel.source || !channel.sink || !channel.pending.empty()) return std::nullopt;
    if (!holds_end_) return 0ms;
    // An interactor whose output has closed has most likely exited, and only the news is outstanding.
    const Duration hold = channels_[Interactor].source ? short_hold : longest_hold;
    return std::max(std::chrono::ceil<std::chrono::milliseconds>(hold - since(output_ended_)), 0ms);
}

void Relay::record(Side side, std::string_view bytes) {
    for (const char byte : bytes) {
        std::string& lines = first_lines_.size() < transcript_half ? first_lines_ : last_lines_;
        if (open_line_ != side)
            lines += std::string(open_line_ ? "\n" : "") + (side == Submission ? "> " : "< ");
        lines += byte;
        open_line_ = byte == '\n' ? std::nullopt : std::optional(side);
    }
    if (last_lines_.size() <= 2 * transcript_half) return;
    last_lines_.erase(0, last_lines_.size() - transcript_half);
    transcript_is_cut_ = true;
}

std::string Relay::transcript() const {
    if (!transcript_is_cut_) return to_utf8(first_lines_ + last_lines_);
    return to_utf8(first_lines_.substr(0, first_lines_.rfind('\n')) + "\n…\n" +
                   last_lines_.substr(last_lines_.find('\n') + 1));
}

Interaction interact(Runner& runner, const Program& program, const Invocation& invocation,
                     const TestData& test, const Checker& checker) {
    Stage stage(runner, program);
    for (const auto& file : test.files) stage.add_file(file.name, file.content);
    CheckerRun interactor(runner.partner(), *checker.interactor, test, checker.rules);
    interactor.make_interactive();

    RunRequest request = stage.request_for(invocation);
    RunRequest interactor_request = interactor.stage().request_for(interactor.invocation());
    // Time spent waiting for the submission is not the interactor's.
    interactor_request.limits.wall = checker.rules.limits.time + Relay::longest_hold +
                                     request.limits.wall * (request.limits.forgive_core_wait ? 5 : 1);
    interactor_request.limits.forgive_core_wait = true;

    const RunGate::Pass pass = runner.admit(request.limits.memory, invocation.company);
    Relay relay;
    const auto start = [&](Runner& worker, RunRequest asked, Relay::Side side) {
        const Relay::Ends ends = relay.take_ends(side);
        return worker.start(std::move(asked), ends.input, ends.output);
    };
    // The interactor's start-up must not eat into the submission's deadline more than it has to.
    const auto interactor_run = start(runner.partner(), interactor_request, Relay::Interactor);
    const auto submission_run = start(runner, request, Relay::Submission);

    Interaction result;
    RunReport& report = result.outcome.report;
    RunReport interactor_report;
    std::array waiting{submission_run->descriptor(), interactor_run->descriptor()};
    while (waiting[0] >= 0 || waiting[1] >= 0) {
        const int ready = relay.pump(waiting, invocation.limits.output);
        if (ready == Relay::Submission) {
            report = stage.with_short_paths(submission_run->finish());
            if (ended_cleanly(report, invocation.limits)) relay.release_end();
        } else if (ready == Relay::Interactor) {
            interactor_report = interactor_run->finish();
            result.judgement = interactor.judgement(interactor_report);
            result.rejected_first = result.judgement.verdict == Verdict::WA && !relay.interactor_was_told();
        }
        if (ready >= 0) waiting.at(ready) = -1;
        const bool is_decided = ready < 0 || result.rejected_first || result.judgement.verdict == Verdict::JE;
        if (is_decided && waiting[0] >= 0) submission_run->stop();
    }
    if (relay.submission_output() + report.output > invocation.limits.output) {
        report.killed_for = KilledFor::Output;
        result.rejected_first = false;
    }
    if (result.judgement.verdict == Verdict::WA && result.judgement.message.empty())
        result.judgement.message = "the interactor rejected the exchange";
    report.was_paused |= interactor_report.was_paused;
    result.was_held_up =
        report.killed_for == KilledFor::WallTime && report.cpu + interactor_report.cpu > report.wall / 8;
    result.outcome.output = interactor.interactor_output();
    result.transcript = relay.transcript();
    return result;
}

}  // namespace judge
