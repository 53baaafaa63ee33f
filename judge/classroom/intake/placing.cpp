#include "classroom/intake/placing.hpp"

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "base/unicode.hpp"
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

class Placer {
public:
    Placer(const Project& project, const WantedProblems& problems,
           const std::vector<std::vector<TeachersCode>>& teachers_code)
        : project_(project),
          problems_(problems),
          teachers_code_(teachers_code),
          placements_(problems.size()) {}

    std::vector<Placement> place() {
        for (std::size_t problem = 0; problem < problems_.size(); ++problem) {
            if (problems_[problem].chosen_file.empty()) {
                place_by_name(problem);
            } else {
                place_chosen(problem);
            }
        }
        place_the_last_program();
        for (std::size_t problem = 0; problem < problems_.size(); ++problem) {
            if (is_open(problem)) place_what_remains(problem);
        }
        return std::move(placements_);
    }

private:
    using Filter = std::function<bool(const ProjectFile&)>;

    [[nodiscard]] bool is_open(std::size_t problem) const {
        return placements_[problem].is_empty() && problems_[problem].chosen_file.empty();
    }

    [[nodiscard]] bool may_be_for(const ProjectFile& file, std::size_t problem) const {
        return problems_.size() == 1 || file.is_named_for(problem) ||
               (file.named.empty() && is_named_by_suite(file, problem));
    }

    [[nodiscard]] bool is_named_by_suite(const ProjectFile& file, std::size_t problem) const {
        return std::ranges::any_of(teachers_code_[problem],
                                   [&](const TeachersCode& code) { return code.names(file); });
    }

    /// What a suite names comes before what only shares a word with it. All that it names is one program.
    void narrow_for_suite(std::vector<Assembly>& rivals, std::size_t problem) const {
        if (rivals.empty() || rivals[0].suite == nullptr || !rivals[0].suite->is_driver) return;
        const auto is_named = [&](const Assembly& one) {
            return is_named_by_suite(project_.files[one.main], problem);
        };
        // A header's own source is as good as the header.
        const auto is_named_source = [&](const Assembly& one) {
            return is_named(one) && project_.files[one.main].language != nullptr;
        };
        if (std::ranges::any_of(rivals, is_named_source)) std::erase_if(rivals, std::not_fn(is_named_source));
        std::ranges::stable_sort(rivals, {}, [&](const Assembly& one) {
            const ProjectFile& main = project_.files[one.main];
            return std::pair(main.language == nullptr,
                             problems_named_by(main.filename(), {problems_[problem]}).empty());
        });
        std::set<std::set<std::size_t>> seen;
        std::vector<Assembly> distinct;
        std::ranges::copy_if(rivals, std::back_inserter(distinct),
                             [&](const Assembly& one) { return seen.insert(one.members).second; });
        rivals = std::move(distinct);
    }

    [[nodiscard]] const TeachersCode* code_for(const ProjectFile& file, std::size_t problem) const {
        for (const auto& code : teachers_code_[problem]) {
            if (file.language == nullptr ? code.calls_on(file) : code.language == file.language) return &code;
        }
        return nullptr;
    }

    /// With a teacher's driver, the student's own main counts for nothing.
    [[nodiscard]] bool can_start(const ProjectFile& file, std::size_t problem) const {
        const TeachersCode* code = code_for(file, problem);
        if (code != nullptr && code->is_driver) return code->calls_on(file);
        return file.language != nullptr && file.outline.start != Start::No && file.stem() != "__init__";
    }

    [[nodiscard]] std::vector<Assembly> programs_from(std::size_t problem, const Filter& is_main) const {
        constexpr std::size_t most_programs = 100;
        std::vector<Assembly> programs;
        for (std::size_t position = 0; position < project_.files.size(); ++position) {
            const ProjectFile& file = project_.files[position];
            if (!file.is_source || !is_main(file)) continue;
            const TeachersCode* code = code_for(file, problem);
            if (code == nullptr && file.language == nullptr) continue;
            if (programs.size() == most_programs)
                throw InputError("there are more than 100 programs to choose from");
            programs.push_back(
                assemble(project_, position, code != nullptr ? *code->language : *file.language, code));
        }
        return programs;
    }

    void choose(std::size_t problem, const std::vector<Assembly>& rivals) {
        if (rivals.empty()) return;
        MainChoice choice = choose_main(project_, rivals, problems_[problem]);
        Placement& placement = placements_[problem];
        placement = {.program = std::move(choice.program), .copies = std::move(choice.copies)};
        if (choice.doubt) placement.doubts.push_back(*choice.doubt);
        if (placement.program) {
            const ProjectFile& main = project_.files[placement.program->main];
            const TeachersCode* code = code_for(main, problem);
            if (code != nullptr && code->asks_for_a_file() && !code->calls_on(main))
                placement.doubts.push_back({Doubt::Holds::IfNothingEarned,
                                            "the teacher's driver may look for it under another name",
                                            "rename the file, or set a score in the adjustments"});
            return;
        }
        for (const auto& rival : rivals)
            placement.disputed.insert(rival.members.begin(), rival.members.end());
    }

    void place_chosen(std::size_t problem) {
        const std::string wanted = folded("/" + problems_[problem].chosen_file);
        auto found = programs_from(
            problem, [&](const ProjectFile& file) { return folded("/" + to_utf8(file.name())) == wanted; });
        if (found.empty()) {
            found = programs_from(problem, [&](const ProjectFile& file) {
                return folded("/" + to_utf8(file.name())).ends_with(wanted) ||
                       folded("/" + to_utf8(file.given_name)).ends_with(wanted);
            });
        }
        choose(problem, found);
    }

    void place_by_name(std::size_t problem) {
        auto rivals = programs_from(problem, [&](const ProjectFile& file) {
            return !file.gives_way && can_start(file, problem) &&
                   (file.named.empty() || may_be_for(file, problem));
        });
        // A main file that is named for no problem counts if a source that it uses is named for this one.
        std::erase_if(rivals, [&](const Assembly& one) {
            return std::ranges::none_of(one.members, [&](std::size_t member) {
                return project_.files[member].is_source && may_be_for(project_.files[member], problem);
            });
        });
        narrow_for_suite(rivals, problem);
        choose(problem, rivals);
        Placement& placement = placements_[problem];
        if (!placement.program || project_.files[placement.program->main].named.size() < 2) return;
        const std::string reason =
            project_.names_of({placement.program->main}) + " is named for several problems";
        placement = {.doubts = {{.reason = reason, .remedy = name_file_or_score}},
                     .disputed = placement.program->members};
    }

    [[nodiscard]] bool is_placed(const ProjectFile& file) const {
        const auto position = static_cast<std::size_t>(&file - project_.files.data());
        return std::ranges::any_of(placements_, [&](const Placement& one) {
            return one.disputed.contains(position) || std::ranges::count(one.copies, position) > 0 ||
                   (one.program && one.program->members.contains(position));
        });
    }

    /// Gives a program that no name has placed to the only problem that lacks one.
    void place_the_last_program() {
        std::vector<std::size_t> open;
        for (std::size_t problem = 0; problem < problems_.size(); ++problem) {
            if (is_open(problem)) open.push_back(problem);
        }
        if (problems_.size() == 1 || open.size() != 1) return;
        const std::size_t problem = open[0];
        const auto left = programs_from(problem, [&](const ProjectFile& file) {
            return !file.gives_way && file.named.empty() && can_start(file, problem) && !is_placed(file);
        });
        if (left.empty()) return;
        MainChoice choice = choose_main(project_, left, problems_[problem]);
        if (!choice.program || choice.doubt) return;
        const Doubt doubt{Doubt::Holds::IfNothingEarned, "its name does not say that it is for this problem",
                          name_file_or_score};
        placements_[problem] = {.program = std::move(choice.program),
                                .doubts = {doubt},
                                .is_guess = true,
                                .copies = choice.copies};
    }

    /// A lone test.c is the program after all. A source without a main is graded too, to show its error.
    void place_what_remains(std::size_t problem) {
        const auto is_free = [&](const ProjectFile& file) {
            return may_be_for(file, problem) && !is_placed(file);
        };
        const auto ordinary =
            programs_from(problem, [&](const ProjectFile& file) { return is_free(file) && !file.gives_way; });
        choose(problem, programs_from(problem, [&](const ProjectFile& file) {
                   return is_free(file) && can_start(file, problem);
               }));
        Placement& placement = placements_[problem];
        if (placement.program && !ordinary.empty()) {
            const std::string role = project_.files[placement.program->main].gives_way.value_or("a guess");
            placement.doubts.push_back(
                {Doubt::Holds::UnlessFullMarks, "it may be " + role, name_file_or_score});
        }
        if (!placement.is_empty()) return;
        choose(problem, ordinary.empty() ? programs_from(problem, is_free) : ordinary);
    }

    const Project& project_;
    const WantedProblems& problems_;
    const std::vector<std::vector<TeachersCode>>& teachers_code_;
    std::vector<Placement> placements_;
};

}  // namespace

MainChoice choose_main(const Project& project, std::vector<Assembly> rivals, const WantedProblem& wanted) {
    return MainChooser(project, std::move(rivals), wanted).choose();
}

std::vector<Placement> place_programs(const Project& project, const WantedProblems& problems,
                                      const std::vector<std::vector<TeachersCode>>& teachers_code) {
    return Placer(project, problems, teachers_code).place();
}

}  // namespace judge
