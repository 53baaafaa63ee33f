#include "problems/receive/companion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t most_samples = 200;

std::string as_test_text(const nlohmann::json& value) {
    const std::string text = replace_all(value.get<std::string>(), "\r\n", "\n");
    return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

/// Parsers give null, 0 or nothing for a limit that they cannot find.
std::optional<double> number_within(const nlohmann::json& object, const char* key, double least,
                                    double most) {
    const auto value = object.find(key);
    if (value == object.end() || !value->is_number() || value->get<double>() < least ||
        value->get<double>() > most)
        return std::nullopt;
    return value->get<double>();
}

ReceivedProblem problem_from(const nlohmann::json& json) {
    ReceivedProblem problem{.name = json.at("name").get<std::string>()};
    const auto& tests = json.at("tests");
    if (!tests.is_array() || tests.size() > most_samples)
        throw InputError("'tests' must be a list of at most 200 samples");
    for (const auto& test : tests)
        problem.samples.push_back({as_test_text(test.at("input")), as_test_text(test.at("output"))});
    if (const auto time = number_within(json, "timeLimit", 1, 3.6e6))
        problem.time_limit = from_seconds(*time / 1000);
    if (const auto memory = number_within(json, "memoryLimit", 1, 1 << 20))
        problem.memory_limit = Bytes::mib(static_cast<std::int64_t>(*memory));
    if (problem.samples.empty()) problem.warnings.emplace_back("it came with no samples");
    if (json.contains("interactive") && json["interactive"] == true)
        problem.warnings.emplace_back("it is interactive, so its samples need an 'interactor' in judge.yaml");
    if (json.value("/input/type"_json_pointer, "stdin") != "stdin" ||
        json.value("/output/type"_json_pointer, "stdout") != "stdout")
        problem.warnings.emplace_back("its own judge uses files, but here it gets standard input and output");
    if (json.contains("batch")) {
        problem.batch = json["batch"].value("id", "");
        problem.batch_size =
            static_cast<std::size_t>(number_within(json["batch"], "size", 1, 1000).value_or(1));
    }
    return problem;
}

}  // namespace

ReceivedProblem read_companion_json(const std::string& text) {
    const auto refuse_depth = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
        if (depth > 16) throw InputError("it is nested more than 16 levels deep");
        return true;
    };
    try {
        return problem_from(nlohmann::json::parse(text, refuse_depth));
    } catch (const nlohmann::json::exception& error) {
        throw InputError("it is no problem in Competitive Companion's format: " + clip(error.what(), 200));
    }
}

std::string folder_name_for(const std::string& problem_name) {
    constexpr std::size_t longest = 40;
    std::string spaced = lowercase(problem_name.substr(0, longest));
    std::ranges::replace_if(
        spaced, [](char byte) { return !is_digit(byte) && (byte < 'a' || byte > 'z'); }, ' ');
    return trim(spaced).empty() ? "problem" : join(split_words(spaced), "-");
}

fs::path save_received(const ReceivedProblem& problem, const fs::path& parent) {
    const std::string name = folder_name_for(problem.name);
    fs::path folder = parent / name;
    fs::create_directories(parent);
    for (int number = 2; fs::exists(fs::symlink_status(folder)) || !fs::create_directory(folder); ++number)
        folder = parent / fmt::format("{}-{}", name, number);
    for (std::size_t index = 0; index < problem.samples.size(); ++index) {
        write_file(folder / fmt::format("sample/{}.in", index + 1), problem.samples[index].input);
        write_file(folder / fmt::format("sample/{}.ans", index + 1), problem.samples[index].answer);
    }
    std::string settings;
    if (problem.time_limit) settings += fmt::format("time_limit: {}\n", in_seconds(*problem.time_limit));
    if (problem.memory_limit) settings += fmt::format("memory_limit: {}\n", problem.memory_limit->in_mib());
    if (!settings.empty()) write_file(folder / "judge.yaml", settings);
    return folder.lexically_normal();
}

}  // namespace judge
