#include "problems/formats/classroom_tests.hpp"

#include <algorithm>

#include "base/content.hpp"
#include "base/files.hpp"
#include "problems/formats/classroom_steps.hpp"
#include "problems/formats/listed_tests.hpp"
#include "problems/kinds/kinds.hpp"
#include "problems/kinds/suite_files.hpp"

namespace judge {
namespace {

/// Classroom allows whole minutes, which would make a class with endless loops take hours.
constexpr Duration time_of_a_step = std::chrono::seconds(10);
constexpr Limits room_for_tools{Duration(), Bytes::gib(2), Bytes::mib(512)};

bool is_named_as_test(const fs::path& name) {
    static const Pattern grading(
        R"((^|/)(\.github/|(?i:tests?|spec|expected\w*|autograd\w*|grad(e|er|ing))([/_.-]|$|\d)|conftest\.py|pytest\.ini|Test[A-Z])|(?i:[_.-](tests?|spec))\.\w+$|(Tests?|Tester)\.\w+$)");
    return grading.is_in(name.native());
}

bool is_shell_script(const SourceFile& file) {
    static const Pattern shebang(R"(\A#!.*\b(ba)?sh\b)");
    return file.name.ends_with(".sh") || shebang.is_in(file.text);
}

bool only_builds(const std::string& command) {
    static const Pattern build(
        R"(\A\s*((gcc|g\+\+|cc|c\+\+|clang(\+\+)?|javac|rustc|mkdir) [^;&|<\n]*|make( all| -\S+)*)\s*\z)");
    return build.is_in(command);
}

class ClassroomReader {
public:
    ClassroomReader(Problem& problem, const ProblemFiles& files, fs::path file, const Languages& languages)
        : problem_(problem),
          languages_(languages),
          file_(std::move(file)),
          shell_(load_frameworks(languages).back()) {
        std::vector<fs::path> names = files.below("");
        if (files.has(".github")) std::ranges::move(files.below(".github"), std::back_inserter(names));
        Bytes size;
        for (const fs::path& name : names) {
            const fs::path path = problem.root / name;
            if (name == "judge.yaml" || !fs::is_regular_file(path) || fs::equivalent(path, file_)) continue;
            size += Bytes::of(fs::file_size(path));
            if (size > Bytes::mib(32) || repository_.size() == 1000)
                throw InputError({problem.root},
                                 "a repository may have 1,000 files and 32 MiB. Name what the tests do not "
                                 "need under 'ignore' in judge.yaml");
            SourceFile read = teachers_file(path, name, languages);
            if (read.text.starts_with("\177ELF") || name.extension() == ".class") continue;
            if (is_shell_script(read) && is_named_as_test(name)) read.text = without_installing(read.text);
            repository_.push_back(std::move(read));
            problem.harness.files.push_back(path);
        }
    }

    void read() {
        const ClassroomFile read = read_classroom_file(file_);
        problem_.kind = &command_tests();
        problem_.harness.module = problem_.id;
        problem_.limits.time = time_of_a_step;
        for (const ClassroomStep& step : read.steps) all_commands_ += step.setup + "\n" + step.command + "\n";
        for (const std::string& setup : read.setups) add_workflows_setup(setup);
        ScoreGroup total{.name = "secret", .max_score = 0};
        const bool has_points =
            std::ranges::any_of(read.steps, [](const ClassroomStep& step) { return step.points > 0; });
        for (const ClassroomStep& step : read.steps) {
            const std::string name = listed_test_name(total.groups.size(), read.steps.size(), step.name);
            const double points = has_points ? step.points : 100.0 / static_cast<double>(read.steps.size());
            add_step(step, name);
            total.groups.push_back(
                {name, step.splits_points ? Aggregation::Sum : Aggregation::AllOrNothing, points});
            *total.max_score += points;
        }
        if (!has_points) total.max_score = 100;
        problem_.scoring = std::move(total);
        problem_.remarks.push_back(
            {Severity::Note,
             {},
             "read " + plural(read.steps.size(), "test") + " from " + file_.filename().string()});
    }

private:
    /// Such files win over a student's. A name is not enough for a source: grade_calculator.py is an
    /// exercise.
    [[nodiscard]] bool grades(const SourceFile& file) const {
        static const Pattern checks(
            R"((?i:assert|def test|junit|pytest|unittest|doctest|subprocess|expect)|\b(TEST\w*|REQUIRE|CHECK)\b|>>> |[Ee]xit\(1\))");
        const bool is_loose_source = languages_.for_source(file.name) != nullptr &&
                                     !is_named_as_test(fs::path(file.name).parent_path());
        return is_named_as_test(file.name) && (!is_loose_source || checks.is_in(file.text));
    }

    /// No run has the network, or may change the host.
    std::string without_installing(std::string script) {
        static const Pattern installing(
            R"((sudo +(-\w+ +)*)?\b(pip3?|python3? -m pip|apt|apt-get|conda) +(-\S+ +)*(install|update)\b[^;&|\n]*)");
        while (const auto match = installing.find(script)) {
            const std::string command(trim(script.substr(match->begin, match->end - match->begin)));
            if (installs_.insert(command).second)
                problem_.remarks.push_back(
                    {Severity::Note,
                     {file_},
                     "'" + clip(command, 80) + "' is not run; install here what it installs"});
            script.replace(match->begin, match->end - match->begin, "true ");
        }
        return trim(script) == "true" ? "" : script;
    }

    static std::string tool_that_needs_network(const std::string& script) {
        static const Pattern tool(
            R"((^|[;&|(]|\bthen|\bdo)\s*(\./)?(?<tool>sudo|wget|curl|git clone|docker(-compose)?|npm|npx|yarn|mvnw?|gradlew?|sbt|dotnet|composer|bundle)(\s|$))");
        const auto match = tool.find(script);
        return match ? match->groups.at("tool") : "";
    }

    void add_workflows_setup(const std::string& setup) {
        const std::string script = without_installing(setup);
        if (tool_that_needs_network(script).empty() && !contains(script, "${{")) {
            if (!script.empty()) setups_.push_back(script);
            return;
        }
        problem_.remarks.push_back(
            {Severity::Warning,
             {file_},
             "the step '" + clip(trim(setup), 60) + "' is not run, since it needs GitHub or the network"});
    }

    [[noreturn]] static void refuse(const ClassroomStep& step, const std::string& cause) {
        throw InputError(
            step.where,
            "the test '" + clip(step.name, 60) + "' " + cause +
                ". Take it out of a copy of this file, or list its tests under 'unit_tests' in a judge.yaml");
    }

    static void require_all_that_it_needs(const ClassroomStep& step, const Suite& suite,
                                          const std::string& scripts) {
        static const Pattern script(R"(\b(?<path>[\w./-]+\.sh)\b)");
        for (const auto& match : script.find_all(scripts)) {
            const std::string& path = match.groups.at("path");
            if (is_named_as_test(path) && !has_file(suite.files, path))
                refuse(step, "runs " + path + ", which is not in this repository");
        }
        std::string text = scripts;
        for (const SourceFile& file : suite.files) {
            if (contains(scripts, file.name) && is_shell_script(file)) text += "\n" + file.text;
        }
        if (const std::string tool = tool_that_needs_network(text); !tool.empty())
            refuse(step, "runs " + tool + ", which needs the network or the host");
    }

    /// Maven and Gradle only fetch JUnit and start it, if the project needs nothing else.
    bool take_junit_tests(const ClassroomStep& step, Suite& suite) const {
        static const Pattern build_tool(
            R"(\A\s*(\./)?(mvnw?|gradlew?)( +(clean|test|-q|-B|--info|(--tests[ =]|-Dtest=)['"]?(?<only>[\w.#*]+)['"]?))+\s*\z)");
        static const Pattern dependency(
            R"(<dependency>[\s\S]*?<artifactId>(?<xml>[^<]*)|^\s*(\w*[iI]mplementation|api)\b[ (]*(?<gradle>.*))");
        static const Pattern package(R"(\A([a-z]\w*\.)*)");
        auto match = build_tool.find(step.command);
        if (!match || !contains(step.command, "test") || step.output) return false;
        for (const SourceFile& file : repository_) {
            if (!file.name.ends_with("pom.xml") && !contains(file.name, "build.gradle")) continue;
            for (auto& found : dependency.find_all(file.text)) {
                const std::string library = found.groups["xml"] + found.groups["gradle"];
                const auto is_named = [&](const char* known) { return contains(library, known); };
                if (std::ranges::none_of(std::array{"junit", "assertj", "hamcrest"}, is_named))
                    refuse(step, "needs the library " + clip(library, 60) +
                                     ", which only Maven or Gradle can fetch");
            }
        }
        std::erase_if(suite.files, [](const SourceFile& file) { return !contains(file.name, "src/test/"); });
        if (!recognise_framework(suite, languages_))
            refuse(step, "runs the tests in src/test, and there are none");
        const std::string only = replace_all(match->groups["only"], "#", ".");
        suite.only_cases = only.substr(package.find(only)->end);
        suite.starter.clear();
        suite.command.clear();
        return true;
    }

    [[nodiscard]] Suite suite_of_repository(const ClassroomStep& step, const std::string& group) const {
        Suite suite{.framework = shell_,
                    .group = group,
                    .is_secret = false,
                    .declared_at = step.where,
                    .least_limits = room_for_tools};
        std::string grading_text = all_commands_;
        for (const SourceFile& file : repository_) {
            if (grades(file) && languages_.for_file(file.name) != nullptr) grading_text += file.text;
        }
        const std::set<std::string> words = words_in(grading_text);
        for (const SourceFile& file : repository_) {
            const Language* language = languages_.for_file(file.name);
            // The repository may hold a solution, which must not pass for a script that was not handed in.
            if (grades(file)) {
                suite.files.push_back(file);
            } else if (language != nullptr && language->is_interpreted() &&
                       words.contains(fs::path(file.name).stem())) {
                suite.wanted_paths.insert(file.name);
            } else {
                suite.starter.push_back(file);
            }
        }
        add_missing_makefile(suite);
        return suite;
    }

    /// For a file of tests that has come without its repository.
    void add_missing_makefile(Suite& suite) const {
        static const Pattern program(R"(\./(?<name>[\w.-]+))");
        const auto match = program.find(all_commands_);
        const auto is_makefile = [](const SourceFile& file) {
            return is_build_file(file.name, BuildTool::Make);
        };
        if (!words_in(all_commands_).contains("make") || std::ranges::any_of(repository_, is_makefile))
            return;
        const std::string name = match ? match->groups.at("name") : "a.out";
        suite.starter.push_back({"Makefile", "Makefile",
                                 "all " + name + ":\n\t$(if $(wildcard *.cpp),g++,gcc) -O2 -o " + name +
                                     " $(wildcard *.c *.cpp) -lm\n",
                                 SourceFile::Origin::Judge});
    }

    /// The steps share one checkout, so each finds what those before it have built.
    void set_commands(const ClassroomStep& step, const std::string& own_setup, Suite& suite) {
        for (const std::string& earlier : setups_) {
            if (earlier != own_setup) suite.setup += "(\n" + earlier + "\n) < /dev/null\n";
        }
        suite.setup += own_setup.empty() ? "" : "(\n" + own_setup + "\n) < /dev/null\n";
        if (own_setup.empty() && !suite.setup.empty()) suite.setup += "true\n";
        for (const std::string& script : {own_setup, only_builds(step.command) ? step.command : ""}) {
            if (!script.empty() && !is_among(script, setups_)) setups_.push_back(script);
        }
        // A build is not held to the time of a test. CMake's holds the path of its folder, so it cannot move.
        if (contains(suite.setup + step.command, "cmake")) {
            suite.command = "(\n" + std::exchange(suite.setup, {}) + ":\n) >&2 || exit\n" + suite.command;
            suite.least_limits.time = usual_compiler_limits.time * 2;
        } else if (contains(step.command, "g++") || contains(step.command, "make")) {
            suite.least_limits.time = time_of_a_step * 3;
        }
        if (!step.splits_points) return;
        suite.report = ".judge-report.xml";
        suite.command = std::string(trim(suite.command)) + " --junitxml=\"$HOME/" + suite.report + "\"";
    }

    void add_step(const ClassroomStep& step, const std::string& name) {
        Suite suite = suite_of_repository(step, name);
        suite.command = without_installing(step.command);
        const std::string setup = without_installing(step.setup);
        if (!take_junit_tests(step, suite)) {
            require_all_that_it_needs(step, suite, setup + "\n" + suite.command);
            set_commands(step, setup, suite);
        }
        TestCase& test = add_suite(problem_, std::move(suite), languages_);
        // The file lies in every student's repository, so its tests are no secret.
        test.settings.full_feedback = step.shows_details;
        test.settings.exit_code = step.exit_code;
        if (!test.settings.suite->has_cases()) test.name = name;
        if (!step.output) return;
        if (trim(*step.output).empty() && step.style != ComparisonOptions::Style::ClassroomExact)
            problem_.remarks.push_back(
                {Severity::Warning, {file_}, name + " has no expected output, so it accepts any"});
        test.input_text = step.input;
        test.answer_text = step.output;
        test.settings.kind = &command_tests();
        test.settings.checks_output = true;
        test.settings.comparison = {.style = step.style};
    }

    Problem& problem_;
    const Languages& languages_;
    fs::path file_;
    std::shared_ptr<const Framework> shell_;
    std::vector<SourceFile> repository_;
    std::string all_commands_;
    Arguments setups_;
    std::set<std::string> installs_;
};

}  // namespace

void read_classroom(Problem& problem, const ProblemFiles& files, const fs::path& file,
                    const Languages& languages) {
    ClassroomReader(problem, files, file, languages).read();
}

}  // namespace judge
