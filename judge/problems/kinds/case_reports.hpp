#pragma once

#include "problems/suite.hpp"

namespace judge {

/// How one case has ended, as its framework tells it.
struct CaseOutcome {
    enum class Status : std::uint8_t {
        /// Only a list has this.
        Listed,
        Passed,
        Failed,
        /// By an error that is no assertion.
        Raised,
        /// It asked for a name that the program lacks, which is then the message.
        Missing,
        /// By a fault in the teacher's own code.
        Broken,
        /// While it ran.
        Skipped,
        /// By a mark in its source.
        Disabled,
    };

    /// Selects it. Unique within a report.
    std::string id;
    std::string name;
    Status status = Status::Passed;
    /// Whether it is a file or a class, whose outcome goes for the cases whose ids start with its own.
    bool is_container = false;
    std::string message;
    std::string trace;
    std::string output;
    std::string code;
    std::string file;
    int line = 0;

    // What Gradescope's decorators and its results.json add.
    std::string title;
    std::optional<double> weight;
    std::optional<double> score;
    std::string visibility;
    /// Takes the place of `message` for students.
    std::string public_message;

    [[nodiscard]] bool is_skip() const { return status == Status::Skipped || status == Status::Disabled; }
    [[nodiscard]] bool has_failed() const {
        return status != Status::Listed && status != Status::Passed && !is_skip();
    }
};

struct CaseReport {
    /// Without the planted ones.
    std::vector<CaseOutcome> cases;
    /// Whether the run came to its end, and every planted case is there.
    bool is_whole = false;
    /// Why it cannot be believed, or empty.
    std::string doubt;
};

/// Reads what a framework has written. Whatever is malformed is left out. A listener starts each line with
/// `token`.
CaseReport read_case_report(const std::string& text, const Framework& framework,
                            const std::string& token = {});
/// Reads what it prints when it is asked for a list.
CaseReport read_case_list(const std::string& text, const Framework& framework);

/// For the cache.
std::string encode_case_report(const CaseReport& report);
CaseReport decode_case_report(const std::string& text);

}  // namespace judge
