#pragma once

#include "programs/languages/language.hpp"

namespace judge {

inline const Languages& built_in_languages() {
    static const Languages languages({JUDGE_SOURCE_DIR "/judge/programs/languages/languages.yaml"});
    return languages;
}

inline const Language& language_named(const std::string& id) {
    return built_in_languages().named(id, {});
}

}  // namespace judge
