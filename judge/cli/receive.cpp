#include <fmt/format.h>

#include <map>

#include "base/log.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "problems/receive/companion.hpp"

namespace judge {
namespace {

struct ReceiveFlags {
    std::string folder = ".";
    std::optional<std::int64_t> port;
    SharedFlags shared;
};

ExitCode receive(const ReceiveFlags& flags) {
    Console console(flags.shared);
    if (fs::exists(flags.folder) && !fs::is_directory(flags.folder))
        throw InputError({flags.folder}, "is not a folder");
    Listener listener(static_cast<std::uint16_t>(flags.port.value_or(10043)));
    console.print(fmt::format(
        "Listening on port {}. Click Competitive Companion's green plus on a problem or a contest.\n",
        listener.port()));
    std::map<std::string, std::size_t> received;
    bool is_done = false;
    while (!is_done) {
        listener.serve_one([&](const std::string& body) {
            const ReceivedProblem problem = read_companion_json(body);
            const std::string folder = save_received(problem, flags.folder);
            console.print(fmt::format("{}: {}\n  judge run {} solution.cpp\n",
                                      console.style().bold(one_line(clip(problem.name, 100))),
                                      plural(problem.samples.size(), "sample"),
                                      one_line(shell_quote(folder))));
            for (const auto& warning : problem.warnings) log::warning(fmt::format("{}: {}", folder, warning));
            is_done = ++received[problem.batch] >= problem.batch_size;
        });
    }
    return ExitCode::Success;
}

}  // namespace

Command receive_command_line() {
    const auto flags = std::make_shared<ReceiveFlags>();
    return {"receive",
            "Take a problem's samples from the Competitive Companion browser extension",
            "judge receive contest",
            {{"[FOLDER]", &flags->folder, "Where each problem gets a folder (default: here)"},
             {"--port N", &flags->port, "The port to listen on (default: 10043)", Range{0, 65535}}},
            [flags] { return receive(*flags); }};
}

}  // namespace judge
