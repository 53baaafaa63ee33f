#include "cli/class_output.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "classroom/grading/saved_results.hpp"
#include "classroom/publish/output_folder.hpp"
#include "classroom/publish/student_view.hpp"
#include "insight/review/mistakes.hpp"
#include "insight/review/similarity.hpp"
#include "report/class_summary.hpp"

namespace judge {

constexpr const char* remembered_file = "remembered.yaml";

std::vector<Option> ClassFlags::after(std::vector<Option> own, bool out_is_required) {
    own.push_back(
        Option("--out DIR", &out, "The folder for results.json, grades.csv, report.html and feedback/")
            .required_if(out_is_required));
    own.push_back(
        {"--gradebook FILE", &gradebook, "Your platform's export to fill in, as DIR/gradebook.csv"});
    own.push_back({"--gradebook-column NAME", &gradebook_column, "The heading of the column to fill in"});
    own.push_back({"--gradebook-max POINTS", &gradebook_max,
                   "That column's most points, where the export does not say", Range{0.01, 1e6}});
    own.push_back({"--id-column HEADING", &id_column,
                   "The one column of the roster that the download's names are matched to"});
    own.push_back({"--encoding NAME", &encoding,
                   "The encoding of names and CSV files that are not Unicode, such as windows-1252"});
    own.push_back({"--archive DIR", &archives,
                   "Sources or results of earlier terms, to compare with; may be repeated"});
    own.push_back(
        {"--sources DIR", &sources, "Write the graded sources to this new folder, for JPlag, MOSS or Dolos"});
    return reports.after(std::move(own));
}

void ClassFlags::recall(std::string& roster) {
    if (out.empty()) return;
    const Yaml saved = Yaml::load_optional(fs::path(out) / remembered_file);
    const auto recall_file = [&](const char* key, std::string& file) {
        if (!file.empty() || !saved[key]) return false;
        file = saved[key].text();
        if (!fs::exists(file))
            saved[key].fail(file + " is gone. Pass --" + key + " again, or take out this line");
        log::note("the " + std::string(key) + " is " + file + ", as before");
        return true;
    };
    const bool has_same_roster = recall_file("roster", roster);
    const bool has_same_gradebook = recall_file("gradebook", gradebook);
    if (has_same_gradebook && gradebook_column.empty())
        gradebook_column = saved["gradebook-column"].text_or("");
    if (has_same_gradebook && !gradebook_max && saved["gradebook-max"])
        gradebook_max = saved["gradebook-max"].number(0.01, 1e6);
    if (!has_same_roster && !(has_same_gradebook && roster.empty())) return;
    if (id_column.empty()) id_column = saved["id-column"].text_or("");
    if (encoding.empty()) encoding = saved["encoding"].text_or("");
}

void ClassFlags::remember(const std::string& roster) const {
    if (out.empty() || (roster.empty() && gradebook.empty())) return;
    // A pipe cannot be read again.
    const auto whole_path = [](const std::string& file) {
        return fs::is_regular_file(file) ? fs::canonical(file).string() : "";
    };
    const std::map<std::string, std::string> values{
        {"roster", whole_path(roster)},
        {"gradebook", whole_path(gradebook)},
        {"gradebook-column", gradebook_column},
        {"gradebook-max", gradebook_max ? std::to_string(*gradebook_max) : ""},
        {"id-column", id_column},
        {"encoding", encoding}};
    std::string text = "# A regrade into this folder uses these, unless you name others.\n";
    for (const auto& [key, value] : values) {
        if (!value.empty()) text += key + ": " + yaml_text(value) + "\n";
    }
    write_atomically(fs::path(out) / remembered_file, text);
}

std::optional<OutputFolder> ClassFlags::open_folder(Console& console, const std::string& title,
                                                    bool has_own_roster) const {
    if (!sources.empty() && !visible_entries(sources).empty())
        throw InputError({sources}, "is not empty; name a new folder for the sources");
    if (out.empty() && !gradebook.empty()) throw InputError("--gradebook needs --out");
    if (out.empty()) return std::nullopt;
    std::optional<Gradebook> filled_in;
    if (!gradebook.empty()) {
        Roster roster = Roster::load(gradebook, LegacyEncoding(encoding));
        if (!id_column.empty() && (!has_own_roster || roster.table.header.find({id_column})))
            roster.match_by(id_column);
        filled_in.emplace(std::move(roster), title, gradebook_column, gradebook_max);
    }
    OutputFolder folder(out, std::move(filled_in));
    console.reserve(folder.path() / "results.json");
    return folder;
}

Archive ClassFlags::earlier_terms(const Languages& languages) const {
    return read_earlier_terms(archives, languages);
}

Languages installed_languages() {
    return Languages({Installation::of_this_program().languages(), user_languages_file()});
}

void ClassFlags::write_sources(const ClassResults& results) const {
    if (!sources.empty()) write_source_folders(results, sources);
}

void review_class(ClassResults& results, const Archive& earlier_terms, const Languages& languages) try {
    if (results.shard.count > 1 || results.students.empty() || !results.is_of_a_class()) return;
    find_common_mistakes(results);
    find_similar_sources(results, earlier_terms, languages);
} catch (const std::exception& error) {
    log::warning(std::string("the search for common mistakes and similar sources stopped: ") + error.what());
}

void print_class(Console& console, const ClassResults& results, const std::optional<OutputFolder>& folder,
                 Reader reader) {
    const Style& style = console.style();
    const Detail in_full = console.detail() == Detail::VerdictOnly ? Detail::VerdictOnly : Detail::EveryTest;
    for (const auto& warning : warning_list(results)) log::warning(warning);
    if (folder && folder->changes())
        console.print(render_list("Scores that changed", *folder->changes(), style, in_full));
    if (folder && folder->filled_gradebook())
        console.print(render_list("Gradebook", folder->filled_gradebook()->remarks, style, in_full));
    if (reader == Reader::Operator) {
        console.print(render_class(results, style, console.detail()));
    } else {
        console.print(StudentView::for_log(results).render_class(style, console.detail()));
    }
    if (!folder || console.detail() == Detail::VerdictOnly) return;
    if (!folder->earlier_results().empty()) {
        console.print("The previous results are in " + one_line(folder->earlier_results().native()) + "\n");
    } else if (folder->changes()) {
        console.print("No score changed.\n");
    }
    if (results.shard.count == 1)
        console.print("Open " + one_line((folder->path() / "report.html").native()) + "\n");
    if (folder->filled_gradebook())
        console.print("Upload " + one_line((folder->path() / "gradebook.csv").native()) + "\n");
}

void keep_adjustments(const std::vector<std::string>& files, const ClassResults& results,
                      const OutputFolder& folder) {
    std::error_code absent;
    const bool is_its_own =
        files.size() == 1 && fs::equivalent(files[0], folder.path() / "adjustments.csv", absent);
    if (results.adjustments && !files.empty() && !is_its_own) folder.keep_adjustments(*results.adjustments);
}

ExitCode exit_code_for(const ClassResults& results, const std::optional<OutputFolder>& folder) {
    if (std::ranges::any_of(results.students, is_ungradable)) return ExitCode::JudgeError;
    const bool gradebook_lacks_someone =
        folder && folder->filled_gradebook() && !folder->filled_gradebook()->places_everyone;
    return needs_attention(results) || gradebook_lacks_someone ? ExitCode::Failure : ExitCode::Success;
}

}  // namespace judge
