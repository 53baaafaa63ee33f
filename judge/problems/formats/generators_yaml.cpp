#include "problems/formats/generators_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "problems/formats/listed_tests.hpp"
#include "problems/formats/test_data.hpp"

namespace judge {
namespace {

constexpr std::int64_t most_copies = 1000;
constexpr std::size_t most_tests = 100'000;

/// What a folder passes down to its tests and folders.
struct Inherited {
    fs::path folder;
    fs::path solution;
    std::string salt;
    TestSettings settings;
};

bool is_folder_rule(const Yaml& rule) {
    if (!rule.is_map()) return false;
    const auto makes_a_test = [](const Yaml& entry) {
        return is_one_of(entry.key(), "generate copy input in ans interaction in.statement");
    };
    return std::ranges::none_of(rule.entries(), makes_a_test);
}

/// The values of {count}, which are just 1 for a rule without one.
std::vector<std::int64_t> counts_of(const Yaml& rule) {
    if (!rule.is_map() || !rule["count"]) return {1};
    const Yaml count = rule["count"];
    std::vector<std::int64_t> values;
    if (count.is_list()) {
        for (const auto& item : count.items()) values.push_back(item.integer(-INT32_MAX, INT32_MAX));
        return values;
    }
    const auto dots = count.text().find("..=");
    const auto first = dots == std::string::npos ? 1 : parse_integer(count.text().substr(0, dots));
    const auto last = parse_integer(dots == std::string::npos ? count.text() : count.text().substr(dots + 3));
    if (!first || !last || std::abs(*first) > INT32_MAX || *last < *first || *last >= *first + most_copies)
        count.fail("expected a number, a list or a range such as 1..=5, of at most 1,000 tests");
    for (auto value = *first; value <= *last; ++value) values.push_back(value);
    return values;
}

std::size_t numbered_tests_in(const Yaml& folder) {
    std::size_t total = 0;
    for (const auto& item : folder["data"].items()) {
        for (const auto& rule : item.entries()) {
            if (is_folder_rule(rule)) {
                total += numbered_tests_in(rule);
            } else if (folder["data"].is_list()) {
                total += counts_of(rule).size();
            }
        }
    }
    return total;
}

std::string numbered(std::size_t number, std::size_t highest, const std::string& name) {
    return fmt::format("{:0{}}{}{}", number, std::to_string(highest).size(), name.empty() ? "" : "-", name);
}

std::string with_seed(std::string word, std::uint32_t seed) {
    for (auto at = word.find("{seed"); at != std::string::npos && word.find('}', at) != std::string::npos;
         at = word.find("{seed", at))
        word.replace(at, word.find('}', at) + 1 - at, std::to_string(seed));
    return word;
}

class GeneratorsReader {
public:
    GeneratorsReader(const Problem& problem, const PackageFormat& format, const fs::path& file)
        : problem_(problem),
          format_(format),
          top_(Yaml::load(file)),
          numbered_tests_(numbered_tests_in(top_)) {}

    std::vector<TestCase> read() {
        read_folder(top_, {.settings = inherited_settings(problem_, format_, "")});
        std::erase_if(tests_, [](const TestCase& test) { return !is_judged(test.name); });
        return std::move(tests_);
    }

private:
    static bool is_judged(const std::string& name) {
        return is_in_folder(name, "sample") || is_in_folder(name, "secret");
    }

    /// A path that starts with a slash starts from the problem, and any other from generators/.
    [[nodiscard]] fs::path path_in(const Yaml& value, const std::string& text) const {
        const fs::path name =
            (text.starts_with('/') ? fs::path(text).relative_path() : "generators" / fs::path(text))
                .lexically_normal();
        if (name.empty() || *name.begin() == "..")
            value.fail("'" + text + "' is not a path inside the problem");
        return problem_.root / name;
    }

    [[nodiscard]] fs::path existing_in(const Yaml& value, const std::string& text) const {
        fs::path path = path_in(value, text);
        if (!fs::exists(path)) value.fail("there is no file " + path.string());
        return path;
    }

    void inherit(const Yaml& rule, Inherited& inherited) const {
        if (const Yaml solution = rule["solution"])
            inherited.solution = existing_in(solution, solution.text());
        inherited.salt = rule["random_salt"].text_or(inherited.salt);
    }

    void read_folder_settings(const Yaml& rule, Inherited& inherited) const {
        for (const char* name : {"testdata.yaml", "test_group.yaml"}) {
            const fs::path stored = problem_.root / "data" / inherited.folder / name;
            apply_settings(load_settings(stored, problem_), problem_, format_, inherited.settings);
            if (!rule[name] || !(inherited.folder.empty() || is_judged(inherited.folder))) continue;
            if (problem_.checking.gives_scores && !fs::exists(stored))
                rule[name].fail("the groups of a scoring problem are read only from data/");
            apply_settings(rule[name], problem_, format_, inherited.settings);
        }
    }

    void read_folder(const Yaml& rule, Inherited inherited) {
        rule.allow_keys({"data", "include", "solution", "random_salt", "test_group.yaml", "testdata.yaml",
                         "generators", "retries", "type", "version", "visualizer", "gitignore_generated",
                         "parallel"});
        inherit(rule, inherited);
        read_folder_settings(rule, inherited);
        const Yaml data = rule["data"];
        std::size_t folders = 0;
        for (const auto& item : data.items()) {
            for (const auto& child : item.entries()) {
                if (contains(child.key(), "/") || child.key().starts_with('.'))
                    child.fail("a name may not hold a slash or start with a dot");
                const std::size_t first = tests_.size();
                if (is_folder_rule(child)) {
                    Inherited below = inherited;
                    below.folder /=
                        data.is_list() ? numbered(++folders, data.items().size(), child.key()) : child.key();
                    read_folder(child, below);
                } else {
                    read_tests(child, inherited, data.is_list());
                }
                by_key_[child.key()] = {first, tests_.size()};
            }
        }
        for (const auto& key : rule["include"].items()) include(key, inherited);
    }

    void include(const Yaml& key, const Inherited& inherited) {
        if (!by_key_.contains(key.text()))
            key.fail("no earlier test or folder is named '" + key.text() + "'");
        for (auto [index, end] = by_key_.at(key.text()); index < end; ++index) {
            TestCase test = tests_[index];
            test.name = inherited.folder / fs::path(test.name).filename();
            test.settings = inherited.settings;
            add(std::move(test));
        }
    }

    void add(TestCase test) {
        if (tests_.size() == most_tests)
            throw InputError(test.declared_at, "there are more than 100,000 tests");
        test.is_public = test.name.starts_with("sample/");
        if (names_.insert(test.name).second) tests_.push_back(std::move(test));
    }

    void read_tests(const Yaml& rule, Inherited inherited, bool is_numbered) {
        if (rule.is_map()) inherit(rule, inherited);
        for (const std::int64_t count : counts_of(rule)) {
            std::string name =
                is_numbered ? numbered(++last_number_, numbered_tests_, rule.key()) : rule.key();
            if (rule.is_map() && rule["count"]) name += "-" + std::to_string(count);
            TestCase test{.name = inherited.folder / name,
                          .declared_at = rule.location(),
                          .solution = inherited.solution,
                          .settings = inherited.settings};
            if (is_judged(test.name)) fill_in(test, rule, inherited, count);
            add(std::move(test));
        }
    }

    void fill_in(TestCase& test, const Yaml& rule, const Inherited& inherited, std::int64_t count) const {
        if (!rule) {
            // Such a test is kept in data/ by hand.
            copy_files(test, problem_.root / "data" / test.name, rule);
        } else if (rule.is_map()) {
            read_parts(test, rule, inherited, count);
        } else if (rule.text().ends_with(".in")) {
            copy_files(test, path_in(rule, rule.text()).replace_extension(), rule);
        } else {
            test.generator = call_in(rule, inherited, count);
        }
        if (test.needs_solution() && (format_.is_interactive || problem_.checking.passes > 1))
            test.answer_text = "";
    }

    static void copy_files(TestCase& test, const std::string& stem, const Yaml& rule) {
        if (!fs::exists(stem + ".in")) rule.fail("there is no file " + stem + ".in");
        test.input_file = stem + ".in";
        if (fs::exists(stem + ".ans")) test.answer_file = stem + ".ans";
        for (const char* ending :
             {".in.statement", ".in.download", ".ans.statement", ".ans.download", ".interaction", ".out"}) {
            if (fs::exists(stem + ending)) test.stand_ins[ending] = stem + ending;
        }
    }

    void read_parts(TestCase& test, const Yaml& rule, const Inherited& inherited, std::int64_t count) const {
        rule.allow_keys({"generate",     "copy",        "input",        "in",          "ans",
                         "out",          "count",       "solution",     "random_salt", "yaml",
                         "hint",         "desc",        "in.statement", "in.download", "ans.statement",
                         "ans.download", "interaction", "retries",      "match",       "type",
                         "visualizer"});
        const auto file_text = [](const Yaml& value) {
            return value.text().empty() || value.text().ends_with('\n') ? value.text() : value.text() + "\n";
        };
        if (rule["input"]) fill_in(test, rule["input"], inherited, count);
        if (rule["generate"]) test.generator = call_in(rule["generate"], inherited, count);
        if (rule["copy"]) copy_files(test, path_in(rule["copy"], rule["copy"].text()), rule["copy"]);
        if (rule["in"]) {
            test.input_text = file_text(rule["in"]);
            test.input_file.clear();
            test.generator.reset();
        }
        if (rule["ans"]) {
            test.answer_text = file_text(rule["ans"]);
            test.answer_file.clear();
        }
        apply_settings(rule["yaml"], problem_, format_, test.settings);
        test.settings.hint = rule["hint"].text_or(test.settings.hint);
        test.settings.description = rule["desc"].text_or(test.settings.description);
        // The author keeps the real files from students, so they see none.
        for (const char* key :
             {"in.statement", "in.download", "ans.statement", "ans.download", "interaction"}) {
            if (rule[key]) test.stand_ins[".interaction"] = "/dev/null";
        }
    }

    [[nodiscard]] fs::path generator_named(const Yaml& command, const std::string& name) const {
        std::vector<std::string> sources = top_["generators"][name].texts();
        std::erase_if(sources,
                      [](const std::string& file) { return file.ends_with(".h") || file.ends_with(".hpp"); });
        if (sources.size() > 1)
            top_["generators"][name].fail("a generator that is a list of several sources is not supported");
        return existing_in(command, sources.empty() ? name : sources[0]);
    }

    [[nodiscard]] GeneratorCall call_in(const Yaml& command, const Inherited& inherited,
                                        std::int64_t count) const {
        std::string text(trim(command.text()));
        for (const auto& [name, value] : problem_.constants) text = replace_all(text, name, value);
        text = replace_all(text, "{count}", std::to_string(count));
        if (contains(text, "\\")) command.fail("write quotes in place of a backslash");
        if (text.empty() || contains(text, "{name}"))
            command.fail("only generators that print their test are supported");
        // BAPCtools' own rule, so that the tests are the very ones that the author checked.
        const std::uint32_t seed =
            end_of_sha512(inherited.salt + (count == 1 ? "" : ":" + std::to_string(count - 1)) + text) %
            (1U << 31U);
        const Arguments words = split_quoted(text);
        GeneratorCall call{.program = generator_named(command, words[0]), .declared_at = command.location()};
        // BAPCtools' validation.h makes a validator generate when its own path says so, which it does not
        // here.
        if (contains(read_untrusted_file(fs::weakly_canonical(call.program / "validation.h"), Bytes::mib(1)),
                     "generate_binary_substring") &&
            !contains(text, "--generate"))
            call.arguments.emplace_back("--generate");
        for (const auto& word : std::span(words).subspan(1)) call.arguments.push_back(with_seed(word, seed));
        return call;
    }

    const Problem& problem_;
    const PackageFormat& format_;
    Yaml top_;
    std::size_t numbered_tests_;
    std::size_t last_number_ = 0;
    std::vector<TestCase> tests_;
    std::set<std::string> names_;
    /// The positions of the tests that each key made.
    std::map<std::string, std::pair<std::size_t, std::size_t>> by_key_;
};

/// Versions of BAPCtools number tests differently, so tests are compared by their letters.
std::string without_numbers(std::string name) {
    std::erase_if(name, [](char byte) { return is_digit(byte) || byte == '-'; });
    return name;
}

void add_missing_tests(Problem& problem, std::vector<TestCase> listed) {
    std::set<std::string> stored;
    std::map<std::string, int> lacking;
    std::map<fs::path, Arguments> checker_arguments;
    for (const auto& test : listed) {
        ++lacking[without_numbers(test.name)];
        checker_arguments.emplace(fs::path(test.name).parent_path(), test.settings.checker_arguments);
    }
    for (auto& test : problem.tests) {
        // The test_group.yaml of a stored test may not have been written yet.
        if (test.settings.checker_arguments.empty())
            test.settings.checker_arguments = checker_arguments[fs::path(test.name).parent_path()];
        stored.insert(test.name);
        --lacking[without_numbers(test.name)];
    }
    std::erase_if(listed, [&](const TestCase& test) {
        return stored.contains(test.name) || lacking[without_numbers(test.name)] <= 0;
    });
    if (listed.empty()) return;
    problem.remarks.push_back(
        {Severity::Note, {}, "made " + plural(listed.size(), "test") + " from generators/generators.yaml"});
    std::ranges::move(listed, std::back_inserter(problem.tests));
}

}  // namespace

void read_generators_yaml(Problem& problem, const PackageFormat& format, const ProblemFiles& files) {
    const fs::path name = "generators/generators.yaml";
    if (!files.has(name)) return;
    try {
        add_missing_tests(problem, GeneratorsReader(problem, format, problem.root / name).read());
    } catch (const InputError& error) {
        if (std::ranges::all_of(problem.tests, &TestCase::is_public))
            throw InputError(std::string(error.what()) + ". Run BAPCtools' 'bt generate' to fill data/");
        problem.remarks.push_back(
            {Severity::Warning,
             {problem.root / name},
             std::string("only the tests in data/ are used, since this cannot be read") +
                 log::unless_secret(error.what())});
    }
}

}  // namespace judge
