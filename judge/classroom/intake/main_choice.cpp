#include "classroom/intake/main_choice.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/intake/program_files.hpp"

namespace judge {
namespace {

class MainChooser {
public:
    MainChooser(const Project& project, std::vector<Assembly> rivals, const WantedProblem& wanted)
        : project_(project), wanted_(wanted), rivals_(std::move(rivals)) {}

    MainChoice choose() {
        drop_libraries();
        drop_copies();
        if (rivals_.size() == 1) return {.program = rivals_[0], .copies = copies_};
        const auto named = those([&](const Assembly& one) { return has_problems_name(one); });
        const auto usual = those([&](const Assembly& one) { return has_usual_name(one); });
        if (usual.size() == 1 && std::ranges::all_of(named, [&](const Assembly* one) {
                return usual[0]->members.contains(one->main);
            }))
            return guess(*usual[0]);
        if (named.size() == 1) {
            const auto users = those([&](const Assembly& one) { return uses(one, *named[0]); });
            if (usual.empty() && users.empty()) return {.program = *named[0], .copies = copies_};
            return guess(*named[0]);
        }
        const auto sure =
            those([&](const Assembly& one) { return main_of(one).outline.start == Start::Yes; });
        if (named.empty() && sure.size() == 1) return guess(*sure[0]);
        return {.doubt = Doubt{.reason = "several programs could be the answer: " + all_names(),
                               .remedy = name_file_or_score}};
    }

private:
    [[nodiscard]] const ProjectFile& main_of(const Assembly& one) const { return project_.files[one.main]; }

    [[nodiscard]] bool has_problems_name(const Assembly& one) const {
        return !problems_named_by(main_of(one).filename(), {wanted_}).empty();
    }

    [[nodiscard]] bool has_usual_name(const Assembly& one) const {
        return lowercase(main_of(one).stem()) == "main" ||
               std::ranges::count(one.language->entry_names, main_of(one).filename()) > 0;
    }

    static bool uses(const Assembly& user, const Assembly& used) {
        return user.members.contains(used.main) && !used.members.contains(user.main);
    }

    [[nodiscard]] std::vector<const Assembly*> those(
        const std::function<bool(const Assembly&)>& holds) const {
        std::vector<const Assembly*> found;
        for (const auto& one : rivals_) {
            if (holds(one)) found.push_back(&one);
        }
        return found;
    }

    /// A library may have a main of its own, to try it out. Only a telling name keeps it in the running.
    void drop_libraries() {
        std::vector<Assembly> kept;
        for (const auto& one : rivals_) {
            const bool is_used =
                std::ranges::any_of(rivals_, [&](const Assembly& other) { return uses(other, one); });
            const bool stands_out =
                main_of(one).outline.start == Start::Yes && (has_problems_name(one) || has_usual_name(one));
            if (!is_used || stands_out) kept.push_back(one);
        }
        if (!kept.empty()) rivals_ = std::move(kept);
    }

    void drop_copies() {
        if (rivals_.size() == 1) return;
        std::ranges::stable_partition(rivals_, [&](const Assembly& one) { return has_problems_name(one); });
        std::set<std::string> seen;
        std::vector<Assembly> kept;
        for (const auto& one : rivals_) {
            // Sources that only a teacher's driver starts make the same program, whichever is taken first.
            KeyBuilder key(main_of(one).outline.start == Start::No ? "" : main_of(one).text);
            std::multiset<std::string> texts;
            for (const std::size_t member : one.members) texts.insert(project_.files[member].text);
            key.add(one.language->id, std::vector(texts.begin(), texts.end()));
            if (seen.insert(key.finish().hex).second) {
                kept.push_back(one);
            } else {
                copies_.push_back(one.main);
            }
        }
        rivals_ = std::move(kept);
        if (rivals_.size() > 1) copies_.clear();
    }

    [[nodiscard]] std::string all_names() const {
        std::vector<std::size_t> mains;
        mains.reserve(rivals_.size());
        for (const auto& one : rivals_) mains.push_back(one.main);
        return project_.names_of(mains);
    }

    [[nodiscard]] MainChoice guess(const Assembly& chosen) const {
        return {.program = chosen,
                .doubt = Doubt{Doubt::Holds::UnlessFullMarks, "it was chosen by a guess among " + all_names(),
                               name_file_or_score}};
    }

    const Project& project_;
    const WantedProblem& wanted_;
    std::vector<Assembly> rivals_;
    std::vector<std::size_t> copies_;
};

}  // namespace

MainChoice choose_main(const Project& project, std::vector<Assembly> rivals, const WantedProblem& wanted) {
    return MainChooser(project, std::move(rivals), wanted).choose();
}

}  // namespace judge
