#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>

/// Each target defines this. It must end normally for any bytes.
void fuzz(FuzzedDataProvider& data);

inline void require(bool holds) {
    if (!holds) std::abort();
}
