#include "fuzz/fuzzer.hpp"
#include "insight/review/code_marks.hpp"
#include "problems/kinds/case_reports.hpp"
#include "programs/languages/c/c.hpp"
#include "programs/languages/encoding.hpp"
#include "programs/languages/forbidden.hpp"
#include "programs/languages/outline.hpp"
#include "programs/languages/python/python.hpp"
#include "programs/languages/structure.hpp"
#include "support/languages.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    const std::string text = data.ConsumeRemainingBytesAsString();
    static const auto frameworks = load_frameworks(built_in_languages());
    for (const auto& framework : frameworks) read_case_report(text, *framework);
    for (const char* name : {"a.py", "a.c"}) marks_of({{name, text}}, built_in_languages());
    for (const Language& language : built_in_languages().all()) {
        has_legacy_literal(text, language.encoding, language.notation);
        repair_encoding(text, language.encoding);
        std::ignore = language.outline("a" + language.extensions.at(0), text);
        with_word_renamed(text, language.notation, "sort", "other");
        line_of_joined_word(text, language.notation);
        const Structure code(text, language);
        CandidateList list(code);
        language.syntax->add_edits(code, list);
        for (const auto& candidate : list.take()) {
            for (const auto& edit : candidate.edits)
                require(edit.offset <= text.size() && edit.length <= text.size() - edit.offset);
        }
    }
}
