#include "classroom/publish/statement_page.hpp"

#include <algorithm>

#include "authoring/statements.hpp"
#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "classroom/publish/statement_html.hpp"
#include "report/html.hpp"
#include "report/page_template.hpp"

namespace judge {
namespace {

/// In English if there is one.
fs::path find_statement(const Problem& problem) {
    std::vector<fs::path> found;
    for (const char* folder : {"statement", "problem_statement"}) {
        std::ranges::copy_if(
            visible_entries(problem.root / folder), std::back_inserter(found), [](const fs::path& file) {
                return is_statement(file.filename()) && is_one_of(file.extension().native(), ".md .tex");
            });
    }
    const auto english = std::ranges::find_if(
        found, [](const fs::path& file) { return is_one_of(file.stem().native(), "problem problem.en"); });
    if (english != found.end()) return *english;
    return found.empty() ? fs::path() : found[0];
}

/// A legacy package may give its title in the statement alone.
std::string title_of(const Problem& problem, const std::string& statement) {
    constexpr std::string_view lead = "\\problemname{";
    const std::size_t at = statement.find(lead);
    if (at == std::string::npos || problem.title != problem.id) return problem.title;
    return statement.substr(at + lead.size(), statement.find('}', at) - at - lead.size());
}

std::optional<std::string> latex_as_markdown(std::string latex, Scratch& scratch) {
    const auto pandoc = find_on_path("pandoc");
    if (pandoc.empty()) return std::nullopt;
    for (const std::string name : {"Input", "Output", "Interaction"})
        latex = replace_all(replace_all(latex, "\\begin{" + name + "}", "\\section*{" + name + "}"),
                            "\\end{" + name + "}", "");
    const OwnedFolder folder = scratch.make_folder();
    write_file(folder.path() / "problem.tex", latex);
    // The sandbox keeps \input from bringing in an editorial.
    const CommandResult result = run_command({pandoc[0], "--sandbox", "--from=latex",
                                              "--to=commonmark+tex_math_dollars+pipe_tables-raw_html",
                                              "--shift-heading-level-by=1", folder.path() / "problem.tex"});
    return result.exit_code == 0 ? std::optional(result.output) : std::nullopt;
}

std::string picture_in(const fs::path& folder, const fs::path& name) {
    const std::map<std::string, std::string> types{
        {".png", "png"}, {".jpg", "jpeg"}, {".jpeg", "jpeg"}, {".gif", "gif"}, {".svg", "svg+xml"}};
    const auto type = types.find(lowercase(name.extension().native()));
    const fs::path file = folder / name;
    if (type == types.end() || !fs::is_regular_file(file) ||
        !is_within(fs::canonical(file), fs::canonical(folder))) {
        log::warning(file.string() +
                     " cannot be shown in the statement's page; use a PNG, JPEG or SVG file beside it");
        return {};
    }
    return "data:image/" + type->second + ";base64," + to_base64(read_input_file(file, Bytes::mib(32)));
}

/// `stand_in` is empty if students may see the real text.
std::string sample_text(const fs::path& stand_in, const Content& real) {
    constexpr Bytes longest = Bytes::kib(8);
    if (stand_in == "/dev/null") return {};
    return clip((stand_in.empty() ? real : Content::at(stand_in)).start(longest * 2), longest.size());
}

void add_samples(const PreparedProblem& prepared, PageValues& page) {
    constexpr std::size_t most_samples = 10;
    std::size_t count = 0;
    for (const auto& test : prepared.tests) {
        const TestCase& source = test.source;
        if (!source.is_public || source.settings.kind->traits.answer == Answer::None || count == most_samples)
            continue;
        PageValues sample;
        if (source.stand_ins.contains(".interaction")) {
            sample.optional_text("interaction", sample_text(source.stand_ins.at(".interaction"), {}));
        } else {
            sample.optional_text("arguments", join(source.settings.submission_arguments, " "));
            sample.optional_text(
                "input", sample_text(source.input_for_students(StandInUse::Display), test.data.input));
            sample.optional_text(
                "output", sample_text(source.answer_for_students(StandInUse::Display), test.data.answer));
        }
        page.add("samples", sample.number("number", ++count));
    }
}

}  // namespace

std::optional<std::string> statement_page(const PreparedProblem& prepared, Scratch& scratch) {
    const Problem& problem = prepared.problem;
    const fs::path file = find_statement(problem);
    if (file.empty()) return std::nullopt;
    std::string text = replace_all(replace_all(read_input_file(file, Bytes::mib(4)), "{{nextsample}}", ""),
                                   "{{remainingsamples}}", "");
    for (const auto& [key, value] : statement_constants(problem)) text = replace_all(text, key, value);
    const auto markdown = file.extension() == ".tex" ? latex_as_markdown(text, scratch) : text;
    if (!markdown) {
        log::warning(file.string() + " gets no page: pandoc is missing, or cannot read it");
        return std::nullopt;
    }
    PageValues page;
    const std::string title = title_of(problem, text);
    page.text("title", title)
        .text("time", describe(problem.limits.time))
        .text("memory", describe(problem.limits.memory));
    page.text("statement", markdown_html(*markdown, [&](const std::string& name) {
                  return picture_in(file.parent_path(), name);
              }));
    add_samples(prepared, page);
    return plain_page(title, "statement.css", page.render("statement.html"));
}

}  // namespace judge
