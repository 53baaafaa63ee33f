#include <set>

#include "base/text.hpp"
#include "classroom/lms/blackboard.hpp"
#include "classroom/lms/brightspace.hpp"
#include "classroom/lms/canvas.hpp"
#include "classroom/lms/download.hpp"
#include "classroom/lms/gradescope.hpp"
#include "classroom/lms/moodle.hpp"
#include "fuzz/fuzzer.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    UploadedFiles files;
    for (const auto& name : split_lines(data.ConsumeRemainingBytesAsString())) {
        for (const auto parse : {parse_canvas_name, parse_moodle_name, parse_blackboard_name,
                                 parse_brightspace_name, parse_gradescope_name}) {
            if (const auto named = parse(name)) require(name.ends_with(named->path));
        }
        require(without_canvas_suffix(name).size() <= name.size());
        // As the unpacker gives them: relative, and with no empty part.
        const fs::path path = fs::path(name).relative_path().lexically_normal();
        if (path.has_filename()) files.push_back({path});
    }
    std::set<std::string> ids;
    for (const auto& hand_in : read_download(files, {.problem_names = {"pots", "a"}}).hand_ins) {
        require(!hand_in.person.id.empty() && to_utf8(hand_in.person.id) == hand_in.person.id);
        require(ids.insert(hand_in.person.id).second && !hand_in.attempts.back().origin.empty());
    }
}
