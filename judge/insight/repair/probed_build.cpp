#include "insight/repair/probed_build.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"
#include "programs/languages/source.hpp"

namespace judge {
namespace {

Source with_probes(const Engine& engine, const Source& source, const std::string& text, std::size_t places) {
    const Language& language = *source.language;
    const std::string probes =
        language_part(engine.options().installation, language, language.traits().switches->probes_part,
                      {{"@PLACES@", std::to_string(places)}});
    Source probed = with_main_text(for_trials(source), text);
    language.syntax->add_probes(probed, static_cast<std::size_t>(main_file_of(source) - source.files.data()),
                                probes);
    return probed;
}

}  // namespace

Switches::Switches(const Structure& code)
    : code_(code), style_(code.language.traits().switches.value_or(SwitchStyle())) {
    for (const Statement& statement : code.statements) add_places_of(statement);
    for (const Variable& variable : code.variables) {
        if (variable.is_local && !variable.is_parameter && variable.indirections == 0 &&
            code.word(variable.initial_value.first) != "{")
            add(variable.initial_value, Form::Value);
    }
    std::ranges::sort(places_, {}, [](const Place& place) { return std::pair(place.offset, place.length); });
    std::size_t end = 0;
    std::erase_if(places_, [&](const Place& place) {
        if (place.offset < end) return true;
        end = place.offset + place.length;
        return false;
    });
}

void Switches::add(TokenRange range, Form form) {
    if (!range.empty())
        places_.push_back(
            {code_.offset(range.first), code_.text_of(range).size(), form, code_.line(range.first)});
}

void Switches::add_gap(std::size_t token) {
    places_.push_back({code_.offset(token), 0, Form::Gap, code_.line(token)});
}

void Switches::add_places_of(const Statement& statement) {
    using enum Statement::Kind;
    // A strict compiler wants to see which loops never end.
    if (!style_.is_strict || code_.text_of(statement.condition) != "true")
        add(statement.condition, Form::Condition);
    if (!style_.is_strict) add(statement.start, Form::Effect);
    if (!style_.is_strict) add(statement.step, Form::Effect);
    const bool must_be_first = style_.is_strict &&
                               is_one_of(code_.word(statement.whole.first), "this super") &&
                               code_.word(statement.whole.first + 1) == "(";
    if (must_be_first) return;
    if (statement.kind == Simple || statement.kind == Return || statement.kind == Jump)
        add(statement.whole, Form::Statement);
    if (statement.parent && statement.is_in_block &&
        !is_one_of(code_.word(statement.whole.first), "catch finally"))
        add_gap(statement.whole.first);
    if (code_.word(statement.head.end) == "{" && statement.has_body())
        add_gap(code_.after(statement.head.end) - 1);
}

std::optional<std::size_t> Switches::place_of(const Edit& edit) const {
    // An `else` joins two statements, so it cannot stand inside the switch of one.
    if (edit.replacement.ends_with(" else")) return std::nullopt;
    const auto holds_it = [&](const Place& place) {
        return place.offset <= edit.offset && edit.offset + edit.length <= place.offset + place.length &&
               (place.length == 0) == (edit.length == 0);
    };
    const auto found = std::ranges::find_if(places_, holds_it);
    return found == places_.end() ? std::nullopt
                                  : std::optional(static_cast<std::size_t>(found - places_.begin()));
}

void Switches::write(const std::string& text, std::optional<Owner> owner) {
    text_ += text;
    owners_.insert(owners_.end(), static_cast<std::size_t>(std::ranges::count(text, '\n')), owner);
}

std::string Switches::as_branch(const Place& place, const std::string& text) const {
    if (place.form == Form::Gap || place.form == Form::Statement) return "{ " + text + " }";
    if (place.form == Form::Effect) return "(void)(" + text + ")";
    return (place.form == Form::Condition ? style_.as_truth : "") + "(" + text + ")";
}

void Switches::write_place(std::size_t index, const std::map<std::size_t, std::string>& variants) {
    const Place& place = places_[index];
    const std::string& probes = style_.probe_prefix;
    const std::string original = as_branch(place, std::string(code_.text.substr(place.offset, place.length)));
    const bool is_statement = place.form == Form::Gap || place.form == Form::Statement;
    const auto choice = [&](const std::string& test, const std::string& branch) {
        return is_statement ? fmt::format("if ({}) {} else\n", test, branch)
                            : fmt::format("{} ? {} :\n", test, branch);
    };
    write("\n", std::nullopt);
    write((is_statement ? "{ " : "(") + choice(fmt::format("!{}at({})", probes, index), original),
          Owner{index});
    for (const auto& [variant, text] : variants)
        write(choice(fmt::format("{}is({})", probes, variant), as_branch(place, text)),
              Owner{index, variant});
    write(original + (is_statement ? " }\n" : ")\n"), Owner{index});
}

std::string Switches::text_with(const std::vector<Edit>& edits) {
    std::map<std::size_t, std::map<std::size_t, std::string>> variants;
    for (std::size_t variant = 0; variant < edits.size(); ++variant) {
        if (dropped_.contains(variant)) continue;
        const Edit& edit = edits[variant];
        const std::size_t index = place_of(edit).value();
        const Place& place = places_[index];
        variants[index][variant] = std::string(code_.text.substr(place.offset, place.length))
                                       .replace(edit.offset - place.offset, edit.length, edit.replacement);
    }
    text_.clear();
    owners_.clear();
    // The includes stay first, so that they can be precompiled.
    std::size_t written = code_.offset(0);
    write(std::string(code_.text.substr(0, written)), std::nullopt);
    write(style_.declarations, std::nullopt);
    for (std::size_t index = 0; index < places_.size(); ++index) {
        const Place& place = places_[index];
        if (place.is_dropped || (place.form == Form::Gap && !variants.contains(index))) continue;
        write(std::string(code_.text.substr(written, place.offset - written)), std::nullopt);
        write_place(index, variants[index]);
        written = place.offset + place.length;
    }
    return text_ + std::string(code_.text.substr(written));
}

bool Switches::drop_line(int line) {
    if (line < 1 || std::cmp_greater(line, owners_.size())) return false;
    const auto& owner = owners_[static_cast<std::size_t>(line - 1)];
    if (!owner) return false;
    if (owner->variant) {
        dropped_.insert(*owner->variant);
    } else {
        places_[owner->place].is_dropped = true;
    }
    return true;
}

Source for_trials(const Source& source) {
    return source.with_flags(source.language->traits().trial_flags);
}

void precompile_for_trials(Engine& engine, Runner& runner, const Source& source) {
    constexpr std::size_t usual_builds = 8;
    const HeaderSet leading = leading_headers(source);
    if (leading.empty()) return;
    PrecompiledHeaders& headers = engine.builder().headers_for(runner, for_trials(source));
    for (const HeaderSet& set : headers.plan_for(std::vector(usual_builds, leading)))
        headers.build(runner, set);
}

std::shared_ptr<const Program> build_with_switches(Engine& engine, Runner& runner, const Source& source,
                                                   const Limits& limits, Switches& switches,
                                                   const std::vector<Edit>& edits) {
    constexpr int most_rounds = 10;
    switches.forget_dropped_variants();
    for (int round = 0; round < most_rounds; ++round) {
        const Source probed = with_probes(engine, source, switches.text_with(edits), switches.size());
        const Build build = engine.builder().build(runner, probed, limits, BuildMode::Trial);
        if (build.program) return build.program;
        bool has_dropped = false;
        for (const auto& line : split_lines(build.message)) {
            if (!contains(line, "error")) continue;
            for (const SourcePlace& place : places_in(line, probed))
                has_dropped |= switches.drop_line(place.line);
        }
        if (!has_dropped) break;
    }
    return nullptr;
}

Source starting_in_script(const Engine& engine, Source source, const std::string& script) {
    const std::string text = language_part(engine.options().installation, *source.language, script,
                                           {{"@ENTRY@", to_hexadecimal(source.entry)},
                                            {"@STUDENTS_FILE@", to_hexadecimal(main_file_of(source)->name)}});
    source.entry = "judge_" + script;
    source.files.push_back({source.entry, source.entry, text, SourceFile::Origin::Judge});
    return source;
}

Arguments probe_environment(Duration time, const std::vector<std::pair<std::size_t, std::size_t>>& variants) {
    std::string setting =
        fmt::format("JUDGE_PROBES={}", std::chrono::ceil<std::chrono::milliseconds>(time).count());
    for (const auto& [place, variant] : variants) setting += fmt::format(" {} {}", place, variant);
    for (std::size_t count = variants.size(); count < 2; ++count) setting += " -1 -1";
    return {setting};
}

Tracer::Tracer(Engine& engine, Runner& runner, const FailingProgram& failing, const Source& source,
               const Structure& code)
    : runner_(runner), rules_(failing.rules) {
    const Limits& limits = failing.problem.compiler_limits;
    const SyntaxTraits& traits = code.language.traits();
    if (!traits.trace_script.empty()) {
        program_ = engine.builder()
                       .build(runner, starting_in_script(engine, source, traits.trace_script), limits)
                       .program;
    } else if (traits.switches) {
        program_ = build_with_switches(engine, runner, source, limits, switches_.emplace(code), {});
    }
}

Trace Tracer::trace(const TestData& test, Duration time) {
    if (!program_) return {};
    rules_.environment = probe_environment(time);
    rules_.limits.time = time + std::chrono::seconds(1);
    rules_.limits.output = std::max(rules_.limits.output, Bytes::mib(64));
    const RunReport report = run_test(runner_, *program_, test, rules_).outcome.report;
    Trace trace;
    for (const auto& line : split_lines(report.errors_start + "\n" + report.errors_end)) {
        const auto words = split_words(line);
        if (words.size() != 3 || words[0] != "judge-probe") continue;
        const auto place = parse_integer(words[1]).value_or(-1);
        if (place < 0 || std::cmp_greater_equal(place, switches_ ? switches_->size() : INT32_MAX)) continue;
        const int number =
            switches_ ? switches_->line_of(static_cast<std::size_t>(place)) : static_cast<int>(place);
        trace.reached_lines.insert(number);
        if (const auto count = parse_integer(words[2]).value_or(0); count > 0)
            trace.late_counts[number] = std::max(trace.late_counts[number], count);
    }
    return trace;
}

}  // namespace judge
