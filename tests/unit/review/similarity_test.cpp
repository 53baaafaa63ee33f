#include "insight/review/similarity.hpp"

#include "support/basics.hpp"
#include "support/languages.hpp"

namespace judge {
namespace {

constexpr const char* original = R"(
#include <stdio.h>
int biggest(int* values, int count) {
    int best = values[0];
    for (int i = 1; i < count; i++) if (values[i] > best) best = values[i];
    return best;
}
int main() {
    int n, data[100];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &data[i]);
    printf("Largest: %d\n", biggest(data, n));
})";

constexpr const char* disguised = R"(
// All my own work
int top(int* a, int k);
int main() { int size, a[100]; scanf("%d", &size);
  for (int j = 0; j < size; j++) { scanf("%d", &a[j]); }
  printf("Largest: %d\n", top(a, size)); }
void unused(double z) { while (z > 3.5) z /= 7; }
int top(int* a, int k) { int m = a[0]; /* loop */
  for (int j = 1; j < k; j++) { if (a[j] > m) { m = a[j]; } }
  return m; })";

constexpr const char* independent = R"(
int main(void) {
    long most = -1000000, next;
    scanf("%*d");
    while (scanf("%ld", &next) == 1) most = next >= most ? next : most;
    printf("Largest: %ld\n", most);
    return 0;
})";

ClassResults class_of(const std::vector<std::string>& texts, const std::string& file = "a.c") {
    std::vector<SubmissionResult> results;
    results.reserve(texts.size());
    for (const auto& text : texts)
        results.push_back({.submission = std::to_string(results.size()), .sources = {{file, text}}});
    return as_class(results);
}

std::string shown_pairs(ClassResults results, const Archive& archive = {}) {
    find_similar_sources(results, archive, built_in_languages());
    std::vector<std::string> pairs;
    for (const auto& pair : results.review.similar) {
        if (pair.is_shown()) pairs.push_back(pair.students[0] + "+" + pair.students[1]);
    }
    return join(pairs, " ");
}

TEST(Similarity, SeesThroughNamesCommentsOrderAndDeadCode) {
    ClassResults results = class_of({original, independent, disguised});
    EXPECT_EQ(shown_pairs(results), "0+2");
    find_similar_sources(results, {}, built_in_languages());
    EXPECT_THAT(results.review.similar.at(0).matches[1].at("a.c"),
                testing::AllOf(Contains(9), Not(Contains(7))));
}

TEST(Similarity, ReadsPython) {
    EXPECT_EQ(
        shown_pairs(class_of(
            {"def f(a):\n    s = 0\n    for x in a[1:]:\n        s += x * 2\n    return s % 7\n",
             "def f(xs):\n\t\"\"\"Mine.\"\"\"\n\tt = 0  # sum\n\tfor v in xs[1:]: t += v*2\n\treturn t % 7\n",
             "def f(a):\n    return sum(2 * x for x in a[1:]) % 7\n"},
            "a.py")),
        "0+1");
}

TEST(Similarity, DiscountsStarterCodeAndWhatTheClassShares) {
    ClassResults results = class_of({original, disguised});
    results.problems[0].starter = {{"start.c", original}};
    EXPECT_EQ(shown_pairs(results), "");
    EXPECT_EQ(shown_pairs(class_of(std::vector<std::string>(30, original))), "");
}

TEST(Similarity, TeammatesAreNoPairButAnEarlierTermIs) {
    ClassResults results = class_of({original, disguised});
    results.students[0].team = results.students[1].team = "red";
    EXPECT_EQ(shown_pairs(results), "");
    EXPECT_EQ(shown_pairs(class_of({disguised}),
                          {{"old/a.c", {{"a.c", original}}}, {"old/b.c", {{"b.c", original}}}}),
              "0+old/a.c 0+old/b.c");
}

TEST(Similarity, TheSameRareWrongOutputRaisesTheScore) {
    ClassResults results = class_of({original, disguised});
    find_similar_sources(results, {}, built_in_languages());
    const double by_text = results.review.similar.at(0).score;
    for (auto& student : results.students)
        student.entries[0].result.tests = {
            {.name = "1",
             .verdict = Verdict::WA,
             .evidence = std::make_shared<Evidence>(Evidence{.output = "-32766"})}};
    find_similar_sources(results, {}, built_in_languages());
    EXPECT_GT(results.review.similar.at(0).score, by_text);
    EXPECT_THAT(results.review.similar.at(0).shared_failures, ElementsAre("1"));
}

}  // namespace
}  // namespace judge
