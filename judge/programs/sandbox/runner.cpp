#include "programs/sandbox/runner.hpp"

namespace judge {

// Limits past 1 GiB are mostly defaults that nobody comes near. Counting them in full would idle cores.
RunGate::Pass::Pass(RunGate& gate, Bytes memory_limit, Company company)
    : gate_(gate),
      share_(company == Company::Alone ? gate.budget_
                                       : std::min(std::min(memory_limit, Bytes::gib(1)), gate.budget_)) {
    std::unique_lock lock(gate_.mutex_);
    const std::uint64_t ticket = gate_.arrived_++;
    gate_.changed_.wait(lock,
                        [&] { return gate_.admitted_ == ticket && gate_.taken_ + share_ <= gate_.budget_; });
    ++gate_.admitted_;
    gate_.taken_ += share_;
    gate_.changed_.notify_all();
}

RunGate::Pass::~Pass() {
    const std::scoped_lock lock(gate_.mutex_);
    gate_.taken_ = gate_.taken_ - share_;
    gate_.changed_.notify_all();
}

}  // namespace judge
