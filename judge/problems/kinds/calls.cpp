#include "problems/kinds/calls.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "problems/kinds/kinds.hpp"

namespace judge {
namespace {

/// A string's token is a double quote and then its characters.
using ValueTokens = std::vector<std::string>;

constexpr std::string_view value_marks = "()[]{},:";

std::string take_string(std::string_view& text) {
    const char quote = text[0];
    std::string token = "\"";
    std::size_t at = 1;
    for (; at < text.size() && text[at] != quote; ++at) {
        const bool is_escape = text[at] == '\\' && at + 1 < text.size();
        if (is_escape) ++at;
        if (is_escape && (text[at] == 'n' || text[at] == 't')) {
            token += text[at] == 'n' ? '\n' : '\t';
        } else {
            token += text[at];
        }
    }
    text.remove_prefix(std::min(at + 1, text.size()));
    return token;
}

std::string take_value_token(std::string_view& text) {
    if (text[0] == '"' || text[0] == '\'') return take_string(text);
    const std::size_t size =
        std::max<std::size_t>(1, std::min(text.find_first_of("()[]{},: \t\r\n"), text.size()));
    const std::string word(text.substr(0, size));
    text.remove_prefix(size);
    if (is_one_of(word, "None NULL nullptr")) return "null";
    return is_one_of(word, "True False") ? lowercase(word) : word;
}

/// Sorts the items between the brace at `open` and the end.
void sort_items(ValueTokens& tokens, std::size_t open) {
    std::vector<ValueTokens> items(1);
    int depth = 0;
    for (std::size_t at = open + 1; at < tokens.size(); ++at) {
        if (is_one_of(tokens[at], "( [ {")) ++depth;
        if (is_one_of(tokens[at], ") ] }")) --depth;
        if (tokens[at] == "," && depth == 0) {
            items.emplace_back();
        } else {
            items.back().push_back(std::move(tokens[at]));
        }
    }
    std::ranges::sort(items);
    tokens.resize(open + 1);
    for (auto& item : items) {
        std::ranges::move(item, std::back_inserter(tokens));
        tokens.emplace_back(",");
    }
}

ValueTokens tokens_of_value(std::string_view text) {
    constexpr std::size_t deepest_sorted = 32;
    ValueTokens tokens;
    std::vector<std::size_t> open_braces;
    for (text = trim(text); !text.empty(); text = trim(text)) {
        std::string token = take_value_token(text);
        if (token == "{") open_braces.push_back(tokens.size());
        if (token == "}" && !open_braces.empty()) {
            if (open_braces.size() <= deepest_sorted) sort_items(tokens, open_braces.back());
            open_braces.pop_back();
        }
        tokens.push_back(std::move(token));
    }
    return tokens;
}

bool is_same_token(const std::string& expected, const std::string& actual, const ComparisonOptions& options) {
    const auto wanted = parse_number(expected);
    const auto found = parse_number(actual);
    const bool is_whole = expected.find_first_of(".eE") == std::string::npos;
    if (!wanted || !found || !std::isfinite(*wanted) || (is_whole && !options.tolerance.is_given()))
        return expected == actual;
    constexpr double rounding = 1e-9;
    return Tolerance{options.tolerance.absolute, options.tolerance.relative.value_or(rounding)}.accepts(
        *wanted, *found);
}

/// A test calls one of the student's functions, and its answer is the value.
struct CallTests : TestKind {
    CallTests()
        : TestKind({.name = "calls",
                    .reads_input = false,
                    .answer = Answer::Value,
                    .has_harness = true,
                    .problem_keys = {"calls", "prelude"},
                    .test_keys = {"call", "returns"}}) {}

    bool read_test(const Yaml& entry, TestCase& test) const override {
        const bool is_call = static_cast<bool>(entry["call"]);
        for (const auto& key : entry.entries()) {
            if (is_one_of(key.key(), is_call ? "input output exit_code" : "returns"))
                key.fail("a test has either 'call' and 'returns', or 'input' and 'output'");
            if (key.key() == "returns" && !key.is_scalar()) key.fail("put the value in quotes");
        }
        if (!is_call) return false;
        test.settings.kind = this;
        test.input_text = entry["call"].text();
        if (!test.input_text.ends_with('\n')) test.input_text += '\n';
        if (entry["returns"]) test.answer_text = entry["returns"].text();
        return true;
    }

    void read_problem(const Yaml& yaml, const Languages& /*languages*/, Problem& problem) const override {
        const bool all_are_calls = yaml["calls"].flag_or(false);
        const auto is_call = [&](const TestCase& test) {
            return all_are_calls || test.settings.kind == this;
        };
        if (!all_are_calls && std::ranges::none_of(problem.tests, is_call)) {
            if (yaml["prelude"]) yaml["prelude"].fail("this is only for calls");
            return;
        }
        adopt_harness(problem, *this, yaml["prelude"]);
        for (auto& test : problem.tests) {
            if (test.generator || !is_call(test))
                throw InputError(test.declared_at, "where one test is a call, every test must be one");
            test.settings.kind = this;
            test.settings.checks_output = true;
            problem.harness.calls.emplace_back(
                trim(test.input_file.empty() ? test.input_text : text_of_file(test.input_file)));
        }
    }

    [[nodiscard]] bool can_run(const Harness& /*harness*/, const Language& language) const override {
        return language.traits().has_calls;
    }

    void add_harness(HarnessWriter& writer) const override { writer.language.syntax->add_calls(writer); }

    [[nodiscard]] TestOutcome run(Stage& stage, const Invocation& invocation,
                                  const TestData& test) const override {
        return run_reporting_harness(stage, invocation, test);
    }

    [[nodiscard]] std::optional<Judgement> compare(const TestData& test,
                                                   const Content& value) const override {
        if (is_same_value(test.answer.text(), value.text(), test.settings.comparison)) return Judgement();
        const auto shown = [](const Content& content) {
            return clip(trim(content.start(Bytes::kib(1))), 200);
        };
        return Judgement{Verdict::WA, shown(test.input) + " returned " + shown(value) + ", expected " +
                                          shown(test.answer)};
    }

    [[nodiscard]] ExportedHarness exported(const Problem& problem, const Languages& /*languages*/,
                                           bool /*is_for_students*/) const override {
        ExportedHarness copy = exported_under("prelude", problem, "harness");
        copy.settings += "calls: true\n";
        return copy;
    }
};

}  // namespace

bool is_same_value(std::string_view expected, std::string_view actual, const ComparisonOptions& options) {
    const ValueTokens wanted = tokens_of_value(expected);
    const ValueTokens found = tokens_of_value(actual);
    // YAML has taken the quotes off `returns: "yes"`.
    const bool is_bare_text =
        wanted.empty() || (!parse_number(wanted[0]) && !is_one_of(wanted[0], "true false null") &&
                           !contains(value_marks, wanted[0]));
    if (is_bare_text && found.size() == 1 && found[0] == "\"" + std::string(trim(expected))) return true;
    return std::ranges::equal(wanted, found, [&](const std::string& one, const std::string& other) {
        return is_same_token(one, other, options);
    });
}

const TestKind& call_tests() {
    static const CallTests kind;
    return kind;
}

}  // namespace judge
