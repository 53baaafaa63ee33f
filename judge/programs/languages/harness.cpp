#include "programs/languages/harness.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/hash.hpp"

namespace judge {

std::vector<SourceFile> Harness::files_in(const Language& language) const {
    // g++ could compile a C driver too, which is only wanted where there is no other.
    const bool has_own = std::ranges::any_of(files, [&](const fs::path& file) {
        return is_among(file.extension().native(), language.extensions);
    });
    std::vector<SourceFile> found;
    for (const auto& file : files) {
        const bool is_borrowed = is_among(file.extension().native(), language.also_compiles);
        if (!language.is_source(file) || (is_borrowed && has_own)) continue;
        found.push_back({file.filename(), file.filename(),
                         repair_encoding(read_input_file(file, Bytes::mib(4)), language.encoding),
                         SourceFile::Origin::Problem});
    }
    return found;
}

std::string language_part(const Installation& installation, const Language& language, const std::string& name,
                          const std::map<std::string, std::string>& values) {
    std::string text =
        read_input_file(installation.language_parts() / language.traits().name / name, Bytes::mib(1));
    for (const auto& [key, value] : values) text = replace_all(text, key, value);
    return text;
}

std::pair<std::string, std::string> split_call(std::string call, const Language& language) {
    while (call.ends_with(';')) call.pop_back();
    std::size_t end_of_steps = 0;
    int depth = 0;
    for (const Token& token : language.tokens(call)) {
        if (is_one_of(token.text, "( {")) ++depth;
        if (is_one_of(token.text, ") }")) --depth;
        if (token.text == ";" && depth == 0) end_of_steps = token.offset_in(call) + 1;
    }
    return {call.substr(0, end_of_steps), call.substr(end_of_steps)};
}

SourceFile& HarnessWriter::add(const std::string& name, std::string text, SourceFile::Origin origin) {
    std::erase_if(files, [&](const SourceFile& file) {
        return file.name == name && file.origin == SourceFile::Origin::Author;
    });
    return files.emplace_back(name, name, std::move(text), origin);
}

SourceFile& HarnessWriter::add_secret(const SourceFile& file) {
    const std::string name =
        "hidden_" + digest_of(file.text).hex.substr(0, 24) + fs::path(file.name).extension().string();
    SourceFile& added = add(name, file.text, SourceFile::Origin::Problem);
    added.original_name = file.name;
    return added;
}

void HarnessWriter::add_teachers_files_from(std::size_t first) {
    for (const SourceFile& file : std::span(teachers).subspan(std::min(first, teachers.size())))
        add(file.name, file.text, SourceFile::Origin::Problem);
}

void HarnessWriter::put_teachers_main_first() {
    std::ranges::stable_partition(teachers, [&](const SourceFile& file) {
        return language.compiles(file.name) && language.outline(file.name, file.text).start != Start::No;
    });
}

void HarnessWriter::rename_for_teachers_code() {
    const std::string wanted = harness.module + fs::path(files[0].name).extension().string();
    const auto asks_for_it = [&](const SourceFile& file) {
        return contains(file.text, wanted) || contains(file.text, "/" + harness.module) ||
               contains(file.text, "mod " + harness.module);
    };
    if (!has_file(files, wanted) && std::ranges::any_of(teachers, asks_for_it)) files[0].name = wanted;
}

}  // namespace judge
