#include "support/course.hpp"

#include <nlohmann/json.hpp>

#include "model/result_json.hpp"

namespace judge {

void Course::SetUp() {
    Workspace::SetUp();
    for (const std::string problem : {"add", "negate"}) {
        write(problem + "/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 0.5}\n");
        write(problem + "/statement/problem.en.md", "Do as the name says.\n");
    }
    add_test("add/data/sample/1", "1 2", "3");
    add_test("add/data/secret/small/1", "7171 0", "7171");
    add_test("add/data/secret/small/named-7171", "71710 1", "71711");
    add_test("add/data/secret/large/1", "717100000000 5", "717100000005");
    add_test("negate/data/sample/1", "4", "-4");
    add_test("negate/data/secret/1", "7171", "-7171");
    write("add/submissions/accepted/a.c", right_add + std::string("// REFERENCE\n"));
    write("lab.yaml",
          "title: Lab 3\nproblems:\n  - problem: add\n    folders: {small: 40, large: 60}\n"
          "  - problem: negate\n    points: 50\n");
}

void Course::add_test(const std::string& name, const std::string& input, const std::string& answer) const {
    write(name + ".in", input + "\n");
    write(name + ".ans", answer + "\n");
}

void Course::enrol_two() const {
    write("class/ann/add.c", right_add);
    write("class/ann/negate.c", right_negate);
    write("class/bob/add.c", narrow_add);
}

CommandResult Course::grade(const std::string& arguments) const {
    return judge("grade lab.yaml --out out " + arguments);
}

std::string Course::totals(const std::string& folder) const {
    const Json results = Json::parse(read(folder + "/results.json"));
    std::vector<std::string> parts;
    for (const auto& student : results.at("students"))
        parts.push_back(student.at("id").get<std::string>() + "=" + student.at("total").dump());
    return join(parts, " ");
}

}  // namespace judge
