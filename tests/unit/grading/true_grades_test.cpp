#include <fmt/format.h>

#include "base/archive.hpp"
#include "base/process.hpp"
#include "classroom/lms/gradebook.hpp"
#include "fakes/fake_course.hpp"
#include "model/scoring.hpp"
#include "report/class_summary.hpp"
#include "unit/grading/invented_class.hpp"

namespace judge {
namespace {

void lay_out(const InventedClass& invented, const FakeCourse& course) {
    remove_tree(course.path("class"));
    remove_tree(course.path("add/submissions"));
    fs::remove(course.path("roster.csv"));
    Files loose = invented.files;
    for (const auto& folder : invented.zipped) {
        std::vector<PackedFile> packed;
        for (const auto& [name, text] : invented.files) {
            if (!name.starts_with(folder + "/")) continue;
            packed.push_back({name.substr(folder.size() + 1), [bytes = text] { return bytes; }});
            loose.erase(name);
        }
        AtomicFile zip(course.path(folder + ".zip"));
        write_zip(zip, packed);
        zip.commit();
    }
    course.write(loose);
}

std::string described(const InventedClass& invented, const ClassResults& results) {
    std::string text = join({invented.traits.begin(), invented.traits.end()}, ", ") + "\n";
    text += "damage: " + join({invented.damage.begin(), invented.damage.end()}, ", ") + "\n";
    for (const auto& [name, bytes] : invented.files)
        text += name + (name.starts_with("class/") ? "" : "\n" + bytes) + "\n";
    return text + render_class(results, {}, Detail::EveryTest);
}

/// Compares one class's results with the truth.
class Audit {
public:
    Audit(const InventedClass& invented, const ClassResults& results)
        : invented_(invented), results_(results) {}

    void check_without_roster() {
        for (const auto& student : results_.students) {
            const auto truth = std::ranges::find_if(invented_.students, [&](const InventedStudent& one) {
                return !one.download_id.empty() && (one.download_id == student.person.id ||
                                                    one.download_id.ends_with("_" + student.person.id));
            });
            if (truth == invented_.students.end()) {
                faults.push_back(student.person.id + " is nobody");
            } else {
                check(student, *truth);
            }
        }
        const auto handed_in = std::ranges::count_if(
            invented_.students, [](const InventedStudent& one) { return !one.download_id.empty(); });
        if (handed_in != std::ssize(results_.students)) faults.emplace_back("somebody is missing");
    }

    void check_with(const Roster& roster) {
        std::vector<InventedStudent> listed = invented_.students;
        std::erase_if(listed, [](const InventedStudent& one) { return !one.is_in_roster; });
        if (listed.size() != roster.rows.size()) faults.emplace_back("the roster has other rows");
        for (std::size_t row = 0; faults.empty() && row < listed.size(); ++row) {
            const auto student =
                std::ranges::find(results_.students, roster.rows[row].key(), &Student::roster_row);
            const auto shares_key = [&](const RosterRow& other) {
                return other.key() == roster.rows[row].key();
            };
            if (student == results_.students.end()) {
                faults.push_back(listed[row].name() + " is missing");
            } else if (std::ranges::count_if(roster.rows, shares_key) == 1) {
                check(*student, listed[row]);
            } else if (!needs_attention(results_)) {
                check_namesakes(listed, listed[row].name());
            }
        }
        if (invented_.has_gradebook) check_gradebook(roster, listed);
    }

    std::vector<std::string> faults;
    std::size_t right = 0;
    std::size_t held = 0;

private:
    void check(const Student& student, const InventedStudent& truth) {
        if (student.total() == truth.true_grade) {
            ++right;
        } else if (student.total()) {
            faults.push_back(fmt::format("{} gets {}, and deserves {}", truth.name(), *student.total(),
                                         truth.true_grade.value_or(-1)));
        } else if (invented_.damage.empty() || !needs_attention(results_) ||
                   (attention_list(results_).empty() && !is_ungradable(student))) {
            faults.push_back(truth.name() + " has no grade, for no good reason");
        } else {
            ++held;
        }
    }

    /// The rows of a roster that has only names cannot be told apart, so their grades are compared as a set.
    void check_namesakes(const std::vector<InventedStudent>& listed, const std::string& name) {
        std::multiset<std::optional<double>> deserved;
        std::multiset<std::optional<double>> given;
        for (const auto& one : listed) {
            if (one.name() == name) deserved.insert(one.true_grade);
        }
        for (const auto& one : results_.students) {
            if (one.person.name == name) given.insert(one.total());
        }
        if (given != deserved) faults.push_back("the students called " + name + " get wrong grades");
    }

    void check_gradebook(const Roster& roster, const std::vector<InventedStudent>& listed) {
        const std::string csv = Gradebook(roster, "Lab", "", {}).fill(results_).csv;
        const CsvTable table = CsvTable::parse("", csv.substr(3), has_roster_heading).value();
        std::size_t graded = 0;
        for (const auto& truth : listed) {
            for (const auto& row : table.rows) {
                const std::string id = row.at(table.header.find({"id", "identifier"}));
                // Moodle has a word before the number.
                if (id.substr(id.find_last_not_of("0123456789") + 1) != truth.platform_id) continue;
                const std::string grade = row.at(table.header.find({"lab (7)", "grade", "bewertung"}));
                if (!truth.true_grade ||
                    grade != format_score(*truth.true_grade * 10 / invented_.most_points))
                    faults.push_back("the gradebook gives " + truth.name() + " " + grade);
                ++graded;
            }
        }
        const auto deserving = std::ranges::count_if(
            listed, [](const InventedStudent& one) { return one.true_grade.has_value(); });
        if (invented_.damage.empty() && std::cmp_not_equal(graded, deserving))
            faults.emplace_back("the gradebook lacks a grade");
    }

    const InventedClass& invented_;
    const ClassResults& results_;
};

/// Breaks the teacher's files or the host, and leaves what each student deserves as it was.
void plant_fault(unsigned seed, InventedClass& invented) {
    const std::string reference = "add/submissions/accepted/right.c";
    const std::string answer = "add/data/secret/1.ans";
    invented.files[answer] = "ok\n";
    invented.files[reference] = solution("add");
    invented.files["negate/submissions/accepted/right.c"] = solution("negate");
    if (seed % 4 != 0) return;
    const std::string fault = Dice(seed).any_of(
        {"wrong answer", "wrong answer and no reference", "broken reference", "no processes", "no library"});
    invented.damage.insert(fault);
    if (fault.starts_with("wrong answer")) invented.files[answer] = "okay\n";
    if (fault.ends_with("no reference")) invented.files.erase(reference);
    if (fault == "broken reference") invented.files[reference] = "BROKEN " + solution("add");
    if (!fault.starts_with("no ")) return;
    for (auto& [name, text] : invented.files)
        text =
            replace_all(text, "SOLVES(", fault == "no processes" ? "FORKS SOLVES(" : "LACKS_LIBRARY SOLVES(");
}

std::size_t programs_that_ran(const ClassResults& results) {
    std::set<std::string> origins;
    for (const Student& student : results.students) {
        if (!student.entries[0].result.tests.empty()) origins.insert(student.origin);
    }
    return origins.size();
}

// $JUDGE_TEST_CLASSES sets how many classes are tried.
TEST(InventedClasses, EveryGradeIsRightOrHeldWithAReason) {
    const auto count = parse_integer(environment_variable("JUDGE_TEST_CLASSES")).value_or(300);
    FakeCourse course;
    std::map<std::string, int> seen;
    std::size_t right = 0;
    std::size_t held = 0;
    int failed = 0;
    for (unsigned seed = 1; seed <= count; ++seed) {
        ASSERT_LT(failed, 3) << "gave up at seed " << seed;
        InventedClass invented = invent_class(seed);
        plant_fault(seed, invented);
        lay_out(invented, course);
        const ClassResults results = course.grade();
        // Nothing can tell so small a class from one that has the answer wrong.
        if (invented.damage.contains("wrong answer and no reference") && programs_that_ran(results) < 5)
            continue;
        Audit audit(invented, results);
        if (invented.files.contains("roster.csv")) {
            audit.check_with(Roster::load(course.path("roster.csv"), {}));
        } else {
            audit.check_without_roster();
        }
        if (invented.damage.empty() && needs_attention(results))
            audit.faults.emplace_back("nothing is amiss, yet it needs attention");
        EXPECT_THAT(audit.faults, IsEmpty()) << "seed " << seed << ": " << described(invented, results);
        if (!audit.faults.empty()) ++failed;
        right += audit.right;
        held += audit.held;
        for (const auto& trait : invented.traits) ++seen[trait];
        for (const auto& damage : invented.damage) ++seen["damage: " + damage];
        if (invented.damage.empty()) ++seen["undamaged"];
    }
    std::cout << fmt::format(
        "{} classes, {} of them undamaged, with {} kinds of layout, roster, team, project and damage: {} "
        "grades right, {} held\n",
        count, seen["undamaged"], seen.size() - 1, right, held);
    EXPECT_GE(seen.size(), 50);
    EXPECT_GT(right, held * 2);
    EXPECT_GT(held, 0);
}

}  // namespace

}  // namespace judge
