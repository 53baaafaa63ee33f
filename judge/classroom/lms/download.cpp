#include "classroom/lms/download.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "classroom/lms/name_parts.hpp"
#include "programs/toolchain/self_built.hpp"

namespace judge {
namespace {

const Platform& recognise(const UploadedFiles& files) {
    for (const Platform* platform : all_platforms()) {
        if (platform->traits.has_free_names) continue;
        const Platform::NameReader read_name = platform->name_reader(files, {});
        std::set<std::string> tops;
        std::vector<NamedFile> names;
        for (const auto& file : files) {
            if (is_paperwork(file) || !tops.insert(top_of(file.name)).second) continue;
            if (auto named = read_name(file)) names.push_back(*std::move(named));
        }
        if (platform->has_made(names, tops.size())) return *platform;
    }
    return plain_folders();
}

/// Whether a lone folder is one student's, and not a wrapper around the class.
bool looks_like_one_student(const UploadedFiles& inside, const std::vector<std::string>& problem_names) {
    if (!recognise(inside).traits.has_free_names) return false;
    const UploadedFiles work = without_paperwork(inside);
    std::set<std::string> tops;
    for (const auto& file : work) tops.insert(top_of(file.name));
    const auto is_a_programs_name = [&](const UploadedFile& file) {
        const std::string stem = folded(bare_name(top_of(file.name)));
        const bool is_attempt = stem.starts_with("attempt") && contains(file.name, "/");
        // A teacher's solution/ may lie among the students' folders.
        const bool is_solution = stem == "solution" && (!contains(file.name, "/") || tops.size() < 3);
        return is_attempt || is_solution || is_one_of(stem, "main src") ||
               std::ranges::count(problem_names, stem, folded) > 0;
    };
    // A class of flat files has no build file, and one of folders has them a level down.
    const auto builds = [](const UploadedFile& file) {
        return !contains(file.name, "/") &&
               (is_build_file(file.name, BuildTool::Make) || is_build_file(file.name, BuildTool::Cmake));
    };
    return std::ranges::any_of(inside, builds) || work.empty() ||
           (work.size() == 1 && !contains(work[0].name, "/")) ||
           std::ranges::any_of(work, is_a_programs_name);
}

void set_aside(const UploadedFile& file, Download& download) {
    const bool is_clutter = file.kind == UploadedFile::Kind::Clutter;
    download.set_aside.push_back({to_utf8(file.name), FileFate::State::SetAside,
                                  is_clutter ? "hidden, or made by a tool" : "no student's work"});
}

void strip_enclosing_folders(UploadedFiles& files, const std::vector<std::string>& problem_names,
                             Download& download) {
    while (recognise(files).traits.has_free_names) {
        std::set<std::string> tops;
        UploadedFiles inside = without_paperwork(files);
        for (auto& file : inside) {
            if (!contains(file.name, "/")) return;
            tops.insert(top_of(file.name));
            file.name = below_top(file.name);
        }
        if (tops.size() != 1 || looks_like_one_student(inside, problem_names)) return;
        download.notes.push_back("looked inside the enclosing folder " + to_utf8(*tops.begin()));
        for (const auto& file : files) {
            if (is_paperwork(file)) set_aside(file, download);
        }
        files = std::move(inside);
    }
}

/// Each part by itself, since a teacher may have put old names into a folder with a new one.
std::string decoded_path(const std::string& path, const LegacyEncoding& encoding) {
    auto parts = split_at(path, "/");
    for (auto& part : parts) {
        if (is_utf8(part)) continue;
        // Only now can a backslash be told from the second half of a character.
        if (const auto text = encoding.decode(part)) part = replace_all(*text, "\\", "/");
    }
    return join(parts, "/");
}

void add_file(const UploadedFile& file, const NamedFile& named, HandIn& hand_in) {
    auto attempt = std::ranges::find(hand_in.attempts, named.origin, &Attempt::origin);
    if (attempt == hand_in.attempts.end())
        attempt = hand_in.attempts.insert(attempt, {named.origin, named.time});
    attempt->marked_late |= named.late;
    if (!named.path.empty()) attempt->files.push_back({named.path, file.stored, file.kind});
    if (folded(hand_in.person.name) == folded(named.person.name) ||
        !names_differ_wholly(hand_in.person.name, named.person.name))
        return;
    hand_in.doubt = {.reason = "the download has this id with two names, " + hand_in.person.name + " and " +
                               named.person.name,
                     .remedy = "see that --layout is right, or set a score in the adjustments"};
}

void pass_over(const UploadedFile& file, Download& download) {
    set_aside(file, download);
    if (download.platform->traits.has_free_names && file.kind != UploadedFile::Kind::Clutter)
        download.notes.push_back("passed over " + to_utf8(file.name));
}

void group_files(const UploadedFiles& files, const std::vector<std::string>& problem_names,
                 Download& download) {
    const Platform::NameReader read_name = download.platform->name_reader(files, problem_names);
    std::map<std::string, HandIn> hand_ins;
    for (const auto& file : files) {
        const std::optional<NamedFile> named = read_name(file);
        if (!named && is_paperwork(file)) {
            pass_over(file, download);
            continue;
        }

        if (named && named->person.id.starts_with('.') && file.kind == UploadedFile::Kind::Clutter) {
            set_aside(file, download);
        } else if (!named || named->person.id.empty()) {
            download.unplaced.push_back(to_utf8(file.name));
        } else {
            HandIn& hand_in = hand_ins.try_emplace(named->person.id, HandIn{named->person}).first->second;
            add_file(file, *named, hand_in);
            if (named->path.empty()) set_aside(file, download);
            if (named->typed_name.empty()) continue;
            hand_in.is_named_by_hand = true;
            hand_in.aliases.push_back(named->typed_name);
        }
    }
    for (auto& [id, hand_in] : hand_ins) download.hand_ins.push_back(std::move(hand_in));
    if (!download.hand_ins.empty()) download.platform->finish(files, download);
}

void order_attempts(HandIn& hand_in) {
    auto& attempts = hand_in.attempts;
    if (std::ranges::all_of(attempts, [](const Attempt& attempt) { return attempt.time.has_value(); })) {
        std::ranges::stable_sort(attempts, {}, [](const Attempt& attempt) { return attempt.time->reading; });
    } else if (attempts.size() > 1) {
        hand_in.doubt = {.reason = "cannot tell which attempt is the last: " + attempts[0].origin + " or " +
                                   attempts[1].origin,
                         .remedy = "remove the earlier one, or set a score in the adjustments"};
    }
}

void make_readable(HandIn& hand_in, const LegacyEncoding& encoding) {
    Person& person = hand_in.person;
    if (!is_utf8(person.id) || !is_utf8(person.name)) {
        hand_in.doubt = {.reason =
                             "the name of " + hand_in.attempts.back().origin + " " + encoding.complaint()};
    }
    // Two names may differ only in bytes that are not UTF-8.
    if (contains(to_utf8(person.id), "\uFFFD"))
        person.id = to_utf8(person.id) + "~" + digest_of(person.id).hex.substr(0, 6);
    person.name = to_utf8(person.name);
    person.login = to_utf8(person.login);
}

}  // namespace

Download read_download(UploadedFiles files, const DownloadOptions& options) {
    Download download;
    for (auto& file : files) file.name = decoded_path(file.name, options.encoding);
    strip_enclosing_folders(files, options.problem_names, download);
    download.platform = options.platform != nullptr ? options.platform : &recognise(files);
    group_files(files, options.problem_names, download);
    for (auto& hand_in : download.hand_ins) {
        order_attempts(hand_in);
        make_readable(hand_in, options.encoding);
    }
    std::ranges::sort(download.hand_ins, {}, [](const HandIn& hand_in) { return hand_in.person.id; });
    return download;
}

}  // namespace judge
