#include "engine/host.hpp"

#include <sched.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {

int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Bytes available_memory() {
    const auto words = split_words(read_untrusted_file("/proc/meminfo", Bytes::kib(1)));
    const auto label = std::ranges::find(words, "MemAvailable:");
    const auto kib = words.end() - label > 1 ? parse_integer(label[1]) : std::nullopt;
    return kib ? Bytes::kib(*kib) : Bytes::gib(1);
}

}  // namespace judge
