#pragma once

#include "base/files.hpp"
#include "programs/sandbox/runner.hpp"

namespace judge {

/// Stands in for the compilers and for the programs that they make, without a process. It obeys marks in
/// a source, and like a real toolchain it fails where a file is missing or one too many:
///
///   #include "x", import x   brings in that file, which must be there
///   int main(                must be in exactly one C source
///   BROKEN                   does not compile
///   NEEDS(x), DEFINES(x)     each need must be met, and no two sources may define the same
///   OPENS(path)              crashes unless the working folder has that file
///   SOLVES(problem n)        answers "ok" to the inputs "problem 1" up to "problem n"
///   FROM_LIBRARY(x)          builds only if x is qsort
///   FORKS                    fails unless it may start processes
///   LACKS_LIBRARY            crashes, as where a module is not installed
///   TOO_SLOW                 breaks any time limit
///   ECHOES                   prints its input to both streams
class FakeRunner : public Runner {
public:
    explicit FakeRunner(Scratch& scratch) : scratch_(scratch) {}

    /// A languages file that makes C, Python and Java call this runner in a way that it understands.
    static std::string languages();

    OwnedFolder make_folder() override { return scratch_.make_folder(); }
    fs::path kept_folder(const Digest& /*key*/,
                         const std::function<void(const fs::path&)>& /*fill*/) override {
        return {};
    }
    RunOutcome run(RunRequest request, const Content& input, Company company) override;
    std::unique_ptr<Running> start(RunRequest /*request*/, const Fd& /*input*/,
                                   const Fd& /*output*/) override {
        throw std::logic_error("the fake runner holds no dialogues");
    }
    RunGate::Pass admit(Bytes memory, Company company) override { return {gate_, memory, company}; }
    Runner& partner() override { return *this; }
    bool can_execute(const fs::path& /*tool*/) override { return true; }
    void require_hidden(const fs::path& /*secret*/) override {}
    [[nodiscard]] const Confinement& confinement() const override { return confinement_; }

private:
    Scratch& scratch_;
    RunGate gate_{Bytes::gib(1)};
    Confinement confinement_;
};

}  // namespace judge
