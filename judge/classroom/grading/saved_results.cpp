#include "classroom/grading/saved_results.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "base/content.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "classroom/grading/common_failures.hpp"
#include "classroom/grading/scores.hpp"
#include "model/scoring.hpp"

namespace judge {
namespace {

std::string shown(std::optional<double> score) {
    return score ? format_score(*score) : "no grade";
}

bool is_marked(const Entry& entry) {
    return !entry.grade.remarks.empty() || !entry.grade.comments.empty();
}

std::string changes_of(const Student& before, const Student& after) {
    std::vector<std::string> parts;
    for (const auto& entry : after.entries) {
        const auto old = std::ranges::find(before.entries, entry.result.problem,
                                           [](const Entry& one) { return one.result.problem; });
        if (old == before.entries.end() || shown(old->score()) == shown(entry.score())) continue;
        parts.push_back(entry.result.problem + " " + shown(old->score()) + " → " + shown(entry.score()));
    }
    if (parts.empty() && shown(before.total()) == shown(after.total())) return {};
    std::string change = shown(before.total()) + " → " + shown(after.total());
    if (!parts.empty() && after.entries.size() > 1) change += " (" + join(parts, ", ") + ")";
    return change;
}

}  // namespace

std::string difference_in_work(const ClassResults& one, const ClassResults& other) {
    if (!std::ranges::equal(one.problems, other.problems, {}, &GradedProblem::id, &GradedProblem::id))
        return "from other problems";
    for (std::size_t index = 0; index < one.problems.size(); ++index) {
        const GradedProblem& problem = other.problems[index];
        if (problem.fingerprint != one.problems[index].fingerprint)
            return "from other tests, rules or points for " + problem.id;
        if (problem.time_limit != one.problems[index].time_limit)
            return "with another time limit for " + problem.id;
    }
    if (one.title != other.title || one.feedback != other.feedback) return "from another assignment";
    return one.fingerprint == other.fingerprint
               ? ""
               : "from other submissions, another roster or other adjustments";
}

ClassResults load_results(const fs::path& path, ResultParts parts) {
    const fs::path file = fs::is_directory(path) ? path / "results.json" : path;
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw InputError({file}, "cannot be read");
    try {
        return read_class_json(stream, parts);
    } catch (const std::invalid_argument& error) {
        throw InputError({file}, std::string("cannot read these results: ") + error.what());
    }
}

std::vector<std::string> marks_on_replaced_programs(const ClassResults& before, const ClassResults& after) {
    std::map<std::pair<std::string, std::string>, std::string> marked;
    for (const Student& student : before.students) {
        for (const Entry& entry : student.entries) {
            if (is_marked(entry)) marked[{student.person.id, entry.result.problem}] = entry.fingerprint;
        }
    }
    std::vector<std::string> places;
    for (const Student& student : after.students) {
        for (const Entry& entry : student.entries) {
            const auto earlier = marked.find({student.person.id, entry.result.problem});
            if (is_marked(entry) && earlier != marked.end() && earlier->second != entry.fingerprint)
                places.push_back(student.person.name_and_id() + " on " + entry.result.problem);
        }
    }
    return places;
}

std::vector<std::string> score_changes(const ClassResults& before, const ClassResults& after) {
    std::map<std::string, const Student*> earlier;
    for (const auto& student : before.students) earlier[student.person.id] = &student;
    std::vector<std::string> changes;
    for (const auto& student : after.students) {
        const auto old = earlier.extract(student.person.id);
        const std::string change =
            old ? changes_of(*old.mapped(), student) : "new, " + shown(student.total());
        if (!change.empty()) changes.push_back(student.label() + ": " + change);
    }
    for (const auto& [id, student] : earlier)
        changes.push_back(student->label() + ": no longer here, had " + shown(student->total()));
    if (shown(before.max_total()) != shown(after.max_total()))
        changes.push_back("the most points: " + shown(before.max_total()) + " → " + shown(after.max_total()));
    return changes;
}

fs::path keep_in_history(const fs::path& file) {
    const Content content = Content::at(file);
    const auto written =
        std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(fs::last_write_time(file)));
    fs::path kept = file.parent_path() / "history" /
                    fmt::format("{}-{:%Y%m%d-%H%M%S}-{}{}", file.stem().string(), fmt::gmtime(written),
                                content.digest().hex.substr(0, 6), file.extension().string());
    AtomicFile copy(kept);
    copy.copy_from(content.open());
    copy.commit();
    return kept;
}

ClassResults merge_shards(const std::vector<fs::path>& folders) {
    ClassResults merged = load_results(folders.at(0));
    std::map<std::size_t, fs::path> seen{{merged.shard.index, folders[0]}};
    std::set<std::string> tools(merged.tools.begin(), merged.tools.end());
    for (std::size_t index = 1; index < folders.size(); ++index) {
        ClassResults shard = load_results(folders[index]);
        const std::string difference = shard.shard.count == merged.shard.count
                                           ? difference_in_work(merged, shard)
                                           : "with another number of shards";
        if (!difference.empty())
            throw InputError({folders[index]}, "was made " + difference + " than " + folders[0].string());
        if (const auto [first, is_new] = seen.emplace(shard.shard.index, folders[index]); !is_new) {
            throw InputError({folders[index]}, fmt::format("is shard {}/{}, and so is {}", shard.shard.index,
                                                           shard.shard.count, first->second.string()));
        }
        tools.insert(shard.tools.begin(), shard.tools.end());
        std::ranges::move(shard.students, std::back_inserter(merged.students));
    }
    std::vector<std::string> missing;
    for (std::size_t index = 1; index <= merged.shard.count && missing.size() < 50; ++index) {
        if (!seen.contains(index)) missing.push_back(fmt::format("{}/{}", index, merged.shard.count));
    }
    if (!missing.empty()) throw InputError("missing: shard " + join(missing, ", "));

    merged.tools = {tools.begin(), tools.end()};
    for (std::size_t index = 1; index < merged.tools.size(); ++index) {
        const std::string& tool = merged.tools[index];
        if (merged.tools[index - 1].starts_with(tool.substr(0, tool.find(':') + 1)))
            log::warning("the shards differ in " + merged.tools[index - 1] + " and " + tool);
    }
    merged.shard = {};
    std::ranges::sort(merged.students, {},
                      [](const Student& student) -> const std::string& { return student.person.id; });
    flag_identical_sources(merged);
    if (doubt_common_failures(merged))
        settle_again(merged, adjustments_from(merged.adjustments.value_or(std::vector<AdjustmentRow>()),
                                              merged.problems, folders[0]));
    return merged;
}

std::vector<SourceText> sources_below(const fs::path& folder, const Languages& languages) {
    constexpr std::size_t most_files = 50'000;
    std::vector<SourceText> sources;
    if (!fs::is_directory(folder)) return sources;
    for (fs::recursive_directory_iterator entry(folder); entry != fs::end(entry); ++entry) {
        const fs::path& path = entry->path();
        if (is_clutter(path.filename())) {
            entry.disable_recursion_pending();
            continue;
        }
        if (languages.for_source(path) == nullptr) continue;
        if (sources.size() == most_files) throw InputError({folder}, "holds more than 50,000 sources");
        const std::string text = to_utf8(without_bom(from_utf16(read_untrusted_file(path, Bytes::kib(64)))));
        if (!text.empty()) sources.push_back({to_utf8(path.lexically_relative(folder).native()), text});
    }
    std::ranges::sort(sources, {}, &SourceText::name);
    return sources;
}

Archive read_earlier_terms(const std::vector<std::string>& folders, const Languages& languages) {
    Archive archive;
    for (const fs::path folder : folders) {
        if (!fs::is_directory(folder))
            throw InputError(
                {folder}, "is not a folder; --archive takes unpacked sources, or what 'judge grade' wrote");
        const auto name_for = [&](const std::string& inside) { return to_utf8((folder / inside).native()); };
        const std::size_t before = archive.size();
        if (fs::exists(folder / "results.json")) {
            for (const Student& student : load_results(folder).students) {
                for (const Entry& entry : student.entries) {
                    if (!entry.result.sources.empty())
                        archive[name_for(entry.result.problem + "/" + student.person.name_and_id())] =
                            entry.result.sources;
                }
            }
        } else {
            for (const SourceText& source : sources_below(folder, languages))
                archive[name_for(source.name)] = {source};
        }
        if (archive.size() == before)
            throw InputError({folder}, "holds no further sources in a known language");
    }
    return archive;
}

}  // namespace judge
