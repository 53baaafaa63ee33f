#include "problems/formats/polygon.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "problems/kinds/kinds.hpp"

namespace judge {
namespace {

using Node = pugi::xml_node;

Expectation expectation_of_tag(const std::string& tag) {
    using enum Verdict;
    if (tag == "main" || tag == "accepted") return {.permitted = {AC}};
    if (tag == "wrong-answer" || tag == "presentation-error")
        return {.permitted = {AC, WA}, .required = {WA}};
    if (tag == "time-limit-exceeded") return {.permitted = {AC, TLE}, .required = {TLE}};
    if (tag == "time-limit-exceeded-or-accepted") return {.permitted = {AC, TLE}};
    if (tag == "memory-limit-exceeded") return {.permitted = {AC, RTE}, .required = {RTE}};
    if (tag == "time-limit-exceeded-or-memory-limit-exceeded")
        return {.permitted = {AC, TLE, RTE}, .required = {TLE, RTE}};
    return {.required = {WA, TLE, RTE}};
}

class PolygonReader {
public:
    explicit PolygonReader(Problem& problem)
        : problem_(problem), text_(read_input_file(problem.root / "problem.xml", Bytes::mib(8))) {
        const pugi::xml_parse_result parsed = document_.load_buffer(text_.data(), text_.size());
        if (!parsed)
            throw InputError(place(parsed.offset), std::string("malformed XML: ") + parsed.description());
        root_ = document_.child("problem");
        testset_ = root_.child("judging").find_child_by_attribute("testset", "name", "tests");
        if (testset_.empty()) throw InputError(place(0), "there is no testset named 'tests'");
    }

    void read() {
        refuse_what_we_lack();
        problem_.id = root_.attribute("short-name").as_string(problem_.id.c_str());
        const Node english = root_.child("names").find_child_by_attribute("name", "language", "english");
        problem_.title = (english.empty() ? root_.child("names").first_child() : english)
                             .attribute("value")
                             .as_string(problem_.id.c_str());
        problem_.limits = {std::chrono::milliseconds(number_in("time-limit", 3'600'000)),
                           Bytes{number_in("memory-limit", Bytes::gib(1024).count)}, Bytes::mib(256)};
        read_programs();
        read_graders();
        int number = 0;
        for (const Node test : testset_.child("tests").children("test")) read_test(test, ++number);
        read_points();
    }

private:
    [[nodiscard]] Location place(std::ptrdiff_t offset) const {
        const auto before =
            std::string_view(text_).substr(0, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
        return {problem_.root / "problem.xml", 1 + static_cast<int>(std::ranges::count(before, '\n'))};
    }
    [[noreturn]] void fail(Node node, const std::string& cause) const {
        throw InputError(place(node.offset_debug()), cause);
    }

    std::int64_t number_in(const char* name, std::int64_t most) const {
        const auto value = parse_integer(trim(testset_.child_value(name)));
        if (!value || *value < 1 || *value > most)
            fail(testset_, fmt::format("{} must be a whole number from 1 to {}", name, most));
        return *value;
    }

    void refuse_what_we_lack() const {
        const Node judging = root_.child("judging");

        if (judging.attribute("run-count").as_int(1) > 1) fail(judging, "run-count is not supported");
    }

    /// Empty for a standard stream.
    [[nodiscard]] std::string stream_file(const char* attribute) const {
        const Node judging = root_.child("judging");
        const std::string name = judging.attribute(attribute).value();
        if (contains(name, "/") || name.starts_with('.'))
            fail(judging, "'" + name + "' is not a plain file name");
        return is_one_of(name, "stdin stdout") ? "" : name;
    }

    /// Graders, and their headers, are compiled with the solution.
    void read_graders() {
        for (const Node resource : root_.child("files").child("resources").children("file")) {
            if (resource.child("assets").find_child_by_attribute("asset", "name", "solution").empty())
                continue;
            problem_.kind = &driver_tests();
            problem_.harness.module = "solution";
            problem_.harness.files.push_back(inside(resource, resource.attribute("path").value()));
        }
    }

    [[nodiscard]] fs::path inside(Node node, const std::string& relative) const {
        const fs::path path = fs::path(relative).lexically_normal();
        if (path.empty() || path.is_absolute() || *path.begin() == "..")
            fail(node, "'" + relative + "' is not a path inside the package");
        return problem_.root / path;
    }

    [[nodiscard]] fs::path source_of(Node program) const {
        fs::path path = inside(program, program.child("source").attribute("path").value());
        if (!fs::exists(path)) fail(program, "there is no file " + path.string());
        return path;
    }

    void read_programs() {
        const Node assets = root_.child("assets");
        problem_.checking.protocol = CheckerProtocol::Testlib;
        problem_.checking.testlib_points =
            root_.child("judging").attribute("treat-points-from-checker-as-percent").as_bool()
                ? PointsUnit::Percent
                : PointsUnit::Absolute;
        problem_.validators_accept_with_zero = true;
        if (const Node checker = assets.child("checker")) problem_.checkers = {source_of(checker)};
        // An older testlib would take these options for the name of a report.
        if (!problem_.checkers.empty())
            checker_knows_groups_ =
                contains(read_untrusted_file(problem_.checkers[0].parent_path() / "testlib.h", Bytes::mib(1)),
                         "checker.setGroup");
        if (const Node interactor = assets.child("interactor")) problem_.interactor = source_of(interactor);
        for (const Node validator : assets.child("validators").children("validator"))
            problem_.validators.push_back(source_of(validator));
        if (const Node validator = assets.child("validator"))
            problem_.validators.push_back(source_of(validator));
        for (const Node solution : assets.child("solutions").children("solution")) {
            const std::string tag = solution.attribute("tag").value();
            if (tag == "do-not-run" || tag == "failed") continue;
            ProgramPath program{source_of(solution)};
            if (contains(solution.child("source").attribute("type").value(), "pypy3"))
                program.language = "pypy3";
            if (tag == "main") problem_.reference = program;
            problem_.examples.push_back(
                {tag + "/" + program.path.filename().string(), program, {expectation_of_tag(tag)}});
        }
    }

    /// Fills in a pattern such as "tests/%02d", which must not be given to printf.
    fs::path numbered(const char* pattern_name, int number) const {
        const std::string pattern = testset_.child_value(pattern_name);
        const auto begin = pattern.find('%');
        const auto end = pattern.find('d', begin);
        const auto width = end == std::string::npos
                               ? std::nullopt
                               : parse_integer("0" + pattern.substr(begin + 1, end - begin - 1));
        if (!width || *width > 9) fail(testset_, fmt::format("{} must hold %d or the like", pattern_name));
        return inside(testset_, fmt::format("{}{:0{}}{}", pattern.substr(0, begin), number,
                                            std::max<std::int64_t>(*width, 1), pattern.substr(end + 1)));
    }

    [[nodiscard]] std::optional<GeneratorCall> call_of(Node test) const {
        const Arguments words = split_words(test.attribute("cmd").value());
        for (const Node program : root_.child("files").child("executables").children("executable")) {
            const fs::path source = program.child("source").attribute("path").value();
            if (words.empty() || source.stem() != words[0] || !test.attribute("from-file").empty()) continue;
            return GeneratorCall{
                source_of(program), {words.begin() + 1, words.end()}, place(test.offset_debug())};
        }
        return std::nullopt;
    }

    static std::string folder_of(const std::string& group) {
        return group.empty() ? "secret" : "secret/" + group;
    }

    void read_test(Node node, int number) {
        const std::string group = node.attribute("group").value();
        if (contains(group, "/") || group.starts_with('.'))
            fail(node, "a group's name may not hold a slash or start with a dot");
        const double points = node.attribute("points").as_double();
        TestCase test{.is_public = node.attribute("sample").as_bool(),
                      .declared_at = place(node.offset_debug()),
                      .input_file = numbered("input-path-pattern", number)};
        // A sample stays in its group, where other groups may depend on it.
        const bool is_plain_sample = test.is_public && group.empty() && points == 0;
        test.name = fmt::format("{}/{:0{}}", is_plain_sample ? "sample" : folder_of(group), number,
                                std::max<std::size_t>(2, trim(testset_.child_value("test-count")).size()));
        test.settings.validator_arguments[""] = {"--testset", "tests"};
        if (!group.empty()) test.settings.validator_arguments[""] = {"--testset", "tests", "--group", group};
        if (checker_knows_groups_) test.settings.checker_arguments = test.settings.validator_arguments[""];
        test.settings.input_name = stream_file("input-file");
        test.settings.output_name = stream_file("output-file");
        if (points > 0) points_[test.name] = points;

        const auto call = call_of(node);
        if (!fs::exists(test.input_file)) {
            if (!call)
                fail(node, "the package lacks " + test.input_file.string() +
                               ", and no generator prints it; download the full package");
            test.input_file.clear();
            test.generator = call;
        }
        if (const fs::path answer = numbered("answer-path-pattern", number); fs::exists(answer))
            test.answer_file = answer;
        problem_.tests.push_back(std::move(test));
        if (!call ||
            std::ranges::count(problem_.stress_generators, call->program, &GeneratorCall::program) > 0)
            return;
        // testlib seeds itself from all arguments, and a generator's first call tends to be its smallest.
        problem_.stress_generators.push_back(*call);
        problem_.stress_generators.back().arguments.emplace_back("{seed}");
    }

    [[nodiscard]] ScoreGroup group_of(const std::string& folder) const {
        ScoreGroup group{.name = folder, .max_score = 0};
        for (const auto& test : problem_.tests) {
            if (!is_in_folder(test.name, folder)) continue;
            group.test_points[test.name] = points_.contains(test.name) ? points_.at(test.name) : 0;
            *group.max_score += group.test_points[test.name];
        }
        return group;
    }

    void read_points() {
        ScoreGroup total = group_of("secret");
        std::set<std::string> grouped;
        for (const Node node : testset_.child("groups").children("group")) {
            ScoreGroup& group =
                total.groups.emplace_back(group_of(folder_of(node.attribute("name").value())));
            for (const Node needed : node.child("dependencies").children("dependency"))
                group.required.push_back(folder_of(needed.attribute("group").value()));
            for (const auto& [test, points] : group.test_points) grouped.insert(test);
            if (std::string_view(node.attribute("points-policy").value()) != "complete-group") continue;
            const double from_tests = group.max_score.value_or(0);
            group.max_score = node.attribute("points").as_double(from_tests);
            *total.max_score += *group.max_score - from_tests;
            group.test_points.clear();
            // The group earns the least percentage of any of its tests.
            group.aggregation = problem_.checking.testlib_points == PointsUnit::Percent
                                    ? Aggregation::Min
                                    : Aggregation::AllOrNothing;
        }
        if (total.max_score == 0) return;
        for (const auto& [test, points] : points_) {
            if (!total.groups.empty() && !grouped.contains(test)) total.groups.push_back(group_of(test));
        }
        problem_.scoring = total;
        problem_.checking.gives_scores = true;
    }

    Problem& problem_;
    std::string text_;
    pugi::xml_document document_;
    Node root_;
    Node testset_;
    bool checker_knows_groups_ = false;
    std::map<std::string, double> points_;
};

}  // namespace

void read_polygon(Problem& problem) {
    PolygonReader(problem).read();
}

}  // namespace judge
