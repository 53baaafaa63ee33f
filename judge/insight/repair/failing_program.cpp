#include "insight/repair/failing_program.hpp"

#include <algorithm>

#include "programs/toolchain/self_built.hpp"

namespace judge {
namespace {

std::vector<const JudgedTest*> in_order_of_use(const std::vector<JudgedTest>& tests,
                                               const std::function<bool(Verdict)>& is_wanted) {
    std::vector<const JudgedTest*> wanted;
    for (const JudgedTest& test : tests) {
        if (is_wanted(test.verdict)) wanted.push_back(&test);
    }
    std::ranges::stable_sort(wanted, {}, [](const JudgedTest* test) {
        return std::pair(!test->is_public, test->data.input.size());
    });
    return wanted;
}

}  // namespace

std::vector<const JudgedTest*> FailingProgram::tests_with(Verdict verdict) const {
    return in_order_of_use(tests, [&](Verdict other) { return other == verdict; });
}

std::vector<const JudgedTest*> FailingProgram::failed_tests() const {
    return in_order_of_use(tests, [](Verdict verdict) { return is_failure(verdict); });
}

const SourceFile* main_file_of(const Source& source) {
    if (!source.language->traits().has_statements) return nullptr;
    const SourceFile* longest = nullptr;
    for (const SourceFile& file : source.files) {
        if (file.origin != SourceFile::Origin::Author || file.is_unasked ||
            !source.language->compiles(file.name))
            continue;
        if (longest == nullptr || file.text.size() > longest->text.size()) longest = &file;
    }
    return longest != nullptr && Bytes::of(longest->text.size()) <= Bytes::kib(64) ? longest : nullptr;
}

Source with_main_text(Source source, std::string text) {
    source.files[static_cast<std::size_t>(main_file_of(source) - source.files.data())].text = std::move(text);
    return source;
}

}  // namespace judge
