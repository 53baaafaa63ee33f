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
    /// The words on lines that import something.
    std::set<std::string> imported_words;
    bool is_main = false;
    /// Whether a script that is no test imports this one.
    bool is_imported = false;
    bool is_used = false;

    [[nodiscard]] std::string stem() const { return fs::path(file.name).stem(); }
    [[nodiscard]] fs::path folder() const { return fs::path(file.name).parent_path(); }
    [[nodiscard]] bool is_script() const {
        return language != nullptr && language->syntax == Syntax::Other && language->run[0] != "{dir}/main";
    }

    [[nodiscard]] bool imports(const Candidate& other) const {
        if (&other == this || other.language != language || !words.contains(other.stem()) ||
            !is_within(other.folder(), folder()))
            return false;
        const auto has = [&](const std::string& lead, const char* end) {
            return contains(text, lead + other.stem() + end);
        };
        if (language->syntax == Syntax::Java) return !has("class ", "") && (has("new ", "") || has("", "."));
        return is_script() && imported_words.contains(other.stem());
    }
};

using Candidates = std::vector<Candidate*>;

bool defines_main(const std::string& text) {
    const auto tokens = tokenize(text);
    return std::ranges::adjacent_find(tokens, [](const Token& one, const Token& next) {
               return one.text == "main" && next.text == "(";
           }) != tokens.end();
}

bool may_be_code(const UploadedFile& file) {
    const std::string ending = " " + lowercase(fs::path(file.name).extension().native()) + " ";
    if (contains(" .rb .kt .cs .pas .php .hs .swift .ts .scala .pl .ipynb ", ending)) return true;
    if (ending != "  " && ending != " .txt ") return false;
    const std::string start = read_untrusted_file(file.stored, Bytes::kib(16));
    return !contains(start, {"\0", 1}) &&
           std::ranges::any_of(std::array{"#include", "main(", "input(", "print(", "console.log("},
                               [&](const char* sign) { return contains(start, sign); });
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
        place_the_rest(sorted, chosen);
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
            others_.push_back(file);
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
            for (const auto& line : split_lines(one.text)) {
                if (!contains(line, "import ") && !contains(line, "./")) continue;
                for (auto& word : words_in(line)) one.imported_words.insert(std::move(word));
            }
        }
        for (auto& one : candidates_) {
            if (one.language == nullptr) continue;
            bool is_tested = false;
            for (const auto& other : candidates_) {
                if (other.imports(one)) (is_test(&other) ? is_tested : one.is_imported) = true;
            }
            one.is_main = one.is_script() ? runs_by_itself(one, is_tested) : defines_main(one.text);
        }
    }

    [[nodiscard]] bool runs_by_itself(const Candidate& script, bool is_tested) const {
        if (script.stem() == "__init__") return false;
        const bool has_guard = script.words.contains("__main__");
        if (script.is_imported)
            return has_guard && !problems_named_by(fs::path(script.file.name).filename(), problems_).empty();
        return !is_tested || has_guard || script.words.contains("input") || script.words.contains("stdin");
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
                const bool is_another_program = one.is_main && !members[next]->imports(one);
                if (is_another_program || is_foreign || std::ranges::count(members, &one) > 0) continue;
                if (is_sibling || belongs_with(one, *members[next], main)) members.push_back(&one);
            }
        }
        return pick_of(members);
    }

    /// The main file comes first.
    static Pick pick_of(const Candidates& members) {
        const Candidate& main = *members[0];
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
            pick.exact_digest =
                KeyBuilder(pick.exact_digest).add(pick.files.back().name, one->text).finish().hex;
        }
        if (members.size() > 1 && main.language->syntax == Syntax::Other)
            pick.entry = to_utf8(pick.files[0].name);
        if (members.size() > 1 && main.language->syntax == Syntax::Java) {
            if (const auto classes = outline_java(main.text).main_classes; !classes.empty())
                pick.entry = classes[0];
        }
        std::ranges::sort(texts);
        pick.fingerprint = KeyBuilder("source").add("texts", texts).finish().hex;
        return pick;
    }

    [[nodiscard]] bool is_test(const Candidate* one) const {
        return is_named_like_a_test(one->file.name, problems_);
    }

    /// A file that is named like a test counts only where there is nothing else.
    void drop_tests(Candidates& found) const {
        const auto is_one = [&](const Candidate* one) { return is_test(one); };
        if (!std::ranges::all_of(found, is_one)) std::erase_if(found, is_one);
    }

    Pick pick_among(Candidates found) {
        if (std::ranges::any_of(found, &Candidate::is_main))
            std::erase_if(found, [](const Candidate* one) { return !one->is_main; });
        drop_tests(found);
        if (found.empty()) return {};
        for (Candidate* one : found) one->is_used = true;
        Pick pick = program_of(*found[0]);
        if (!found[0]->is_main) return pick;
        const auto is_copy = [&](Candidate* one) {
            return one->text == found[0]->text && one->language == found[0]->language &&
                   program_of(*one).fingerprint == pick.fingerprint;
        };
        if (!std::ranges::all_of(found, is_copy))
            return {.doubt = "several programs could be the answer: " + names_of(found)};
        if (found.size() > 1) notes_.push_back("these are copies of one program: " + names_of(found));
        return pick;
    }

    Pick pick_for(std::size_t problem) {
        Candidates found;
        for (auto& one : candidates_) {
            const auto named = problems_named_by(one.file.name, problems_);
            if (one.language == nullptr || std::ranges::count(named, problem) == 0 || is_test(&one)) continue;

            if (named.size() > 1 && one.is_main)
                return {.doubt = one.file.name + " is named for several problems"};
            found.push_back(&one);
        }
        const bool has_main = std::ranges::any_of(found, &Candidate::is_main);
        // A driver that is named for no problem may be the program, with the named file as its library.
        for (auto& driver : candidates_) {
            const auto is_driven = [&](const Candidate* one) {
                return driver.imports(*one) ||
                       (!one->is_main && !has_main && belongs_with(*one, driver, driver));
            };
            if (driver.is_main && !is_test(&driver) && std::ranges::any_of(found, is_driven) &&
                problems_named_by(driver.file.name, problems_).empty())
                found.push_back(&driver);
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

    /// Gives a program that no name has placed to the only problem that can have it.
    void guess(SortedFiles& sorted, Candidates& unused, const std::map<std::string, std::string>& chosen) {
        if (std::ranges::count_if(sorted.picks, &Pick::is_empty) != 1) return;
        const auto missing = std::ranges::find_if(sorted.picks, &Pick::is_empty);
        const std::string& problem =
            problems_[static_cast<std::size_t>(missing - sorted.picks.begin())].problem.id;
        if (chosen.contains(problem)) {
            unused.clear();
        } else if (problems_.size() == 1) {
            *missing = pick_among(std::exchange(unused, {}));
        } else if (unused.size() == 1) {
            *missing = program_of(*unused[0]);
            missing->is_guess = true;
            notes_.push_back("took " + unused[0]->file.name + " for " + problem +
                             ", the only problem without a file");
            unused.clear();
        }
    }

    void place_the_rest(SortedFiles& sorted, const std::map<std::string, std::string>& chosen) {
        Candidates unused;
        const bool nothing_used = std::ranges::none_of(candidates_, &Candidate::is_used);
        for (auto& one : candidates_) {
            if (!one.is_used && one.language != nullptr && (one.is_main || nothing_used))
                unused.push_back(&one);
        }
        std::erase_if(unused, [&](const Candidate* one) {
            const auto named = problems_named_by(one->file.name, problems_);
            return !named.empty() && !sorted.picks[named[0]].is_empty();
        });
        drop_tests(unused);
        guess(sorted, unused, chosen);
        sorted.has_unplaced_source = !unused.empty();
        if (!unused.empty()) sorted.leftover = "cannot tell which problem these are for: " + names_of(unused);
        if (std::ranges::any_of(sorted.picks, &Pick::is_empty)) consider_other_files(sorted);
        Candidates passed_over;
        for (auto& one : candidates_) {
            if (!one.is_used) passed_over.push_back(&one);
        }
        if (!passed_over.empty()) notes_.push_back("did not use " + names_of(passed_over));
        std::erase_if(passed_over, [&](const Candidate* one) { return is_test(one); });
        sorted.unused = names_of(passed_over);
    }

    /// A problem that seems to be left out may be in a file that is no known source.
    void consider_other_files(SortedFiles& sorted) {
        for (const auto& file : others_) {
            const std::string& name = file.name;
            const auto named = problems_named_by(fs::path(name).filename(), problems_);
            if (named.size() == 1 && sorted.picks[named[0]].is_empty()) {
                sorted.misfits.emplace(named[0], name + " is not source in a known language");
            } else if (sorted.leftover.empty() && candidates_.empty()) {
                sorted.leftover =
                    name == "(empty)" ? "the folder is empty" : "found no source file, only " + name;
            } else if (sorted.leftover.empty() && named.empty() && may_be_code(file)) {
                sorted.leftover = name + " may be a program, but has no known file ending";
            }
        }
        if (!others_.empty() && !candidates_.empty())
            notes_.push_back("passed over " + others_[0].name +
                             (others_.size() > 1 ? " and " + plural(others_.size() - 1, "other file") : "") +
                             ", not being source");
    }

    const std::vector<AssignedProblem>& problems_;
    const Languages& languages_;
    std::vector<std::string>& notes_;
    std::vector<Candidate> candidates_;
    UploadedFiles others_;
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
