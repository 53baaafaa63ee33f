#include "programs/toolchain/precompiled.hpp"

#include <nlohmann/json.hpp>

#include "base/log.hpp"
#include "model/result_json.hpp"
#include "programs/toolchain/compiler_run.hpp"

namespace judge {
namespace {

constexpr const char* header_name = "headers.h";
constexpr const char* compiled_name = "headers.h.gch";

/// The library's inline functions use strings of five character types. GCC puts off instantiating those until
/// the end of each program, unless a constant expression needs them first. This declares no name.
constexpr const char* string_instantiations = R"(
#if defined(__GLIBCXX__) && !defined(__clang__) && __cpp_lib_constexpr_string >= 201907L
static_assert([] {
    const auto use = []<class Char>(Char) {
        const Char text[40]{};
        const std::basic_string<Char> brief(text, 1), lengthy(text, 40);
        const std::basic_string_view<Char> view(text, 1);
        return brief.data() != lengthy.data() && brief.length() == view.length() && view.data() == text;
    };
    char text[40]{};
    std::string filled(40, '-'), range(text, text + 40), copy(filled), moved(std::move(range));
    copy.append("text");
    return copy[0] != moved[0] && use('a') && use(L'a') && use(u8'a') && use(u'a') && use(U'a');
}());
#endif
)";

void write_header(const HeaderSet& headers, const fs::path& folder) {
    std::string text;
    for (const auto& header : headers) text += "#include <" + header + ">\n";
    Content::of(text + string_instantiations).copy_to(folder / header_name, 0644);
}

}  // namespace

PrecompiledHeaders::PrecompiledHeaders(const Store& store, Scratch& scratch,
                                       std::shared_ptr<const Toolchain> toolchain, Arguments flags)
    : store_(store),
      scratch_(scratch),
      toolchain_(std::move(toolchain)),
      flags_(std::move(flags)),
      key_(KeyBuilder("precompiled headers 2")
               .add("toolchain", toolchain_->identity)
               .add("flags", flags_)
               .finish()),
      ledger_(store.ledger(key_)) {
    for (const auto& entry : Json::parse(ledger_->find(key_).value_or("[]"))) {
        if (const Digest digest{entry.at(1)}; store_.holds(digest))
            stored_[entry.at(0).get<HeaderSet>()] = digest;
    }
}

std::vector<HeaderSet> PrecompiledHeaders::available() const {
    const std::scoped_lock lock(mutex_);
    std::vector<HeaderSet> sets;
    sets.reserve(stored_.size());
    for (const auto& [headers, digest] : stored_) sets.push_back(headers);
    return sets;
}

std::vector<HeaderSet> PrecompiledHeaders::plan_for(std::vector<HeaderSet> programs) {
    constexpr std::size_t most_remembered = 12;
    const Digest recent = KeyBuilder("recent programs 1").finish();
    for (const auto& earlier : Json::parse(ledger_->find(recent).value_or("[]")))
        programs.push_back(earlier.get<HeaderSet>());
    std::vector<HeaderSet> sets = sets_worth_building(programs, available());
    programs.resize(sets.empty() ? std::min(programs.size(), most_remembered) : 0);
    ledger_->add(recent, to_line(programs));
    return sets;
}

void PrecompiledHeaders::build_commonest(Runner& runner) {
    const HeaderSet commonest{"iostream"};
    if (!tried_commonest_.test_and_set() && best_subset(commonest, available()) == nullptr)
        build(runner, commonest);
}

void PrecompiledHeaders::build(Runner& runner, const HeaderSet& headers) try {
    const OwnedFolder folder = runner.make_folder();
    write_header(headers, folder.path());
    Arguments command{toolchain_->tool, "-c",        "-pthread", "-x",
                      "c++-header",     header_name, "-o",       compiled_name};
    if (std::ranges::count(toolchain_->language.compile, "-fsigned-char") > 0)
        command.emplace_back("-fsigned-char");
    command.insert(command.end(), flags_.begin(), flags_.end());
    if (!run_compiler(runner, *toolchain_, command, usual_compiler_limits, folder.path()).report.succeeded())
        return;
    const Content compiled = Content::at(folder.path() / compiled_name);
    std::ignore = store_.keep(compiled);

    const std::scoped_lock lock(mutex_);
    stored_[headers] = compiled.digest();
    Json list = Json::array();
    for (const auto& [set, digest] : stored_) list.push_back(Json::array({set, digest.hex}));
    ledger_->add(key_, to_line(list));
} catch (const std::runtime_error& error) {
    log::debug(std::string("no precompiled header: ") + error.what());
}

fs::path PrecompiledHeaders::find(const HeaderSet& leading) {
    const std::vector<HeaderSet> sets = available();
    const HeaderSet* best = best_subset(leading, sets);
    const std::scoped_lock lock(mutex_);
    if (best == nullptr || !stored_.contains(*best)) return {};
    if (!staged_.contains(*best)) {
        // Compilers may not look into the cache, so they get the file in a folder of its own.
        OwnedFolder folder = scratch_.make_folder();
        if (!store_.expose(stored_.at(*best), folder.path() / compiled_name)) {
            stored_.erase(*best);
            return {};
        }
        write_header(*best, folder.path());
        fs::permissions(folder.path(), static_cast<fs::perms>(0755));
        staged_[*best] = std::move(folder);
    }
    return staged_.at(*best).path() / header_name;
}

}  // namespace judge
