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
        std::vector<EntryCandidate> candidates;
        candidates.reserve(rivals_.size());
        for (const auto& one : rivals_)
            candidates.push_back({one.main, one.members, main_of(one).outline.start, has_usual_name(one),
                                  has_problems_name(one)});
        candidates = without_libraries(candidates);
        std::erase_if(rivals_, [&](const Assembly& one) {
            return std::ranges::count(candidates, one.main, &EntryCandidate::file) == 0;
        });
        drop_copies();
        std::erase_if(candidates, [&](const EntryCandidate& one) {
            return std::ranges::count(rivals_, one.file, &Assembly::main) == 0;
        });

        const auto choice = choose_entry(candidates);
        if (!choice)
            return {.doubt = Doubt{.reason = "several programs could be the answer: " + all_names(),
                                   .remedy = name_file_or_score}};
        const Assembly& chosen = *std::ranges::find(rivals_, choice->file, &Assembly::main);
        if (!choice->is_guess) return {.program = chosen, .copies = copies_};
        return {.program = chosen,
                .doubt = Doubt{Doubt::Holds::UnlessFullMarks, "it was chosen by a guess among " + all_names(),
                               name_file_or_score}};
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
