#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "model/result_json.hpp"
#include "programs/store/store.hpp"

namespace judge {
namespace {

struct CacheFlags {
    bool trim = false;
    bool clear = false;
    std::optional<std::int64_t> max_size;
    SharedFlags shared;
};

ExitCode cache(const CacheFlags& flags) {
    Console console(flags.shared);
    const Store store(cache_folder());
    const Bytes limit = cache_limit();
    if (flags.trim || flags.clear || flags.max_size) {
        const CacheUsage removed = trim_cache(
            store.folder(), flags.clear ? Bytes{} : Bytes::mib(flags.max_size.value_or(limit.in_mib())), {});
        console.print(
            fmt::format("Removed {} in {}.\n", describe(removed.size), plural(removed.files, "file")));
    }
    const CacheUsage usage = measure_cache(store.folder());
    console.print(fmt::format("{}: {} in {}; the limit is {}\n", one_line(cache_folder().native()),
                              describe(usage.size), plural(usage.files, "file"), describe(limit)));
    console.write(flags.shared.json, [&](const TextSink& sink) {
        sink(to_line({{"format", json_format},
                      {"folder", cache_folder().string()},
                      {"files", usage.files},
                      {"bytes", usage.size.count},
                      {"limit_bytes", limit.count}}) +
             "\n");
    });
    return ExitCode::Success;
}

}  // namespace

Command cache_command_line() {
    const auto flags = std::make_shared<CacheFlags>();
    return {"cache", "Show or trim the cache", "judge cache --max-size 500",
            flags->shared.with_output_options(
                {{"--trim", &flags->trim, "Remove what was used longest ago, down to the limit"},
                 {"--max-size MIB", &flags->max_size, "Trim down to this size instead", Range{0, 1 << 30}},
                 {"--clear", &flags->clear, "Remove everything"}}),
            [flags] { return cache(*flags); }};
}

}  // namespace judge
