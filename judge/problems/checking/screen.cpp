#include "problems/checking/screen.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

/// Without carriage returns, and without the sequences that set colours or move the cursor.
std::string as_plain_text(std::string text) {
    if (text.find_first_of("\r\33") == std::string::npos) return text;
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.compare(at, 2, "\33[") == 0) {
            at += 2;
            while (at < text.size() && text[at] >= ' ' && text[at] < '@') ++at;
        } else if (text[at] != '\r') {
            plain += text[at];
        }
    }
    return plain;
}

/// A line editor repeats what is typed, and ends that line as a terminal in raw mode needs it.
std::string without_echo(std::string printed, std::string_view typed) {
    if (!typed.ends_with('\n')) return printed;
    const std::string echo = std::string(typed.substr(0, typed.size() - 1)) + "\r\n";
    return printed.starts_with(echo) ? printed.substr(echo.size()) : std::move(printed);
}

std::string part_between(const std::string& text, Bytes begin, Bytes end) {
    return text.substr(std::min(begin.size(), text.size()), (end - begin).size());
}

/// Takes the parts of a screen, and keeps the bytes in one range of them.
class ScreenWindow {
public:
    explicit ScreenWindow(std::size_t first) : first_(first) {}

    void add(ScreenPart::Kind kind, std::string_view text) {
        constexpr std::size_t most_shown = 2000;
        const std::size_t start = std::exchange(seen_, seen_ + text.size());
        if (text.empty() || seen_ <= first_ || start > first_ + most_shown) return;
        const std::size_t skipped = std::max(first_, start) - start;
        const std::string lead = parts.empty() && first_ > 0 ? "…" : "";
        parts.push_back({kind, lead + clip(text.substr(skipped), first_ + most_shown - start - skipped)});
    }

    std::vector<ScreenPart> parts;

private:
    std::size_t first_;
    std::size_t seen_ = 0;
};

}  // namespace

std::vector<Turn> turns_of(std::string_view input, const RunOutcome& run) {
    const RunReport& report = run.report;
    std::string output = run.output.text();
    if (report.waits.empty()) {
        std::vector<Turn> turns;
        turns.push_back({as_plain_text(std::move(output)), as_plain_text(report.errors_start)});
        return turns;
    }
    std::vector<Wait> ends = report.waits;
    if (report.killed_for != KilledFor::Waiting) ends.push_back({Bytes::gib(1024), Bytes::gib(1024)});
    std::vector<Turn> turns;
    Wait start;
    for (const Wait& end : ends) {
        const std::string printed = without_echo(part_between(output, start.output, end.output),
                                                 turns.empty() ? "" : turns.back().typed);
        Turn turn{as_plain_text(printed),
                  as_plain_text(part_between(report.errors_start, start.errors, end.errors)),
                  turns.size() < report.waits.size()};
        if (turn.waits) turn.typed = input.substr(0, std::min(input.find('\n'), input.size() - 1) + 1);
        input.remove_prefix(turn.typed.size());
        turns.push_back(std::move(turn));
        start = end;
    }
    return turns;
}

RunReport as_if_ended(RunReport report, int exit_code) {
    if (report.killed_for != KilledFor::Waiting) return report;
    report.killed_for = KilledFor::Nothing;
    report.signal = 0;
    report.exit_code = exit_code;
    report.host_limit.clear();
    return report;
}

std::vector<Turn> with_prompts_from_errors(std::vector<Turn> turns) {
    for (Turn& turn : turns) {
        if (turn.waits) turn.printed += std::exchange(turn.errors, {});
    }
    return turns;
}

std::string errors_without_prompts(const std::vector<Turn>& turns) {
    std::string errors;
    for (const Turn& turn : turns)
        errors += turn.waits ? turn.errors.substr(0, turn.errors.rfind('\n') + 1) : turn.errors;
    return errors;
}

std::vector<ScreenPart> screen_of(const std::vector<Turn>& turns, std::optional<ScreenPlace> wrong) {
    using enum ScreenPart::Kind;
    constexpr std::size_t most_before_mark = 1500;
    std::size_t before_mark = wrong ? wrong->begin : 0;
    for (std::size_t index = 0; wrong && index < wrong->turn; ++index)
        before_mark += turns[index].printed.size() + turns[index].errors.size() + turns[index].typed.size();
    ScreenWindow window(std::max(before_mark, most_before_mark) - most_before_mark);
    for (std::size_t index = 0; index < turns.size(); ++index) {
        const Turn& turn = turns[index];
        std::string_view printed = turn.printed;
        if (wrong && wrong->turn == index) {
            window.add(Printed, printed.substr(0, wrong->begin));
            window.add(Wrong, wrong->begin == wrong->end
                                  ? "(missing)"
                                  : printed.substr(wrong->begin, wrong->end - wrong->begin));
            printed.remove_prefix(wrong->end);
        }
        window.add(Printed, printed);
        if (!turn.waits) continue;
        window.add(Printed, turn.errors);
        window.add(Typed, turn.typed.empty() && index + 1 < turns.size() ? "(end of input)\n" : turn.typed);
    }
    return std::move(window.parts);
}

}  // namespace judge
