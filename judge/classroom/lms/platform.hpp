#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/timestamp.hpp"
#include "classroom/intake/upload.hpp"
#include "model/class_results.hpp"

namespace judge {

class Platform;
struct Roster;
struct RosterRow;

struct Attempt {
    std::string origin;
    std::optional<Timestamp> time;
    bool marked_late = false;
    /// Under the paths that the student gave them.
    UploadedFiles files;
};

/// All that a download holds under one name, which may be a team's.
struct HandIn {
    Person person;
    /// Oldest first.
    std::vector<Attempt> attempts;
    /// That it is unclear which attempt counts, or whose it is.
    std::optional<Doubt> doubt;
    /// Set where the platform says who worked together.
    std::string team;
    /// Other names that the download has for it, such as "ann_pots" for "ann".
    std::vector<std::string> aliases;
    /// Whether the student typed their name into each file's, and so may have misspelt it in one.
    bool is_named_by_hand = false;
};

/// Stands for a download or a roster that no platform made.
const Platform& plain_folders();

struct Download {
    /// Never null.
    const Platform* platform = &plain_folders();
    /// In order of id.
    std::vector<HandIn> hand_ins;
    std::vector<std::string> notes;
    /// Files that belong to nobody.
    std::vector<std::string> unplaced;
    /// What the platform, the teacher or an archiver left beside the submissions.
    std::vector<FileFate> set_aside;
};

/// What the path of a file in a download says about it.
struct NamedFile {
    Person person;
    /// The same for all files of one attempt.
    std::string origin;
    std::optional<Timestamp> time;
    bool late = false;
    /// The path that the student gave the file. Empty for a receipt, which the platform wrote.
    std::string path;
    /// The name that the student typed to say whose file it is, such as "ann_pots". Empty if a platform did.
    std::string typed_name;
};

/// What the names in a platform's download are worth.
struct PlatformTraits {
    /// As --layout and results.json have it.
    std::string name;
    /// Whether people chose the names, which may then be anything that a roster has.
    bool has_free_names = false;
    /// Whether its ids mean nothing elsewhere, and could equal a student number by chance.
    bool has_own_numbers = false;
    /// Whether it gives student numbers and emails. Where a roster has others, a name is then no proof.
    bool gives_ids_and_emails = false;
    bool ids_start_with_title = false;
    /// Whether blind marking gives everyone the same name.
    bool may_hide_names = false;
    /// Whether a group's work has the group's name and one member's id.
    bool gives_groups_a_members_id = false;
    /// Whether a group has a number of its own, which may equal a person's.
    bool numbers_groups_apart = false;
    /// Whether it gives no times, and marks each late file.
    bool marks_late_files = false;
};

/// A learning platform: how it names downloads, and how its lists of a class look. platforms/ has one for
/// each, and lists them in platforms.cpp.
class Platform {
public:
    /// Empty for a file that is not named as this platform does.
    using NameReader = std::function<std::optional<NamedFile>(const UploadedFile&)>;

    explicit Platform(PlatformTraits own) : traits(std::move(own)) {}
    Platform(Platform&&) = delete;
    virtual ~Platform() = default;

    const PlatformTraits traits;

    // Downloads.

    [[nodiscard]] virtual NameReader name_reader(const UploadedFiles& files,
                                                 const std::vector<std::string>& problem_names) const = 0;
    /// `names` are those that were read, among the download's `entries` files and folders at its top.
    [[nodiscard]] virtual bool has_made(const std::vector<NamedFile>& names, std::size_t entries) const {
        return names.size() * 4 > entries;
    }
    /// Mends what only the whole download tells.
    virtual void finish(const UploadedFiles& /*files*/, Download& /*download*/) const {}
    /// The name that a student gave a file which the platform may have renamed.
    [[nodiscard]] virtual std::string original_name(const std::string& name) const { return name; }

    // Rosters and gradebooks.

    /// Takes rows of its own, which are no students, out of the roster's table.
    virtual void take_own_rows(Roster& /*roster*/) const {}
    /// Returns whether the table is its own, and then has filled in the roster's `sheet`.
    virtual bool read_columns(Roster& /*roster*/) const { return false; }
    /// Fills in the `sheet` of its own gradebook, where that names people as any roster might.
    virtual void read_sheet(Roster& /*roster*/) const {}
    /// Adds what its own table says of one student.
    virtual void read_row(const Roster& /*roster*/, RosterRow& /*listed*/) const {}
    /// Whether a column of its own table could identify people, though its heading is unknown.
    [[nodiscard]] virtual bool may_hold_ids(const Roster& roster, std::size_t column) const;
    /// The assignment's name, if a gradebook's heading has the form that this platform gives it. Else empty.
    [[nodiscard]] virtual std::string assignment_in(const std::string& /*heading*/) const { return {}; }

    /// The most points, if such a heading has them. Else empty.
    [[nodiscard]] virtual std::string maximum_in(const std::string& /*heading*/) const { return {}; }

    /// The path of a hand-in's page in the zip file that it takes as feedback. Empty if it takes none.
    [[nodiscard]] virtual std::string feedback_path(const std::string& /*origin*/) const { return {}; }
};

/// The strictest patterns come first, and plain_folders() last.
const std::vector<const Platform*>& all_platforms();
/// In any letter case. Null if there is none.
const Platform* platform_named(const std::string& name);
const Platform& platform_of(const ClassResults& results);

/// What platforms, teachers and archivers leave beside the submissions.
bool is_paperwork(const UploadedFile& file);
UploadedFiles without_paperwork(UploadedFiles files);

}  // namespace judge
