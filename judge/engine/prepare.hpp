#pragma once

#include "engine/engine.hpp"
#include "problems/checking/validator.hpp"

namespace judge {

/// A problem's own programs, built together on all cores. One that cannot be built keeps its error until
/// it is asked for, so that `verify` can report them all.
class OwnPrograms {
public:
    OwnPrograms() = default;
    OwnPrograms(Engine& engine, const Problem& problem, const std::vector<fs::path>& paths);

    /// Throws what went wrong with this program.
    [[nodiscard]] const std::shared_ptr<const Program>& at(const fs::path& path) const;

private:
    struct Entry {
        std::shared_ptr<const Program> program;
        std::exception_ptr failure;
    };
    std::map<fs::path, Entry> entries_;
};

/// The checkers and the interactor.
std::vector<fs::path> checking_programs(const Problem& problem);

/// Throws what went wrong with a checker's build.
Checker build_checker(const Problem& problem, const OwnPrograms& programs);

struct Validators {
    std::vector<Validator> usable;
    /// Notes for those in a language that is not installed, errors for those that do not build.
    std::vector<Finding> findings;
};

Validators build_validators(Engine& engine, const Problem& problem);

/// Generous limits for generators, and for a reference that writes answers.
constexpr Limits own_program_limits{std::chrono::seconds(60), Bytes::gib(2), Bytes::mib(512)};

struct PreparedTest {
    TestCase source;
    TestData data;
    /// Why the input or the answer could not be made, or how the reference fails. Such a test is JE for
    /// everyone.
    std::string failure;
    /// Null for the default.
    std::shared_ptr<const Disclosure> disclosure;
    /// How the reference fares within the limits. SKIP if it was not tried.
    Verdict reference_verdict = Verdict::SKIP;
};

/// A problem that is ready to judge with: its checker built, its tests at hand, its time limit known.
struct PreparedProblem {
    Problem problem;
    Checker checker;
    /// Why the checker or the reference could not be built, which makes every program JE.
    std::string failure;
    /// Says which of its requirements this host lacks, or is empty. That makes every program in Python JE.
    std::string missing_packages;
    std::vector<PreparedTest> tests;
    /// Null unless pictures were asked for and the problem can draw them.
    std::shared_ptr<const Program> visualizer;
    /// The language in which the reference has been built with the tests, or null.
    const Language* proven_language = nullptr;
    /// By the position of their suite: the ids of its cases, those that do not count too.
    std::map<std::size_t, std::set<std::string>> known_cases;
    /// Those that give points of their own.
    std::set<const Suite*> weighted_suites;
};

/// Whether to build the output visualizer, whose failure is only a warning.
enum class Pictures : std::uint8_t { No, Yes };

/// Generated inputs and answers come from the cache where they can.
PreparedProblem prepare_tests(Engine& engine, Problem problem, Pictures pictures = Pictures::No);

/// prepare_tests(), require_whole(), and the time limit inferred if the problem gives none.
PreparedProblem prepare(Engine& engine, Problem problem, Pictures pictures = Pictures::No);

/// The bytes of a stored test, as saved.
TestData read_stored_test(const TestCase& test);

}  // namespace judge
