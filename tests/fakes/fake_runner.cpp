#include "fakes/fake_runner.hpp"

#include <csignal>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using Words = std::vector<std::string>;

/// What a compiler or a program would complain of.
struct Complaint : std::runtime_error {
    using std::runtime_error::runtime_error;
};

Words between(const std::string& text, const std::string& prefix, char end) {
    Words found;
    for (auto at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at + 1)) {
        const std::size_t start = at + prefix.size();
        found.push_back(text.substr(start, text.find(end, start) - start));
    }
    return found;
}

std::string text_at(const fs::path& file) {
    return read_untrusted_file(file, Bytes::mib(1));
}

std::string with_includes(const fs::path& root, const fs::path& file) {
    std::string text = text_at(file);
    for (const auto& name : between(text, "#include \"", '"')) {
        const fs::path beside = file.parent_path() / name;
        if (!fs::exists(beside) && !fs::exists(root / name)) throw Complaint(name + ": not found");
        text += with_includes(root, fs::exists(beside) ? beside : root / name);
    }
    return text;
}

std::string with_imports(const fs::path& root, const fs::path& file) {
    std::string text = text_at(file);
    for (const auto& module : between(text, "import ", '\n')) {
        const fs::path path = root / (replace_all(module, ".", "/") + ".py");
        if (!fs::exists(path)) throw Complaint("no module named " + module);
        text += with_imports(root, path);
    }
    return text;
}

void check_links(const std::string& text) {
    if (contains(text, "BROKEN")) throw Complaint("syntax error");
    for (const auto& name : between(text, "FROM_LIBRARY(", ')')) {
        if (name != "qsort") throw Complaint("undefined reference to " + name);
    }
    const Words definitions = between(text, "DEFINES(", ')');
    const std::set<std::string> defined(definitions.begin(), definitions.end());
    if (defined.size() < definitions.size()) throw Complaint("multiple definition");
    for (const auto& name : between(text, "NEEDS(", ')')) {
        if (!defined.contains(name)) throw Complaint("undefined reference to " + name);
    }
}

void compile_fake(const fs::path& folder, const std::string& language, const Words& sources) {
    std::string linked;
    int mains = 0;
    for (const auto& source : sources) {
        const std::string text =
            language == "c" ? with_includes(folder, folder / source) : text_at(folder / source);
        if (contains(text, "int main(") && !contains(text, "#pragma weak main")) ++mains;
        linked += text;
    }
    if (language == "c" && mains != 1) throw Complaint("there must be one main");
    if (language == "python3" && contains(linked, "BROKEN")) throw Complaint("syntax error");
    if (language == "python3") return;
    check_links(linked);
    write_file(folder / "main", linked);
}

RunOutcome execute_fake(const RunRequest& request, const std::string& text, const std::string& input) {
    const fs::path folder = request.folder;
    if (contains(text, "TOO_SLOW")) return {{.cpu = std::chrono::hours(2)}};
    if (contains(text, "LACKS_LIBRARY")) throw Complaint("ModuleNotFoundError");
    if (contains(text, "FORKS") && request.policy != Policy::Processes)
        return {{.signal = request.stop_at == StopAt::Nothing ? 0 : SIGSYS}};
    check_links(text);
    for (const auto& name : between(text, "OPENS(", ')')) {
        if (!fs::exists(folder / name)) throw Complaint("cannot open " + name);
    }
    if (contains(text, "ECHOES")) return {{.errors_start = input, .errors_end = input}, Content::of(input)};
    const Words asked = split_words(input);
    const Words claims = between(text, "SOLVES(", ')');
    const Words solved = claims.empty() ? Words{"", "0"} : split_words(claims[0]);
    const bool is_right = solved.at(0) == asked.at(0) && std::stoi(asked.at(1)) <= std::stoi(solved.at(1));
    return {{}, Content::of(is_right ? "ok\n" : "no\n")};
}

}  // namespace

std::string FakeRunner::languages() {
    const std::string shared =
        "tool: /bin/true, version: [], locate: [], sanitize: [], reads: [], compiler_reads: []";
    return "c: {" + shared + ", compile: [compile, c, '{sources}']}\n" + "python3: {" + shared +
           ", compile: [compile, python3, '{sources}'], run: [interpret, '{entry}']}\n" + "java: {" + shared +
           ", compile: [compile, java, '{sources}'], run: [java]}\n";
}

RunOutcome FakeRunner::run(RunRequest request, const Content& input, Company /*company*/) {
    const Words& command = request.command;
    const fs::path folder = request.folder;
    try {
        if (command[0] == "interpret")
            return execute_fake(request, with_imports(folder, folder / command[1]), input.text());
        if (command[0] != "compile") return execute_fake(request, text_at(folder / "main"), input.text());
        compile_fake(folder, command[1], {command.begin() + 2, command.end()});
        return {};
    } catch (const Complaint& complaint) {
        return {{.exit_code = 1, .errors_start = complaint.what(), .errors_end = complaint.what()}};
    }
}

}  // namespace judge
