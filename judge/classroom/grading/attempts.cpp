#include "classroom/grading/attempts.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/intake/placing.hpp"

namespace judge {
namespace {

struct NumberedFolder {
    std::string parent;
    /// Such as "attempt". Empty for a bare number.
    std::string word;
    std::int64_t number = 0;
};

/// The outermost folder on this path that is named like an attempt, or else the innermost bare number: an
/// outer one may be the student's number.
std::optional<NumberedFolder> numbered_folder_of(const fs::path& file, const WantedProblems& problems) {
    std::optional<NumberedFolder> found;
    fs::path parent;
    for (const auto& part : file.parent_path()) {
        const std::string name = join(letter_runs(folded(to_utf8(part.native()))), "");
        const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
        const std::string word = name.substr(0, digits);
        const auto number = parse_integer(name.substr(digits));
        const bool is_attempts_word =
            word.empty() || is_one_of(word, "attempt submission try versuch abgabe intento essai");
        if (number && is_attempts_word && problems_named_by(part / "-", problems).empty())
            found = NumberedFolder{parent, word, *number};
        if (found && !found->word.empty()) break;
        parent /= part;
    }
    return found;
}

std::string git(const fs::path& folder, std::vector<std::string> arguments) {
    const auto tools = find_on_path("git");
    if (tools.empty()) throw JudgeError("git is not installed");
    arguments.insert(arguments.begin(),
                     {tools[0], "--git-dir=" + folder.string(), "-c", "protocol.allow=never"});
    const CommandResult result = run_command(arguments);
    if (result.exit_code != 0) throw InputError("git: " + clip(trim(result.errors), 200));
    return std::string(trim(result.output));
}

/// A "-2" may be the platform's, or the student's own. It is the student's if it tells which problem the file
/// is for, or if another file refers to it.
void undo_renames(UploadedFiles& files, const Platform& platform, const WantedProblems& problems,
                  std::vector<std::string>& notes) {
    std::multiset<std::string> originals;
    for (const auto& file : files) originals.insert(platform.original_name(file.name));
    for (auto& file : files) {
        const std::string original = platform.original_name(file.name);
        if (original == file.name || originals.count(original) > 1) continue;
        const auto named = problems_named_by(file.name, problems);
        if (!named.empty() && named != problems_named_by(original, problems)) continue;
        const auto refers_to_it = [&](const UploadedFile& other) {
            return &other != &file &&
                   contains(read_untrusted_file(other.stored, Bytes::kib(256)), file.name + "\"");
        };
        if (std::ranges::any_of(files, refers_to_it)) continue;
        notes.push_back("read " + file.name + " as " + original);
        file.name = original;
    }
}

/// Works through a student's attempts from the last to the first.
class Receiver {
public:
    Receiver(const WantedProblems& problems, const Reception& reception)
        : problems_(problems),
          reception_(reception),
          work_{.selections = std::vector<Selection>(problems.size())} {}

    ReceivedWork receive(const HandIn& hand_in) {
        std::size_t count = 0;
        for (const Attempt& attempt : std::views::reverse(hand_in.attempts)) {
            UploadedFiles files = attempt.files;
            undo_renames(files, reception_.platform, problems_, work_.notes);
            const AttemptFolders folders =
                split_attempt_folders(reception_.unpacker.expand(files), problems_, reception_.languages);
            order_is_guess_ |= folders.is_guess;
            for (const auto& part : std::views::reverse(folders.attempts)) {
                const bool counts = take(part, hand_in.attempts.size() > 1 ? attempt.origin + ": " : "");
                if (counts && work_.timed_by == nullptr) work_.timed_by = &attempt;
                ++count;
            }
        }
        if (work_.timed_by == nullptr) work_.timed_by = &hand_in.attempts.back();
        if (count > 1)
            work_.notes.insert(work_.notes.begin(),
                               plural(count, "attempt") + "; the last for each problem counts");
        doubt_what_is_missing();
        for (Selection& selection : work_.selections) {
            for (Doubt& doubt : selection.doubts) doubt.is_for_student = true;
        }
        if (hand_in.doubt) std::ranges::fill(work_.selections, Selection{.doubts = {*hand_in.doubt}});
        return std::move(work_);
    }

private:
    /// Returns whether some problem is graded from these files.
    bool take(const ExpandedFiles& files, const std::string& label) {
        Sorting sorting = reception_.sorter.sort(files, problems_);
        bool counts = false;
        for (std::size_t problem = 0; problem < problems_.size(); ++problem)
            counts |= take_selection(problem, std::move(sorting.selections[problem]));
        const bool is_superseded = !counts && has_later_attempt_;
        if (!is_superseded) std::ranges::move(sorting.notes, std::back_inserter(work_.notes));
        for (auto& fate : sorting.fates) {
            if (fate.state == FileFate::State::InDoubt) unused_later_.push_back(fate.file);
            if (is_superseded && fate.state != FileFate::State::SetAside) {
                doubt_if_left_behind(fate);
                fate = {fate.file, FileFate::State::SetAside, "a later attempt counts"};
            }
            later_names_.insert(fs::path(fate.file).filename());
            fate.file.insert(0, label);
            work_.fates.push_back(std::move(fate));
        }
        has_later_attempt_ = true;
        later_attempt_counts_ |= counts;
        return counts;
    }

    bool take_selection(std::size_t problem, Selection earlier) {
        Selection& later = work_.selections[problem];
        const std::string& id = problems_[problem].problem->id;
        const bool offers_something = earlier.program || earlier.obstacle() != nullptr;
        if (later.program && earlier.program && !earlier.is_guess && later.is_guess) {
            later = {.doubts = {{.reason = "an earlier attempt has a file for " + id +
                                           ", and a later one has a program of another name",
                                 .remedy = name_file_or_score}}};
        } else if (later.program && offers_something && order_is_guess_) {
            later.doubts.push_back({Doubt::Holds::UnlessFullMarks,
                                    "the folder with the highest number was taken for the last attempt",
                                    name_file_or_score});
        }
        if (later.program || later.obstacle() != nullptr) return false;
        if (!earlier.program) {
            std::ranges::move(earlier.doubts, std::back_inserter(later.doubts));
            return offers_something;
        }
        const bool may_be_outdated = !later.doubts.empty() || !later_attempt_counts_;
        later = std::move(earlier);
        if (!unused_later_.empty() && problems_[problem].chosen_file.empty()) {
            later.doubts.push_back(unused_files_doubt(unused_later_));
            if (may_be_outdated) later.doubts.back().holds = Doubt::Holds::UnlessFullMarks;
        }
        return true;
    }

    /// A student may send only the file that they changed, and count on the others of their first attempt.
    void doubt_if_left_behind(const FileFate& earlier) {
        const bool is_replaced = later_names_.contains(fs::path(earlier.file).filename());
        if (is_replaced || earlier.state != FileFate::State::Used || is_archive_name(earlier.file)) return;
        for (std::size_t problem = 0; problem < problems_.size(); ++problem) {
            Selection& selection = work_.selections[problem];
            if (selection.program && problems_[problem].chosen_file.empty())
                selection.doubts.push_back({Doubt::Holds::IfNothingEarned,
                                            earlier.file + " of an earlier attempt was not used",
                                            name_file_or_score});
        }
    }

    void doubt_what_is_missing() {
        const bool has_nothing = std::ranges::none_of(
            work_.selections, [](const Selection& one) { return one.program || one.obstacle() != nullptr; });
        for (std::size_t problem = 0; problem < problems_.size(); ++problem) {
            Selection& selection = work_.selections[problem];
            const std::string& chosen = problems_[problem].chosen_file;
            if (selection.program || !selection.doubts.empty()) continue;
            if (!chosen.empty()) {
                selection.doubts.push_back(
                    {.reason = "the adjustments name " + chosen + ", which is not among the sources",
                     .remedy = "--dry-run -v lists the files"});
            } else if (has_nothing) {
                selection.doubts.push_back(
                    {.reason = what_was_found(), .remedy = "set a score in the adjustments"});
            }
        }
    }

    [[nodiscard]] std::string what_was_found() const {
        std::vector<std::string> names;
        for (const auto& fate : work_.fates) {
            if (fate.file != "*") names.push_back(fate.file);
        }
        return names.empty() ? "the folder is empty" : "found no source file, only " + short_list(names);
    }

    const WantedProblems& problems_;
    const Reception& reception_;
    ReceivedWork work_;
    bool has_later_attempt_ = false;
    bool later_attempt_counts_ = false;
    bool order_is_guess_ = false;
    std::vector<std::string> unused_later_;
    std::set<std::string> later_names_;
};

}  // namespace

AttemptFolders split_attempt_folders(ExpandedFiles upload, const WantedProblems& problems,
                                     const Languages& languages) {
    const auto is_source = [&](const UploadedFile& file) {
        const fs::path name = file.name;
        return languages.for_file(name.extension() == ".txt" ? name.stem() : name) != nullptr;
    };
    std::map<std::int64_t, ExpandedFiles> by_number;
    std::optional<NumberedFolder> first;
    UploadedFiles loose;
    for (const auto& file : upload.files) {
        const auto folder = numbered_folder_of(file.name, problems);
        if (folder && !first && is_source(file)) first = folder;
    }
    for (const auto& file : upload.files) {
        const auto folder = numbered_folder_of(file.name, problems);
        if (folder && first && folder->parent == first->parent && folder->word == first->word) {
            by_number[folder->number].files.push_back(file);
        } else {
            loose.push_back(file);
        }
    }
    if (by_number.size() < 2 || std::ranges::any_of(loose, is_source))
        return {.attempts = {std::move(upload)}};
    AttemptFolders split{.is_guess = first->word.empty()};
    for (auto& [number, files] : by_number) split.attempts.push_back(std::move(files));
    std::ranges::move(loose, std::back_inserter(split.attempts.back().files));
    split.attempts.back().archives = std::move(upload.archives);
    return split;
}

Attempt attempt_at_deadline(const fs::path& repository, const Timestamp& deadline, Unpacker& unpacker) {
    const fs::path theirs = fs::absolute(repository / ".git");
    if (!fs::is_directory(fs::symlink_status(theirs))) throw InputError("this is no cloned repository");
    // A repository's own settings can make git start programs, so its objects are read through an empty one.
    const Scratch work;
    const fs::path ours = work.path() / "repository";
    git(ours, {"init", "--bare", "--quiet"});
    write_file(ours / "objects/info/alternates", (theirs / "objects").string() + "\n");
    write_file(ours / "shallow", read_untrusted_file(theirs / "shallow", Bytes::mib(1)));
    const std::string head = git(theirs, {"rev-parse", "--verify", "HEAD"});
    std::vector<std::string> commits =
        split_lines(git(ours, {"log", "--first-parent", "--format=%H %cI", head}));
    const auto time_of = [](const std::string& commit) {
        return parse_timestamp(commit.substr(commit.find(' ') + 1));
    };
    const auto in_time = std::ranges::find_if(commits, [&](const std::string& commit) {
        return time_of(commit) && !time_of(commit)->is_after(deadline);
    });
    // The first commit is often the teacher's starter code, which is no work of the student's.
    const bool has_work_in_time =
        in_time != commits.end() && (in_time + 1 != commits.end() || commits.size() == 1);
    const std::string& chosen = has_work_in_time ? *in_time : commits.at(0);
    const fs::path archive = work.path() / "commit.tar";
    git(ours, {"archive", "--output=" + archive.string(), chosen.substr(0, chosen.find(' '))});
    return {.origin = "commit " + chosen.substr(0, 10),
            .time = time_of(chosen),
            .files = unpacker.open_download(archive)};
}

ReceivedWork receive_work(const HandIn& hand_in, const WantedProblems& problems, const Reception& reception) {
    return Receiver(problems, reception).receive(hand_in);
}

}  // namespace judge
