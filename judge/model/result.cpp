#include "model/result.hpp"

#include <algorithm>

namespace judge {

const TestResult* SubmissionResult::deciding_test() const {
    auto found = std::ranges::find(tests, Verdict::JE, &TestResult::verdict);
    if (found == tests.end()) found = std::ranges::find_if(tests, is_failure, &TestResult::verdict);
    return found == tests.end() ? nullptr : &*found;
}

std::size_t SubmissionResult::count(Verdict wanted) const {
    return static_cast<std::size_t>(std::ranges::count(tests, wanted, &TestResult::verdict));
}

}  // namespace judge
