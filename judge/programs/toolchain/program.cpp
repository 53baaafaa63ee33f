#include "programs/toolchain/program.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

Placeholders run_placeholders(const Program& program, const fs::path& folder, Bytes memory) {
    const Bytes heap =
        std::max({memory - program.toolchain->language.overhead, Bytes{memory.count / 2}, Bytes::mib(20)});
    // From JDK 23 on, the collector grows the heap to its maximum before it frees old garbage.
    const Bytes roomy_heap = program.toolchain->java_version >= 23 ? heap : memory + Bytes::gib(4);
    // The JVM accepts no larger stack.
    const Bytes stack = std::min(memory, Bytes::gib(1));
    Placeholders values = program.toolchain->placeholders();
    values.insert({{"{dir}", {folder}},
                   {"{entry}", {program.entry}},
                   {"{flags}", program.flags},
                   {"{jars}", {program.jars}},
                   {"{memory}", {std::to_string(memory.in_mib())}},
                   {"{heap}", {std::to_string(heap.in_mib())}},
                   {"{roomy_heap}", {std::to_string(roomy_heap.in_mib())}},
                   {"{stack}", {std::to_string(stack.in_mib())}},
                   {"{stack_kib}", {std::to_string(stack.in_kib())}}});
    return values;
}

Policy policy_for(const Program& program, const Invocation& invocation) {
    if (invocation.limits.may_start_processes) return Policy::Processes;
    if (program.toolchain->language.starts_processes || invocation.may_fork) return Policy::ProcessTree;
    return program.checks_leaks ? Policy::WithLeakCheck : Policy::OneProcess;
}

/// Numbers and money as in the United States, if the host has that locale. Sorting stays the same everywhere.
Arguments locale_environment() {
    const locale_t english = newlocale(LC_ALL_MASK, "en_US.UTF-8", nullptr);
    if (english == nullptr) return {};
    freelocale(english);
    return {"LC_MONETARY=en_US.UTF-8", "LC_NUMERIC=en_US.UTF-8"};
}

/// The limit on core dumps may not be changed, and a small quarantine keeps freed memory from counting.
Arguments sanitizer_environment(const Program& program) {
    const std::string shared = "_OPTIONS=disable_coredump=0";
    const std::string for_hints = ":detect_leaks=0:handle_abort=1:handle_sigill=1:malloc_context_size=2";
    return {"ASAN" + shared + ":print_legend=0:quarantine_size_mb=32" +
                (program.checks_leaks ? ":detect_leaks=1" : for_hints),
            "LSAN" + shared, "UBSAN" + shared, "TSAN" + shared};
}

}  // namespace

bool asks_for_leak_check(const Arguments& flags) {
    return std::ranges::any_of(flags, [](const std::string& flag) {
        return flag.starts_with("-fsanitize=") && (contains(flag, "address") || contains(flag, "leak"));
    });
}

Arguments with_prepared_folder(Arguments command, const fs::path& folder) {
    if (folder.empty())
        std::erase_if(command, [](const std::string& word) { return contains(word, "{prepared}"); });
    return expand(command, {{"{prepared}", {folder}}});
}

std::vector<std::string> fixed_environment(const Toolchain& toolchain, const fs::path& home) {
    Arguments path = toolchain.more_tools;
    append(path, {toolchain.tool.parent_path(), "/usr/bin", "/bin"});
    return {"PATH=" + join(path, ":"), "LANG=C.UTF-8",           "TZ=UTC0", "USER=student",
            "HOME=" + home.string(),   "TMPDIR=" + home.string()};
}

void make_open_folders(fs::path root, const fs::path& relative) {
    for (const auto& part : relative) {
        root /= part;
        if (fs::create_directory(root)) fs::permissions(root, static_cast<fs::perms>(0755));
    }
}

Stage::Stage(Runner& runner, const Program& program, StageUse use) : runner_(runner), program_(program) {
    const auto fill = [&](const fs::path& folder) {
        for (const auto& file : program.files) {
            make_open_folders(folder, fs::path(file.name).parent_path());
            file.content.copy_to(folder / file.name, 0755);
        }
    };
    const Language& language = program.toolchain->language;
    const auto needs_no_place = [&](const NamedContent& file) {
        return file.name == "main" || language.is_source(file.name);
    };
    const bool is_bare = use == StageUse::FreshAndBare && program.run == Arguments{"{dir}/main"} &&
                         std::ranges::all_of(program.files, needs_no_place);
    if (use == StageUse::ReadOnly || is_bare) program_folder_ = runner.kept_folder(program.key, fill);
    if (use != StageUse::ReadOnly || program_folder_.empty()) fresh_ = runner.make_folder();
    if (!program_folder_.empty()) return;
    program_folder_ = fresh_.path();
    fill(program_folder_);
}

fs::path Stage::add_file(const std::string& name, const Content& content) {
    add_folder(fs::path(name).parent_path());
    fs::path path = folder() / name;
    fs::remove(path);
    content.copy_to(path, 0755);
    return path;
}

fs::path Stage::add_folder(const fs::path& name) {
    make_open_folders(folder(), name);
    return folder() / name;
}

RunRequest Stage::request_for(const Invocation& invocation) const {
    const Toolchain& toolchain = *program_.toolchain;
    const Limits& limits = invocation.limits;
    const fs::path writable = limits.may_write_files ? folder() : invocation.temporary_folder;
    const fs::path home = writable.empty() ? folder() : writable;
    Placeholders values = run_placeholders(program_, program_folder_, limits.memory);
    values["{tmp}"] = {home};
    const Duration cpu = scaled(limits.time, invocation.kill_factor);
    RunRequest request{
        .command = expand(with_prepared_folder(program_.run, program_.prepared_folder), values),
        .environment = invocation.environment,
        .folder = folder(),
        .writable = writable,
        .readable = toolchain.readable_when_running,
        .reads_own_proc = program_.sanitized || toolchain.language.reads_proc,
        .is_judged = invocation.is_judged,
        .keyboard = invocation.keyboard,
        .policy = policy_for(program_, invocation),
        .stop_at = invocation.stop_at,
        .limits = {.cpu = cpu,
                   .wall = (invocation.kill_factor > close_call_factor ? cpu : limits.time) * 2 + 1s +
                           invocation.extra_wall,
                   .memory = limits.memory,
                   .output = limits.output,
                   .streams = limits.output,
                   .cap_address_space = toolchain.language.cap_address_space && !program_.sanitized,
                   .forgive_core_wait = invocation.company == Company::Alone}};
    if (!program_.prepared_folder.empty()) request.readable.push_back(program_.prepared_folder);
    if (program_folder_ != folder()) request.readable.push_back(program_folder_);
    if (limits.may_start_processes) append(request.readable, {"/bin", "/usr/bin", "/usr/libexec"});
    if (toolchain.language.forks_runs) request.interpreter_words = request.command.size();
    append(request.command, invocation.arguments);
    static const Arguments locale = locale_environment();
    append(request.environment, fixed_environment(toolchain, home));
    append(request.environment, locale);
    if (invocation.keyboard != Keyboard::None) append(request.environment, {"TERM=dumb", "NO_COLOR=1"});
    append(request.environment, program_.environment);
    append(request.environment, expand(toolchain.language.environment, values));
    if (program_.sanitized) append(request.environment, sanitizer_environment(program_));

    return request;
}

RunReport Stage::with_short_paths(RunReport report) const {
    const std::string prefix = folder().string() + "/";
    for (Wait& wait : report.waits) {
        // Few programs have such a path among their errors before they wait.
        if (!contains(report.errors_start, prefix)) break;
        wait.errors =
            Bytes::of(replace_all(report.errors_start.substr(0, wait.errors.size()), prefix, "").size());
    }
    for (std::string* errors : {&report.errors_start, &report.errors_end})
        *errors = replace_all(*errors, prefix, "");
    return report;
}

RunOutcome Stage::run(const Invocation& invocation) {
    RunOutcome outcome = runner_.run(request_for(invocation), invocation.input, invocation.company);
    return {with_short_paths(std::move(outcome.report)), outcome.output};
}

RunOutcome run_program(Runner& runner, const Program& program, const Invocation& invocation,
                       const std::vector<NamedContent>& files) {
    Stage stage(runner, program,
                files.empty() && !invocation.limits.may_write_files ? StageUse::ReadOnly : StageUse::Fresh);
    for (const auto& file : files) stage.add_file(file.name, file.content);
    return stage.run(invocation);
}

}  // namespace judge
