#include "report/stress.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "model/result_json.hpp"

namespace judge {
namespace {

std::string shrinking_note(const Counterexample& found) {
    using enum Counterexample::Shrinking;
    const Bytes size = Bytes::of(found.input.size());
    std::string note = found.is_from_own_test ? "the problem's " + one_line(found.origin)
                                              : fmt::format("made by '{}'", one_line(found.origin));
    if (size < found.first_size)
        note += fmt::format(", then shrunk from {} to {}", describe(found.first_size), describe(size));
    if (found.shrinking == OutOfBudget)
        note += "\n  shrinking ran out of time or tries, so a smaller input may fail too";
    if (found.shrinking == Stopped) note += "\n    shrinking was interrupted";
    if (found.shrinking == NeedsValidator)
        note +=
            "\n  this is the smallest failing input that the generator made; a --validator would shrink it "
            "further";
    if (found.shrinking == NotForLimits && found.verdict != Verdict::RTE)
        note += "\n  it is not shrunk, since a smaller input would only be nearer to the limit";
    return note;
}

std::string describe_reach(const StressResult& result) {
    std::string text = fmt::format(
        "{}, the largest with {} ({}); the slowest took {}", plural(result.distinct_inputs, "distinct input"),
        plural(result.most_values, "value"), describe(result.largest_input), describe(result.slowest.cpu));
    if (result.own_tests_passed > 0)
        text += fmt::format("\n    it also passes the problem's {}", plural(result.own_tests_passed, "test"));
    if (result.went_far) text += "\n    part of the time went to limits far beyond the samples";
    if (result.ran_out_of_inputs && !result.went_far)
        text += "\n    the search ended early, since the format gave no new input";
    if (result.dropped > 0)
        text += fmt::format("\n    {} dropped; with the first, {}", plural(result.dropped, "input"),
                            one_line(clip(result.why_dropped.substr(0, result.why_dropped.find('\n')), 200)));
    return text;
}

bool mostly_dropped(const StressResult& result) {
    return result.dropped > result.runs && result.dropped >= 10 && !result.reference_was_slow &&
           !result.format.empty();
}

const char* const doubt_about_format =
    "The reference or a validator failed on most inputs, so the format is probably wrong. Correct it with "
    "--format.";

/// A failure on an input that only a guess calls valid is no verdict.
std::string headline_of(const StressResult& result, const Counterexample& found,
                        const std::string& submission, const Style& style) {
    const std::string after = " after " + plural(result.runs, "run") + "\n";
    if (!found.limits_are_inferred || result.fails_own_test)
        return fmt::format("{} {}: {}{}",
                           style.as(found.verdict, fmt::format("{:<3}", code_of(found.verdict))),
                           style.bold(one_line(submission)), words_for(found.verdict), after);
    return fmt::format(
        "{} {}: {} on a guessed input{}", style.caution("DIFF"), style.bold(one_line(submission)),
        found.verdict == Verdict::WA ? "the programs differ" : words_for(found.verdict), after);
}

std::string evidence_of(const Counterexample& found, const Style& style, Detail detail) {
    const std::size_t usual_lines = Bytes::of(found.input.size()) > Bytes::kib(4) ? 6 : 25;
    const std::size_t lines = detail == Detail::EveryTest ? SIZE_MAX : usual_lines;
    std::string text = "  input\n" + quoted_block(found.input, lines);
    if (found.answer_source == AnswerSource::Reference)
        text += "  expected\n" + quoted_block(found.answer, lines);
    text += "  output\n" + quoted_block(found.output, lines);
    if (!found.errors.empty()) text += "  standard error\n" + quoted_block(found.errors, 12);
    text += "\n  " + style.bold("reason: ") + render_message(found.message);
    const std::string check = found.guess.empty() ? found.caveat() : one_line(found.guess);
    if (!check.empty()) text += "  " + style.caution("check:  ") + check + "\n";
    if (!found.confirmed && found.shrinking != Counterexample::Shrinking::Stopped)
        text += "  " + style.caution("unsteady: ") +
                "it did not fail again on this input; look for uninitialised memory or randomness\n";
    return text;
}

std::string place_of(const Survivor& one) {
    return one.line == 0 ? one_line(one.file)
                         : fmt::format("{}:{}: {}", one_line(one.file), one.line, one_line(one.change));
}

/// Each reason to trust an "OK" less.
std::vector<std::string> reservations(const StressResult& result) {
    std::vector<std::string> lines;
    if (mostly_dropped(result)) lines.emplace_back(doubt_about_format);
    if (result.answer_source == AnswerSource::Nobody)
        lines.emplace_back(
            "No answer was checked, only crashes and limits. Pass --reference to compare answers.");
    if (result.reference_was_slow)
        lines.emplace_back("The reference is too slow for larger inputs. --slowest times those without it.");
    if (result.generator_is_unsteady) {
        lines.emplace_back(
            "The generator ignores its seed: the same arguments gave two inputs. Seed it with its first "
            "argument, and not with the time.");
    } else if (result.repeats_inputs) {
        lines.emplace_back(
            "Most inputs were the same, so the generator may ignore its seed. Seed it with its first "
            "argument.");
    }
    if (result.smallest_input > Bytes::kib(1))
        lines.push_back("The smallest input had " + describe(result.smallest_input) +
                        ". Small ones find more faults: give the generator {size} as an argument.");
    return lines;
}

Json optional_json(const std::optional<Counterexample>& found) {
    return found ? Json(*found) : Json();
}

}  // namespace

std::string render_stress(const StressResult& result, const std::string& submission, const Style& style,
                          Detail detail) {
    if (!result.counterexample) {
        std::string text = fmt::format("{} {}: no counterexample in {} ({})\n", style.good("OK "),
                                       style.bold(one_line(submission)), plural(result.runs, "run"),
                                       describe(result.search_time));
        if (detail == Detail::VerdictOnly) return text;
        text += "    " + describe_reach(result) + "\n";
        for (const auto& line : reservations(result)) text += "  " + style.caution("but: ") + line + "\n";
        return text;
    }
    const Counterexample& found = *result.counterexample;
    std::string text = headline_of(result, found, submission, style);
    if (detail == Detail::VerdictOnly) return text;
    text += "  " + style.dim(shrinking_note(found)) + "\n\n" + evidence_of(found, style, detail);
    if (mostly_dropped(result)) text += "  " + style.caution("but: ") + doubt_about_format + "\n";
    for (const Counterexample& other : result.candidates)
        text += "\n  " + style.bold("Another candidate, on a bolder guess") + "\n" +
                evidence_of(other, style, detail);
    return text;
}

std::string render_slowest(const StressResult& result, const std::string& submission, Duration limit,
                           const Style& style, Detail detail) {
    std::string text = fmt::format("{} {}: at most {} of {} CPU in {} ({})\n", style.good("OK "),
                                   style.bold(one_line(submission)), describe(result.slowest.cpu),
                                   describe(limit), plural(result.runs, "run"), describe(result.search_time));
    if (detail == Detail::VerdictOnly) return text;
    return text + fmt::format("    {}\n    no answer was checked\n\n  the slowest input ({})\n{}",
                              describe_reach(result), describe(Bytes::of(result.slowest.text.size())),
                              quoted_block(result.slowest.text, detail == Detail::EveryTest ? SIZE_MAX : 8));
}

std::string render_mutation(const MutationResult& result, const Style& style, Detail detail) {
    const auto gaps = static_cast<std::size_t>(std::ranges::count_if(
        result.survived, [](const Survivor& one) { return one.counterexample.has_value(); }));
    const bool has_gaps = gaps > 0 || std::ranges::any_of(result.survived, &Survivor::is_known_wrong);
    std::string text = fmt::format(
        "{} {}: the tests catch {} of {}; {}\n", has_gaps ? style.bad("GAPS") : style.good("OK  "),
        style.bold(one_line(result.problem)), result.killed,
        plural(result.killed + result.survived.size(), "program"), plural(gaps, "proven gap"));
    if (detail == Detail::VerdictOnly) return text;
    if (result.not_compiled + result.same_binary > 0)
        text +=
            "     " +
            style.dim(fmt::format("left out: {} that do not compile, {} that give the same binary as another",
                                  result.not_compiled, result.same_binary)) +
            "\n";
    std::string wrong;
    std::string others;
    std::map<std::string, std::string> by_input;
    for (const auto& one : result.survived) {
        const std::string line =
            one.source_line.empty() ? "" : "  " + style.dim("in " + one_line(clip(one.source_line, 60)));
        if (one.counterexample) {
            by_input[one.counterexample->input] +=
                fmt::format("  {} {} gets {}{}\n", style.bad("gap"), place_of(one),
                            code_of(one.counterexample->verdict), line);
        } else {
            (one.is_known_wrong ? wrong : others) += "    " + place_of(one) + line + "\n";
        }
    }
    for (const auto& [input, caught] : by_input) text += "\n" + caught + "    on\n" + quoted_block(input, 12);
    if (!wrong.empty()) text += "\n  Wrong, and still not caught:\n" + wrong;
    if (others.empty()) return text;
    return text +
           (result.searched ? "\n  Possibly equivalent, since no counterexample was found:\n"
                            : "\n  Not caught, and not searched, since the problem has no stress generator, "
                              "format or validator:\n") +
           others;
}

std::string stress_json(const StressResult& result, std::uint64_t seed) {
    return to_line({{"format", json_format},
                    {"runs", result.runs},
                    {"seed", seed},
                    {"search_ms", in_milliseconds(result.search_time)},
                    {"counterexample", optional_json(result.counterexample)},
                    {"candidates", result.candidates},
                    {"hint_details", result.hints},
                    {"beyond_samples", optional_json(result.beyond_samples)},
                    {"input_format", result.format.empty() ? Json() : Json(result.format)},
                    {"own_tests_passed", result.own_tests_passed},
                    {"distinct_inputs", result.distinct_inputs},
                    {"dropped_inputs", result.dropped},
                    {"largest_input_bytes", result.largest_input.size()},
                    {"slowest",
                     {{"input", result.slowest.text}, {"cpu_ms", in_milliseconds(result.slowest.cpu)}}}}) +
           "\n";
}

std::string mutation_json(const MutationResult& result) {
    Json survived = Json::array();
    for (const auto& one : result.survived) {
        survived.push_back({{"file", one.file},
                            {"line", one.line},
                            {"change", one.change},
                            {"counterexample", optional_json(one.counterexample)}});
    }
    return to_line({{"format", json_format},
                    {"killed", result.killed},
                    {"not_compiled", result.not_compiled},
                    {"same_binary", result.same_binary},
                    {"survived", survived}}) +
           "\n";
}

}  // namespace judge
