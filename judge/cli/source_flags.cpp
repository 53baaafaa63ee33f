#include "cli/source_flags.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/intake/submission.hpp"
#include "cli/shared_flags.hpp"
#include "programs/toolchain/local_headers.hpp"

namespace judge {

std::vector<Option> SourceFlags::after(std::vector<Option> own) {
    own.push_back({.names = "--language",
                   .target = &language,
                   .help = "The language, where the file ending does not tell",
                   .value_name = "ID"});
    own.push_back({.names = "-I",
                   .target = &include_folders,
                   .help = "A folder of headers for C and C++; may be repeated",
                   .value_name = "DIR"});
    own.push_back({.names = "-D",
                   .target = &definitions,
                   .help = "A macro for C and C++; may be repeated",
                   .value_name = "NAME[=VALUE]"});
    return own;
}

Source SourceFlags::read(Engine& engine, const std::string& path, const Problem& problem) const {
    const std::string id = language.empty() ? "" : engine.languages().named(language, {"--language"}).id;
    Source source = read_submission({existing(path), id}, problem, engine.languages(), engine.sources(),
                                    engine.scratch());
    if (!source.language->traits().has_preprocessor) {
        if (!definitions.empty() || !include_folders.empty())
            log::warning("-I and -D do nothing for " + source.language->name);
        return source;
    }
    HeaderFolders folders{.withheld = problem.harness.files};
    if (fs::is_regular_file(path)) folders.beside = fs::absolute(path).parent_path();
    if (!problem.root.empty() && !is_within(fs::canonical(path), fs::canonical(problem.root)))
        folders.withheld.push_back(problem.root);
    for (const auto& folder : include_folders) folders.libraries.push_back(existing(folder));
    add_local_headers(source, folders);
    Arguments flags;
    flags.reserve(definitions.size());
    for (const auto& definition : definitions) flags.push_back("-D" + definition);
    return flags.empty() ? source : source.with_flags(flags);
}

Arguments SourceFlags::arguments() const {
    Arguments given;
    if (!language.empty()) given = {"--language", language};
    for (const auto& folder : include_folders) given.insert(given.end(), {"-I", folder});
    for (const auto& definition : definitions) given.insert(given.end(), {"-D", definition});
    return given;
}

void note_replaced_flags(const Source& source, const Problem& problem) {
    const auto own = problem.flags.find(LanguageId(*source.language));
    if (own == problem.flags.end()) return;
    Arguments lost = source.language->flags;
    std::erase_if(lost, [&](const std::string& usual) {
        // Another standard or level of optimisation is a choice, and no oversight.
        const std::string kind = usual.starts_with("-O") ? "-O" : usual.substr(0, usual.find('='));
        return std::ranges::any_of(own->second,
                                   [&](const std::string& flag) { return flag.starts_with(kind); });
    });
    if (!lost.empty())
        log::note("the problem's 'flags' replace the usual ones, so " + source.language->name +
                  " is built without " + join(lost, " "));
}

}  // namespace judge
