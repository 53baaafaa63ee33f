#include <algorithm>

#include "base/text.hpp"
#include "insight/explain/inquiry.hpp"

namespace judge {
namespace {

/// The compiler has settled which side of each #ifdef counts: the call is live if the program links it.
bool links_freopen(const Inquiry& inquiry) {
    // The program itself may have been stripped of its symbols.
    const Build build = inquiry.engine.builder().build(
        inquiry.runner, inquiry.failing.source, inquiry.failing.problem.compiler_limits, BuildMode::Dynamic);
    if (!build.program) return false;
    const auto binary = std::ranges::find(build.program->files, "main", &NamedContent::name);
    return binary != build.program->files.end() &&
           contains(binary->content.start(Bytes::kib(256)), "freopen");
}

std::optional<PossibleCause> live_freopen(const Inquiry& inquiry) {
    const Source& source = inquiry.failing.source;
    const TestSettings& settings = inquiry.failing.tests.at(0).data.settings;
    if (!source.language->traits().is_native || !settings.input_name.empty() ||
        !settings.output_name.empty() || find_code(source, {"freopen ( \"/dev/"}).file != nullptr)
        return std::nullopt;
    const SourcePlace place = find_code(source, {"freopen ( ... stdin )", "freopen ( ... stdout )"});
    if (place.file == nullptr || !links_freopen(inquiry)) return std::nullopt;
    return inquiry.book.cause_named("freopen", Strength::Proven).at(place);
}

std::vector<const Statement*> body_of(const Structure& code, const Statement& owner) {
    std::vector<const Statement*> body;
    for (const Statement* next = &owner + 1;
         next != code.statements.data() + code.statements.size() && owner.whole.holds(next->whole.first);
         ++next) {
        if (next->parent && &code.statements[*next->parent] == &owner) body.push_back(next);
    }
    return body;
}

bool always_returns(const Structure& code, const Statement& owner) {
    bool all_branches_return = false;
    for (const Statement* statement : body_of(code, owner)) {
        if (statement->kind == Statement::Kind::Return) return true;
        if (statement->kind != Statement::Kind::If && statement->kind != Statement::Kind::Else) continue;
        const bool starts_chain = code.word(statement->whole.first) == "if";
        all_branches_return = (starts_chain || all_branches_return) && always_returns(code, *statement);
        if (statement->kind == Statement::Kind::Else && all_branches_return) return true;
    }
    return false;
}

/// A loop over a list whose body shortens that list, and then goes on.
std::optional<std::size_t> change_in_loop(const Structure& code, const Statement& loop) {
    if (code.word(loop.whole.first) != "for" || code.word(loop.condition.first - 1) != "in" ||
        loop.condition.end != loop.condition.first + 1 || code.mentions(loop.whole, "break"))
        return std::nullopt;
    for (std::size_t at = loop.head.end; at < loop.whole.end; ++at) {
        if (code.word(at) == code.word(loop.condition.first) && code.word(at + 1) == "." &&
            is_one_of(code.word(at + 2), "remove pop"))
            return at;
    }
    return std::nullopt;
}

}  // namespace

PossibleCauses causes_from_habits(const Inquiry& inquiry) {
    if (auto cause = live_freopen(inquiry)) return {*cause};
    if (inquiry.wrong_answers.empty() && inquiry.crashes.empty()) return {};
    PossibleCauses causes = inquiry.book.all_for(RuleBook::Section::Habit, inquiry.failing.source, "");
    const Structure& code = inquiry.code;
    for (const Statement& loop : code.statements) {
        if (loop.kind != Statement::Kind::Loop) continue;
        if (!code.mentions(loop.whole, "continue break") && always_returns(code, loop))
            causes.push_back(inquiry.book.cause_named("returns-in-first-round", Strength::Likely)
                                 .at(inquiry.place_of(loop.whole.end - 1)));
        if (const auto change = change_in_loop(code, loop))
            causes.push_back(
                inquiry.book.cause_named("changed-in-loop", Strength::Guess).at(inquiry.place_of(*change)));
    }
    return causes;
}

}  // namespace judge
