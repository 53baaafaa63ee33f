#include "classroom/publish/output_folder.hpp"

#include <list>
#include <set>

#include "base/files.hpp"
#include "base/log.hpp"
#include "classroom/grading/adjustments.hpp"
#include "classroom/grading/saved_results.hpp"
#include "classroom/publish/feedback_pages.hpp"
#include "insight/stress/saving.hpp"
#include "report/class_summary.hpp"
#include "report/html.hpp"

namespace judge {

namespace {

/// Empty for a platform that takes none.
std::string feedback_zip_name(const Platform* platform) {
    return platform->feedback_path("").empty() ? "" : lowercase(platform->traits.name) + ".zip";
}

}  // namespace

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
        changes_ = score_changes(load_results(file, ResultParts::ScoresOnly), results);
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
