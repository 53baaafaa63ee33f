#include "insight/review/similarity.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "insight/review/code_marks.hpp"

namespace judge {
namespace {

/// Of each problem: the pairs that results.json lists, and those that the report shows.
constexpr std::size_t most_listed_pairs = 3000;
constexpr double least_listed_score = 0.2;
constexpr std::size_t most_shown_pairs = 100;

/// 70%, but nearly all for programs with little code of their own, which are alike by chance.
double least_shown_score(double weight) {
    return 0.7 + (0.28 * std::max(0.0, 1 - (weight / 100)));
}

/// A test, and the wrong output on it.
using WrongOutput = std::pair<std::string, std::string>;

struct Author {
    std::string name;
    const std::vector<SourceText>* sources = nullptr;
    /// Null for an archived program.
    const Student* student = nullptr;
    std::set<WrongOutput> rare_outputs;
};

/// Empty output, a single digit or a short word is the same by chance.
std::set<WrongOutput> distinctive_outputs(const SubmissionResult& result) {
    std::set<WrongOutput> outputs;
    for (const TestResult& test : result.tests) {
        if (test.verdict == Verdict::WA && test.evidence && test.evidence->output.size() > 4)
            outputs.emplace(test.name, test.message + test.evidence->output);
    }
    return outputs;
}

std::vector<Author> authors_of(const ClassResults& results, std::size_t problem, const Archive& archive) {
    std::vector<Author> authors;
    std::map<WrongOutput, std::size_t> counts;
    std::set<std::string> origins;
    for (const Student& student : results.students) {
        const SubmissionResult& result = student.entries[problem].result;
        // A team's work counts once.
        if (result.sources.empty() || !origins.insert(student.origin).second) continue;
        authors.push_back({student.person.id, &result.sources, &student, distinctive_outputs(result)});
        for (const auto& output : authors.back().rare_outputs) ++counts[output];
    }
    if (authors.empty()) return {};
    const std::size_t most_sharers = std::max<std::size_t>(3, authors.size() / 50);
    for (Author& author : authors)
        std::erase_if(author.rare_outputs,
                      [&](const WrongOutput& output) { return counts[output] > most_sharers; });
    for (const auto& [name, sources] : archive) authors.push_back({name, &sources});
    return authors;
}

std::vector<std::string> shared_failures(const Author& one, const Author& other) {
    std::vector<std::string> tests;
    for (const auto& output : one.rare_outputs) {
        if (other.rare_outputs.contains(output)) tests.push_back(output.first);
    }
    return tests;
}

/// The lines on which most marks are the other program's too.
MatchedLines matched_lines(const Author& author, const std::vector<CodeMark>& own,
                           const std::vector<CodeMark>& others, const MarkIndex& index) {
    std::map<std::pair<std::uint16_t, int>, int> balance;
    for (const CodeMark& mark : own) {
        if (!index.is_rare(mark)) continue;
        const int vote = std::ranges::binary_search(others, mark.hash, {}, &CodeMark::hash) ? 1 : -1;
        balance[{mark.file, mark.first_line}] += vote;
        if (mark.last_line != mark.first_line) balance[{mark.file, mark.last_line}] += vote;
    }
    MatchedLines lines{{author.sources->at(0).name, {}}};
    for (const auto& [place, votes] : balance) {
        if (votes > 0) lines[author.sources->at(place.first).name].push_back(place.second);
    }
    return lines;
}

struct ScoredPair {
    double score = 0;
    std::uint32_t one = 0;
    std::uint32_t other = 0;
};

std::vector<ScoredPair> closest_pairs(const std::vector<Author>& authors, const MarkIndex& index) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> candidates;
    for (std::uint32_t one = 0; one < authors.size() && authors[one].student != nullptr; ++one) {
        const std::string& team = authors[one].student->team;
        for (const std::uint32_t other : index.neighbours_of(one)) {
            const bool is_teammate =
                !team.empty() && authors[other].student != nullptr && authors[other].student->team == team;
            if (!is_teammate) candidates.emplace_back(std::minmax(one, other));
        }
    }
    std::ranges::sort(candidates);
    candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
    std::vector<ScoredPair> pairs;
    for (const auto& [one, other] : candidates) {
        const double by_text = index.similarity(one, other);
        const auto failures = std::min<std::size_t>(3, shared_failures(authors[one], authors[other]).size());
        // Each shared failure closes a tenth of what is left.
        const double score = by_text + ((1 - by_text) * 0.1 * static_cast<double>(failures));
        if (score >= least_listed_score) pairs.push_back({std::round(score * 1000) / 1000, one, other});
    }
    std::ranges::stable_sort(pairs, std::greater(), &ScoredPair::score);
    pairs.resize(std::min(pairs.size(), most_listed_pairs));
    return pairs;
}

void add_pairs_of(std::size_t problem, const Archive& archive, const Languages& languages,
                  ClassResults& results) {
    const std::vector<Author> authors = authors_of(results, problem, archive);
    MarkIndex index(results.problems[problem].starter, languages);
    for (const Author& author : authors) index.add(*author.sources);
    index.weigh();
    std::size_t shown = 0;
    std::map<const Author*, std::vector<CodeMark>> marks;
    for (const ScoredPair& scored : closest_pairs(authors, index)) {
        const Author& first = authors[scored.one];
        const Author& second = authors[scored.other];
        SimilarPair& pair = results.review.similar.emplace_back(SimilarPair{results.problems[problem].id,
                                                                            {first.name, second.name},
                                                                            scored.score,
                                                                            shared_failures(first, second)});
        const double weight = std::min(index.weight_of(scored.one), index.weight_of(scored.other));
        pair.weight = weight;
        if (scored.score < least_shown_score(weight) || ++shown > most_shown_pairs) continue;
        for (const Author* author : {&first, &second}) {
            if (!marks.contains(author)) marks[author] = marks_of(*author->sources, languages);
        }
        pair.matches = {matched_lines(first, marks[&first], marks[&second], index),
                        matched_lines(second, marks[&second], marks[&first], index)};
        if (second.student == nullptr) results.review.archived[second.name] = *second.sources;
    }
}

}  // namespace

void find_similar_sources(ClassResults& results, const Archive& archive, const Languages& languages) {
    results.review.similar.clear();
    results.review.archived.clear();
    for (std::size_t problem = 0; problem < results.problems.size(); ++problem)
        add_pairs_of(problem, archive, languages, results);
    // By how far a pair is above chance, which for short programs is nearly all.
    std::ranges::stable_sort(results.review.similar, std::greater(), [](const SimilarPair& pair) {
        return std::pair(pair.is_shown(),
                         pair.is_shown() ? pair.score - least_shown_score(pair.weight) : pair.score);
    });
}

}  // namespace judge
