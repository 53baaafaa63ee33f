#include "fuzz/fuzzer.hpp"
#include "insight/repair/c_edits.hpp"
#include "insight/repair/python_edits.hpp"
#include "insight/review/code_marks.hpp"
#include "problems/formats/unit_cases.hpp"
#include "programs/languages/encoding.hpp"
#include "programs/languages/forbidden.hpp"
#include "programs/languages/outline.hpp"
#include "programs/languages/structure.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    const std::string text = data.ConsumeRemainingBytesAsString();
    for (const char* ending : {".rs", ".cs", ".pas"}) outline_source(text, Syntax::Other, ending, false);
    for (const char* ending : {".js", ".cs", ".pas", ".hs", ".rb"})
        find_forbidden_use(text, Syntax::Other, ending, {"sort"});
    for (const char* name : {"a.py", "a.java", "a.cpp"}) unit_cases_in(name, text);
    for (const Encoding encoding : {Encoding::Utf8, Encoding::Utf8UnlessDeclared}) {
        has_legacy_literal(text, encoding);
        repair_encoding(text, encoding);
    }
    for (const char* name : {"a.py", "a.c"}) marks_of({{name, text}});
    for (const Syntax syntax : {Syntax::C, Syntax::Java, Syntax::Python}) {
        outline_source(text, syntax, "", false);
        find_forbidden_use(text, syntax, "", {"sort"});
        const Structure code(text, syntax);
        CandidateList list(code);
        if (syntax == Syntax::Python) {
            add_python_expression_edits(code, list);
            add_python_statement_edits(code, list);
        } else {
            add_c_expression_edits(code, list);
            add_c_statement_edits(code, list);
        }
        for (const auto& candidate : list.take()) {
            for (const auto& edit : candidate.edits)
                require(edit.offset <= text.size() && edit.length <= text.size() - edit.offset);
        }
    }
}
