#pragma once

#include "model/result.hpp"
#include "toolchain/program.hpp"

namespace judge {

/// A test with its bytes at hand.
struct TestData {
    Content input;
    Content answer;
    std::vector<NamedContent> files;
    TestSettings settings;
};

struct Judgement {
    /// AC, WA, or JE if the checker itself failed.
    Verdict verdict = Verdict::AC;
    std::string message;
    std::optional<Difference> difference;
};

/// Decides whether an output is right: by the default comparison, or by special checkers that all must
/// accept.
class Checker {
public:
    Checker() = default;
    Checker(std::vector<std::shared_ptr<const Program>> programs, CheckerProtocol protocol,
            const Limits& limits)
        : programs_(std::move(programs)), protocol_(protocol), limits_(limits) {}

    Judgement check(Sandbox& sandbox, const TestData& test, const Content& output) const;
    /// Changes when a judgement could.
    [[nodiscard]] Digest key() const;

private:
    Judgement ask(Sandbox& sandbox, const Program& program, const TestData& test,
                  const Content& output) const;

    std::vector<std::shared_ptr<const Program>> programs_;
    CheckerProtocol protocol_ = CheckerProtocol::Kattis;
    Limits limits_;
};

}  // namespace judge
