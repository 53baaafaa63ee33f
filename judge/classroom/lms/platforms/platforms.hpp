#pragma once

#include "classroom/lms/name_parts.hpp"
#include "classroom/lms/platform.hpp"
#include "classroom/lms/roster.hpp"

namespace judge {

const Platform& blackboard();
const Platform& brightspace();
const Platform& canvas();
const Platform& gradescope();
const Platform& moodle();

/// For a platform whose paths each say all that there is to know of a file.
class PathsPlatform : public Platform {
public:
    using Parser = std::optional<NamedFile> (*)(const std::string& path);

    PathsPlatform(PlatformTraits own, Parser parse) : Platform(std::move(own)), parse_(parse) {}

    [[nodiscard]] NameReader name_reader(const UploadedFiles& /*files*/,
                                         const std::vector<std::string>& /*problem_names*/) const override {
        return [parse = parse_](const UploadedFile& file) { return parse(file.name); };
    }

private:
    Parser parse_;
};

}  // namespace judge
