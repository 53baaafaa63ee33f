#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <map>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/verdict.hpp"

namespace judge {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// GoogleTest finds this by its name.
inline void PrintTo(Verdict verdict, std::ostream* stream) {  // NOLINT(readability-identifier-naming)
    *stream << code_of(verdict);
}

/// For INSTANTIATE_TEST_SUITE_P over cases that have a `name`.
constexpr auto case_name = [](const auto& tested) { return std::string(tested.param.name); };

/// Paths and their texts.
using Files = std::map<std::string, std::string>;

inline void write_files(const fs::path& folder, const Files& files) {
    for (const auto& [name, text] : files) write_file(folder / name, text);
}

/// The message of the InputError that `action` throws, or nothing.
inline std::string refusal_from(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

}  // namespace judge
