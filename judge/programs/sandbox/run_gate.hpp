#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "base/units.hpp"

namespace judge {

enum class Company : std::uint8_t { WithOthers, Alone };

/// Admits runs in order of arrival while their memory fits a budget. A run that must be alone takes it all.
class RunGate {
public:
    explicit RunGate(Bytes budget) : budget_(budget) {}

    /// Blocks until the run may start, and holds its share until destroyed.
    class Pass {
    public:
        Pass(RunGate& gate, Bytes memory_limit, Company company);
        Pass(Pass&&) = delete;
        ~Pass();

    private:
        RunGate& gate_;
        Bytes share_;
    };

private:
    Bytes budget_;
    Bytes taken_;
    std::uint64_t arrived_ = 0;
    std::uint64_t admitted_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
};

}  // namespace judge
