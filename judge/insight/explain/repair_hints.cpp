#include "insight/explain/repair_hints.hpp"

namespace judge {
namespace {

const char* what_to_check(Mistake mistake) {
    switch (mistake) {
        case Mistake::Comparison: return "Check the comparison, also for values that are equal.";
        case Mistake::Operator: return "Check the operators.";
        case Mistake::Condition: return "Check the condition, and when this branch is taken.";
        case Mistake::OffByOne: return "Something is off by one.";
        case Mistake::Constant: return "Check the constants.";
        case Mistake::Name: return "Check that each name is the one that you mean.";
        case Mistake::Value: return "Check the value that is used.";
        case Mistake::Order: return "Two things are in the wrong order.";
        case Mistake::InitialValue: return "A variable needs a starting value, or has to be reset.";
        case Mistake::Type: return "Check the types of the values.";
        case Mistake::Size: return "Check the size of the array.";
        case Mistake::Address: return "Check each & and *.";
        case Mistake::Format: return "Check the format string, and the values for it.";
        case Mistake::Text: return "Check the text that is printed.";
        case Mistake::ExtraStatement: return "Something here should not be done.";
        case Mistake::MissingStatement: return "A step is missing.";
        case Mistake::MissingReturn: return "A return is missing.";
        case Mistake::MissingCase:
            return "A special case is not handled, such as an empty or a smallest input.";
        case Mistake::Placement:
            return "A statement is in the wrong place, such as inside a loop that it should follow.";
    }
    return "";
}

}  // namespace

std::vector<Hint> hints_for_repair(const Repair& repair, const Source& source) {
    const std::string lead = repair.steps.size() == 1
                                 ? "One small change here makes every test pass. "
                                 : "Two small changes make every test pass, and one is here. ";
    std::vector<Hint> hints;
    for (const RepairStep& step : repair.steps) {
        Hint& hint = hints.emplace_back(Hint::plain("repair", lead + what_to_check(step.mistake)));
        hint.test = repair.quoted_test;
        hint.file = main_file_of(source)->original_name;
        hint.line = step.line;
        hint.fix = step.fix;
    }
    return hints;
}

}  // namespace judge
