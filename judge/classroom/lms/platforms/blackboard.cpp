#include <algorithm>

#include "base/text.hpp"
#include "classroom/lms/platforms/platforms.hpp"

namespace judge {
namespace {

/// Title_username_attempt_YYYY-MM-DD-hh-mm-ss, then _file or .txt. The id still starts with the title.
std::optional<NamedFile> parse_blackboard_name(const std::string& path) {
    constexpr std::string_view marker = "_attempt_";
    constexpr std::size_t time_length = 19;
    for (auto at = path.find(marker); at < path.find('/'); at = path.find(marker, at + 1)) {
        const std::size_t end = at + marker.size() + time_length;
        if (end >= path.size() || !contains(path.substr(0, at), "_")) continue;
        const auto time = parse_timestamp(path.substr(end - time_length, time_length));
        if (!time) continue;
        const bool is_receipt = path.substr(end) == ".txt";
        return NamedFile{.person = {path.substr(0, at)},
                         .origin = path.substr(0, end),
                         .time = time,
                         .path = is_receipt ? "" : path.substr(end + 1)};
    }
    return std::nullopt;
}

constexpr std::string_view points_mark = " [Total Pts:";

struct Blackboard : PathsPlatform {
    Blackboard()
        : PathsPlatform({.name = "Blackboard", .ids_start_with_title = true}, parse_blackboard_name) {}

    void read_sheet(Roster& roster) const override {
        const CsvRow& header = roster.table.header;
        const auto is_for_grades = [](const std::string& heading) { return contains(heading, points_mark); };
        if (std::ranges::none_of(header.cells, is_for_grades)) return;
        // The names are translated, but come before the grades.
        for (std::size_t column = 0; !is_for_grades(header.cells[column]); ++column)
            roster.sheet.student_columns.push_back(column);
    }

    /// "Lab 3 [Total Pts: 20 Score] |112"
    [[nodiscard]] std::string assignment_in(const std::string& heading) const override {
        return contains(heading, points_mark) ? heading.substr(0, heading.rfind(points_mark)) : "";
    }

    /// A column that shows letters or percentages does not take plain points.
    [[nodiscard]] std::string maximum_in(const std::string& heading) const override {
        if (!contains(heading, points_mark)) return {};
        const auto words = split_words(heading.substr(heading.rfind(points_mark) + points_mark.size()));
        return words.size() > 1 && words[1] == "Score]" ? words[0] : "";
    }

    /// The title and a username may both hold underscores, so only the whole class tells them apart.
    void finish(const UploadedFiles& /*files*/, Download& download) const override {
        const std::string& first = download.hand_ins.front().person.id;
        const std::string& last = download.hand_ins.back().person.id;
        const std::string shared(first.begin(), std::ranges::mismatch(first, last).in1);
        const auto title_end = shared.substr(0, first.size() - 1).rfind('_');
        if (title_end == std::string::npos) return;
        for (auto& hand_in : download.hand_ins) {
            hand_in.aliases.push_back(hand_in.person.id);
            hand_in.person.id.erase(0, title_end + 1);
        }
    }
};

}  // namespace

const Platform& blackboard() {
    static const Blackboard platform;
    return platform;
}

}  // namespace judge
