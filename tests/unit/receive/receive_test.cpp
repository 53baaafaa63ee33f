#include "problems/receive/companion.hpp"
#include "support/basics.hpp"

namespace judge {
namespace {

const std::string sent = R"({"name": "../G. Castle Defense", "timeLimit": 1500, "memoryLimit": null,
"tests": [{"input": "1 2\r\n", "output": "3"}], "batch": {"id": "x", "size": 2}})";

TEST(Companion, BecomesAFolderThatOverwritesNothing) {
    Scratch scratch;
    const OwnedFolder folder = scratch.make_folder();
    const ReceivedProblem problem = read_companion_json(sent);
    EXPECT_EQ(problem.batch_size, 2);
    const fs::path saved = save_received(problem, folder.path());
    EXPECT_EQ(saved, folder.path() / "g-castle-defense");
    EXPECT_EQ(read_input_file(saved / "sample/1.in", Bytes::kib(1)), "1 2\n");
    EXPECT_EQ(read_input_file(saved / "sample/1.ans", Bytes::kib(1)), "3\n");
    EXPECT_EQ(read_input_file(saved / "judge.yaml", Bytes::kib(1)), "time_limit: 1.5\n");
    EXPECT_EQ(save_received(problem, folder.path()).filename(), "g-castle-defense-2");
}

TEST(Companion, AnyNameGivesAPlainFolder) {
    EXPECT_EQ(folder_name_for("/etc/$(x)"), "etc-x");
    EXPECT_EQ(folder_name_for(".."), "problem");
    EXPECT_EQ(folder_name_for("Задача"), "problem");
}

TEST(Companion, RefusesOtherJson) {
    for (const std::string& text :
         std::vector<std::string>{"", "[]", R"({"name": 1, "tests": []})",
                                  R"({"name": "a", "tests": [{"input": 1}]})", std::string(100'000, '[')})
        EXPECT_NE(refusal_from([&] { read_companion_json(text); }), "");
}

TEST(Listener, TakesOnlyExtensionsAndLocalPrograms) {
    const auto refusal = [](const char* host, const char* origin, const char* type) {
        return refusal_from([&] { require_local_sender({"POST", host, origin, type}); });
    };
    EXPECT_EQ(refusal("localhost:10043", "moz-extension://1234", "application/json"), "");
    EXPECT_EQ(refusal("127.0.0.1", "", "application/json; charset=utf-8"), "");
    EXPECT_THAT(refusal("localhost", "https://example.org", "application/json"), HasSubstr("web page"));
    EXPECT_THAT(refusal("localhost", "null", "application/json"), HasSubstr("web page"));
    EXPECT_THAT(refusal("localhost.example.org", "", "application/json"), HasSubstr("another host"));
    EXPECT_THAT(refusal("localhost", "", "text/plain"), HasSubstr("JSON"));
}

}  // namespace
}  // namespace judge
