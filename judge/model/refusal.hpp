#pragma once

#include <cstdint>
#include <string>

#include "base/names.hpp"

namespace judge {

/// What the sandbox or the host denied a program that then failed, and that an ordinary program may need. The
/// failure may then be no mistake of its author's.
enum class Refusal : std::uint8_t {
    Process,
    Signal,
    NewFile,
    File,
    SystemCall,
    Locale,
    TimeZone,
    Library,
    Tool
};

inline const NameTable<Refusal> refusal_names{
    {"process", Refusal::Process},    {"signal", Refusal::Signal},          {"new file", Refusal::NewFile},
    {"file", Refusal::File},          {"system call", Refusal::SystemCall}, {"locale", Refusal::Locale},
    {"time zone", Refusal::TimeZone}, {"library", Refusal::Library},        {"tool", Refusal::Tool}};

/// The reason holds nothing that a program could choose, so its author may read it.
struct RefusalWords {
    std::string reason;
    std::string remedy;
};

RefusalWords words_for(Refusal refusal);

}  // namespace judge
