#include "classroom/file_sorting.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "classroom/problem_names.hpp"
#include "toolchain/source_text.hpp"

namespace judge {
namespace {

constexpr Bytes largest_program = Bytes::mib(32);
constexpr std::size_t most_sources = 1000;

struct Candidate {
    UploadedFile file;
    /// Null for a header.
    const Language* language = nullptr;
    std::string text;
    /// Every word in it, to see which other files it names.
    std::set<std::string> words;
    bool is_main = false;
    bool is_used = false;

    [[nodiscard]] std::string stem() const { return fs::path(file.name).stem(); }
    [[nodiscard]] fs::path folder() const { return fs::path(file.name).parent_path(); }
};

using Candidates = std::vector<Candidate*>;

bool defines_main(const std::string& text) {
    const auto tokens = tokenize(text);
    return std::ranges::adjacent_find(tokens, [](const Token& one, const Token& next) {
               return one.text == "main" && next.text == "(";
           }) != tokens.end();
}

std::string names_of(const Candidates& candidates) {
    std::vector<std::string> names;
    for (const Candidate* one : candidates) {
        if (names.size() < 6) names.push_back(one->file.name);
    }
    return join(names, ", ") + (candidates.size() > names.size() ? ", …" : "");
}

class Sorter {
public:
    Sorter(const Assignment& assignment, const Languages& languages, std::vector<std::string>& notes)
        : problems_(assignment.problems), languages_(languages), notes_(notes) {}

    SortedFiles sort(const UploadedFiles& files, const std::map<std::string, std::string>& chosen) {
        for (const auto& file : files) admit(file);
        find_mains();
        SortedFiles sorted;
        for (std::size_t index = 0; index < problems_.size(); ++index) {
            const auto choice = chosen.find(problems_[index].problem.id);
            sorted.picks.push_back(choice == chosen.end() ? pick_for(index) : pick_named(choice->second));
        }
        place_the_rest(sorted);
        return sorted;
    }

private:
    [[nodiscard]] bool is_header(const std::string& name) const {
        return std::ranges::any_of(languages_.all(),
                                   [&](const Language& language) { return language.is_source(name); });
    }

    void admit(UploadedFile file) {
        const fs::path without_txt = fs::path(file.name).replace_extension();
        if (lowercase(file.name).ends_with(".txt") && is_header(without_txt)) {
            notes_.push_back("read " + file.name + " as " + without_txt.filename().string());
            file.name = without_txt;
        }
        if (file.stored.empty() || !is_header(file.name)) {
            if (file.stored.empty() && !file.name.ends_with(')'))
                notes_.push_back("did not follow " + file.name + ", a link or a path that leads outside");
            others_.push_back(file.name);
            return;
        }
        Candidate one{file, languages_.for_file(file.name)};
        try {
            one.text =
                repair_encoding(read_input_file(file.stored, largest_program - size_), Encoding::Bytes);
        } catch (const InputError& error) {
            throw InputError(replace_all(error.what(), file.stored.native(), file.name));
        }
        size_ += Bytes::of(one.text.size());
        if (candidates_.size() == most_sources) throw InputError("there are more than 1,000 source files");
        candidates_.push_back(std::move(one));
    }

    void find_mains() {
        for (auto& one : candidates_) {
            if (candidates_.size() == 1) break;
            const auto words = words_in(one.text);
            one.words = {words.begin(), words.end()};
        }
        for (auto& one : candidates_) {
            if (one.language == nullptr) continue;
            const bool is_script =
                one.language->syntax == Syntax::Other && one.language->run[0] != "{dir}/main";
            const auto imports_it = [&](const Candidate& other) {
                return &other != &one && other.language == one.language && other.words.contains(one.stem()) &&
                       is_below(one, other) &&
                       std::ranges::any_of(std::array{"import ", "from ", "./"}, [&](const char* lead) {
                           return contains(other.text, lead + one.stem());
                       });
            };
            one.is_main = is_script
                              ? one.stem() != "__init__" && std::ranges::none_of(candidates_, imports_it)
                              : defines_main(one.text);
        }
    }

    static bool is_below(const Candidate& one, const Candidate& main) {
        return is_within(one.folder(), main.folder());
    }

    /// Whether `helper` is part of a program that already has `member`.
    static bool belongs_with(const Candidate& helper, const Candidate& member, const Candidate& main) {
        const bool same_language = helper.language == nullptr ? main.language->is_source(helper.file.name)
                                                              : main.language->compiles(helper.file.name);
        return same_language && (member.words.contains(helper.stem()) || member.stem() == helper.stem() ||
                                 contains(member.text, fs::path(helper.file.name).filename().native()));
    }

    Pick program_of(Candidate& main) {
        Candidates members{&main};
        const auto rival = [&](const Candidate& other) {
            return &other != &main && other.is_main && other.folder() == main.folder();
        };
        const bool has_own_folder = std::ranges::none_of(candidates_, rival);
        for (std::size_t next = 0; next < members.size(); ++next) {
            for (auto& one : candidates_) {
                const bool is_sibling =
                    has_own_folder && one.folder() == main.folder() &&
                    main.language->is_source(one.file.name) &&
                    (problems_.size() == 1 || problems_named_by(one.file.name, problems_) ==
                                                  problems_named_by(main.file.name, problems_));

                const auto owns_it = [&](const Candidate& other) {
                    return other.is_main && other.folder() == one.folder();
                };
                const bool is_foreign =
                    one.folder() != main.folder() && std::ranges::any_of(candidates_, owns_it);
                if (one.is_main || is_foreign || std::ranges::count(members, &one) > 0) continue;
                if (is_sibling || belongs_with(one, *members[next], main)) members.push_back(&one);
            }
        }
        fs::path root = main.folder();
        while (std::ranges::any_of(members,
                                   [&](const Candidate* one) { return !is_within(one->folder(), root); }))
            root = root.parent_path();
        Pick pick{.shown_as = to_utf8(main.file.name)};
        std::vector<std::string> texts;
        for (Candidate* one : members) {
            one->is_used = true;
            pick.files.push_back(
                {root.empty() ? one->file.name : one->file.name.substr(root.native().size() + 1),
                 one->file.stored});
            texts.push_back(join(split_words(one->text), " "));
            pick.exact_digest = digest_of(pick.exact_digest + one->text).hex;
        }
        std::ranges::sort(texts);
        pick.fingerprint = KeyBuilder("source").add("texts", texts).finish().hex;
        return pick;
    }

    Pick pick_among(Candidates found) {
        if (std::ranges::any_of(found, &Candidate::is_main))
            std::erase_if(found, [](const Candidate* one) { return !one->is_main; });
        if (found.empty()) return {};
        const auto is_copy = [&](const Candidate* one) {
            return one->text == found[0]->text && one->language == found[0]->language;
        };
        for (Candidate* one : found) one->is_used = true;
        const bool any_main = found[0]->is_main;
        if (any_main && !std::ranges::all_of(found, is_copy))
            return {.doubt = "several programs could be the answer: " + names_of(found)};
        if (any_main && found.size() > 1)
            notes_.push_back("these are copies of one program: " + names_of(found));
        return program_of(*found[0]);
    }

    Pick pick_for(std::size_t problem) {
        Candidates found;
        for (auto& one : candidates_) {
            const auto named = problems_named_by(one.file.name, problems_);
            if (one.language == nullptr || std::ranges::count(named, problem) == 0) continue;

            if (named.size() > 1 && one.is_main)
                return {.doubt = one.file.name + " is named for several problems"};
            found.push_back(&one);
        }
        const bool main_is_elsewhere =
            problems_.size() == 1 && std::ranges::none_of(found, &Candidate::is_main);
        return main_is_elsewhere ? Pick{} : pick_among(found);
    }

    Pick pick_named(const std::string& name) {
        Candidates found;
        for (auto& one : candidates_) {
            if (one.language != nullptr && ("/" + to_utf8(one.file.name)).ends_with("/" + name))
                found.push_back(&one);
        }
        return pick_among(found);
    }

    void place_the_rest(SortedFiles& sorted) {
        Candidates unused;
        const bool nothing_used = std::ranges::none_of(candidates_, &Candidate::is_used);
        for (auto& one : candidates_) {
            if (!one.is_used && one.language != nullptr && (one.is_main || nothing_used))
                unused.push_back(&one);
        }
        if (problems_.size() == 1 && sorted.picks[0].is_empty()) {
            sorted.picks[0] = pick_among(std::exchange(unused, {}));
        } else if (unused.size() == 1 && std::ranges::count_if(sorted.picks, &Pick::is_empty) == 1) {
            const auto missing = std::ranges::find_if(sorted.picks, &Pick::is_empty);
            *missing = program_of(*unused[0]);
            missing->is_guess = true;
            notes_.push_back("took " + unused[0]->file.name + " for " +
                             problems_[static_cast<std::size_t>(missing - sorted.picks.begin())].problem.id +
                             ", the only problem without a file");
            unused.clear();
        }
        sorted.has_unplaced_source = !unused.empty();
        if (!unused.empty())
            sorted.leftover =
                "no file is named for this problem, but these are named for none: " + names_of(unused);
        for (const auto& name : others_) {
            const auto named = problems_named_by(fs::path(name).filename(), problems_);
            if (named.size() == 1 && sorted.picks[named[0]].is_empty() &&
                sorted.misfits.emplace(named[0], name + " is not source in a known language").second)
                continue;
            if (candidates_.empty() && sorted.leftover.empty())
                sorted.leftover =
                    name == "(empty)" ? "the folder is empty" : "found no source file, only " + name;
        }
        Candidates passed_over;
        for (auto& one : candidates_) {
            if (!one.is_used) passed_over.push_back(&one);
        }
        if (!passed_over.empty()) notes_.push_back("did not use " + names_of(passed_over));
    }

    const std::vector<AssignedProblem>& problems_;
    const Languages& languages_;
    std::vector<std::string>& notes_;
    std::vector<Candidate> candidates_;
    std::vector<std::string> others_;
    Bytes size_;
};

}  // namespace

SortedFiles sort_files(const UploadedFiles& files, const Assignment& assignment, const Languages& languages,
                       const std::map<std::string, std::string>& chosen, std::vector<std::string>& notes) {
    try {
        return Sorter(assignment, languages, notes).sort(files, chosen);
    } catch (const InputError& error) {
        return {.picks = std::vector(assignment.problems.size(), Pick{.doubt = error.what()})};
    }
}

std::vector<SourceFile> read_pick(const Pick& pick) {
    std::vector<SourceFile> files;
    for (const auto& [name, stored] : pick.files) {
        // These names become paths in the compiler's folder.
        const bool is_plain = std::ranges::all_of(fs::path(name), [](const fs::path& part) {
            return part.native().size() < 200 && part != ".." && part != "/";
        });
        if (!is_plain && pick.files.size() > 1) throw InputError({name}, "this name cannot be used");
        const std::string safe = is_plain ? name : "main" + fs::path(name).extension().string();
        files.push_back({safe, to_utf8(name), read_input_file(stored, largest_program)});
    }
    return files;
}

}  // namespace judge
