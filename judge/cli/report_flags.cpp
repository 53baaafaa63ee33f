#include "cli/report_flags.hpp"

#include "classroom/publish/student_view.hpp"

namespace judge {

std::vector<Option> ReportFlags::after(std::vector<Option> own) {
    own.push_back({"--html FILE", &html, "Write the results as a page"});
    own.push_back({"--junit FILE", &junit, "Write them as JUnit XML, for students"});
    own.push_back({"--gradescope FILE", &gradescope, "Write them as Gradescope's results.json"});
    own.push_back({"--classroom50 FILE", &classroom50, "Write them as Classroom 50's result.json"});
    own.push_back({"--feedback", &feedback, "How much students see", names_in(feedback_names)});
    own.push_back({"--show",
                   &show,
                   "What the terminal, --json and --html show (default: all, but students in CI or "
                   "with --feedback)",
                   {"all", "students"}});
    return own;
}

Reports ReportFlags::prepare(Console& console, const std::string& json) const {
    for (const auto& destination : {junit, html, gradescope, classroom50}) console.reserve(destination);
    if (reader() == Reader::Students) console.expect_students();
    return {
        {.json = json, .html = html, .junit = junit, .gradescope = gradescope, .classroom50 = classroom50},
        reader(),
        [&console](const std::string& destination, const auto& render) {
            console.write(destination, render);
        },
        [&console](std::string_view text) { console.print_anyway(text); }};
}

Feedback ReportFlags::level_or(Feedback usual) const {
    return value_named(feedback_names, feedback).value_or(usual);
}

Reader ReportFlags::reader_of_summary() const {
    if (!show.empty()) return show == "all" ? Reader::Operator : Reader::Students;
    return is_in_ci() ? Reader::Students : Reader::Operator;
}

Reader ReportFlags::reader() const {
    return show.empty() && !feedback.empty() ? Reader::Students : reader_of_summary();
}

void ReportFlags::print(Console& console, const ClassResults& results) const {
    const Style& style = console.style();
    const Detail detail = console.detail();
    if (reader() == Reader::Operator) {
        console.print(results.is_of_a_class() ? render_student(results, style, detail)
                                              : render_entries(results, style, detail));
    } else {
        const StudentView view = StudentView::of(results);
        console.print(results.is_of_a_class() ? view.render_student(style, detail)
                                              : view.render_entries(style, detail));
    }
}

}  // namespace judge
