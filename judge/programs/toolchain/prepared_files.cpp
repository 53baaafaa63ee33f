#include "programs/toolchain/prepared_files.hpp"

#include <nlohmann/json.hpp>

#include "base/log.hpp"
#include "base/text.hpp"
#include "model/result_json.hpp"
#include "programs/toolchain/compiler_run.hpp"

namespace judge {

PreparedFiles::PreparedFiles(const Store& store, Scratch& scratch, std::shared_ptr<const Toolchain> toolchain)
    : store_(store),
      scratch_(scratch),
      toolchain_(std::move(toolchain)),
      key_(KeyBuilder("prepared files 1")
               .add("toolchain", toolchain_->identity)
               .add("command", toolchain_->language.prepare)
               .add("environment", toolchain_->language.compiler_environment)
               .finish()),
      ledger_(store.ledger(key_)) {}

fs::path PreparedFiles::folder_for_build(Runner& runner) {
    const Language& language = toolchain_->language;
    if (language.prepare.empty() ||
        !contains(join(language.compile, " ") + join(language.run, " "), "{prepared}"))
        return {};
    const std::scoped_lock lock(mutex_);
    if (!folder_.path().empty() || has_tried_ || expose_stored()) return folder_.path();
    const Digest counter = KeyBuilder("builds so far").finish();
    const std::int64_t builds = parse_integer(ledger_->find(counter).value_or("0")).value_or(0) + 1;
    ledger_->add(counter, std::to_string(builds));
    if (builds < language.prepare_after) return {};
    has_tried_ = true;
    prepare(runner);
    expose_stored();
    return folder_.path();
}

fs::path PreparedFiles::folder_if_ready() {
    const std::scoped_lock lock(mutex_);
    if (folder_.path().empty()) expose_stored();
    return folder_.path();
}

bool PreparedFiles::expose_stored() {
    const auto record = ledger_->find(key_);
    if (!record) return false;
    // Programs may not look into the cache.
    OwnedFolder folder = scratch_.make_folder();
    for (const auto& entry : Json::parse(*record)) {
        const fs::path name = entry.at(0).get<std::string>();
        make_open_folders(folder.path(), name.parent_path());
        if (!store_.expose({entry.at(1)}, folder.path() / name)) return false;
    }
    fs::permissions(folder.path(), static_cast<fs::perms>(0755));
    folder_ = std::move(folder);
    return true;
}

void PreparedFiles::prepare(Runner& runner) {
    constexpr Limits limits{std::chrono::minutes(5), Bytes::gib(2), Bytes::gib(1), true};
    const OwnedFolder folder = runner.make_folder();
    const RunReport report =
        run_compiler(runner, *toolchain_, expand(toolchain_->language.prepare, toolchain_->placeholders()),
                     limits, folder.path())
            .report;
    if (!report.succeeded()) {
        log::debug("nothing was prepared: " + report.errors_start);
        return;
    }
    Json files = Json::array();
    for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
        const std::string name = entry.path().lexically_relative(folder.path());
        if (entry.is_regular_file() && !name.starts_with('.'))
            files.push_back(Json::array({name, store_.keep(Content::at(entry)).digest().hex}));
    }
    ledger_->add(key_, to_line(files));
}

}  // namespace judge
