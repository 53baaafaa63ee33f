#include "model/refusal.hpp"

namespace judge {

RefusalWords words_for(Refusal refusal) {
    const std::string or_score = ", or set a score in the adjustments";
    switch (refusal) {
        case Refusal::Process:
            return {"the sandbox refused to fork a new process",
                    "allow that with 'processes: true'" + or_score};
        case Refusal::Signal:
            return {"the sandbox refused shared memory, or a signal to another process",
                    "for signals, grade as root or on Linux 6.12 or later" + or_score};
        case Refusal::NewFile:
            return {"the sandbox refused to make a file",
                    "allow that with 'allow_file_writing: true' in problem.yaml" + or_score};
        case Refusal::File:
            return {"the sandbox refused access to a file", "give the tests that file" + or_score};
        case Refusal::SystemCall:
            return {"the sandbox refused a system call", "set a score in the adjustments"};
        case Refusal::Locale:
            return {"this host lacks a locale that the program asks for",
                    "install it, as with locale-gen" + or_score};
        case Refusal::TimeZone:
            return {"this host lacks a time zone that the program asks for", "install tzdata" + or_score};
        case Refusal::Library:
            return {"this host lacks a library that the program imports", "install it" + or_score};
        case Refusal::Tool:
            return {"the build needs a tool that this host lacks, or a newer one", "install it" + or_score};
    }
    return {};
}

}  // namespace judge
