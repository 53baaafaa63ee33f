#include <fmt/format.h>

#include <random>

#include "classroom/publish/bundles.hpp"
#include "classroom/publish/ci_formats.hpp"
#include "classroom/publish/output_folder.hpp"
#include "fakes/fake_course.hpp"
#include "report/class_summary.hpp"
#include "report/html.hpp"

namespace judge {
namespace {

const std::string marker = "S3CR3T";

/// Everything that is made for students from these results.
std::string all_for_students(const ClassResults& results) {
    std::string text;
    const TextSink sink = [&](std::string_view part) { text += part; };
    const StudentView view = StudentView::of(results);
    write_junit(view, sink);
    view.write_results_json(sink);
    view.write_report_html(sink);
    text += StudentView::for_log(results).render_class({}, Detail::EveryTest);
    for (const auto& student : results.students) {
        const StudentView own = StudentView::of(results, student);
        text += own.one_student_html() + gradescope_json(own) + github_annotations(own) +
                github_summary(own, Bytes::mib(1));
        text += classroom50_json(own, [](const char* /*name*/) { return ""; }, 0).value_or("");
        text += own.render_student({}, Detail::EveryTest);
    }
    return text;
}

/// Invents results with the marker in every place that students must not see.
class MarkedResults {
public:
    explicit MarkedResults(unsigned seed) : random_(seed) {}

    ClassResults invent() {
        ClassResults results{.feedback = feedback_names[random_() % 3].second,
                             .problems = {{.id = "add", .fingerprint = marker}},
                             .fingerprint = "f",
                             .tools = {marker}};
        for (const char* id : {"ann", "bob"})
            results.students.push_back({.person = {id},
                                        .origin = id,
                                        .entries = {entry()},
                                        .roster_row = marker,
                                        .grade = {.outcome = Graded{0}, .warnings = {marker}}});
        return results;
    }

private:
    bool coin() { return random_() % 2 == 0; }

    TestResult test(int number) {
        TestResult made{
            .verdict = static_cast<Verdict>(random_() % 6), .is_public = coin(), .message = marker};
        made.name =
            made.is_public ? fmt::format("sample/{}", number) : fmt::format("secret/{}{}", marker, number);
        Evidence evidence{
            Difference{{.marked = marker}, {.marked = marker}}, marker, marker, marker, marker, marker};
        made.description = marker;
        Disclosure disclosure;
        if (!made.is_public) {
            made.team_message = marker;
        } else if (random_() % 8 == 0) {
            made.verdict = Verdict::JE;
        } else if (coin()) {
            disclosure.full_feedback = false;
        } else if (coin()) {
            made.team_message = "for the team";
            evidence = {.input = "open"};

        } else {
            made.verdict = coin() ? Verdict::WA : Verdict::RTE;
            evidence.transcript.clear();

            disclosure = {.input = "open", .answer = "open"};
        }
        made.evidence = std::make_shared<const Evidence>(evidence);
        made.disclosure = std::make_shared<const Disclosure>(disclosure);
        return made;
    }

    Entry entry() {
        Entry made{.result = {.problem = "add",
                              .language = "c",
                              .verdict = static_cast<Verdict>(random_() % 6),
                              .score = 0},

                   .fingerprint = marker,
                   .identical_to = {marker}};
        SubmissionResult& result = made.result;
        for (int number = 0; number < 4; ++number) {
            const TestResult& added = result.tests.emplace_back(test(number));
            result.pictures.push_back({added.name, "data:image/" + marker, false});
            if (added.evidence->input != marker) continue;
            result.hints.push_back({.text = marker, .test = added.name, .general_text = "general"});
            result.pictures.push_back({added.name, "data:image/" + marker, true});
        }
        if (result.count(Verdict::JE) > 0) {
            result.verdict = Verdict::JE;
            result.message = marker;
        }
        if (result.verdict == Verdict::JE) result.score.reset();
        made.grade.own = outcome_of_result(result);
        if (random_() % 8 == 0) made.grade.own = Held{{{.reason = marker, .remedy = marker}}};
        made.grade.outcome = made.grade.own;
        made.counterexample = {.input = result.verdict == Verdict::AC ? marker : "open",
                               .message = marker,
                               .origin = marker,
                               .team_message = "open"};
        return made;
    }

    std::mt19937 random_;
};

TEST(Secrets, NoFormatForStudentsHoldsAMarkerFromTheResults) {
    for (unsigned seed = 1; seed <= 300; ++seed) {
        const ClassResults results = MarkedResults(seed).invent();
        ASSERT_THAT(one_student_html(results), HasSubstr(marker));
        ASSERT_THAT(all_for_students(results), Not(HasSubstr(marker))) << "seed " << seed;
    }
}

std::string everything_in(const fs::path& folder) {
    std::string text;
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        text += entry.path().string() + "\n" + read_untrusted_file(entry, Bytes::mib(1));
    return text;
}

/// Each of these is one more secret place in a problem.
const std::vector<Files> secret_places{
    {{"data/secret/" + marker + ".in", "add 9 " + marker}, {"data/secret/" + marker + ".ans", marker}},
    {{"data/secret/1.yaml", "{description: " + marker + ", args: [" + marker + "]}"}},
    {{"data/secret/2.files/" + marker, marker}},
    {{"data/sample/0.ans", marker}, {"data/sample/0.out", "ok"}},
    {{"data/sample/0.in", "add 0 " + marker}, {"data/sample/0.in.download", "add 0"}},
    {{"data/sample/5.in", "add 5 " + marker},
     {"data/sample/5.ans", marker},
     {"data/sample/5.interaction", "<hello"}},
    {{"statement/solution.en.tex", marker},
     {"statement/notes.txt", marker},
     {"statement/problem.answers.tex", marker},
     {"statement/problem.en.md~", marker},
     {"statement/problem.sv.tex", "% \\input{notes.txt}\n"},
     {"statement/slides/answer.tex", marker}},
    {{"solution/solution.en.md", marker},
     {"submissions/accepted/a.c", "int main() {} // TOO_SLOW " + marker}},
    {{"input_validators/check.c", solution("add") + marker}, {"generators/make.c", solution("add") + marker}},
    {{"include/Python/main.py", "import add # the driver says " + marker}},
    {{"include/c/driver.c", "int main() {} // the driver says " + marker}},
};

TEST(Secrets, NothingMadeForStudentsHoldsAMarkerFromTheProblem) {
    for (unsigned seed = 1; seed <= 40; ++seed) {
        std::mt19937 random(seed);
        FakeCourse course;
        course.write(
            {{"class/ann/add.c", "int main() {} // ECHOES"},
             {"class/bob/add.c", solution("add", 1)},
             {"add/statement/problem.en.md", "Add them."},
             {"lab.yaml", "{problems: [add], feedback: " + feedback_names[random() % 3].first + "}"}});
        for (std::size_t place = 0; place < secret_places.size(); ++place) {
            if (place == 0 || random() % 2 == 0) write_files(course.path("add"), secret_places[place]);
        }
        ASSERT_THAT(all_for_students(course.grade()), Not(HasSubstr(marker))) << "seed " << seed;
        const auto export_for = [&](const std::string& target) {
            export_assignment(course.engine(), course.assignment(), export_target_named(target),
                              "https://example.invalid/judge.tar.gz")
                .write(course.path("exported"), Bundle::Replace::EarlierExport);
            return everything_in(course.path("exported"));
        };
        ASSERT_THAT(export_for("gradescope"), HasSubstr(marker));
        const std::array readable{"students", "github", "gitlab", "classroom50"};
        const std::string exported = export_for(readable.at(random() % readable.size()));
        ASSERT_THAT(exported, testing::AllOf(HasSubstr("Add them."), Not(HasSubstr(marker))))
            << "seed " << seed;
    }
}

TEST(Secrets, AHoldNamesNoClassmateAndNoFileOfTheirs) {
    const std::vector<Files> classes{
        {{"class/ann_add.c", solution("add")},
         {"class/" + marker + "_negate.c", solution("negate")},
         {"roster.csv", "id\nann\n"}},
        {{"class/Ann Ash_7_assignsubmission_file/add.c", solution("add")},
         {"class/" + marker + "_7_assignsubmission_file/" + marker + ".txt", "int main() {}"}}};
    for (const Files& files : classes) {
        FakeCourse course;
        course.write(files);
        course.write({{"lab.yaml", "problems: [add, negate]"}});
        const ClassResults results = course.grade();
        const auto ann = std::ranges::find_if(results.students,
                                              [](const Student& one) { return one.person.id != marker; });
        ASSERT_THAT(join(attention_for(*ann, results), "\n"), HasSubstr(marker));
        const StudentView view = StudentView::of(results, *ann);
        EXPECT_THAT(view.one_student_html() + gradescope_json(view), Not(HasSubstr(marker)));
    }
}

TEST(Secrets, AHoldForTheStudentsOwnFilesIsExplainedToThem) {
    FakeCourse course;
    course.write({{"class/ann/one.c", solution("add")},
                  {"class/ann/two.c", solution("add", 1)},
                  {"class/bob/add.c", solution("add")}});
    std::string saved;
    write_class_json(course.grade(), [&](std::string_view text) { saved += text; });
    std::istringstream stream(saved);
    const ClassResults results = read_class_json(stream);
    EXPECT_THAT(StudentView::of(results, results.students.at(0)).one_student_html(),
                HasSubstr("one.c, two.c"));
}

Hint shown_of(const Hint& hint, const std::string& source, bool shows_fixes = false) {
    ClassResults results = as_class({{.verdict = Verdict::RTE,
                                      .hints = {hint},
                                      .tests = {{.name = "secret/1", .verdict = Verdict::RTE}},
                                      .sources = {{"a.c", source}}}});
    results.shows_fixes = shows_fixes;
    return StudentView::of(results).students().at(0).works.at(0).hints.at(0);
}

TEST(Secrets, ALineFromASecretTestMustBeCodeInAnOrdinarySource) {
    const Hint hint{.test = "secret/1", .file = "a.c", .line = 2};
    EXPECT_EQ(shown_of(hint, "int a;\nint b;\n").line, 2);
    for (const std::string& source : {std::string("int a;\n\n"), std::string("int a;\n// b\n"),
                                      "int a;\nint b;" + std::string(9999, '\n')})
        EXPECT_EQ(shown_of(hint, source).line, 0);
}

TEST(Secrets, AFixIsShownOnlyIfAskedForAndIfItQuotesNoSecretTest) {
    EXPECT_EQ(shown_of({.fix = "add 1"}, "").fix, "");
    EXPECT_EQ(shown_of({.fix = "add 1"}, "", true).fix, "add 1");
    EXPECT_EQ(shown_of({.test = "secret/1", .fix = "print 42"}, "", true).fix, "");
}

}  // namespace

}  // namespace judge
