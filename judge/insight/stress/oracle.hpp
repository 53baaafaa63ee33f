#pragma once

#include "engine/prepare.hpp"
#include "insight/stress/tape.hpp"
#include "model/stress_result.hpp"
#include "problems/checking/checker.hpp"
#include "problems/inputs/chooser.hpp"

namespace judge {

/// Accepted programs that stand in for a reference, or vouch for its answers.
struct Voters {
    std::vector<std::shared_ptr<const Program>> programs;
    /// More than this share of them must agree.
    double share = 0.5;
};

/// The only output, or else the answer that at least two, and more than `share` of them, agree on. An empty
/// output is of a program that failed. Only the first `candidates` outputs can be the answer.
std::optional<std::string> agreed_answer(
    const std::vector<std::optional<std::string>>& outputs, std::size_t candidates, double share,
    const std::function<bool(const std::string& answer, const std::string& output)>& accepts);

struct GeneratedInput {
    GeneratorCall call;
    std::uint64_t seed = 0;
    std::string text;
    /// Only formats and kit generators give one.
    std::optional<Tape> tape;
    /// Likely is for an input of a generator that has proved itself. It is validated only if something fails.
    enum class Validity : std::uint8_t { Unknown, Likely, Certain };
    Validity validity = Validity::Unknown;
    InputScale scale;
    /// Why the generator gave no large input, or empty.
    std::string fault;

    /// For messages, such as "'random 7 rows=1..3' (seed 7)".
    [[nodiscard]] std::string origin() const;
    /// Whether no author has promised that such an input is valid, and within the reference's reach.
    [[nodiscard]] bool is_tentative() const { return call.program.empty() || scale.fills_up; }
};

/// The answer to an input, or why there is none.
struct Solution {
    std::string answer;
    /// Empty if the input is valid and was solved.
    std::string fault;
    /// Whether the reference ran out of the short time that it has for a tentative input.
    bool was_slow = false;
};

/// The problem's side of a stress test: generators or format, validators, reference and checker. It remembers
/// small inputs and answers, so that searches for many programs share them. The reference's short answers
/// stay in the cache. Thread-safe.
class Oracle {
public:
    /// Needs `problem.can_make_inputs()`. Throws JudgeError if one of the problem's programs does not build.
    Oracle(Engine& engine, Problem problem, Voters voters = {});

    [[nodiscard]] const Problem& problem() const { return problem_; }
    [[nodiscard]] const Checker& checker() const { return checker_; }
    /// Whether every validator can run, and there is one.
    [[nodiscard]] bool can_validate() const {
        return !validators_.usable.empty() && validators_.findings.empty();
    }
    /// Whether nothing but an inferred format says what is valid.
    [[nodiscard]] bool guesses_limits() const {
        return problem_.format_is_inferred && validators_.usable.size() == 1;
    }
    /// Whether inputs beyond size 100 can be asked for, and checked.
    [[nodiscard]] bool can_make_large_inputs() const;
    [[nodiscard]] AnswerSource answer_source() const;
    /// Changes when the outcome of a search could.
    [[nodiscard]] Digest key() const;

    /// One input for each scale, for the runs from `first` on. The generators take turns. Throws JudgeError,
    /// with the seed, if one fails on a usual size. Returns none if `stop()`.
    std::vector<GeneratedInput> generate(Runner& runner, std::uint64_t seed, std::size_t first,
                                         const std::vector<InputScale>& scales,
                                         const std::function<bool()>& stop);
    /// Whether the generator gives the same text when it is run again.
    bool is_repeatable(Runner& runner, const GeneratedInput& made) const;
    /// Empty if the generator refuses the choices.
    std::optional<GeneratedInput> replay(Runner& runner, const GeneratedInput& original,
                                         const Choices& choices);

    /// Empty if the input is valid.
    std::string objection_to(Runner& runner, const GeneratedInput& input);
    /// Asks the reference, or else a few voters.
    Solution solve(Runner& runner, const GeneratedInput& input);
    /// The same, but every voter is heard. For an input that is about to be reported.
    Solution solve_for_certain(Runner& runner, const GeneratedInput& input);
    /// Gives the reference its full time, whatever made the input.
    Solution solve_patiently(Runner& runner, const std::string& input) const;
    [[nodiscard]] TestData test_of(const std::string& input, const std::string& answer) const;

private:
    Solution solve_afresh(Runner& runner, const GeneratedInput& input);
    Solution ask_reference(Runner& runner, const GeneratedInput& input);
    Solution poll(Runner& runner, const GeneratedInput& input, std::size_t voters, double share);
    Solution answer_of(Runner& runner, const Program& program, const std::string& input,
                       bool is_tentative) const;
    void run_generator(Runner& runner, GeneratedInput& made);
    void generate_at_once(Runner& runner, const fs::path& generator, std::vector<GeneratedInput>& inputs);
    void validate_at_once(Runner& runner, std::vector<GeneratedInput>& inputs);
    bool knows(const Digest& key);
    std::string remembered(const Digest& key, const std::function<std::string()>& compute);
    Solution remembered_solution(const Digest& key, const std::function<Solution()>& compute);

    Problem problem_;
    Voters voters_;
    OwnPrograms programs_;
    Validators validators_;
    Checker checker_;
    /// Null if nothing is taken from earlier runs.
    std::unique_ptr<Ledger> stored_answers_;
    std::mutex mutex_;
    std::map<Digest, std::string> memory_;
    Bytes memory_used_;
};

}  // namespace judge
