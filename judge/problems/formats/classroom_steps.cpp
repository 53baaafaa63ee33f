#include "problems/formats/classroom_steps.hpp"

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/yaml.hpp"

namespace judge {
namespace {

using StepStyle = ComparisonOptions::Style;
constexpr std::string_view grading_action = "classroom-resources/autograding-";

StepStyle style_of_comparison(const std::string& name) {
    if (name == "exact") return StepStyle::ClassroomExact;
    return name == "regex" ? StepStyle::ClassroomRegex : StepStyle::ClassroomIncluded;
}

std::string text_in(const nlohmann::json& test, const char* key) {
    if (!test.contains(key) || test.at(key).is_null()) return {};
    return test.at(key).is_string() ? replace_all(test.at(key).get<std::string>(), "\r\n", "\n")
                                    : test.at(key).dump();
}

[[noreturn]] void refuse_step(const ClassroomStep& step, const std::string& cause) {
    throw InputError(step.where, "the test '" + clip(step.name, 60) + "' " + cause);
}

double points_in(const std::string& text, const ClassroomStep& step) {
    const auto points = text.empty() ? 0 : parse_number(trim(text));
    if (!points || *points < 0) refuse_step(step, "has '" + clip(text, 20) + "' for its points");
    return *points;
}

ClassroomStep read_json_step(const nlohmann::json& test, const fs::path& file, std::string_view keys) {
    // The platforms pass over other keys, such as a description.
    static const Pattern bears_on_result("(?i)put|expect|point|score|compar|command|run|setup|exit");
    ClassroomStep step{.name = text_in(test, "name"),
                       .where = {file},
                       .setup = text_in(test, "setup"),
                       .command = text_in(test, "run"),
                       .input = text_in(test, "input"),
                       .style = style_of_comparison(text_in(test, "comparison"))};
    for (const auto& entry : test.items()) {
        const bool is_known = is_one_of(entry.key(), "name setup run input comparison timeout points") ||
                              is_one_of(entry.key(), keys);
        if (!is_known && bears_on_result.is_in(entry.key()))
            refuse_step(step, "has the unknown key '" + clip(entry.key(), 40) + "'");
    }
    step.points = points_in(text_in(test, "points"), step);
    return step;
}

ClassroomStep read_github_step(const nlohmann::json& test, const fs::path& file) {
    ClassroomStep step = read_json_step(test, file, "output timeout-minutes");
    // With neither an input nor an output, Classroom asks only that the command exits with 0.
    if (!step.input.empty() || !text_in(test, "output").empty()) step.output = text_in(test, "output");
    return step;
}

ClassroomStep read_classroom50_step(const nlohmann::json& test, const std::string& usual_details,
                                    const fs::path& file) {
    ClassroomStep step = read_json_step(
        test, file,
        "type input-file expected expected-file exit-code failure-details show-output show-command");
    const auto text_or_file = [&](const std::string& key) {
        const fs::path name = fs::path(text_in(test, (key + "-file").c_str())).lexically_normal();
        if (name.empty()) return text_in(test, key.c_str());
        if (name.is_absolute() || *name.begin() == "..") refuse_step(step, "names a file outside its folder");
        return replace_all(without_bom(read_input_file(file.parent_path() / name, Bytes::mib(32))), "\r\n",
                           "\n");
    };
    const std::string type = text_in(test, "type");
    if (!is_one_of(type, "io run python")) refuse_step(step, "has the unknown type '" + clip(type, 20) + "'");
    step.input = text_or_file("input");
    // Its patterns are Python's, with ^ and $ at the ends of lines.
    if (type == "io")
        step.output = (step.style == StepStyle::ClassroomRegex ? "(?m)" : "") + text_or_file("expected");
    step.exit_code = test.value("exit-code", 0);
    step.splits_points = type == "python";
    step.shows_details = test.value("failure-details", usual_details) == "full";
    return step;
}

ClassroomFile read_json_file(const fs::path& file) try {
    const auto json = nlohmann::json::parse(from_utf16(read_input_file(file, Bytes::mib(4))));
    const bool is_classroom50 = text_in(json, "schema").starts_with("classroom50/");
    ClassroomFile read;
    for (const auto& test : json.at("tests")) {
        read.steps.push_back(
            is_classroom50 ? read_classroom50_step(
                                 test, json.value("/defaults/failure-details"_json_pointer, "full"), file)
                           : read_github_step(test, file));
    }
    return read;
} catch (const nlohmann::json::exception& error) {
    const std::string cause = error.what();
    throw InputError({file},
                     "expected JSON with a list of 'tests':" + clip(cause.substr(cause.find(']') + 1), 200));
}

ClassroomStep read_workflow_step(const Yaml& entry) {
    const Yaml with = entry["with"];
    const std::string action = entry["uses"].text().substr(grading_action.size());
    ClassroomStep step{.name = with["test-name"].text_or(entry["name"].text_or("")),
                       .where = entry.location(),
                       .setup = with["setup-command"].text_or(""),
                       .command = with["command"].text_or("")};
    step.points = points_in(with["max-score"].text_or(""), step);
    if (action.starts_with("io-grader")) {
        step.input = trim(with["input"].text_or(""));
        step.output = with["expected-output"].text();
        step.style = style_of_comparison(with["comparison-method"].text());
    } else if (action.starts_with("python-grader")) {
        // Without such a file, pytest looks for its usual names.
        step.command = "pytest --continue-on-collection-errors $(find . -name '*_test.py')";
        step.splits_points = true;
    } else if (!action.starts_with("command-grader")) {
        refuse_step(step, "uses " + entry["uses"].text() + ", which judge does not know");
    }
    return step;
}

ClassroomFile read_workflow(const fs::path& file) {
    ClassroomFile read;
    for (const Yaml& job : Yaml::load(file)["jobs"].entries()) {
        for (const Yaml& entry : job["steps"].items()) {
            const std::string action = entry["uses"].text_or("");
            if (entry["run"] && read.steps.empty()) read.setups.push_back(entry["run"].text());
            if (action.starts_with(grading_action) && !contains(action, "reporter"))
                read.steps.push_back(read_workflow_step(entry));
        }
    }
    return read;
}

}  // namespace

ClassroomFile read_classroom_file(const fs::path& file) {
    ClassroomFile read =
        lowercase(file.extension().native()) == ".json" ? read_json_file(file) : read_workflow(file);
    if (read.steps.empty()) throw InputError({file}, "has no test of GitHub Classroom or Classroom 50");
    for (const ClassroomStep& step : read.steps) {
        if (trim(step.command).empty()) refuse_step(step, "has no command");
    }
    return read;
}

bool has_grading_steps(const std::string& workflow) {
    static const Pattern step(R"(^[ -]*uses:\s*.?classroom-resources/autograding-\w+-grader)");
    return step.is_in(workflow);
}

}  // namespace judge
