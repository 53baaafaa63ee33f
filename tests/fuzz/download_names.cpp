#include <set>

#include "base/text.hpp"
#include "classroom/lms/download.hpp"
#include "fuzz/fuzzer.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    UploadedFiles files;
    for (const auto& name : split_lines(data.ConsumeRemainingBytesAsString())) {
        for (const Platform* platform : all_platforms()) {
            if (const auto named = platform->name_reader({}, {})({name}))
                require(name.ends_with(named->path));
            require(platform->original_name(name).size() <= name.size());
        }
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
