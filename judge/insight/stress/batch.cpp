#include "insight/stress/batch.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {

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
