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

}  // namespace judge
