#include "insight/stress/tape.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace judge {
namespace {

Choices numbers_in(std::string_view line) {
    Choices numbers;
    for (line = trim(line); !line.empty();) {
        const auto [end, error] =
            std::from_chars(line.data(), line.data() + line.size(), numbers.emplace_back());
        if (error != std::errc()) return {};
        line = trim(line.substr(static_cast<std::size_t>(end - line.data())));
    }
    return numbers;
}

}  // namespace

std::optional<Tape> take_tape(std::string& output) {
    using namespace std::string_view_literals;
    constexpr auto opener = "\0judgekit tape\n"sv;
    const auto begin = output.rfind(opener);
    const auto end = begin == std::string::npos ? begin : output.find('\0', begin + 1);
    if (end == std::string::npos) return std::nullopt;
    const auto lines = split_lines(output.substr(begin + opener.size(), end - begin - opener.size()));
    // Text that was still in another buffer, such as std::cout's, follows the tape.
    output.erase(begin, end + 1 - begin);
    if (lines.empty()) return std::nullopt;

    Tape tape{numbers_in(lines[0])};
    for (std::size_t line = 1; line < lines.size(); ++line) {
        const Choices numbers = numbers_in(lines[line]);
        if (numbers.size() % 2 == 0 || numbers[0] >= tape.choices.size() ||
            std::ranges::max(numbers) > tape.choices.size())
            return std::nullopt;
        Tape::Cut& cut = tape.cuts.emplace_back(numbers[0]);
        for (std::size_t at = 1; at < numbers.size(); at += 2)
            cut.spans.emplace_back(numbers[at], numbers[at + 1]);
    }
    return tape;
}

std::string replay_script(const Choices& choices) {
    std::string script;
    for (const auto choice : choices) script += std::to_string(choice) + " ";
    return script;
}

bool is_simpler(const Choices& one, const Choices& other) {
    return one.size() != other.size() ? one.size() < other.size() : one < other;
}

std::vector<BatchReply> run_batch(Runner& runner, const Program& program, Invocation invocation,
                                  const std::vector<std::string>& requests) {
    using namespace std::string_view_literals;
    const auto has_zero = [](const std::string& request) { return contains(request, "\0"sv); };
    const auto is_of_the_kit = [](const NamedContent& file) {
        return file.name == "judgekit/batch.hpp" || file.name == "judgekit-batch.hpp";
    };
    if (requests.size() < 2 || std::ranges::none_of(program.files, is_of_the_kit) ||
        std::ranges::any_of(requests, has_zero))
        return {};
    invocation.input = Content::of(join(requests, "\0"sv) + '\0');
    invocation.environment.emplace_back("JUDGEKIT_BATCH=1");
    invocation.may_fork = true;
    const RunOutcome outcome = run_program(runner, program, invocation);
    const std::string output = outcome.output.text();
    constexpr auto mark = "\0judgekit exit "sv;
    std::vector<BatchReply> replies;
    for (std::size_t begin = 0, at = 0; (at = output.find(mark, begin)) != std::string::npos;) {
        const std::size_t end = output.find('\0', at + 1);
        if (end == std::string::npos) return {};
        replies.push_back(
            {static_cast<int>(
                 parse_integer(output.substr(at + mark.size(), end - at - mark.size())).value_or(-1)),
             output.substr(begin, at - begin)});
        begin = end + 1;
    }
    return outcome.report.succeeded() && replies.size() == requests.size() ? replies
                                                                           : std::vector<BatchReply>{};
}

}  // namespace judge
