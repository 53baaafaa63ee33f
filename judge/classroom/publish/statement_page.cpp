#include "classroom/publish/statement_page.hpp"

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <ranges>

#include "authoring/statements.hpp"
#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/pattern.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "report/html.hpp"
#include "report/page_template.hpp"
#include "report/style.hpp"

// conda-forge's cmark-gfm-core-extensions.h, which declares this, includes a file that its package lacks.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace judge {
namespace {

constexpr const char* katex_file = "/usr/share/javascript/katex/katex.min.js";

/// KaTeX, and a call of it. Browsers draw its MathML without its fonts and styles.
std::string script_for_formulas(const fs::path& statement) {
    if (!fs::exists(katex_file)) {
        log::warning(
            statement.string() +
            ": its formulas stay in TeX, since KaTeX is missing. Install it with: apt install libjs-katex");
        return {};
    }
    return replace_all(Content::at(katex_file).text(), "<!--", "\\x3c!--") + R"(
for (const span of document.querySelectorAll(".formula"))
  katex.render(span.textContent, span, {output: "mathml", throwOnError: false, displayMode: span.matches(".apart")});
)";
}

/// The library writes a picture's name as part of a URL, in an attribute.
std::string file_name_in_url(const std::string& url) {
    const std::string text = replace_all(replace_all(url, "&#x27;", "'"), "&amp;", "&");
    std::string name;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string byte = text[at] == '%' ? from_hexadecimal(lowercase(text.substr(at + 1, 2))) : "";
        name += byte.empty() ? text.substr(at, 1) : byte;
        if (!byte.empty()) at += 2;
    }
    return name;
}

/// Markdown wants angle brackets around a name with spaces, which people leave out.
std::string with_bracketed_pictures(std::string markdown) {
    static const Pattern picture(R"(!\[[^\]\n]*\]\(\K[^()<>"\n]* [^()<>"\n]*\.\w{3,4}(?=\)))");
    const auto matches = picture.find_all(markdown);
    for (const auto& match : std::views::reverse(matches))
        markdown.insert(match.end, ">").insert(match.begin, "<");
    return markdown;
}

/// Replaces what stands between each `open` and the next `close`.
std::string with_parts_changed(const std::string& text, std::string_view open, std::string_view close,
                               const std::function<std::string(const std::string&)>& change) {
    std::string changed;
    std::size_t at = 0;
    while (true) {
        const std::size_t begin = text.find(open, at);
        const std::size_t end = begin == std::string::npos ? begin : text.find(close, begin + open.size());
        if (end == std::string::npos) return changed + text.substr(at);
        changed +=
            text.substr(at, begin - at) + change(text.substr(begin + open.size(), end - begin - open.size()));
        at = end + close.size();
    }
}

/// The length of the formula in dollar signs that starts the text, or 0. None spans a paragraph or code.
std::size_t formula_length(std::string_view text) {
    constexpr std::size_t longest = 4000;
    const std::string_view mark = text.starts_with("$$") ? "$$" : "$";
    text = text.substr(0, longest);
    const std::size_t end = text.find(mark, mark.size());
    if (end == std::string_view::npos) return 0;
    const std::string_view tex = text.substr(0, end);
    const bool ends_at_a_price = mark == "$" && end + 1 < text.size() && is_digit(text[end + 1]);
    const bool is_broken =
        contains(tex, "`") || contains(tex, "\n\n") || tex.ends_with('\\') || ends_at_a_price;
    return is_broken ? 0 : end + mark.size();
}

/// Formulas and what looks like HTML, taken out of the Markdown so that the library leaves them alone.
class SetAside {
public:
    std::string take_out(std::string_view markdown) {
        std::string text;
        while (!markdown.empty()) {
            std::size_t length = markdown.starts_with('$') ? formula_length(markdown) : 0;
            const bool is_link = markdown.starts_with("<http") || text.ends_with("](");
            if (markdown.starts_with('<') && !is_link) length = 1;
            if (markdown.starts_with(open_)) length = open_.size();
            if (length > 0) {
                text += open_ + std::to_string(pieces_.size()) + close_;
                pieces_.emplace_back(markdown.substr(0, length));
            } else {
                length = markdown.starts_with("\\$") || markdown.starts_with("\\<") ? 2 : 1;
                text += markdown.substr(0, length);
            }
            markdown.remove_prefix(length);
        }
        return text;
    }

    [[nodiscard]] std::string put_back(const std::string& html) const {
        const auto as_text = [&](const std::string& part) {
            return with_parts_changed(part, open_, close_,
                                      [&](const std::string& number) { return escaped(piece(number)); });
        };
        std::string page = with_parts_changed(html, "<code", "</code>", [&](const std::string& code) {
            return "<code" + as_text(code) + "</code>";
        });
        page = with_parts_changed(page, "<", ">",
                                  [&](const std::string& tag) { return "<" + as_text(tag) + ">"; });
        return with_parts_changed(page, open_, close_,
                                  [&](const std::string& number) { return as_formula(piece(number)); });
    }

private:
    [[nodiscard]] std::string_view piece(const std::string& number) const {
        // A character reference can spell the marks too.
        const auto index = static_cast<std::size_t>(parse_integer(number).value_or(-1));
        return index < pieces_.size() ? pieces_[index] : std::string_view();
    }

    static std::string as_formula(std::string_view piece) {
        if (!piece.starts_with('$')) return escaped(piece);
        const std::size_t mark = piece.starts_with("$$") ? 2 : 1;
        return std::string("<span class=\"formula") + (mark == 2 ? " apart\">" : "\">") +
               escaped(piece.substr(mark, piece.size() - (2 * mark))) + "</span>";
    }

    /// Characters for private use.
    std::string open_ = "\uE000";
    std::string close_ = "\uE001";
    std::vector<std::string> pieces_;
};

std::string plain_markdown_html(const std::string& text) {
    static std::once_flag registered;
    std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
    const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                        cmark_parser_free);
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser.get(), text.data(), text.size());
    const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(cmark_parser_finish(parser.get()),
                                                                      cmark_node_free);
    const std::unique_ptr<char, void (*)(void*)> html(
        cmark_render_html(document.get(), CMARK_OPT_DEFAULT, nullptr), std::free);
    return html.get();
}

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
    constexpr std::string_view prefix = "\\problemname{";
    const std::size_t at = statement.find(prefix);
    if (at == std::string::npos || problem.title != problem.id) return problem.title;
    return statement.substr(at + prefix.size(), statement.find('}', at) - at - prefix.size());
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

std::string markdown_html(const std::string& markdown,
                          const std::function<std::string(const std::string&)>& picture) {
    const std::string text = with_parts_changed(to_utf8(without_bom(markdown)), "<!--", "-->",
                                                [](const std::string&) { return std::string(); });
    SetAside set_aside;
    const std::string html = set_aside.put_back(
        plain_markdown_html(set_aside.take_out(with_bracketed_pictures(replace_all(text, "\r\n", "\n")))));
    return with_parts_changed(html, "<img src=\"", "\"", [&](const std::string& name) {
        return "<img src=\"" + picture(file_name_in_url(name)) + "\"";
    });
}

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
    const std::string body = page.render("statement.html");
    return plain_page(title, "statement.css", body,
                      contains(body, "<span class=\"formula") ? script_for_formulas(file) : "");
}

}  // namespace judge
