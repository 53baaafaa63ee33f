#pragma once

#include <array>
#include <optional>
#include <string>

#include "base/fd.hpp"
#include "problems/checking/checker.hpp"

namespace judge {

/// Carries bytes between a submission and an interactor. Standing between them, it keeps a transcript and
/// never lets either die of SIGPIPE.
///
/// It holds the submission's end of file back for a moment. An interactor that rejects meanwhile has rejected
/// what was written, not the ending, whichever of the two processes happened to exit first.
class Relay {
public:
    enum Side : std::uint8_t { Submission, Interactor };
    static constexpr Duration longest_hold = std::chrono::seconds(1);

    /// A program's ends of its two pipes.
    struct Ends {
        Fd input;
        Fd output;
    };

    Relay();
    Ends take_ends(Side side) { return std::move(ends_.at(side)); }

    /// `watched` holds for each side a descriptor that is readable once it has ended, or a negative one.
    /// Moves bytes until one is readable, and returns that side. Returns -1 instead, once, when the
    /// submission has written more than `output_limit`.
    int pump(const std::array<int, 2>& watched, Bytes output_limit);

    /// Lets the submission's end of file through without delay.
    void release_end() { holds_end_ = false; }
    /// Whether the submission's end of file has been passed on.
    [[nodiscard]] bool interactor_was_told() const { return interactor_was_told_; }
    [[nodiscard]] Bytes submission_output() const { return channels_[Submission].total; }
    /// Lines of the interactor start with "<", those of the submission with ">". A long one lacks its middle.
    [[nodiscard]] std::string transcript() const;

private:
    /// The bytes that one side writes, on their way to the other.
    struct Channel {
        Fd source;
        Fd sink;
        std::string pending;
        std::size_t delivered = 0;
        Bytes total;
    };

    /// -1 while the side has to wait.
    [[nodiscard]] int readable_source(Side side) const;
    void receive(Side side);
    void deliver(Side side);
    /// Nothing unless the submission's end of file is all that is left to deliver.
    [[nodiscard]] std::optional<std::chrono::milliseconds> remaining_hold() const;
    void record(Side side, std::string_view bytes);

    std::array<Ends, 2> ends_;
    std::array<Channel, 2> channels_;
    Clock::time_point output_ended_;
    bool holds_end_ = true;
    bool interactor_was_told_ = false;
    bool overflowed_ = false;
    std::string first_lines_;
    std::string last_lines_;
    bool transcript_is_cut_ = false;
    std::optional<Side> open_line_;
};

struct Interaction {
    /// The submission's run. Its output is what a testlib interactor wrote for the checker.
    RunOutcome outcome;
    Judgement judgement;
    /// Whether the interactor rejected without knowing of the submission's ending, which then does not count.
    bool rejected_first = false;
    /// Whether the wall deadline may have passed because of the interactor's work and ours.
    bool was_held_up = false;
    std::string transcript;
    /// Those of the files that the test asks for which the program left.
    std::vector<NamedContent> written;
    /// What the sandbox was seen to refuse.
    std::optional<Refusal> refusal;
    /// Empty unless it ran at a keyboard.
    std::vector<Turn> turns;
};

/// Runs a submission and the problem's interactor side by side, each confined by itself.
Interaction interact(Runner& runner, const Program& program, const Invocation& invocation,
                     const TestData& test, const Checker& checker);

}  // namespace judge
