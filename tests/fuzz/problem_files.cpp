#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/grading/assignment.hpp"
#include "fuzz/fuzzer.hpp"
#include "problems/formats/load.hpp"
#include "support/languages.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    static Scratch scratch;
    log::configure(log::Verbosity::Quiet, false);
    const OwnedFolder folder = scratch.make_folder();
    // A line "=== NAME" starts a file.
    std::map<std::string, std::string> files;
    std::string name = "judge.yaml";
    for (const auto& line : split_lines(data.ConsumeRemainingBytesAsString())) {
        if (line.starts_with("=== ")) {
            name = line.substr(4);
        } else {
            files[name] += line + "\n";
        }
    }
    for (const auto& file : files) {
        const std::string& path = file.first;
        if (path.starts_with('/') || contains(path, "..") || contains(path, {"\0", 1})) return;
        if (!may_refuse<std::runtime_error>([&] { write_file(folder.path() / "p" / path, file.second); }))
            return;
    }
    may_refuse([&] { load_problem(folder.path() / "p", built_in_languages()); });
    may_refuse(
        [&] { load_assignment(folder.path() / "p/assignment.yaml", folder.path(), built_in_languages()); });
}
