#include "authoring/bundle.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"

namespace judge {
namespace {

struct NewFlags {
    std::string kind;
    std::string name;
    std::string problem_kind;
    SharedFlags shared;
};

ExitCode create_of_kind(Console& console, const NewFlags& flags, const fs::path& folder) {
    if (flags.kind != "problem") throw InputError("--kind is for 'judge new problem'");
    Bundle bundle;
    const std::string name = fs::weakly_canonical(fs::absolute(folder)).filename();
    bundle.add_template("", Installation::of_this_program().templates() / "kinds" / flags.problem_kind,
                        {{"'@NAME@'", yaml_text(name)}});
    bundle.write_new(folder);
    const std::string path = one_line(shell_quote(folder.native()));
    console.print("Wrote a working example to " + path + ". Try:\n  judge verify " + path + "\n");
    return ExitCode::Success;
}

ExitCode create(const NewFlags& flags) {
    Console console(flags.shared);
    const fs::path folder = (fs::path(flags.name) / "").parent_path();
    if (folder.empty() || folder.extension() == ".zip") throw InputError("NAME is the folder to make");
    const fs::path templates = Installation::of_this_program().templates();
    const bool is_problem = flags.kind == "problem";
    if (!flags.problem_kind.empty()) return create_of_kind(console, flags, folder);
    const std::string name = yaml_text(fs::weakly_canonical(fs::absolute(folder)).filename());
    Bundle bundle;
    bundle.add_template(is_problem ? "" : "maximum", templates / "problem",
                        {{"'@NAME@'", is_problem ? name : "Maximum"}, {"'@UUID@'", make_uuid()}});
    if (!is_problem) bundle.add_template("", templates / "assignment", {{"'@NAME@'", name}});
    bundle.write_new(folder);
    const std::string path = one_line(shell_quote(folder.native()));
    console.print(
        "Wrote a working example to " + path + ". Try:\n  judge verify " + path + "\n" +
        (is_problem ? "  judge stress " + path + " " + path + "/submissions/wrong_answer/starts_at_zero.cpp\n"
                    : "  judge grade " + path + " " + path + "/class --out graded\n"));
    return ExitCode::Success;
}

}  // namespace

Command new_command_line() {
    const auto flags = std::make_shared<NewFlags>();
    return {"new",
            "Start a problem or an assignment from a working example",
            "judge new problem maximum\n  judge new assignment lab3",
            {{"KIND", &flags->kind, "What to start", {"problem", "assignment"}},
             {"NAME", &flags->name, "The folder to make"},
             {"--kind",
              &flags->problem_kind,
              "The kind of problem (default: standard input and output)",
              {"files", "dialogue", "calls", "driver", "unit-tests", "make", "checker", "subtasks",
               "interactive"}}},
            [flags] { return create(*flags); }};
}

}  // namespace judge
