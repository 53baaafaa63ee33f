#pragma once

#include "problems/checking/checker.hpp"
#include "problems/inputs/validation.hpp"

namespace judge {

/// Decides whether an input is one that the problem allows.
struct Validator {
    std::string name;
    /// Null if `format` decides.
    std::shared_ptr<const Program> program;
    /// Packages accept with exit code 42. A loose validator may also use 0, as testlib's do.
    bool zero_accepts = false;
    std::shared_ptr<const InputFormat> format;

    [[nodiscard]] Invocation invocation_for(const TestData& test) const;
    /// Empty if the input is valid, else the reason. Formats and kit validators add to `reached`.
    std::optional<std::string> objection(Runner& runner, const TestData& test,
                                         ReachedBounds* reached = nullptr) const;
};

}  // namespace judge
