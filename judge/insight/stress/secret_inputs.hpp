#pragma once

#include "engine/prepare.hpp"

namespace judge {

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
