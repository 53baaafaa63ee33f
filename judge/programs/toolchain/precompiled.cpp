#include "programs/toolchain/precompiled.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/log.hpp"
#include "base/text.hpp"
#include "model/result_json.hpp"
#include "programs/languages/tokens.hpp"
#include "programs/toolchain/compiler_run.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

/// Each set takes 30 to 130 MiB of disk.
constexpr std::size_t most_new_sets = 8;
constexpr std::size_t most_candidates = 60;

const std::map<std::string, Duration> slow_headers{{"bits/stdc++.h", 1500ms},
                                                   {"iostream", 450ms},
                                                   {"sstream", 450ms},
                                                   {"fstream", 450ms},
                                                   {"iomanip", 450ms},
                                                   {"random", 450ms},
                                                   {"memory", 400ms},
                                                   {"functional", 350ms},
                                                   {"iterator", 350ms},
                                                   {"string", 300ms},
                                                   {"bitset", 300ms},
                                                   {"queue", 250ms},
                                                   {"algorithm", 220ms},
                                                   {"unordered_map", 200ms},
                                                   {"unordered_set", 200ms},
                                                   {"map", 200ms},
                                                   {"set", 200ms},
                                                   {"vector", 180ms},
                                                   {"deque", 180ms},
                                                   {"stack", 180ms},
                                                   {"list", 150ms},
                                                   {"array", 120ms},
                                                   {"cmath", 120ms},
                                                   {"math.h", 120ms},
                                                   {"numeric", 80ms},
                                                   {"tuple", 80ms},
                                                   {"optional", 80ms}};

constexpr std::string_view quick_headers =
    "cassert cctype cerrno cfloat cinttypes climits clocale cstdarg cstddef cstdint cstdio cstdlib cstring "
    "ctime cwchar assert.h ctype.h float.h limits.h memory.h stddef.h stdint.h stdio.h stdlib.h string.h "
    "time.h limits utility";

HeaderSet common_to(const HeaderSet& one, const HeaderSet& other) {
    HeaderSet common;
    std::ranges::set_intersection(one, other, std::inserter(common, common.end()));
    return common;
}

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

HeaderSet leading_headers(const Source& source) {
    // Another file could stand in for a standard header, unless it has an ending that none of them has.
    const auto could_be_included = [&](const SourceFile& file) {
        if (file.origin == SourceFile::Origin::Judge && file.name.starts_with("judge_probes.")) return false;
        return source.language->is_source(file.name) || !fs::path(file.name).has_extension() ||
               file.name.ends_with(".tcc") || file.name.ends_with(".def");
    };
    if (!source.language->precompiles_headers || !source.files[0].is_compiled ||
        std::ranges::count_if(source.files, could_be_included) != 1 || source.files[0].name.ends_with(".c"))
        return {};
    // Options that a pragma sets would miss the templates that a precompiled header has instantiated.
    if (contains(source.files[0].text, "ragma") && contains(source.files[0].text, "GCC")) return {};
    const std::string_view text = std::string_view(source.files[0].text).substr(0, 16384);
    const std::vector<Token> tokens = source.language->tokens(text);
    HeaderSet headers;
    for (std::size_t at = 0; at + 4 < tokens.size();) {
        if (tokens[at].text != "#" || tokens[at + 1].text != "include" || tokens[at + 2].text != "<") break;
        const char* const begin = tokens[at + 2].text.data() + 1;
        while (at < tokens.size() && tokens[at].text != ">") ++at;
        if (at == tokens.size()) break;
        const std::string name(begin, tokens[at].text.data());
        // Whatever follows on the same line is ignored by the compiler, even another #include.
        const int line = tokens[at++].line;
        if (slow_headers.contains(name)) {
            headers.insert(name);
        } else if (!is_one_of(name, quick_headers)) {
            break;
        }
        if (at < tokens.size() && tokens[at].line == line) break;
    }
    // A backslash can hide a directive in a comment in ways that the tokenizer does not follow.
    const auto last_include = text.rfind("include");
    return contains(text.substr(0, last_include), "\\") || contains(text.substr(0, last_include), "?\?/")
               ? HeaderSet{}
               : headers;
}

Duration parsing_time(const HeaderSet& headers) {
    Duration slowest{};
    Duration total{};
    for (const auto& header : headers) {
        slowest = std::max(slowest, slow_headers.at(header));
        total += slow_headers.at(header);
    }
    // Headers share most of what they include.
    return slowest + ((total - slowest) / 3);
}

const HeaderSet* best_subset(const HeaderSet& program, const std::vector<HeaderSet>& available) {
    const HeaderSet* best = nullptr;
    for (const auto& set : available) {
        if (std::ranges::includes(program, set) &&
            (best == nullptr || parsing_time(set) > parsing_time(*best)))
            best = &set;
    }
    return best;
}

std::vector<HeaderSet> sets_worth_building(const std::vector<HeaderSet>& programs,
                                           std::vector<HeaderSet> available) {
    std::map<HeaderSet, int> users;
    for (const auto& program : programs) ++users[program];
    std::vector<std::pair<HeaderSet, int>> common(users.begin(), users.end());
    std::ranges::stable_sort(common, std::greater(), &std::pair<HeaderSet, int>::second);
    common.resize(std::min(common.size(), most_candidates));
    std::set<HeaderSet> candidates;
    for (const auto& one : common) {
        for (const auto& other : common) candidates.insert(common_to(one.first, other.first));
    }

    std::vector<HeaderSet> chosen;
    while (chosen.size() < most_new_sets) {
        std::vector<Duration> saved_already;
        for (const auto& [program, count] : common) {
            const HeaderSet* set = best_subset(program, available);
            saved_already.push_back(set != nullptr ? parsing_time(*set) : 0ms);
        }
        const HeaderSet* best = nullptr;
        Duration best_gain{};
        for (const auto& candidate : candidates) {
            const Duration time = parsing_time(candidate);
            // Measured: a small set takes twice as long to precompile as to parse, and the largest nearly
            // four times.
            Duration gain = -(scaled(time, 2 + in_seconds(time)) + 200ms);
            for (std::size_t index = 0; index < common.size(); ++index) {
                if (time > saved_already[index] && std::ranges::includes(common[index].first, candidate))
                    gain += (time - saved_already[index]) * common[index].second;
            }
            if (gain <= best_gain) continue;
            best = &candidate;
            best_gain = gain;
        }
        if (best == nullptr) break;
        chosen.push_back(*best);
        available.push_back(*best);
    }
    return chosen;
}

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
