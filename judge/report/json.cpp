#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "model/result_json.hpp"

namespace judge {

void write_results_json(const ClassResults& results, const TextSink& sink) {
    if (results.is_of_a_class()) {
        write_class_json(results, sink);
        return;
    }
    sink("{\"format\":" + std::to_string(json_format) + ",\"results\":[");
    const char* separator = "\n";
    for (const auto& student : results.students)
        sink(std::exchange(separator, ",\n") + to_line(student.entries.at(0).result));
    sink("\n]}\n");
}

void write_verifications_json(const std::vector<Verification>& verifications, const TextSink& sink) {
    Json problems = Json::array();
    for (const auto& verification : verifications) {
        Json findings = Json::array();
        for (const auto& finding : verification.findings) {
            findings.push_back({{"severity", std::array{"note", "warning", "error"}.at(
                                                 static_cast<std::size_t>(finding.severity))},
                                {"file", finding.where.file.string()},
                                {"line", finding.where.line},
                                {"message", finding.message}});
        }
        problems.push_back({{"problem", verification.problem},
                            {"ok", verification.count(Severity::Error) == 0},
                            {"tests", verification.tests},
                            {"time_limit_ms", in_milliseconds(verification.time_limit)},
                            {"findings", findings},
                            {"results", verification.examples}});
    }
    sink(to_line({{"format", json_format}, {"problems", problems}}) + "\n");
}

}  // namespace judge
