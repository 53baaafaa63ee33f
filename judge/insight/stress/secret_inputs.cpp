#include "insight/stress/secret_inputs.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

/// Shorter words come up by chance, or are the names of commands.
constexpr std::size_t shortest_telling_word = 5;

Digest digest_of_words(const std::vector<std::string>& words) {
    return digest_of(join(words, " "));
}

}  // namespace

SecretInputs::SecretInputs(const std::vector<PreparedTest>& tests, bool guards_words) {
    std::set<std::string> public_words;
    for (const auto& test : tests) {
        if (test.data.input.size() > Bytes::mib(4)) continue;
        const auto words = split_words(test.data.input.text());
        if (!test.source.is_public) inputs_.insert(digest_of_words(words));
        for (const auto& word : words) {
            if (guards_words && word.size() >= shortest_telling_word && !parse_number(word))
                (test.source.is_public ? public_words : words_).insert(word);
        }
    }
    for (const auto& word : public_words) words_.erase(word);
}

bool SecretInputs::would_show(const std::string& input) const {
    const auto words = split_words(input);
    return inputs_.contains(digest_of_words(words)) ||
           std::ranges::any_of(words, [&](const std::string& word) { return words_.contains(word); });
}

}  // namespace judge
