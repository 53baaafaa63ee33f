#include "authoring/public_parts.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/log.hpp"
#include "programs/languages/source.hpp"

namespace judge {
namespace {

bool holds_driver(const Problem& problem, const std::string& folder, const Languages& languages) {
    return std::ranges::any_of(languages.all(), [&](const Language& language) {
        const bool is_its_folder = problem.include_folder_for(language).filename() == folder;
        return is_its_folder && find_driver(included_files(problem, language), language) != nullptr;
    });
}

}  // namespace

void add_public_code(Bundle& bundle, const Problem& problem, const Languages& languages) {
    for (const auto& path : visible_entries(problem.root / "include")) {
        const std::string name = path.filename();
        const fs::path target = fs::path("include") / name;
        // No language of ours reads it, so we cannot tell whether it is a driver.
        if (name != "default" && languages.find(name) == nullptr) continue;
        if (holds_driver(problem, name, languages)) {
            bundle.add_text(target / withheld_driver_notice,
                            "Your teacher's driver runs your code. It is not part of this copy.\n");
            log::warning(problem.id + ": " + target.string() +
                         " holds a driver, which stays out, so this copy cannot judge those programs. Put "
                         "one that students may read in attachments/");
        } else {
            bundle.add_template(target, path, problem.constants);
            log::warning(problem.id + ": students can read " + target.string() +
                         ", which their programs need");
        }
    }
}

std::optional<TestData> test_for_students(const PreparedTest& test) {
    const fs::path input = test.source.input_for_students(StandInUse::Download);
    const fs::path answer = test.source.answer_for_students(StandInUse::Download);
    if (input == "/dev/null") return std::nullopt;
    TestData data = test.data;
    if (!input.empty()) data.input = Content::at(input);
    if (!answer.empty()) data.answer = answer == "/dev/null" ? Content() : Content::at(answer);
    return data;
}

}  // namespace judge
