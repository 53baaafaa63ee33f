#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

/// A seeded RapidCheck property as a GoogleTest test. CTest sets the seed through RC_PARAMS.
#define PROPERTY(suite, name)                           \
    void property_##name();                             \
    TEST(suite, name) {                                 \
        EXPECT_TRUE(rc::check(#name, property_##name)); \
    }                                                   \
    void property_##name()

namespace judge {

/// A value from `least` to `most`, whatever RapidCheck's current size.
inline int any_between(int least, int most) {
    return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

}  // namespace judge
