#pragma once

#include <functional>
#include <string>

#include "model/class_json.hpp"

namespace judge {

/// Whose eyes the terminal, --json and --html are for.
enum class Reader : std::uint8_t { Operator, Students };

/// Whether this is a job of GitHub Actions or GitLab CI, whose log students can often read.
bool is_in_ci();

/// Where each report goes: a path, "-" for standard output, or nothing if it is not wanted.
struct ReportPaths {
    /// These two follow the reader.
    std::string json;
    std::string html;
    /// These are always for students.
    std::string junit;
    std::string gradescope;
    std::string classroom50;
};

/// Writes a document to such a destination, and does nothing for an empty one.
using DocumentWriter =
    std::function<void(const std::string& destination, const std::function<void(const TextSink&)>& render)>;

class Reports {
public:
    /// `log` takes the workflow commands for GitHub.
    Reports(ReportPaths paths, Reader reader, DocumentWriter write, TextSink log)
        : paths_(std::move(paths)), reader_(reader), write_(std::move(write)), log_(std::move(log)) {}

    /// Every report that is wanted, and GitHub's if its environment is there.
    void write(const ClassResults& results) const;
    void write_gradescope(const ClassResults& results) const;

private:
    void write_classroom50(const ClassResults& results) const;
    void write_for_github(ClassResults results) const;

    ReportPaths paths_;
    Reader reader_;
    DocumentWriter write_;
    TextSink log_;
};

}  // namespace judge
