#include "problems/kinds/unit_tests.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "problems/kinds/kinds.hpp"
#include "programs/languages/tokens.hpp"

namespace judge {
namespace {

class PythonCases {
public:
    std::vector<std::string> read(const std::string& text) {
        bool is_in_string = false;
        for (const auto& line : split_lines(replace_all(text,
                                                        "'"
                                                        "''",
                                                        R"(""")"))) {
            if (!is_in_string) read_line(line);
            for (auto at = line.find(R"(""")"); at != std::string::npos; at = line.find(R"(""")", at + 3))
                is_in_string = !is_in_string;
        }
        for (const auto& one : classes_) {
            if (!one.is_collected || one.is_skipped) continue;
            for (const auto& method : one.methods) cases_.push_back(one.name + "." + method);
        }
        return cases_;
    }

private:
    struct Class {
        std::string name;
        bool derives_from_test_case = false;
        bool is_collected = false;
        bool is_skipped = false;
        std::vector<std::string> methods;
    };

    void read_line(const std::string& line) {
        const std::string code = replace_all(trim(line), "async def ", "def ");
        if (code.empty() || code[0] == '#' || code[0] == ')') return;
        const std::size_t indent = line.find_first_not_of(" \t");
        if (indent == 0) is_in_class_ = false;
        if (code[0] == '@')
            is_skipped_ |= contains(code, "skip(") || code.ends_with("skip") || contains(code, "xfail") ||
                           contains(code, "fixture");
        if (code.starts_with("class ") && indent == 0) read_class(code.substr(6));
        if (code.starts_with("def ")) read_function(leading_name(trim(code.substr(4))), indent);
    }

    void read_class(const std::string& heading) {
        Class added{.name = leading_name(heading),
                    .derives_from_test_case = contains(heading, "TestCase"),
                    .is_skipped = std::exchange(is_skipped_, false)};
        for (const Token& token : tokenize(heading, {})) {
            const auto base = std::ranges::find(classes_, token.text, &Class::name);
            if (base == classes_.end()) continue;
            added.derives_from_test_case |= base->derives_from_test_case;
            std::ranges::copy(base->methods, std::back_inserter(added.methods));
        }
        added.is_collected = added.derives_from_test_case || added.name.starts_with("Test");
        classes_.push_back(std::move(added));
        is_in_class_ = true;
        method_indent_ = 0;
    }

    void read_function(const std::string& name, std::size_t indent) {
        if (is_in_class_ && method_indent_ == 0) method_indent_ = indent;
        if (std::exchange(is_skipped_, false) || !name.starts_with("test")) return;
        if (indent != 0 && (!is_in_class_ || indent != method_indent_)) return;
        auto& list = indent == 0 ? cases_ : classes_.back().methods;
        if (std::ranges::count(list, name) == 0) list.push_back(name);
    }

    std::vector<std::string> cases_;
    std::vector<Class> classes_;
    bool is_in_class_ = false;
    bool is_skipped_ = false;
    std::size_t method_indent_ = 0;
};

std::vector<std::string> googletest_cases(const std::vector<Token>& tokens) {
    std::vector<std::string> cases;
    for (std::size_t at = 0; at + 4 < tokens.size(); ++at) {
        if (!is_one_of(tokens[at].text, "TEST TEST_F TEST_P TYPED_TEST") || tokens[at].in_directive ||
            tokens[at + 1].text != "(")
            continue;
        const std::string name = std::string(tokens[at + 2].text) + "." + std::string(tokens[at + 4].text);
        if (!contains(name, "DISABLED_")) cases.push_back(name);
    }
    return cases;
}

std::vector<std::string> junit_cases(const std::vector<Token>& tokens) {
    std::vector<std::string> cases;
    // For each open brace, the class that it is the body of, or nothing.
    std::vector<std::string> scopes;
    std::string next_class;
    bool is_test = false;
    bool is_skipped = false;
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        const std::string_view word = tokens[at].text;
        const std::string_view before = tokens[at - 1].text;
        const bool may_be_annotation =
            before == "@" || (before == "." && !scopes.empty() && !scopes.back().empty());
        if (before == "class" && (at < 2 || tokens[at - 2].text != ".")) next_class = word;
        if (word == "{") scopes.push_back(std::exchange(next_class, {}));
        if (word == "}" && !scopes.empty()) scopes.pop_back();
        is_test |= may_be_annotation && is_one_of(word, "Test ParameterizedTest RepeatedTest TestFactory");
        is_skipped |= may_be_annotation && is_one_of(word, "Disabled Ignore");
        const bool is_method = tokens[at + 1].text == "(" && is_one_of(before, "void >");
        if (!is_method || scopes.empty() || scopes.back().empty()) continue;
        const std::string name = scopes.back() + "." + std::string(word);
        if (is_test && !is_skipped && std::ranges::count(cases, name) == 0) cases.push_back(name);
        is_test = is_skipped = false;
    }
    return cases;
}

/// A framework takes a second or more to start.
constexpr Duration unit_test_time = std::chrono::seconds(10);

std::vector<std::string> cases_of_harness(const Harness& harness, const Languages& languages) {
    return unit_cases_in(harness.files.at(0), text_of_file(harness.files.at(0)), languages);
}

/// Each case in a file of a framework's tests is a test, with a process of its own.
struct UnitTests : TestKind {
    UnitTests()
        : TestKind({.name = "unit tests",
                    .reads_input = false,
                    .answer = Answer::None,
                    .has_harness = true,
                    .problem_keys = {"unit_tests"}}) {}

    void read_problem(const Yaml& yaml, const Languages& languages, Problem& problem) const override {
        const Yaml files = yaml["unit_tests"];
        if (!files) return;
        adopt_harness(problem, *this, files);
        if (!problem.tests.empty()) files.fail("a problem with unit tests can have no other tests");
        if (problem.harness.files.empty()) files.fail("name the file of tests");
        const bool is_public = std::ranges::all_of(problem.harness.files, [&](const fs::path& one) {
            return one.lexically_normal().parent_path() == (problem.root / "sample").lexically_normal();
        });
        for (const auto& found : cases_of_harness(problem.harness, languages)) {
            problem.tests.push_back({.name = (is_public ? "sample/" : "secret/") + found,
                                     .is_public = is_public,
                                     .declared_at = {problem.harness.files[0]},
                                     .input_text = found + "\n",
                                     .answer_text = "",
                                     .settings = {.kind = this, .checks_output = false}});
        }
        if (problem.tests.empty())
            files.fail("found no test case; judge reads unittest, pytest, JUnit 4 and 5, and GoogleTest");
        problem.limits.may_write_files = true;
        if (fs::exists(problem.root / "problem.yaml") && problem.timing.limit_is_given) return;
        problem.limits.time = unit_test_time;
        problem.timing.limit_is_given = true;
    }

    /// GoogleTest is often used on C.
    [[nodiscard]] const Language& building_language(const Harness& harness, const Language& own,
                                                    const Languages& languages) const override {
        const Language* of_tests = languages.for_file(harness.files.at(0));
        const bool joins_them = of_tests != nullptr && !own.compiles(harness.files[0]) &&
                                !own.extensions.empty() &&
                                is_among(own.extensions[0], of_tests->also_compiles);
        return joins_them ? *of_tests : own;
    }

    [[nodiscard]] std::optional<Harness> public_harness(const Problem& problem,
                                                        const Languages& /*languages*/) const override {
        const bool are_public = std::ranges::all_of(problem.tests, &TestCase::is_public);
        return are_public ? std::optional(problem.harness) : std::nullopt;
    }

    void add_harness(HarnessWriter& writer) const override { writer.language.syntax->add_unit_tests(writer); }

    [[nodiscard]] TestOutcome run(Stage& stage, const Invocation& invocation,
                                  const TestData& test) const override {
        return run_reporting_harness(stage, invocation, test);
    }

    [[nodiscard]] ExportedHarness exported(const Problem& problem, const Languages& languages,
                                           bool is_for_students) const override {
        const bool are_public = problem.tests.at(0).is_public;
        if (is_for_students && !are_public)
            throw InputError({problem.root},
                             "has no public test to give to students. Its unit tests are secret unless they "
                             "are in a folder named sample");
        if (cases_of_harness(problem.harness, languages).size() != problem.tests.size())
            throw InputError({problem.root},
                             "cannot be exported in this format: some of its unit tests are skipped");
        require_own_name(problem);
        ExportedHarness copy = exported_under("unit_tests", problem, are_public ? "sample" : "harness");
        copy.holds_the_tests = true;
        return copy;
    }

    [[nodiscard]] std::set<std::string> packages(const Problem& problem) const override {
        const fs::path ending = problem.harness.files.at(0).extension();
        if (ending == ".py") return {"python3-pytest"};
        if (ending == ".java") return {"junit5"};
        return {"libgtest-dev", "libgmock-dev"};
    }
};

}  // namespace

std::vector<std::string> unit_cases_in(const fs::path& name, const std::string& text,
                                       const Languages& languages) {
    const Language* language = languages.for_file(name);
    if (language == nullptr) return {};
    if (name.extension() == ".py") return PythonCases().read(text);
    if (name.extension() == ".java") return junit_cases(language->tokens(text));
    if (is_one_of(name.extension().native(), ".cpp .cc .cxx"))
        return googletest_cases(language->tokens(text));
    return {};
}

const TestKind& unit_tests() {
    static const UnitTests kind;
    return kind;
}

}  // namespace judge
