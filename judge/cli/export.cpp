#include <algorithm>

#include "authoring/package.hpp"
#include "classroom/publish/bundles.hpp"
#include "cli/console.hpp"

namespace judge {
namespace {

struct ExportFlags {
    std::string source;
    std::string out;
    std::string format;
    std::string platform;
    std::string judge_url;
    bool latex = false;
    bool force = false;
    SharedFlags shared;
};

struct Export {
    Bundle bundle;
    std::string usual_out;
    /// The files of zipped problems, which the bundle reads only when it is written.
    std::vector<std::shared_ptr<void>> unpacked;
};

Export export_for(const ExportFlags& flags, Engine& engine) {
    if (flags.platform.empty()) {
        if (is_assignment(flags.source))
            throw InputError("say whom the assignment is for, with --for; see 'judge export --help'");
        const PreparedProblem prepared = prepare(engine, flags.shared.load(flags.source, engine.languages()));
        const PackageKind kind = flags.format == "legacy" ? PackageKind::Legacy : PackageKind::Modern;
        return {export_package(engine, prepared, kind, flags.latex),
                prepared.problem.id + ".zip",
                {prepared.problem.unpacked}};
    }
    if (!flags.format.empty() || flags.latex)
        throw InputError("--format and --latex are for one problem, and do not go with --for");
    Assignment assignment =
        load_assignment(flags.source, engine.options().installation.problems(), engine.languages());
    std::vector<std::shared_ptr<void>> unpacked;
    for (auto& assigned : assignment.problems) {
        flags.shared.apply_to(assigned.problem);
        unpacked.push_back(assigned.problem.unpacked);
    }
    const ExportTarget& target = export_target_named(flags.platform);
    return {export_assignment(engine, assignment, target, flags.judge_url), target.name + target.ending,
            unpacked};
}

ExitCode write_export(const ExportFlags& flags) {
    Console console(flags.shared);
    Engine engine(console.engine_options());
    const Export made = export_for(flags, engine);
    const std::string out = flags.out.empty() ? made.usual_out : flags.out;
    made.bundle.write(out, flags.force ? Bundle::Replace::EarlierExport : Bundle::Replace::Nothing);
    console.print("Wrote " + one_line(out) + "\n");
    return ExitCode::Success;
}

}  // namespace

Command export_command_line() {
    const auto flags = std::make_shared<ExportFlags>();
    std::vector<std::string> targets;
    std::ranges::transform(export_targets(), std::back_inserter(targets), &ExportTarget::name);
    Command command{
        "export", "Write a standard package, a handout, or a bundle for classroom CI",
        "judge export pots --format legacy --out pots.zip\n  judge export assignment.yaml --for github --out "
        "starter-repository",
        flags->shared.after(
            {{"SOURCE", &flags->source, "A problem, or with --for an assignment"},
             {"--out PATH", &flags->out, "A folder, or a name that ends in .zip"},
             {"--format",
              &flags->format,
              "The version of the package format (default: 2025-09)",
              {"2025-09", "legacy"}},
             {"--latex", &flags->latex, "Convert Markdown statements to LaTeX, which BAPCtools requires"},
             {"--for", &flags->platform, "Whom the assignment is for", targets},
             {"--judge-url URL", &flags->judge_url,
              "Let a bundle download judge's tarball, in place of holding it"},
             {"--force", &flags->force, "Replace an earlier export, and files that are in the way"}}),
        [flags] { return write_export(*flags); }};
    std::erase_if(command.options, [](const Option& option) { return option.names == "--json"; });
    return command;
}

}  // namespace judge
