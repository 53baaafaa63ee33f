#include "programs/toolchain/builder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "model/result_json.hpp"
#include "programs/languages/arrangement.hpp"
#include "programs/sandbox/host_limits.hpp"
#include "programs/toolchain/compiler_run.hpp"
#include "programs/toolchain/self_built.hpp"

namespace judge {
namespace {

constexpr std::size_t message_limit = 8000;

struct Compilation {
    bool succeeded = false;
    /// False if the outcome may depend on what no key covers: the host's load, or a library that is missing.
    bool repeatable = true;
    bool deserves_second_try = false;
    std::string message;
    std::vector<NamedContent> files;
};

/// Files that make a build faster, and change nothing else. Either may be empty.
struct ShortCuts {
    fs::path precompiled_header;
    fs::path prepared_folder;
};

Arguments compile_command(const Source& source, const Program& program) {
    Placeholders values = program.toolchain->placeholders();
    values.insert({{"{entry}", {program.entry}},
                   {"{flags}", program.flags},
                   {"{sources}", {}},
                   {"{jars}", {program.jars}}});
    for (const auto& file : source.files) {
        if (file.is_compiled) values["{sources}"].push_back(file.name);
    }
    return source.commands ? expand(source.commands->compile, values)
                           : source.language->syntax->compile_command(source, values);
}

Program plan(const Source& source, std::shared_ptr<const Toolchain> toolchain, const Limits& limits,
             BuildMode mode, const Confinement& confinement) {
    const Language& language = *source.language;
    Program program{.toolchain = std::move(toolchain), .entry = source.entry};
    program.run = source.commands ? source.commands->run : language.run;
    program.environment = source.environment;
    program.flags = source.flags.value_or(language.flags);
    // Sanitizers cannot be linked statically.
    program.sanitized = contains(join(program.flags, " "), "-fsanitize=");
    program.checks_leaks = !source.may_leak && asks_for_leak_check(program.flags);
    if (mode != BuildMode::Dynamic && !program.sanitized && source.libraries.empty() &&
        !is_among("-c", program.flags))
        std::ranges::copy(language.link, std::back_inserter(program.flags));
    std::ranges::copy(program.toolchain->found_flags, std::back_inserter(program.flags));

    for (const auto& library : source.libraries) {
        if (library.ends_with(".jar")) {
            program.jars += ":" + library;
        } else {
            program.flags.push_back(library);
        }
    }

    KeyBuilder key("build 2");
    key.add("toolchain", program.toolchain->identity).add("compile", compile_command(source, program));
    if (!program.environment.empty()) key.add("own environment", program.environment);
    key.add("run", program.run).add("entry", program.entry).add("flags", program.flags);
    key.add("environment", program.toolchain->language.environment)
        .add("compiler environment", language.compiler_environment);
    key.add("readable", program.toolchain->readable_when_compiling).add("layers", confinement.layer_names());
    key.add("overhead", language.overhead.count).add("capped", language.cap_address_space ? 1 : 0);
    key.add("time", limits.time.count()).add("memory", limits.memory.count);
    key.add("driver", source.has_driver ? 1 : 0).add("executable", source.executable);
    if (source.may_leak) key.add("may leak", 1);
    if (language.starts_processes) key.add("starts processes", 1);
    if (language.reads_proc) key.add("reads proc", 1);
    for (const auto& file : source.files) key.add("name", file.name).add("text", file.text);
    program.key = key.finish();
    return program;
}

void collect(const Store& store, const fs::path& root, const fs::path& relative,
             std::vector<NamedContent>& files) {
    for (const auto& entry : visible_entries(root / relative)) {
        const fs::file_status status = fs::symlink_status(entry);
        if (fs::is_directory(status)) collect(store, root, relative / entry.filename(), files);
        if (fs::is_regular_file(status))
            files.push_back({relative / entry.filename(), store.keep(Content::at(entry))});
    }
}

/// What a build has left, and the hidden files that it was given.
std::vector<NamedContent> files_after_build(const Store& store, const Source& source,
                                            const fs::path& folder) {
    std::vector<NamedContent> files;
    collect(store, folder, "", files);
    for (const SourceFile& file : source.files) {
        const bool is_hidden = contains("/" + fs::path(file.name).lexically_normal().string(), "/.");
        if (is_hidden) files.push_back({file.name, store.keep(Content::of(file.text))});
    }
    return files;
}

Compilation compile(Runner& runner, const Store& store, const Source& source, const Program& program,
                    const Limits& limits, const ShortCuts& short_cuts) {
    const auto& [precompiled, prepared] = short_cuts;
    const OwnedFolder folder = runner.make_folder();
    for (const auto& file : source.files) {
        make_open_folders(folder.path(), fs::path(file.name).parent_path());
        Content::of(file.text).copy_to(folder.path() / file.name, 0755);
    }
    Compilation result{.succeeded = true};
    if (!(source.commands ? source.commands->compile : source.language->compile).empty()) {
        Arguments command = with_prepared_folder(compile_command(source, program), prepared);
        if (!precompiled.empty()) command.insert(command.end(), {"-include", precompiled});
        const HostFaults host;
        const auto [report, output] =
            run_compiler(runner, *program.toolchain, command, limits, folder.path(),
                         precompiled.empty() ? prepared : precompiled.parent_path());
        const std::string said = report.errors_start + output.start(Bytes::kib(16));
        result = {.succeeded = report.succeeded(),
                  .repeatable = report.exited() && !contains(said, "No such file") &&
                                !HostFaults::claims_a_kill(report),
                  .deserves_second_try = HostFaults::claims_a_kill(report),
                  .message = clip(trim(replace_all(said, folder.path().string() + "/", "")), message_limit)};
        host.check(report, folder.path());
        if (!report.exited())
            result.message = trim("The compiler " + describe_ending(report) + ".\n" + result.message);
    }
    if (result.succeeded && source.entry.empty()) return {.message = "No class has a main method."};
    if (result.succeeded) result.files = files_after_build(store, source, folder.path());
    if (result.succeeded && is_self_built(*source.language) && !pick_executable(source, result.files))
        return {.message = "The build made no executable."};
    if (source.has_driver && !source.language->is_interpreted()) {
        // The program could print the driver's source into its author's feedback.
        std::erase_if(result.files, [&](const NamedContent& file) { return source.is_source(file.name); });
    }
    const auto is_main = [](const NamedContent& file) {
        return file.name == "main" && file.content.start({2}) != "!<";
    };
    if (result.succeeded && program.run[0] == "{dir}/main" && std::ranges::none_of(result.files, is_main)) {
        return {.message =
                    "The compiler made no executable. Is there a main function, in package main for Go?"};
    }
    return result;
}

std::unique_ptr<Ledger> record_of(const Store& store, const Program& program) {
    return store.ledger(KeyBuilder("build record").add("key", program.key).finish());
}

std::string encode(const Compilation& compilation) {
    Json files = Json::array();
    for (const auto& file : compilation.files) {
        files.push_back(
            {std::vector<std::uint8_t>(file.name.begin(), file.name.end()), file.content.digest().hex});
    }
    return to_line(
        {{"succeeded", compilation.succeeded}, {"message", compilation.message}, {"files", files}});
}

std::optional<Compilation> decode(const Store& store, const std::optional<std::string>& record) {
    if (!record) return std::nullopt;
    const Json json = Json::parse(*record);
    Compilation compilation{.succeeded = json.at("succeeded"), .message = json.at("message")};
    for (const auto& file : json.at("files")) {
        auto content = store.find({file.at(1)});
        if (!content) return std::nullopt;
        // Names are kept as bytes, since JSON text would replace those that are not UTF-8.
        const auto name = file.at(0).get<std::vector<std::uint8_t>>();
        compilation.files.push_back({{name.begin(), name.end()}, *std::move(content)});
    }
    return compilation;
}

}  // namespace

Build Builder::build(Runner& runner, const Source& source, const Limits& limits, BuildMode mode) {
    const std::vector<Source> parts = source.language->syntax->shared_parts(source);
    if (parts.empty()) return build_whole(runner, source, limits, mode);
    Source rest = source;
    for (const Source& part : parts) {
        // One that fails by itself stays in the whole, whose messages are those that count.
        const auto built = build_whole(runner, part, limits, BuildMode::Trial).program;
        if (!built) continue;
        std::ranges::find(rest.files, part.entry, &SourceFile::name)->is_compiled = false;
        const std::string name = "judge-part-" + std::to_string(&part - parts.data()) + ".o";
        const Content object = std::ranges::find(built->files, "main", &NamedContent::name)->content;
        rest.files.push_back({name, name, object.text(), SourceFile::Origin::Judge});
    }
    return build_whole(runner, rest, limits, mode);
}

Build Builder::build_whole(Runner& runner, const Source& source, const Limits& limits, BuildMode mode) {
    Program program = plan(source, toolchain_for(runner, source), limits, mode, runner.confinement());
    const auto same_build = in_progress_.get(program.key);
    const std::scoped_lock lock(*same_build);

    const auto ledger = record_of(store_, program);
    auto compilation = may_reuse(program) ? decode(store_, ledger->find(program.key)) : std::nullopt;
    if (!compilation) {
        const HeaderSet leading = source.commands ? HeaderSet() : leading_headers(source);
        const fs::path precompiled = leading.empty() ? "" : headers_for(runner, source).find(leading);
        const fs::path prepared = precompiled.empty() && !source.commands
                                      ? prepared_for(program.toolchain).folder_for_build(runner)
                                      : "";
        compilation = compile(runner, store_, source, program, limits, {precompiled, prepared});
        // An error counts only from the plain command, whose messages also name the right files.
        if (!precompiled.empty() && mode != BuildMode::Trial &&
            (!compilation->succeeded || contains(compilation->message, precompiled.native()))) {
            compilation = compile(runner, store_, source, program, limits, {.prepared_folder = prepared});
        }
        if (!compilation->succeeded && compilation->deserves_second_try)
            compilation = compile(runner, store_, source, program, limits, {.prepared_folder = prepared});
        if (!compilation->succeeded) require_working_toolchain(runner, source, mode);
        if (compilation->repeatable) {
            ledger->add(program.key, encode(*compilation));
            const std::scoped_lock built_lock(mutex_);
            built_now_.insert(program.key);
        }
    }
    program.files = std::move(compilation->files);
    if (contains(join(program.run, " "), "{prepared}"))
        program.prepared_folder = prepared_for(program.toolchain).folder_if_ready();
    if (is_self_built(*source.language) && !program.files.empty()) {
        // The project's own flags may have asked for a sanitizer.
        program.sanitized = program.checks_leaks =
            contains(program.files.back().content.start(Bytes::kib(256)), "__asan_init");
    }
    return {compilation->succeeded ? std::make_shared<const Program>(std::move(program)) : nullptr,
            source.for_author(compilation->message)};
}

std::optional<Build> Builder::recall(Runner& runner, const Source& source, const Limits& limits) {
    // Only its files tell whether a project has a sanitizer.
    if (is_self_built(*source.language)) return std::nullopt;
    Program program =
        plan(source, toolchain_for(runner, source), limits, BuildMode::Normal, runner.confinement());
    const auto record = may_reuse(program) ? record_of(store_, program)->find(program.key) : std::nullopt;
    if (!record) return std::nullopt;
    const Json json = Json::parse(*record);
    return Build{
        json.at("succeeded").get<bool>() ? std::make_shared<const Program>(std::move(program)) : nullptr,
        source.for_author(json.at("message").get<std::string>())};
}

PreparedFiles& Builder::prepared_for(const std::shared_ptr<const Toolchain>& toolchain) {
    const std::scoped_lock lock(mutex_);
    return prepared_.try_emplace({toolchain->identity, toolchain->language.id}, store_, scratch_, toolchain)
        .first->second;
}

bool Builder::may_reuse(const Program& program) {
    const std::scoped_lock lock(mutex_);
    return reuse_earlier_ || built_now_.contains(program.key);
}

std::shared_ptr<const Toolchain> Builder::toolchain_for(Runner& runner, const Source& source) {
    if (source.commands)
        return toolchains_.for_shell(*source.language, source.commands->more_languages, runner);
    Arguments flags = source.flags.value_or(Arguments{});
    append(flags, source.libraries);
    if (source.tests_language) append(flags, source.tests_language->flags);
    return toolchains_.get(*source.language, runner, flags);
}

PrecompiledHeaders& Builder::headers_for(Runner& runner, const Source& source) {
    const auto toolchain = toolchain_for(runner, source);
    const Arguments flags = source.flags.value_or(source.language->flags);
    const std::scoped_lock lock(mutex_);
    return headers_.try_emplace({toolchain->identity, flags}, store_, scratch_, toolchain, flags)
        .first->second;
}

// An error is the author's only if the same toolchain and flags can build a correct program just now.
void Builder::require_working_toolchain(Runner& runner, const Source& source, BuildMode mode) {
    const Language& language = *source.language;
    if (language.sample.empty() && !is_self_built(language)) return;
    Source sample =
        is_self_built(language) ? sample_project(source) : source_from_text(language, language.sample);
    sample.flags = source.flags;
    const Limits limits = usual_compiler_limits;
    const Program program = plan(sample, toolchain_for(runner, sample), limits, mode, runner.confinement());
    if (const std::scoped_lock lock(mutex_); proven_.contains(program.key)) return;
    const Compilation control =
        compile(runner, store_, sample, program, limits,
                {.prepared_folder = prepared_for(program.toolchain).folder_for_build(runner)});
    if (!control.succeeded) {
        throw JudgeError("the " + language.name + " toolchain cannot build a correct program:\n" +
                         control.message);
    }
    const std::scoped_lock lock(mutex_);
    proven_.insert(program.key);
}

}  // namespace judge
