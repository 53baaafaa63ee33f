#include "authoring/package.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/configuration.hpp"
#include "authoring/statements.hpp"
#include "authoring/subtasks.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "model/comparison_options.hpp"
#include "problems/formats/load.hpp"
#include "problems/kinds/kinds.hpp"
#include "programs/languages/source.hpp"

namespace judge {
namespace {

bool holds_driver(const Problem& problem, const std::string& folder, const Languages& languages) {
    return std::ranges::any_of(languages.all(), [&](const Language& language) {
        const bool is_its_folder = problem.include_folder_for(language).filename() == folder;
        return is_its_folder && find_driver(included_files(problem, language), language) != nullptr;
    });
}

/// Other judges give a compiler no include path, and BAPCtools allows no folder inside a program. So the
/// kit goes beside the program, as judgekit-reader.hpp and so on.
std::string flat_name(const std::string& name) {
    return replace_all(name, "judgekit/", "judgekit-");
}

std::string with_flat_kit(const SourceFile& file) {
    if (!contains(file.text, "judgekit/")) return file.text;
    const fs::path folder = fs::path(flat_name(file.original_name)).parent_path() / ".";
    std::string text;
    for (const auto& line : split_lines(file.text)) {
        const auto begin = line.starts_with("#include") ? line.find("judgekit/") : std::string::npos;
        if (begin == std::string::npos) {
            text += line + "\n";
            continue;
        }
        const fs::path header = flat_name(line.substr(begin, line.find_first_of("\">", begin) - begin));
        text += "#include \"" + header.lexically_relative(folder).string() + "\"\n";
    }
    return text;
}

/// Where a folder is expected to have such a file.
std::string usual_name_of_list(const fs::path& list) {
    if (list.extension() == ".yml" || list.extension() == ".yaml") return ".github/workflows/classroom.yml";
    if (list.extension() != ".json") return "vpl_evaluate.cases";
    return contains(Content::at(list).text(), "classroom50/") ? "tests.json" : "autograding.json";
}

class PackageWriter {
public:
    PackageWriter(const Engine& engine, const PreparedProblem& prepared, PackageKind kind)
        : engine_(engine), prepared_(prepared), problem_(prepared.problem), kind_(kind) {}

    Bundle write(bool needs_latex) {
        if (!prepared_.failure.empty()) throw JudgeError(prepared_.failure);
        if (is_standard()) check_what_is_lost();
        if (!problem_.list_of_tests.empty()) return copy_of_list();
        bundle_.add_text("problem.yaml", problem_yaml(problem_, kind_));
        ExportedHarness harness =
            problem_.kind->exported(problem_, engine_.languages(), kind_ == PackageKind::Public);
        add_exported_suites(problem_, kind_ == PackageKind::Public, harness);
        if (!is_standard()) bundle_.add_text("judge.yaml", judge_yaml(problem_, kind_) + harness.settings);
        const bool is_legacy = kind_ == PackageKind::Legacy;
        add_statements(bundle_, problem_,
                       {.folder = is_legacy ? "problem_statement" : "statement",
                        .needs_latex = is_legacy || needs_latex,
                        .is_for_class = !is_standard()});
        if (!problem_.has_only_suites())
            add_tests(!problem_.suites.empty() && !problem_.suites[0]->is_secret);
        add_requirements();
        add_checkers();
        add_harness(harness);

        bundle_.add_copy("attachments", problem_.root / "attachments");
        if (kind_ == PackageKind::Public) {
            add_public_code(bundle_, problem_, engine_.languages());
        } else {
            add_private_parts();
        }
        return bundle_;
    }

private:
    [[nodiscard]] bool is_standard() const {
        return kind_ == PackageKind::Modern || kind_ == PackageKind::Legacy;
    }
    [[noreturn]] void refuse(const std::string& what) const {
        throw InputError({problem_.root}, "cannot be exported in this format: " + what);
    }
    void warn(const std::string& what) const { log::warning(problem_.id + ": " + what); }

    /// A package has no words for another platform's points, so its own file goes along.
    Bundle copy_of_list() {
        const bool is_classroom = !problem_.suites.empty();
        if (kind_ == PackageKind::Public && !is_classroom)
            throw InputError({problem_.root}, "has no public test to give to students");
        const auto is_run = [&](const auto& suite) {
            return std::ranges::count(problem_.tests, suite,
                                      [](const TestCase& test) { return test.settings.suite; }) > 0;
        };
        if (is_classroom ? !std::ranges::all_of(problem_.suites, is_run)
                         : load_problem(problem_.list_of_tests, engine_.languages()).tests.size() !=
                               problem_.tests.size())
            refuse("some of its listed tests are skipped");
        bundle_.add_copy(usual_name_of_list(problem_.list_of_tests), problem_.list_of_tests);
        // The repository's other sources may be a solution.
        for (const fs::path& file : problem_.harness.files) {
            const fs::path name = file.lexically_relative(problem_.root);
            const bool is_needed = kind_ != PackageKind::Public ||
                                   engine_.languages().for_file(file) == nullptr ||
                                   has_file(problem_.suites[0]->files, name);
            if (is_needed) bundle_.add_copy(name, file);
        }
        add_requirements();
        for (const auto& test : problem_.tests) {
            for (const auto& [name, file] : test.named_files) bundle_.add_copy(name, file);
        }
        bundle_.add_text("judge.yaml",
                         fmt::format("time_limit: {}\nmemory_limit: {}\n", in_seconds(problem_.limits.time),
                                     problem_.limits.memory.in_mib()) +
                             judge_yaml(problem_, PackageKind::Public));
        return bundle_;
    }

    void check_what_is_lost() const {
        const bool is_legacy = kind_ == PackageKind::Legacy;
        if (problem_.checking.protocol == CheckerProtocol::Testlib)
            refuse("its checker follows testlib's protocol");
        for (const auto& test : problem_.tests) {
            const TestSettings& settings = test.settings;
            if (settings.comparison.style != ComparisonOptions::Style::Tokens)
                refuse("its outputs are compared by another platform's rules");
            if (!settings.has_printed_answer() || !settings.has_no_effects())
                refuse(test.name + " checks more than standard output");
            if (settings.comparison.allows_prompts || settings.presentation_credit > 0)
                refuse("it allows prompts, or gives credit for presentation");
        }
        if (problem_.kind->traits.has_harness || problem_.course.build != BuildTool::None ||
            !problem_.libraries.empty())
            refuse("it has a driver, libraries, or programs that build themselves");
        if (problem_.course.extra_points() > 0 || !problem_.course.forbidden_names.empty())
            warn("the format has no checks and no forbidden names");
        if (is_legacy && problem_.checking.passes > 1) refuse("it is multi-pass");
        if (!problem_.allowances.empty())
            warn("the format has no allowances, so every language gets the same limits");
        if (!problem_.flags.empty()) warn("the format has no compiler flags");
        if (!is_legacy) return;
        warn("the legacy format has no time limit, so other judges infer one in place of " +
             describe(problem_.limits.time));
        if (!problem_.languages.empty()) warn("the legacy format cannot restrict languages");
        if (!problem_.visualizer.empty()) warn("the legacy format has no output visualizer");
    }

    void add_program(const fs::path& folder, const fs::path& path) {
        const Source source = engine_.sources().helper(path, problem_);
        for (const auto& file : source.files)
            bundle_.add_text(folder / flat_name(file.original_name), with_flat_kit(file),
                             source.language->is_script);
    }

    void add_harness(const ExportedHarness& harness) {
        if (harness.is_withheld) {
            bundle_.add_text(fs::path("include/default") / withheld_driver_notice,
                             "Your teacher's driver runs your code. It is not part of this copy.\n");
            warn(
                "the driver stays out, so this copy cannot judge programs. Put one that students may read in "
                "attachments/");
        }
        for (const auto& [name, file] : harness.files) bundle_.add_copy(name, file);
    }

    void add_checkers() {
        const auto programs = checking_programs(problem_);
        if (kind_ == PackageKind::Legacy) {
            for (const auto& path : programs) add_program("output_validators" / path.stem(), path);
            return;
        }
        if (problem_.checkers.size() > 1 || (is_standard() && programs.size() > 1))
            refuse("it has several checkers");
        if (!programs.empty()) add_program("output_validator", programs[0]);
        if (programs.size() > 1) add_program("interactor", programs[1]);
        if (kind_ == PackageKind::Public && !programs.empty())
            log::note(problem_.id +
                      ": students can read the checker, so see that it does not solve the problem");
    }

    void add_test(const std::string& name, const TestData& data) {
        const fs::path path = fs::path("data") / name;
        bundle_.add(path.string() + ".in", data.input);
        if (!name.starts_with("invalid_input/")) bundle_.add(path.string() + ".ans", data.answer);
        for (const auto& file : data.files)
            bundle_.add(fs::path(path.string() + ".files") / file.name, file.content);
        TestSettings exported = data.settings;
        if (checking_programs(problem_).empty()) {
            if (is_standard() && std::exchange(exported.comparison.final_newline_optional, false))
                bundle_.add_text(path.string() + ".ans", data.answer.text() + "\n");
            exported.checker_arguments = exported.comparison.as_arguments();
        }
        const std::string settings = test_yaml(exported, kind_ == PackageKind::Legacy);
        if (kind_ != PackageKind::Legacy) {
            if (!settings.empty()) bundle_.add_text(path.string() + ".yaml", settings);
            return;
        }
        if (!data.settings.hint.empty()) bundle_.add_text(path.string() + ".hint", data.settings.hint + "\n");
        if (!data.settings.description.empty())
            bundle_.add_text(path.string() + ".desc", data.settings.description + "\n");
        if (!data.files.empty() || !data.settings.submission_arguments.empty())
            refuse(name + " has arguments or files");
        if (legacy_settings_.try_emplace(path.parent_path(), settings).first->second != settings)
            refuse(name + " has other settings than its folder");
    }

    [[nodiscard]] std::string exported_name(const TestCase& test) const {
        if (test.is_public) {
            const bool stays = test.name.starts_with("sample/") ||
                               (kind_ == PackageKind::Complete && test.name.starts_with("secret/"));
            return stays ? test.name : "sample/" + replace_all(test.name, "/", "-");
        }
        return test.name.starts_with("secret/") ? test.name : "secret/" + test.name;
    }

    void add_whole_test(const PreparedTest& test) {
        const std::string name = exported_name(test.source);
        add_test(name, test.data);
        for (const auto& [ending, file] : test.source.stand_ins) {
            if (kind_ != PackageKind::Legacy || ending == ".interaction") {
                bundle_.add_copy("data/" + name + ending, file);
            } else {
                warn("the legacy format has no " + ending + " file, so students will see the real " + name);
            }
        }
    }

    void add_public_test(const PreparedTest& test) {
        const std::string name = exported_name(test.source);
        const auto& stand_ins = test.source.stand_ins;
        if (stand_ins.contains(".interaction"))
            bundle_.add_copy("data/" + name + ".interaction", stand_ins.at(".interaction"));
        const auto data = test_for_students(test);
        if (data) add_test(name, *data);
        if (!data)
            warn("students get only the dialogue of " + name +
                 ", and cannot run it; add an .in.download file");
        if (data && !stand_ins.empty())
            warn("students get other files in place of " + name +
                 "; see that the checker can work with them");
    }

    void add_requirements() {
        const std::string text = portable_requirements(problem_);
        if (!text.empty() && !is_standard()) bundle_.add_text("requirements.txt", text);
    }

    void add_tests(bool has_public_suite) {
        bool has_tests = has_public_suite;
        for (const auto& test : prepared_.tests) {
            if (test.data.settings.suite) continue;
            if (kind_ == PackageKind::Public && !test.source.is_public) continue;
            if (!test.failure.empty()) throw JudgeError(test.source.name + ": " + test.failure);
            if (kind_ == PackageKind::Public) {
                add_public_test(test);
            } else {
                add_whole_test(test);
            }
            has_tests = true;
        }
        if (!has_tests) throw InputError({problem_.root}, "has no public test to give to students");
        const bool has_case_points =
            !prepared_.weighted_suites.empty() || !problem_.suite_rules.case_points.empty();
        if (problem_.scoring && kind_ != PackageKind::Public && !has_case_points)
            add_groups(scoring_to_write(*problem_.scoring));
        for (const auto& [folder, settings] : legacy_settings_) {
            if (!settings.empty()) bundle_.add_text(folder / "testdata.yaml", settings);
        }
    }

    [[nodiscard]] ScoreGroup scoring_to_write(const ScoreGroup& scoring) const {
        if (!is_standard() || scoring.legacy.has_value() == (kind_ == PackageKind::Legacy)) return scoring;
        const auto converted = problem_.checking.score_is_required
                                   ? std::nullopt
                                   : in_other_version(scoring, problem_.test_names());
        if (!converted)
            refuse(std::string("only subtasks that give all or nothing, whatever happens in the others, "
                               "convert to the other version. ") +
                   (scoring.legacy ? "Add" : "Leave out") + " --format legacy");
        return *converted;
    }

    void add_groups(const ScoreGroup& group) {
        if (!group.test_points.empty()) refuse("it gives points to single tests");
        const fs::path folder = (fs::path("data") / group.name / "x").parent_path();
        if (kind_ == PackageKind::Legacy) {
            legacy_settings_[folder] += group_yaml(group);
        } else {
            bundle_.add_text(folder / "test_group.yaml", group_yaml(group));
        }
        for (const auto& below : group.groups) add_groups(below);
    }

    void add_example(const Example& example) {
        const std::string kind = example.name.substr(0, example.name.find('/'));
        const std::string folder = kind == "reference" || kind == "main" ? "accepted" : kind;
        if (kind_ == PackageKind::Legacy &&
            !is_one_of(folder,
                       "accepted partially_accepted wrong_answer time_limit_exceeded run_time_error")) {
            warn("the legacy format has no place for " + example.name);
            return;
        }
        const fs::path name = kind == "reference" ? "reference" + example.program.path.extension().string()
                                                  : example.program.path.filename().string();
        bundle_.add_template(fs::path("submissions") / folder / name, example.program.path,
                             problem_.constants);
    }

    void add_private_parts() {
        bundle_.add_template("include", problem_.root / "include", problem_.constants);
        for (const auto& path : problem_.validators) {
            try {
                if (path.extension() == ".ctd") throw UnknownLanguage("other judges know it by its ending");
                add_program("input_validators" / path.stem(), path);
            } catch (const UnknownLanguage&) {
                bundle_.add_template("input_validators" / path.filename(), path, problem_.constants);
            }
        }
        if (kind_ != PackageKind::Legacy && !problem_.visualizer.empty())
            add_program("output_visualizer", problem_.visualizer);
        if (kind_ == PackageKind::Complete) {
            for (const auto& call : problem_.stress_generators)
                add_program("generators" / call.program.stem(), call.program);
            if (problem_.reference)
                bundle_.add_template("reference" / problem_.reference->path.filename(),
                                     problem_.reference->path, problem_.constants);
            return;
        }
        for (const auto& example : problem_.examples) add_example(example);
        if (kind_ == PackageKind::Legacy) return;
        bundle_.add_copy("submissions/submissions.yaml", problem_.root / "submissions/submissions.yaml");
        bundle_.add_copy("solution", problem_.root / "solution");
        for (const auto* tests : {&problem_.authoring.invalid_inputs, &problem_.authoring.invalid_outputs,
                                  &problem_.authoring.valid_outputs}) {
            for (const auto& test : *tests) {
                add_test(test.name, read_stored_test(test));
                bundle_.add_copy("data/" + test.name + ".out", test.output_file);
            }
        }
    }

    const Engine& engine_;
    const PreparedProblem& prepared_;
    const Problem& problem_;
    PackageKind kind_;
    Bundle bundle_;
    /// The text of each folder's testdata.yaml.
    std::map<fs::path, std::string> legacy_settings_;
};

}  // namespace

std::string portable_requirements(const Problem& problem) {
    static const Pattern local(R"(\A\s*[-./~]|file:|@\s*[./]|\A\S*[/\\]\S*\.(whl|zip|tar\.gz))");
    std::string text;
    for (const std::string& line :
         split_lines(problem.requirements.empty() ? "" : text_of_file(problem.requirements))) {
        if (!local.is_in(line)) text += line + "\n";
    }
    return text;
}

void add_public_code(Bundle& bundle, const Problem& problem, const Languages& languages) {
    for (const auto& path : visible_entries(problem.root / "include")) {
        const std::string name = path.filename();
        const fs::path target = fs::path("include") / name;
        // No language of ours reads it, so we cannot tell whether it is a driver.
        if (name != "default" && languages.find(name) == nullptr) continue;
        if (holds_driver(problem, name, languages)) {
            bundle.add_text(target / withheld_driver_notice,
                            "Your teacher's driver runs your code. It is not part of this copy.\n");
            log::warning(problem.id + ": " + target.string() +
                         " holds a driver, which stays out, so this copy cannot judge those programs. Put "
                         "one that students may read in attachments/");
        } else {
            bundle.add_template(target, path, problem.constants);
            log::warning(problem.id + ": students can read " + target.string() +
                         ", which their programs need");
        }
    }
}

std::optional<TestData> test_for_students(const PreparedTest& test) {
    const fs::path input = test.source.input_for_students(StandInUse::Download);
    const fs::path answer = test.source.answer_for_students(StandInUse::Download);
    if (input == "/dev/null") return std::nullopt;
    TestData data = test.data;
    if (!input.empty()) data.input = Content::at(input);
    if (!answer.empty()) data.answer = answer == "/dev/null" ? Content() : Content::at(answer);
    return data;
}

Bundle export_package(const Engine& engine, const PreparedProblem& prepared, PackageKind kind,
                      bool needs_latex) {
    return PackageWriter(engine, prepared, kind).write(needs_latex);
}

}  // namespace judge
