#include "engine/engine.hpp"

#include <algorithm>
#include <numeric>

#include "base/log.hpp"
#include "base/text.hpp"
#include "engine/host.hpp"
#include "programs/sandbox/sandbox.hpp"
#include "programs/store/store.hpp"

namespace judge {
namespace {

std::vector<std::unique_ptr<Runner>> make_runners(const EngineOptions& options, Scratch& scratch,
                                                  RunGate& gate) {
    if (!options.confinement.is_safe() && !options.allow_unconfined) {
        throw JudgeError(
            "this host cannot confine programs, so they could read the answers and your files. "
            "'judge doctor' says how to mend that; --unconfined runs programs that you trust");
    }
    std::vector<std::unique_ptr<Runner>> runners(
        static_cast<std::size_t>(options.jobs > 0 ? options.jobs : default_jobs()));
    for (auto& runner : runners) {
        if (options.make_runner) {
            runner = options.make_runner(scratch);
        } else {
            runner = std::make_unique<Sandbox>(options.installation.launcher(), options.confinement, scratch,
                                               gate, options.deadline, options.installation.python_hook());
        }
    }
    return runners;
}

}  // namespace

Engine::Engine(EngineOptions options)
    : options_(std::move(options)),
      languages_({options_.installation.languages(), options_.user_languages}),
      sources_(languages_, options_.installation),
      store_(options_.cache),
      gate_(std::max(available_memory() - Bytes::mib(256), Bytes::mib(64))),
      builder_(store_, scratch_, toolchains_, options_.reuse_results),
      pool_(make_runners(options_, scratch_, gate_)) {
    trim_cache_if_due(store_.folder());
    toolchains_.add_secret(store_.folder());
    toolchains_.add_secret(scratch_.path());
}

void Engine::protect(const fs::path& secret) {
    toolchains_.add_secret(secret);
    pool_.run([&](Runner& runner) { runner.require_hidden(secret); });
}

std::shared_ptr<const Program> Engine::build_own(Runner& runner, const Source& source,
                                                 const std::string& what) {
    Build build = builder_.build(runner, source, usual_compiler_limits);
    if (!build.program && contains(build.message, "testlib.h: No such file"))
        throw JudgeError(
            what +
            " needs testlib.h. Get it from github.com/MikeMirzayanov/testlib, and put it in the same folder");
    if (!build.program) throw JudgeError(what + " does not compile:\n" + build.message);
    return std::move(build.program);
}

std::vector<std::size_t> Engine::anticipate(std::size_t count, const std::function<Source(std::size_t)>& load,
                                            const Limits& limits) {
    std::mutex mutex;
    std::map<PrecompiledHeaders*, std::vector<HeaderSet>> wanted;
    std::set<Digest> seen;
    std::vector<HeaderSet> included(count);
    pool_.for_each(count, [&](Runner& runner, std::size_t index) {
        try {
            const Source source = load(index);
            HeaderSet leading = leading_headers(source);
            if (leading.empty() || builder_.recall(runner, source, limits)) return;
            PrecompiledHeaders& headers = builder_.headers_for(runner, source);
            const std::scoped_lock lock(mutex);
            included[index] = leading;
            if (seen.insert(digest_of(source.files[0].text)).second)
                wanted[&headers].push_back(std::move(leading));
        } catch (const Interrupted&) {
            throw;
        } catch (const std::exception& error) {
            log::debug(std::string("not planned for: ") + error.what());
        }
    });
    std::vector<std::pair<PrecompiledHeaders*, HeaderSet>> builds;
    for (const auto& [headers, programs] : wanted) {
        for (auto& set : headers->plan_for(programs)) builds.emplace_back(headers, std::move(set));
    }
    std::ranges::sort(builds, std::greater(), [](const auto& build) { return parsing_time(build.second); });
    std::vector<HeaderSet> planned;
    for (const auto& build : builds) {
        planned.push_back(build.second);
        pool_.submit([build](Runner& runner) { build.first->build(runner, build.second); });
    }
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const HeaderSet* set = best_subset(included[index], planned);
        return set == nullptr ? Duration() : parsing_time(*set);
    });
    return order;
}

void Engine::for_each(const std::string& stage, std::size_t count,
                      const std::function<void(Runner&, std::size_t)>& work) {
    std::atomic<std::size_t> done = 0;
    options_.progress({stage, 0, count});
    pool_.for_each(count, [&](Runner& runner, std::size_t index) {
        work(runner, index);
        options_.progress({stage, ++done, count});
    });
}

}  // namespace judge
