#pragma once

#include "judgekit/reader.hpp"

namespace judgekit {

/// A fault in `output` is a wrong answer. A fault in `input` or `answer` is the problem's, and grades nobody.
struct Streams {
    Reader input;
    Reader answer;
    Reader output;

    Streams(std::string input_bytes, std::string answer_bytes, std::string output_bytes)
        : input(std::move(input_bytes), "input", Blame::Jury, Spacing::Free),
          answer(std::move(answer_bytes), "answer", Blame::Jury, Spacing::Free),
          output(std::move(output_bytes), "output", Blame::Contestant, Spacing::Free) {}
};

inline std::string read_jury_file(const char* path) {
    std::FILE* file = std::fopen(path, "rb");
    if (file == nullptr) throw Rejection{Blame::Jury, text("cannot open ", path)};
    std::string bytes = read_all(file);
    std::fclose(file);
    return bytes;
}

/// The `main` of a checker, called as the Problem Package Format says. The output is accepted if
/// `check(Streams&)` returns and has read all of it. Returns 42, 43, or 1 if the jury is to blame.
template <class Check>
int run_checker(int argc, char** argv, Check check) {
    if (argc < 4) {
        std::fputs("usage: checker INPUT ANSWER FEEDBACK_FOLDER/ < OUTPUT\n", stderr);
        return 1;
    }
    try {
        Streams streams(read_jury_file(argv[1]), read_jury_file(argv[2]), read_all(stdin));
        check(streams);
        streams.output.end();
        return 42;
    } catch (const Rejection& rejection) {
        std::FILE* file = std::fopen(text(argv[3], "/judgemessage.txt").c_str(), "w");
        std::fprintf(file != nullptr ? file : stderr, "%s\n", rejection.message.c_str());
        if (file != nullptr) std::fclose(file);
        return rejection.blame == Blame::Contestant ? 43 : 1;
    }
}

}  // namespace judgekit
