// Runs the one GoogleTest case that standard input names.
#pragma GCC system_header

#include <gtest/gtest.h>

extern char judge_test[1024];
void judge_report(const char* status, const char* text);

class JudgeListener : public testing::EmptyTestEventListener {
public:
    std::string first_failure;
    void OnTestPartResult(const testing::TestPartResult& part) override {
        if (part.failed() && first_failure.empty()) first_failure = part.summary();
    }
};

int judge_run_test(int argc, char** argv) {
    // Parameters and types add parts to a case's name.
    const std::string name = judge_test;
    const std::string suite = name.substr(0, name.find('.'));
    const std::string test = name.substr(name.find('.'));
    testing::InitGoogleTest(&argc, argv);
    testing::GTEST_FLAG(filter) = name + ":*/" + name + "/*:" + suite + "/*" + test;
    auto* listener = new JudgeListener;
    testing::UnitTest& tests = *testing::UnitTest::GetInstance();
    delete tests.listeners().Release(tests.listeners().default_result_printer());
    tests.listeners().Append(listener);
    const bool has_failed = RUN_ALL_TESTS() != 0;
    if (tests.test_to_run_count() == 0) judge_report("broken", "GoogleTest has no such case");
    if (has_failed) judge_report("failed", listener->first_failure.c_str());
    if (tests.skipped_test_count() > 0) judge_report("failed", "the test was skipped");
    judge_report("passed", "");
    return 1;
}
