#include <algorithm>
#include <fstream>
#include <map>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/yaml.hpp"
#include "classroom/lms/name_parts.hpp"
#include "classroom/lms/platforms/platforms.hpp"

namespace judge {
namespace {

struct GradescopeSubmission {
    std::vector<Person> submitters;
    std::optional<Timestamp> created_at;
};

/// Nearly all of the file is autograder output and history, often too much to parse. Those lines are
/// blanked, which keeps the numbers of the others.
std::string lines_about_people(const fs::path& stored) {
    std::ifstream file(stored);
    std::string wanted;
    std::size_t key_indent = 0;
    bool is_wanted = true;
    for (std::string line; std::getline(file, line);) {
        if (!trim(line).empty()) {
            const std::size_t indent = line.find_first_not_of(' ');
            if (key_indent == 0 && line[indent] == ':') key_indent = indent;
            if (indent == 0) is_wanted = true;
            if (indent == key_indent && line[indent] == ':')
                is_wanted = trim(line).starts_with(":submitters:") || trim(line).starts_with(":created_at:");
        }
        if (is_wanted) wanted += line;
        wanted += '\n';
    }
    return wanted;
}

std::map<std::string, GradescopeSubmission> read_metadata(const UploadedFile& metadata) {
    std::map<std::string, GradescopeSubmission> submissions;
    const Yaml yaml = Yaml::parse(lines_about_people(metadata.stored), metadata.name);
    for (const auto& entry : yaml.entries()) {
        GradescopeSubmission& submission = submissions[entry.key()];
        submission.created_at = parse_timestamp(entry[":created_at"].text_or(""));
        for (const auto& submitter : entry[":submitters"].items()) {
            Person person{submitter[":sid"].text_or(""), submitter[":name"].text_or(""),
                          submitter[":email"].text_or("")};
            for (const std::string& fallback : {person.email, person.name, entry.key()}) {
                if (person.id.empty()) person.id = fallback;
            }
            submission.submitters.push_back(std::move(person));
        }
    }
    return submissions;
}

Doubt doubt_about_metadata(const std::string& reason) {
    return {.reason = reason,
            .remedy = "mend it in Gradescope and export again, or set a score in the adjustments"};
}

/// submission_NUMBER/path. The id is the folder's name, since the people are in another file.
std::optional<NamedFile> parse_gradescope_name(const std::string& path) {
    constexpr std::string_view prefix = "submission_";
    const std::string folder = top_of(path);
    if (folder == path || !folder.starts_with(prefix) || !is_number(folder.substr(prefix.size())))
        return std::nullopt;
    return NamedFile{.person = {folder}, .origin = folder, .path = below_top(path)};
}

/// Replaces each folder with the people whom submission_metadata.yml names for it.
void name_gradescope_students(const UploadedFiles& files, Download& download) {
    const auto metadata = std::ranges::find(files, "submission_metadata.yml", &UploadedFile::name);
    if (metadata == files.end()) {
        download.notes.emplace_back(
            "there is no submission_metadata.yml, so students are named by their folders");
        return;
    }
    auto submissions = read_metadata(*metadata);
    std::map<std::string, HandIn> named;
    for (auto& folder : download.hand_ins) {
        GradescopeSubmission submission = submissions[folder.person.id];
        submissions.erase(folder.person.id);
        folder.attempts[0].time = submission.created_at;
        if (submission.submitters.empty()) {
            folder.doubt = doubt_about_metadata("submission_metadata.yml does not say whose folder this is");
            submission.submitters = {folder.person};
        }
        for (const Person& person : submission.submitters) {
            HandIn& hand_in = named.try_emplace(person.id, HandIn{person, {}, folder.doubt}).first->second;
            const Person& first = hand_in.person;
            if (folded(first.email) != folded(person.email) || folded(first.name) != folded(person.name))
                hand_in.doubt =
                    doubt_about_metadata("two people have this id: " + first.name + " <" + first.email +
                                         "> and " + person.name + " <" + person.email + ">");
            if (submission.submitters.size() > 1) hand_in.team = folder.person.id;
            hand_in.attempts.push_back(folder.attempts[0]);
        }
    }
    for (const auto& [folder, submission] : submissions) {
        for (const auto& person : submission.submitters) {
            named.try_emplace(person.id, HandIn{person, {{folder}}}).first->second.doubt =
                doubt_about_metadata("the download lacks " + folder);
        }
    }
    download.hand_ins.clear();
    for (auto& [id, hand_in] : named) download.hand_ins.push_back(std::move(hand_in));
}

struct Gradescope : PathsPlatform {
    Gradescope()
        : PathsPlatform({.name = "Gradescope", .gives_ids_and_emails = true}, parse_gradescope_name) {}

    void finish(const UploadedFiles& files, Download& download) const override {
        name_gradescope_students(files, download);
    }
};

}  // namespace

const Platform& gradescope() {
    static const Gradescope platform;
    return platform;
}

}  // namespace judge
