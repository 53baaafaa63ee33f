#include "classroom/publish/output_folder.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <set>

#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/grading/adjustments.hpp"
#include "classroom/grading/saved_results.hpp"
#include "insight/stress/saving.hpp"
#include "report/class_summary.hpp"
#include "report/html.hpp"

namespace judge {
namespace {

Student as_team(const std::vector<const Student*>& members) {
    Student team = *members[0];
    if (members.size() == 1) return team;
    team.person = {team.team, team.team};
    const auto has_same_remarks = [](const Entry& one, const Entry& other) {
        return one.grade.remarks == other.grade.remarks && one.grade.comments == other.grade.comments;
    };
    const auto is_adjusted_alike = [&](const Student* member) {
        return member->total() == team.total() && member->grade.remarks == team.grade.remarks &&
               std::ranges::equal(member->entries, team.entries, has_same_remarks);
    };
    if (std::ranges::all_of(members, is_adjusted_alike)) return team;
    const std::optional<double> raw_total = team.grade.raw_total;
    team.grade = {.outcome = raw_total ? Outcome(Graded{*raw_total}) : Held(), .raw_total = raw_total};
    team.notes.emplace_back("This is the team's score before each member's own adjustments.");
    for (auto& entry : team.entries) entry.grade = {entry.grade.own, entry.grade.own};
    return team;
}

/// A name in saved results is anybody's text.
fs::path kept_inside(const fs::path& name) {
    fs::path inside;
    for (const auto& part : name.relative_path()) inside /= part == ".." ? "_" : part;
    return inside;
}

void write_sources(const std::vector<SourceText>& sources, const fs::path& folder) {
    for (const SourceText& source : sources) {
        const fs::path file = folder / kept_inside(source.name);
        write_file(file, source.text);
        if (source.text.ends_with("…")) log::warning(file.string() + " has only the start of a long source");
    }
}

/// Empty for a platform that takes none.
std::string feedback_zip_name(const Platform* platform) {
    return platform->feedback_path("").empty() ? "" : lowercase(platform->traits.name) + ".zip";
}

}  // namespace

std::vector<std::string> feedback_page_names(const ClassResults& results) {
    std::vector<std::string> names;
    std::map<std::string, int> uses;
    for (const auto& student : results.students) {
        std::string name = clip(student.person.id, 100);
        std::ranges::replace_if(
            name, [](char byte) { return (byte >= 0 && byte < ' ') || contains(R"(/\:*?"<>|)", {&byte, 1}); },
            '_');
        if (name.empty() || name.starts_with('.') || name.starts_with('-')) name.insert(0, "_");
        ++uses[folded(name)];
        names.push_back(std::move(name));
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (uses[folded(names[index])] > 1)
            names[index] += "~" + digest_of(results.students[index].person.id).hex.substr(0, 6);
        names[index] += ".html";
    }
    return names;
}

void write_feedback_zip(const ClassResults& results, const Platform& platform, const AtomicFile& file) {
    std::map<std::string, std::vector<const Student*>> by_folder;
    for (const auto& student : results.students) {
        if (!student.is_absent()) by_folder[student.origin].push_back(&student);
    }
    std::vector<PackedFile> pages;
    pages.reserve(by_folder.size());
    for (const auto& folder : by_folder) {
        pages.push_back({platform.feedback_path(folder.first), [&results, &folder] {
                             return StudentView::of(results, as_team(folder.second)).one_student_html();
                         }});
    }
    write_zip(file, pages);
}

void write_source_folders(const ClassResults& results, const fs::path& folder) {
    const auto pages = feedback_page_names(results);
    for (std::size_t problem = 0; problem < results.problems.size(); ++problem) {
        const std::string& id = results.problems[problem].id;
        write_sources(results.problems[problem].starter, folder / kept_inside(id + "-starter"));
        std::set<std::string> origins;
        for (std::size_t index = 0; index < results.students.size(); ++index) {
            const Student& student = results.students[index];
            if (origins.insert(student.origin).second)
                write_sources(student.entries[problem].result.sources,
                              folder / kept_inside(id) / fs::path(pages[index]).stem());
        }
    }
}

/// Files that are written in full, and then all take their places.
class OutputFolder::Batch {
public:
    AtomicFile& open(const fs::path& path) {
        paths_.insert(path);
        return files_.emplace_back(path);
    }

    void add(const fs::path& path, const std::function<void(const TextSink&)>& render) {
        AtomicFile& file = open(path);
        render([&](std::string_view text) { file.write(text); });
        file.close();
    }

    /// A regrade changes few of a class's pages.
    void add_if_changed(const fs::path& path, const std::string& text) {
        paths_.insert(path);
        if (read_untrusted_file(path, Bytes::of(text.size() + 1)) != text)
            add(path, [&](const TextSink& sink) { sink(text); });
    }

    [[nodiscard]] bool has(const fs::path& path) const { return paths_.contains(path); }

    void commit() {
        for (auto& file : files_) file.commit();
    }

private:
    std::list<AtomicFile> files_;
    std::set<fs::path> paths_;
};

OutputFolder::OutputFolder(fs::path folder, std::optional<Gradebook> gradebook)
    : folder_(std::move(folder)), gradebook_(std::move(gradebook)) {
    std::error_code absent;
    for (const char* name : {"gradebook.csv", "grades.csv"}) {
        if (gradebook_ && fs::equivalent(gradebook_->file(), folder_ / name, absent))
            throw InputError({gradebook_->file()},
                             "would be overwritten; keep your export under another name");
    }
}

void OutputFolder::compare_with_earlier(const ClassResults& results) {
    const fs::path file = folder_ / "results.json";
    if (std::exchange(has_compared_, true) || !fs::exists(file)) return;
    try {
        const ClassResults earlier = load_results(file, ResultParts::ScoresOnly);
        changes_ = score_changes(earlier, results);
        for (const std::string& place : marks_on_replaced_programs(earlier, results))
            log::warning("the program of " + place +
                         " has changed since it was marked, and the marks still apply");
        if (earlier.adjustments && !earlier.adjustments->empty() && results.adjustments &&
            results.adjustments->empty())
            log::warning(
                "the earlier grades had adjustments, and these have none. Pass --adjustments again to keep "
                "them");
    } catch (const InputError& error) {
        changes_ = std::vector<std::string>{error.what()};
    }
    if (grades_changed()) earlier_results_ = keep_in_history(file);
}

void OutputFolder::stage_class_files(const ClassResults& results, Batch& batch) {
    batch.add(folder_ / "grades.csv", [&](const TextSink& sink) { write_grades_csv(results, sink); });
    if (gradebook_) {
        filled_ = gradebook_->fill(results);
        batch.add(folder_ / "gradebook.csv", [&](const TextSink& sink) { sink(filled_->csv); });
    }
    batch.add(folder_ / "report.html", [&](const TextSink& sink) { write_report_html(results, sink); });
    const auto names = feedback_page_names(results);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Student& student = results.students[index];
        if (!student.counts_as_absent())
            batch.add_if_changed(folder_ / "feedback" / names[index],
                                 StudentView::of(results, student).one_student_html());
    }
    const Platform& platform = platform_of(results);
    if (feedback_zip_name(&platform).empty()) return;
    AtomicFile& zip = batch.open(folder_ / "feedback" / feedback_zip_name(&platform));
    write_feedback_zip(results, platform, zip);
    zip.close();
}

void OutputFolder::move_to_history(const std::string& name) const {
    if (!fs::exists(folder_ / name)) return;
    const fs::path kept = earlier_results_.parent_path() / (earlier_results_.stem().string() + "-" + name);
    remove_tree(kept);
    fs::rename(folder_ / name, kept);
    log::note(name + " belongs to the earlier grades, and is now " + kept.string());
}

void OutputFolder::clear_away_stale_files(const Batch& batch) const {
    for (const auto& old : visible_entries(folder_ / "feedback")) {
        if (batch.has(old)) continue;
        const bool is_our_zip =
            std::ranges::count(all_platforms(), old.filename().string(), feedback_zip_name) > 0;
        if (is_our_zip || is_our_page(read_untrusted_file(old, Bytes{200}))) fs::remove(old);
    }
    if (!grades_changed()) return;
    for (const char* name : {"gradebook.csv", "grades.csv", "report.html", "new-tests"}) {
        if (!batch.has(folder_ / name)) move_to_history(name);
    }
}

void OutputFolder::write(const ClassResults& results) {
    compare_with_earlier(results);
    Batch batch;
    batch.add(folder_ / "results.json", [&](const TextSink& sink) { write_class_json(results, sink); });
    if (results.shard.count == 1) stage_class_files(results, batch);
    clear_away_stale_files(batch);
    batch.commit();
}

void OutputFolder::save_grades(const ClassResults& results) {
    // A shard's file must mean that the shard is done.
    if (results.shard.count > 1) return;
    compare_with_earlier(results);
    if (!changes_ || grades_changed()) write(results);
}

void OutputFolder::render_again(const ClassResults& results) {
    if (results.shard.count > 1) return;
    Batch batch;
    stage_class_files(results, batch);
    clear_away_stale_files(batch);
    batch.commit();
}

void OutputFolder::keep_adjustments(const std::vector<AdjustmentRow>& rows) const {
    const fs::path file = folder_ / "adjustments.csv";
    const std::string text = adjustments_csv(rows);
    if (read_untrusted_file(file, Bytes::of(text.size() + 1)) == text) return;
    if (fs::exists(file))
        log::note("the earlier " + file.string() + " is now " + keep_in_history(file).string());
    write_atomically(file, text);
}

void OutputFolder::write_new_tests(const ClassResults& results) const {
    const fs::path folder = folder_ / "new-tests";
    for (const auto& problem : results.problems) remove_tree(folder / problem.id / "stress");
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries) {
            if (entry.counterexample && entry.verdict() == Verdict::AC)
                save_as_test({.root = folder / entry.result.problem}, *entry.counterexample);
        }
    }
}

}  // namespace judge
