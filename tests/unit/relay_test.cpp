#include "checking/relay.hpp"

#include <gtest/gtest.h>

namespace judge {
namespace {

/// The relay's untaken ends stay open, as copies do in a process that another worker has just forked.
class RelayOrder : public testing::Test {
protected:
    void announce_end(Relay::Side side) {
        const Pipe news = Pipe::create();
        news.writer.write("!");
        std::array watched{-1, -1};
        watched.at(side) = news.reader.get();
        EXPECT_EQ(relay_.pump(watched, Bytes::mib(1)), side);
    }
    void close_ends(Relay::Side side) { relay_.take_ends(side); }
    [[nodiscard]] bool interactor_ended_first() const { return relay_.interactor_ended_first(); }

private:
    Relay relay_;
};

TEST_F(RelayOrder, AnInteractorIsFirstThoughItsPipeIsStillHeld) {
    announce_end(Relay::Interactor);
    EXPECT_TRUE(interactor_ended_first());
}

TEST_F(RelayOrder, ASubmissionIsFirstThoughItsPipeIsStillHeld) {
    announce_end(Relay::Submission);
    close_ends(Relay::Interactor);
    announce_end(Relay::Interactor);
    EXPECT_FALSE(interactor_ended_first());
}

TEST_F(RelayOrder, AClosedOutputCountsBeforeLaterNews) {
    close_ends(Relay::Submission);
    announce_end(Relay::Interactor);
    EXPECT_FALSE(interactor_ended_first());
}

}  // namespace
}  // namespace judge
