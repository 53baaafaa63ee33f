#pragma once

#include "problems/problem.hpp"
#include "programs/toolchain/program.hpp"

namespace judge {

/// A test with its bytes at hand.
struct TestData {
    Content input;
    Content answer;
    std::vector<NamedContent> files;
    TestSettings settings;
    /// What the checker left in its feedback folder in earlier passes.
    std::vector<NamedContent> feedback;
};

struct Judgement {
    /// AC, WA, or JE if the checker itself failed.
    Verdict verdict = Verdict::AC;
    std::string message;
    std::optional<Difference> difference;
    std::optional<Credit> credit;
    /// The input of a further pass.
    std::optional<Content> next_pass;
    std::vector<NamedContent> feedback;
    /// What the checker wrote for students, if `message` is for the judges.
    std::optional<std::string> team_message;
    /// Set where the input and the output of the run would tell nothing.
    std::shared_ptr<const Evidence> evidence;
    /// As TestResult has them.
    std::string doubt;
    std::shared_ptr<const OutputWording> wording;
    /// Of a run at a keyboard, with what is wrong marked.
    std::vector<ScreenPart> screen;
};

struct TestOutcome {
    RunOutcome run;
    /// Not AC if the run has failed in a way that no comparison would show. That counts only if it kept its
    /// limits.
    Judgement judgement;
};

/// What a test's answer is.
enum class Answer : std::uint8_t {
    Printed,
    /// What a function returns. The input is the call.
    Value,
    /// The run judges itself, and the input only names a case.
    None,
};

/// What stress tests, hints and exports may do with a kind of test.
struct KindTraits {
    std::string name = "output";
    /// Whether programs read a test's input, so that it can be generated, validated or typed in.
    bool reads_input = true;
    Answer answer = Answer::Printed;
    /// Whether programs start in other code than the student's.
    bool has_harness = false;
    /// Its keys in judge.yaml, and in a test that is listed there.
    std::vector<std::string_view> problem_keys;
    std::vector<std::string_view> test_keys;
    /// The key that makes a stored test one of this kind, in its NAME.yaml. Empty if there is none.
    std::string_view stored_key;
};

/// What an exported copy of a problem gets for its kind of test.
struct ExportedHarness {
    /// Lines for judge.yaml.
    std::string settings;
    /// By their paths in the copy.
    std::map<fs::path, fs::path> files;
    /// Whether students may not have it, so that their copy cannot judge programs.
    bool is_withheld = false;
};

/// One kind of test: how it is read, built, run, judged and exported. This class is the kind in which a
/// program reads its input and prints an answer. kinds/ has the others, and lists them in kinds.cpp.
class TestKind {
public:
    explicit TestKind(KindTraits own = {}) : traits(std::move(own)) {}
    TestKind(TestKind&&) = delete;
    virtual ~TestKind() = default;

    const KindTraits traits;

    /// Returns whether a test that judge.yaml lists is of this kind, and then has filled it in.
    virtual bool read_test(const Yaml& /*entry*/, TestCase& /*test*/) const { return false; }
    /// The lines of a stored test's NAME.yaml from which read_test() gets these settings back.
    [[nodiscard]] virtual std::string stored_settings(const TestSettings& /*settings*/) const { return {}; }
    /// Makes the problem one of this kind, if judge.yaml asks for that. Its other tests have been read.
    virtual void read_problem(const Yaml& /*yaml*/, const Languages& /*languages*/,
                              Problem& /*problem*/) const {}

    /// Whether the harness can run programs in this language.
    [[nodiscard]] virtual bool can_run(const Harness& harness, const Language& language) const;
    /// What students may see of the harness. Empty if they may see nothing.
    [[nodiscard]] virtual std::optional<Harness> public_harness(const Problem& /*problem*/,
                                                                const Languages& /*languages*/) const {
        return std::nullopt;
    }
    virtual void add_harness(HarnessWriter& /*writer*/) const {}

    /// The stage has the program and the test's files.
    [[nodiscard]] virtual TestOutcome run(Stage& stage, const Invocation& invocation,
                                          const TestData& test) const;
    /// Empty for the default comparison of texts. A checker of the problem's own comes before this.
    [[nodiscard]] virtual std::optional<Judgement> compare(const TestData& /*test*/,
                                                           const Content& /*output*/) const {
        return std::nullopt;
    }

    /// Throws InputError if there can be no such copy.
    [[nodiscard]] virtual ExportedHarness exported(const Problem& /*problem*/, const Languages& /*languages*/,
                                                   bool /*is_for_students*/) const {
        return {};
    }
};

}  // namespace judge
