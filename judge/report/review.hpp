#pragma once

#include <string_view>

#include "model/class_results.hpp"
#include "report/page_template.hpp"

namespace judge {

constexpr const char* lead_notice =
    "A likeness is a lead, not proof: short programs often look alike. It changes no grade, and no student "
    "sees it.";

/// Finds the students of a class by id. The results must outlive it.
class StudentsById {
public:
    explicit StudentsById(const ClassResults& results);

    /// Null for an archived program.
    [[nodiscard]] const Student* find(const std::string& id) const;
    /// Such as "Ann Lee (4410)". Any other name stays as it is.
    [[nodiscard]] std::string name_of(const std::string& id) const;

private:
    std::map<std::string_view, const Student*> students_;
};

/// Such as "93%".
std::string percent_of(const SimilarPair& pair);
/// What speaks for a pair besides its text. May be empty.
std::string further_evidence(const SimilarPair& pair);
std::string reason_to_suspect(const SuspectTest& suspect);

/// A line for each, for the terminal.
std::vector<std::string> mistake_list(const ClassResults& results);
std::vector<std::string> suspect_list(const ClassResults& results);
std::vector<std::string> similar_list(const ClassResults& results);

/// Adds the common mistakes, the tests that look wrong and the list of similar pairs to the values of
/// class.html.
void add_review(const ClassResults& results, PageValues& page);

/// Two programs side by side.
std::string pair_html(const SimilarPair& pair, const ClassResults& results);

}  // namespace judge
