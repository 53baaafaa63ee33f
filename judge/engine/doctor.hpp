#pragma once

#include "engine/engine.hpp"
#include "model/findings.hpp"

namespace judge {

using CheckSink = std::function<void(const Check&)>;

/// Reports the layers of confinement, proves them with probes, tries each language and measures timing noise.
/// `report` gets each check as soon as it and those before it are done.
void diagnose_host(Engine& engine, const CheckSink& report);

}  // namespace judge
