#pragma once

#include "model/class_json.hpp"
#include "report/terminal.hpp"

/// What a teacher is told about a class, in the same words on the terminal, the page and the spreadsheet.
namespace judge {

/// Such as "8 students: 6 graded, 1 needs attention, 1 absent. Mean 61.5, median 70, of 100."
std::string class_headline(const ClassResults& results);

/// Such as "late" and "identical source".
std::vector<std::string> flags_of(const Student& student);

/// The reason for a doubt, and the way to settle it if there is one.
std::string with_remedy(const std::string& reason, const std::string& remedy);

/// Everything that is not graded, with the cause.
std::vector<std::string> attention_list(const ClassResults& results);
/// Such as "3 of 25 marked", for a problem whose points a person gives.
std::string marking_progress(const ClassResults& results, std::size_t problem);
/// Each wording that holds a grade, once, as a line to paste.
std::vector<std::string> wording_list(const ClassResults& results);
constexpr const char* wording_heading = "Wordings to settle, under 'wordings:' in the problem's judge.yaml";
/// Its two parts.
std::vector<std::string> unplaced_list(const ClassResults& results);
std::vector<std::string> attention_for(const Student& student, const ClassResults& results);

std::vector<std::string> warning_list(const ClassResults& results);
std::vector<std::string> identical_list(const ClassResults& results);
std::vector<std::string> wrongly_accepted_list(const ClassResults& results);
std::vector<std::string> repair_list(const ClassResults& results);

/// A title and its lines. A summary shows the first few.
std::string render_list(const std::string& title, const std::vector<std::string>& lines, const Style& style,
                        Detail detail);
std::string render_class(const ClassResults& results, const Style& style, Detail detail);
/// Who handed in what, before anything is graded.
std::string render_hand_ins(const ClassResults& results, const Style& style, Detail detail);

void write_grades_csv(const ClassResults& results, const TextSink& sink);

}  // namespace judge
