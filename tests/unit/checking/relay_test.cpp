#include <gtest/gtest.h>

#include "problems/checking/interaction.hpp"

namespace judge {
namespace {

/// Pumps until the news of the interactor's end, which is there from the start.
void end_interactor(Relay& relay) {
    const Pipe news = Pipe::create();
    news.writer.write("!");
    EXPECT_EQ(relay.pump({-1, news.reader.get()}, Bytes::mib(1)), Relay::Interactor);
}

// The untaken ends stay open, as copies do in a process that another worker has just forked.
TEST(Relay, AnInteractorCanEndWhileItsPipeIsStillHeld) {
    Relay relay;
    end_interactor(relay);
    EXPECT_FALSE(relay.interactor_was_told());
}

TEST(Relay, HoldsTheSubmissionsEndBackUntilItIsReleased) {
    Relay relay;
    const Fd input = relay.take_ends(Relay::Interactor).input;
    relay.take_ends(Relay::Submission).output.write("last words");
    end_interactor(relay);
    EXPECT_FALSE(relay.interactor_was_told());

    relay.release_end();
    end_interactor(relay);
    EXPECT_TRUE(relay.interactor_was_told());
    EXPECT_EQ(input.read_up_to(Bytes::kib(1)), "last words");
}

}  // namespace
}  // namespace judge
