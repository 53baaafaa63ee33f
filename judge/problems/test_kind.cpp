#include "problems/test_kind.hpp"

#include <algorithm>

namespace judge {

const TestKind& output_tests() {
    static const TestKind kind;
    return kind;
}

bool TestKind::can_run(const Harness& harness, const Language& language) const {
    return !traits.has_harness ||
           std::ranges::any_of(harness.files, [&](const fs::path& file) { return language.compiles(file); });
}

TestOutcome TestKind::run(Stage& stage, const Invocation& invocation, const TestData& /*test*/) const {
    return {stage.run(invocation)};
}

}  // namespace judge
