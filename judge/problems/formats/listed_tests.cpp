#include "problems/formats/listed_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "problems/formats/pairing.hpp"

namespace judge {

std::string listed_test_name(std::size_t position, std::size_t count, const std::string& title) {
    const std::string words = join(letter_runs(folded(clip(title, 60))), "-");
    return fmt::format("secret/{:0{}}{}{}", position + 1, std::to_string(count).size(),
                       words.empty() ? "" : "-", words);
}

Arguments split_quoted(std::string_view text) {
    Arguments words;
    bool is_in_word = false;
    char quote = 0;
    for (const char byte : text) {
        if (quote == 0 && is_space(byte)) {
            is_in_word = false;
            continue;
        }
        if (!std::exchange(is_in_word, true)) words.emplace_back();
        if (byte == quote) {
            quote = 0;
        } else if (quote == 0 && (byte == '"' || byte == '\'')) {
            quote = byte;
        } else {
            words.back() += byte;
        }
    }
    return words;
}

void give_points(Problem& problem, const std::vector<double>& points, double offset, double most) {
    const auto is_equal_share = [&](double value) {
        return std::abs((value * static_cast<double>(points.size())) - 100) < 1e-9;
    };
    if (most == 100 && std::ranges::all_of(points, is_equal_share)) return;
    ScoreGroup group{.name = "secret", .max_score = most, .offset = offset};
    for (std::size_t index = 0; index < points.size(); ++index)
        group.test_points[problem.tests[index].name] = points[index];
    problem.scoring = std::move(group);
}

void add_named_files(Problem& problem) {
    std::map<std::string, fs::path> data;
    for (const auto& entry : visible_entries(problem.root)) {
        const bool is_data = fs::is_regular_file(entry) && !read_test_file_name(entry.filename()).key.empty();
        if (is_data && entry.filename() != problem.list_of_tests.filename()) data[entry.filename()] = entry;
    }
    for (auto& test : problem.tests) {
        for (const auto& word :
             split_words(test.input_text + " " + join(test.settings.submission_arguments, " "))) {
            if (data.contains(word)) test.named_files[word] = data.at(word);
        }
    }
}

}  // namespace judge
