#include "authoring/statements.hpp"

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

std::string as_latex(const fs::path& markdown, const Problem& problem) {
    std::string title;
    for (const char letter : problem.title)
        title += contains("#$%&_{}", {&letter, 1}) ? std::string("\\") + letter : std::string(1, letter);
    const std::string heading = "\\problemname{" + title + "}\n\n";
    const auto pandoc = find_on_path("pandoc");
    const CommandResult result =
        pandoc.empty()
            ? CommandResult{1}
            : run_command({pandoc[0], "--from=commonmark+tex_math_dollars+pipe_tables", "--to=latex",
                           "--no-highlight", "--wrap=preserve", fs::absolute(markdown)});
    if (result.exit_code != 0) {
        log::warning(problem.id +
                     ": the statement must be LaTeX, and without pandoc its Markdown is only quoted");
        return heading + "\\begin{verbatim}\n" + read_input_file(markdown, Bytes::mib(4)) +
               "\\end{verbatim}\n";
    }
    log::warning(problem.id +
                 ": the statement must be LaTeX, so pandoc converted its Markdown; read it over");
    // Judges wrap a statement in a class of their own, which knows none of pandoc's macros.
    return heading + "\\providecommand{\\tightlist}{}\n\\providecommand{\\hypertarget}[2]{#2}\n\n" +
           replace_all(result.output, "\\subsection{", "\\section*{");
}

std::string without_comments(const fs::path& file) {
    const bool is_latex = file.extension() == ".tex";
    const std::string text = replace_all(read_input_file(file, Bytes::mib(32)), "\\%", "");
    std::string kept;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t comment = text.find(is_latex ? "%" : "<!--", at);
        kept += text.substr(at, comment - at);
        at = text.find(is_latex ? "\n" : "-->", comment);
    }
    return kept;
}

/// A picture is none: a statement may show the solution to a sample.
bool is_named_like_an_editorial(const fs::path& file) {
    if (is_one_of(lowercase(file.extension().native()), ".png .jpg .jpeg .gif .svg")) return false;
    return std::ranges::any_of(letter_runs(folded(file.native())), [](const std::string& word) {
        return word.starts_with("solution") || is_one_of(word, "editorial tutorial analysis");
    });
}

/// LaTeX lets a file's name leave out its ending.
bool mentions(const std::string& text, const fs::path& file) {
    return contains(text, file.filename().native()) || contains(text, "{" + file.stem().string() + "}") ||
           contains(text, "/" + file.stem().string() + "}");
}

/// Relative to the folder: the statements, and what they mention, directly or through another file.
std::set<fs::path> files_of_statements(const fs::path& folder) {
    std::set<fs::path> others;
    std::vector<fs::path> taken;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        const fs::path name = entry.path().lexically_relative(folder);
        if (!entry.is_regular_file()) continue;
        if (is_statement(name) && !name.has_parent_path()) {
            taken.push_back(name);
        } else {
            others.insert(name);
        }
    }
    for (std::size_t next = 0; next < taken.size(); ++next) {
        if (!is_one_of(taken[next].extension().native(), ".tex .md .html")) continue;
        const std::string text = without_comments(folder / taken[next]);
        std::erase_if(others, [&](const fs::path& other) {
            const bool is_needed = mentions(text, other) && !is_named_like_an_editorial(other);
            if (is_needed) taken.push_back(other);
            return is_needed;
        });
    }
    for (const auto& other : others)
        log::note((folder / other).string() + " stays out, as no part of the statement");
    return {taken.begin(), taken.end()};
}

void add_statement(Bundle& bundle, const Problem& problem, const fs::path& file,
                   const StatementOptions& options) {
    fs::path target = options.folder / file.filename();
    // Only the legacy format lets a name leave out its language.
    if (file.stem() == "problem") target.replace_filename("problem.en" + file.extension().string());
    if (file.extension() == ".pdf") {
        bundle.add_copy(target, file);
    } else if (file.extension() == ".md" && options.needs_latex) {
        std::string latex = as_latex(file, problem);
        for (const auto& [key, value] : problem.constants) {
            const std::string as_pandoc_writes_it =
                replace_all(replace_all(replace_all(key, "{", "\\{"), "}", "\\}"), "_", "\\_");
            latex = replace_all(latex, as_pandoc_writes_it, value);
        }
        bundle.add_text(target.replace_extension(".tex"), latex);
    } else {
        bundle.add_template(target, file, statement_constants(problem));
    }
}

}  // namespace

std::map<std::string, std::string> statement_constants(const Problem& problem) {
    std::map<std::string, std::string> constants = problem.constants;
    for (const auto& [key, value] : problem.constants)
        constants["\\constant" + key.substr(1, key.size() - 2)] = value;
    return constants;
}

bool is_statement(const fs::path& file) {
    if (!is_one_of(file.extension().native(), ".tex .md .html .pdf")) return false;
    const std::string stem = file.stem();
    return stem == "problem" ||
           (stem.starts_with("problem.") &&
            stem.substr(0, stem.find_first_of("-_")).size() == std::string_view("problem.en").size());
}

std::string text_of_statement(const Problem& problem) {
    std::vector<fs::path> files;
    for (const char* folder : {"statement", "problem_statement", "."}) {
        std::ranges::copy_if(
            visible_entries(problem.root / folder), std::back_inserter(files), [](const fs::path& file) {
                const bool is_loose =
                    is_one_of(lowercase(file.filename().native()),
                              "problem.txt statement.txt statement.md statement.tex statement.html");
                return fs::is_regular_file(file) &&
                       (is_loose || (is_statement(file) && file.extension() != ".pdf"));
            });
    }
    if (files.empty()) return {};
    const auto english =
        std::ranges::find(files, "problem.en", [](const fs::path& file) { return file.stem(); });
    std::string text = Content::at(english == files.end() ? files[0] : *english).start(Bytes::mib(1));
    for (const auto& [name, value] : statement_constants(problem)) text = replace_all(text, name, value);
    return text;
}

void add_statements(Bundle& bundle, const Problem& problem, const StatementOptions& options) {
    for (const auto& folder : {problem.root / "statement", problem.root / "problem_statement"}) {
        if (!fs::is_directory(folder)) continue;
        std::set<fs::path> names;
        for (const auto& file : visible_entries(folder)) names.insert(file.filename());
        if (options.is_for_class) names = files_of_statements(folder);
        for (const auto& name : names) {
            if (is_statement(name) && !name.has_parent_path()) {
                add_statement(bundle, problem, folder / name, options);
            } else {
                bundle.add_copy(options.folder / name, folder / name);
            }
        }
    }
    // Polygon keeps editorials beside its statements, so only these are taken.
    bundle.add_copy(options.folder / "problem.en.pdf", problem.root / "statements/.pdf/english/problem.pdf");
}

}  // namespace judge
