#pragma once

#include "engine/prepare.hpp"
#include "insight/stress/trials.hpp"
#include "problems/inputs/layout.hpp"

namespace judge {

/// What a stress test takes from the problem's own tests.

/// The inputs to infer a format from, the smallest first. None if the tests are more than a text on standard
/// input.
std::vector<std::string> inputs_to_infer_from(const std::vector<PreparedTest>& tests);

/// Gives the problem a format within what its tests show, unless it can make inputs already. Returns whether
/// it now can.
bool infer_missing_format(Problem& problem, const std::vector<PreparedTest>& tests);

struct OwnTestsResult {
    std::size_t passed = 0;
    std::optional<Failure> failure;
};

/// Stops at the first test that fails.
OwnTestsResult try_own_tests(Engine& engine, const PreparedProblem& prepared, const Source& source);

/// Warns if the reference gets a small test wrong, since it would then accuse a right program.
void check_reference(Runner& runner, Oracle& oracle, const std::vector<PreparedTest>& tests);

/// Tells whether showing an input would give away part of a secret test.
class SecretInputs {
public:
    /// An inferred format may repeat the words of the tests that it came from, so those count too.
    SecretInputs(const std::vector<PreparedTest>& tests, bool guards_words);

    /// Whether it is a secret test but for white space, or has a long word that only secret tests have.
    [[nodiscard]] bool would_show(const std::string& input) const;

private:
    std::set<Digest> inputs_;
    std::set<std::string> words_;
};

}  // namespace judge
