
#include "classroom/lms/gradebook.hpp"
#include "classroom/lms/matching.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

Roster roster_of(const std::string& text, const std::string& encoding = "") {
    const Scratch folder;
    write_file(folder.path() / "roster.csv", text);
    return Roster::load(folder.path() / "roster.csv", LegacyEncoding(encoding));
}

std::string people_of(const std::string& text, const std::string& encoding = "") {
    std::vector<std::string> people;
    for (const auto& row : roster_of(text, encoding).rows) people.push_back(row.person.name_and_id());
    return join(people, "; ");
}

/// For each person: the positions of their rows, "?" for a doubt, or "-" for nobody.
std::string matches_of(const std::string& text, const std::vector<Person>& people,
                       const std::string& platform = "folders") {
    std::vector<std::string> words;
    for (const auto& match : match_to_roster(roster_of(text), people, *platform_named(platform))) {
        std::string word = match.doubt ? "?" : "";
        for (const std::size_t row : match.rows) word += std::to_string(row);
        words.push_back(word.empty() ? "-" : word);
    }
    return join(words, " ");
}

TEST(Rosters, AreReadHoweverTheyWereSavedOrPasted) {
    for (const char* text : {"id,name\n7,Ann Ash\n9,Bob Ray\n",
                             "\xEF\xBB\xBFsep=;\r\nYear;NAME;ID\r\n2;Ann Ash;7.0\r\n;;\r\n2;Bob Ray;9\r\n",
                             "Class of 2026\n```csv\nid,name\n7,Ann Ash\n9,Bob Ray\n```\n",
                             "| id | name |\n|---|---|\n| 7 | Ann Ash |\n| 9 | Bob Ray |\n",
                             "id,name\n7,Ann Ash\nid,name\n9,Bob Ray\nTotal,2\n",
                             "id,name\n7,Ann Ash\n9,Bob Ray\nPrinted on Monday\n", "7,Ann Ash\n9,Bob Ray\n",
                             "Vorname;Nachname;Matrikelnummer\nAnn;Ash;7\nBob;Ray;9\n",
                             "Opiskelija\tTunnus\nAnn Ash\t7\nBob Ray\t9\n"})
        EXPECT_EQ(people_of(text), "Ann Ash (7); Bob Ray (9)") << text;
}

TEST(Rosters, InAnOldEncodingAreRefusedUntilItIsNamed) {
    const std::string text = "name\nAnn\nJ\xF6rg\n";
    EXPECT_THAT(refusal_from([&] { roster_of(text); }),
                HasSubstr("roster.csv:3: is not UTF-8; name its encoding with --encoding"));
    EXPECT_EQ(people_of(text, "windows-1252"), "Ann; Jörg");
}

TEST(Matching, NamesMatchInAnyFormCaseAndOrder) {
    EXPECT_EQ(
        matches_of("name\n\"Öz, Jörg\"\nAnn Ash\n", {{"ASH_ann"}, {"jo\u0308rg o\u0308z"}, {"anm ash"}}),
        "1 0 -");
}

TEST(Matching, WhatFitsTwoIsHeld) {
    EXPECT_EQ(matches_of("id,name\n1,Wei Chen\n2,Wei Chen\n", {{"Wei Chen"}}), "?");
    EXPECT_EQ(matches_of("id,name\n7,Ann\n7,Bob\n", {{"7"}}), "?");
    EXPECT_EQ(matches_of("id,name\nann,Ann Ash\n", {{"ann"}, {"Ann Ash"}}), "? ?");
    EXPECT_EQ(matches_of("id,Matrikel\n11,12\n12,13\n14,15\n", {{"12"}, {"14"}}), "? 2");
}

TEST(Matching, APlatformsNumbersAreNoStudentNumbers) {
    EXPECT_EQ(matches_of("id,name\n1,Ann Ash\n2,Bob Ray\n", {{"2", "Ann Ash"}, {"1", "Bob Ray"}}, "Moodle"),
              "0 1");
    EXPECT_EQ(matches_of("Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ann Ash,,10\n",
                         {{"7", "Team Red"}}, "Moodle"),
              "?");
}

TEST(Matching, BlindMarkingNeedsNoNames) {
    EXPECT_EQ(matches_of("Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,,10\nParticipant "
                         "8,Submitted,,10\n",
                         {{"8", "Participant"}, {"7", "Participant"}}, "Moodle"),
              "1 0");
}

TEST(Matching, TheRosterTellsWhereALoginStarts) {
    EXPECT_EQ(
        matches_of("identifier,github_username\nx,ann-a\ny,ann-b\nz,b\n", {{"lab-ann-a"}, {"lab-ann-b"}}),
        "0 1");
}

ClassResults graded(const std::string& layout, const std::vector<Student>& students) {
    return {.layout = layout, .problems = {{.points = 100}}, .students = students};
}

TEST(Gradebooks, LeaveMoodlesCommentsAsTheyAre) {
    const std::string header = "Identifier,Full name,Grade,Maximum Grade,Online text,Feedback comments\r\n";
    const Gradebook gradebook(
        roster_of(header + "Participant 7,Ann,,10.0,=1+1,\"- tidy\n- no tests,-2\"\r\n"), "Lab", "", {});
    EXPECT_THAT(
        gradebook.fill(graded("Moodle", {{.person = {"7", "Ann"}, .origin = "7", .grade = {Graded{50}}}}))
            .csv,
        testing::EndsWith("Participant 7,Ann,5,10.0,'=1+1,\"- tidy\n- no tests,-2\"\r\n"));
}

TEST(Gradebooks, GiveNoZeroToWhoWasNotAssignedTheWork) {
    const Gradebook gradebook(
        roster_of("Lab (1),Section,ID,Student\n10,,,Points Possible\nN/A,A,1,Ann\nN/A,A,2,Bob\n"), "Lab", "",
        {});
    const auto filled =
        gradebook.fill(graded("Canvas", {{.person = {"1", "ann"}, .origin = "1", .grade = {Graded{50}}},
                                         {.person = {"2", "Bob"}, .grade = {NotHandedIn{0}}}}));
    EXPECT_EQ(filled.csv, "\xEF\xBB\xBFStudent,ID,Section,Lab (1)\r\nPoints Possible,,,10\r\nAnn,1,A,5\r\n");
}

}  // namespace

}  // namespace judge
