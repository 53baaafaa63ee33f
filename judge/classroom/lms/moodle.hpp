#pragma once

#include "base/csv.hpp"
#include "classroom/lms/hand_in.hpp"

namespace judge {

/// Full Name_ID_assignsubmission_PLUGIN, then [_]/path or _file. A team has its group's name and number.
std::optional<NamedFile> parse_moodle_name(const std::string& path);

/// The columns of an offline grading worksheet.
struct MoodleColumns {
    std::size_t identifier = 0;
    std::optional<std::size_t> grade;
    std::optional<std::size_t> maximum;
    std::optional<std::size_t> submitted_at;
    std::optional<std::size_t> comments;
};

/// Moodle translates its headings, so where they are not English the cells tell. Empty for any other table.
std::optional<MoodleColumns> find_moodle_columns(const CsvTable& table);

/// "771" for "Participant 771" in any language. Empty if there is no such number.
std::string participant_number(const std::string& identifier);

/// The path of a page in the zip file that Moodle takes as feedback.
std::string moodle_feedback_path(const std::string& origin);

}  // namespace judge
