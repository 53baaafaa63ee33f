#include "classroom/publish/output_folder.hpp"

#include <sys/resource.h>

#include <csignal>

#include "fakes/fake_course.hpp"

namespace judge {
namespace {

class Output : public testing::Test, public FakeCourse {
protected:
    void SetUp() override {
        write({{"class/Ann_7_assignsubmission_file/add.c", solution("add")},
               {"class/Bob_8_assignsubmission_file/add.c", solution("add", 2)},
               {"sheet.csv",
                "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ann,,10\nParticipant 8,Bob,,10\n"}});
        OutputFolder(path("out"), Gradebook(Roster::load(path("sheet.csv"), {}), "", "", {})).write(grade());
    }
    [[nodiscard]] std::string listing(const std::string& folder) const {
        std::vector<std::string> names;
        for (const auto& entry : fs::directory_iterator(path(folder)))
            names.push_back(entry.path().filename());
        std::ranges::sort(names);
        return join(names, " ");
    }
    [[nodiscard]] std::string text_of(const std::string& name) const {
        return read_input_file(path(name), Bytes::mib(1));
    }
};

TEST_F(Output, NothingOfEarlierGradesStaysBesideNewOnes) {
    write({{"out/feedback/mine.html", "a teacher's own page"}});
    EXPECT_EQ(listing("out/feedback"), "7.html 8.html mine.html moodle.zip");
    remove_tree(path("class"));
    write({{"class/cy.c", solution("add")}});
    OutputFolder(path("out"), {}).write(grade());
    EXPECT_EQ(listing("out"), "feedback grades.csv history report.html results.json");
    EXPECT_EQ(listing("out/feedback"), "cy.html mine.html");
    EXPECT_THAT(listing("out/history"), HasSubstr("-gradebook.csv"));
}

TEST_F(Output, AFailedWriteReplacesNoFile) {
    const std::string before =
        text_of("out/results.json") + text_of("out/grades.csv") + text_of("out/gradebook.csv");
    ClassResults results = grade();
    results.students[1].grade.outcome = Graded{1};
    // Small in JSON, and past the limit once a page has escaped it.
    results.students[1].notes = {std::string(40'000, '&')};
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100'000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    EXPECT_THROW(OutputFolder(path("out"), {}).write(results), std::system_error);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(text_of("out/results.json") + text_of("out/grades.csv") + text_of("out/gradebook.csv"), before);
    EXPECT_THAT(listing("out"), Not(HasSubstr(".part")));
}

}  // namespace

}  // namespace judge
