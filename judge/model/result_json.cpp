#include "model/result_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "model/scoring.hpp"

namespace judge {
namespace {

Json excerpt_json(const Excerpt& excerpt) {
    return {{"line", excerpt.line},
            {"column", excerpt.column},
            {"before", excerpt.before},
            {"marked", excerpt.marked},
            {"after", excerpt.after}};
}

Excerpt excerpt_from(const Json& json) {
    return {json.at("line"), json.at("column"), json.at("before"), json.at("marked"), json.at("after")};
}

Verdict verdict_from(const Json& json) {
    const auto verdict = parse_verdict(json.get<std::string>());
    if (!verdict) throw std::invalid_argument("unknown verdict " + json.dump());
    return *verdict;
}

template <class Value>
void put_optional(Json& json, const char* key, const std::optional<Value>& value) {
    if (value) json[key] = *value;
}

template <class Value>
std::optional<Value> get_optional(const Json& json, const char* key) {
    if (!json.contains(key)) return std::nullopt;
    return json.at(key).get<Value>();
}

Json disclosure_json(const Disclosure& disclosure) {
    Json json = Json::object();
    put_optional(json, "full_feedback", disclosure.full_feedback);
    put_optional(json, "input", disclosure.input);
    put_optional(json, "answer", disclosure.answer);
    put_optional(json, "message", disclosure.shows_message);
    return json;
}

Disclosure disclosure_from(const Json& json) {
    return {.full_feedback = get_optional<bool>(json, "full_feedback"),
            .input = get_optional<std::string>(json, "input"),
            .answer = get_optional<std::string>(json, "answer"),
            .shows_message = get_optional<bool>(json, "message")};
}

void put_refusal(Json& json, std::optional<Refusal> refusal) {
    if (refusal) json["refused"] = name_in(refusal_names, *refusal);
}

std::optional<Refusal> refusal_in(const Json& json) {
    return value_named(refusal_names, json.value("refused", ""));
}

CheckResult::State state_of_check(const Json& check) {
    using enum CheckResult::State;
    if (check.value("not_run", false)) return NotRun;
    if (check.value("unchecked", false)) return Unchecked;
    return check.at("passed") ? Passed : Failed;
}

const NameTable<ScreenPart::Kind> screen_part_names{{"printed", ScreenPart::Kind::Printed},
                                                    {"typed", ScreenPart::Kind::Typed},
                                                    {"wrong", ScreenPart::Kind::Wrong}};

Json wording_json(const OutputWording& wording) {
    Json lines = Json::array();
    for (const auto& [text, line] : wording.lines) {
        Json blanks = Json::array();
        for (const Blank& blank : line.blanks)
            blanks.push_back(Json::array({blank.is_answer, blank.is_input, blank.counts_from.to_ullong(),
                                          blank.input_places.to_ullong(), blank.text, blank.was_needed}));
        lines.push_back(
            Json::array({text, blanks, line.has_answer, line.is_remark, line.is_before_wait, line.is_unclear,
                         line.result_words, line.input_words, line.plain_words, line.example}));
    }
    return {{"lines", lines},
            {"is_in_input", wording.answer_is_in_input},
            {"may_be_input", wording.answer_may_be_input}};
}

OutputWording wording_from(const Json& json) {
    OutputWording wording{.answer_is_in_input = json.at("is_in_input"),
                          .answer_may_be_input = json.at("may_be_input")};
    for (const Json& line : json.at("lines")) {
        std::vector<Blank> blanks;
        for (const Json& blank : line.at(1))
            blanks.push_back({blank.at(0), blank.at(1), blank.at(2).get<std::uint64_t>(),
                              blank.at(3).get<std::uint64_t>(), blank.at(4), blank.at(5)});
        wording.lines[line.at(0)] = {blanks,     line.at(2), line.at(3), line.at(4), line.at(5),
                                     line.at(6), line.at(7), line.at(8), line.at(9)};
    }
    return wording;
}

Duration milliseconds_from(const Json& json) {
    return from_seconds(json.get<double>() / 1000);
}

}  // namespace

void to_json(Json& json, const Difference& difference) {
    json = {{"expected", excerpt_json(difference.expected)}, {"actual", excerpt_json(difference.actual)}};
}

void to_json(Json& json, const TestResult& test) {
    json = {{"name", test.name},
            {"verdict", code_of(test.verdict)},
            {"cpu_ms", in_milliseconds(test.cpu)},
            {"wall_ms", in_milliseconds(test.wall)},
            {"memory_kib", test.memory.in_kib()},
            {"message", test.message},
            {"cached", test.cached},
            {"rerun", test.rerun},
            {"public", test.is_public}};
    put_refusal(json, test.refusal);
    if (test.is_withheld) json["withheld"] = true;
    if (test.is_case) json["case"] = true;
    if (!test.doubt.empty()) json["doubt"] = test.doubt;
    if (test.credit) json[test.credit->is_share ? "score_multiplier" : "score"] = test.credit->value;
    put_optional(json, "team_message", test.team_message);
    if (!test.description.empty()) json["description"] = test.description;
    if (test.disclosure) json["for_students"] = disclosure_json(*test.disclosure);
    if (test.wording) json["wording"] = wording_json(*test.wording);
    if (!test.evidence) return;
    for (const auto& [kind, text] : test.evidence->screen)
        json["screen"].push_back({{"kind", name_in(screen_part_names, kind)}, {"text", text}});
    if (!test.evidence->transcript.empty()) json["transcript"] = test.evidence->transcript;
    if (test.evidence->difference) json["difference"] = *test.evidence->difference;
    json["input"] = test.evidence->input;
    json["answer"] = test.evidence->answer;
    json["output"] = test.evidence->output;
    json["stderr"] = test.evidence->errors;
}

void from_json(const Json& json, TestResult& test) {
    test = {.name = json.at("name"),
            .verdict = verdict_from(json.at("verdict")),
            .is_public = json.at("public"),
            .cached = json.at("cached"),
            .rerun = json.at("rerun"),
            .is_withheld = json.value("withheld", false),
            .cpu = milliseconds_from(json.at("cpu_ms")),
            .wall = milliseconds_from(json.at("wall_ms")),
            .memory = Bytes::kib(json.at("memory_kib")),
            .message = json.at("message")};
    if (json.contains("score")) test.credit = {json.at("score"), false};
    if (json.contains("score_multiplier")) test.credit = {json.at("score_multiplier"), true};
    test.team_message = get_optional<std::string>(json, "team_message");
    test.refusal = refusal_in(json);
    test.is_case = json.value("case", false);
    test.doubt = json.value("doubt", "");
    test.description = json.value("description", "");
    if (json.contains("wording"))
        test.wording = std::make_shared<const OutputWording>(wording_from(json.at("wording")));
    if (json.contains("for_students"))
        test.disclosure = std::make_shared<const Disclosure>(disclosure_from(json.at("for_students")));
    if (!json.contains("input")) return;
    Evidence evidence{.input = json.at("input"),
                      .answer = json.at("answer"),
                      .output = json.at("output"),
                      .errors = json.at("stderr"),
                      .transcript = json.value("transcript", "")};
    for (const Json& part : json.value("screen", Json::array()))
        evidence.screen.push_back(
            {value_named(screen_part_names, part.value("kind", "")).value_or(ScreenPart::Kind::Printed),
             part.at("text")});
    if (const auto found = json.find("difference"); found != json.end()) {
        evidence.difference = {excerpt_from(found->at("expected")), excerpt_from(found->at("actual"))};
    }
    test.evidence = std::make_shared<const Evidence>(std::move(evidence));
}

void to_json(Json& json, const Picture& picture) {
    json = {{"test", picture.test}, {"data_url", picture.data_url}, {"for_students", picture.for_students}};
}

void from_json(const Json& json, Picture& picture) {
    picture = {json.at("test"), json.at("data_url"), json.at("for_students")};
}

void to_json(Json& json, const Hint& hint) {
    json = {{"text", hint.text}, {"test", hint.test}, {"general_text", hint.general_text},
            {"file", hint.file}, {"line", hint.line}, {"kind", hint.kind}};
    if (!hint.fix.empty()) json["fix"] = hint.fix;
    if (!hint.cell.empty()) json["cell"] = hint.cell;
}

void from_json(const Json& json, Hint& hint) {
    hint = {json.at("text"),       json.at("test"),       json.at("general_text"),
            json.at("file"),       json.at("line"),       json.value("kind", "other"),
            json.value("fix", ""), json.value("cell", "")};
    // Before hints had kinds, a crash's line was part of its text, and the test was not always named.
    if (json.contains("kind") || !hint.text.starts_with("A run under sanitizers")) return;
    for (std::string* text : {&hint.text, &hint.general_text}) {
        if (const auto place = text->rfind(", line "); place != std::string::npos)
            *text = text->substr(0, place) + ".";
    }
    if (hint.test.empty()) hint.test = "a test";
}

void to_json(Json& json, const Counterexample& found) {
    json = {{"verdict", code_of(found.verdict)},
            {"input", found.input},
            {"answer", found.answer},
            {"output", found.output},
            {"stderr", found.errors},
            {"message", found.message},
            {"generator", found.origin},
            {"confirmed", found.confirmed}};
    put_optional(json, "team_message", found.team_message);
    json["limits_inferred"] = found.limits_are_inferred;
    json["answer_from"] = name_in(answer_source_names, found.answer_source);
    json["needs_sanitizers"] = found.needs_sanitizers;
    if (!found.guess.empty()) json["guess"] = found.guess;
}

void from_json(const Json& json, Counterexample& found) {
    found = {
        .verdict = verdict_from(json.at("verdict")),
        .input = json.at("input"),
        .answer = json.at("answer"),
        .output = json.at("output"),
        .errors = json.at("stderr"),
        .message = json.at("message"),
        .origin = json.at("generator"),
        .confirmed = json.at("confirmed"),
        .team_message = get_optional<std::string>(json, "team_message"),
        .limits_are_inferred = json.value("limits_inferred", false),
        .answer_source =
            value_named(answer_source_names, json.value("answer_from", "")).value_or(AnswerSource::Reference),
        .needs_sanitizers = json.value("needs_sanitizers", false)};
}

void to_json(Json& json, const SubmissionResult& result) {
    Json hints = Json::array();
    for (const auto& hint : result.hints) hints.push_back(hint.in_full(result.sources.size() > 1));
    json = {{"submission", result.submission},
            {"student", result.student ? Json(*result.student) : Json()},
            {"problem", result.problem},
            {"language", result.language},
            {"verdict", code_of(result.verdict)},
            {"score", score_json(result.score)},
            {"max_score", score_json(result.max_score)},
            {"message", result.message},
            {"hints", hints},
            {"hint_details", result.hints},
            {"time_limit_ms", in_milliseconds(result.limits.time)},
            {"memory_limit_kib", result.limits.memory.in_kib()},
            {"sandbox", result.sandbox},
            {"tests", result.tests}};
    for (const auto& group : result.groups) {
        json["groups"].push_back({{"name", group.name},
                                  {"score", score_json(group.score)},
                                  {"max_score", score_json(group.max_score)}});
        if (group.is_all_or_nothing) json["groups"].back()["all_or_nothing"] = true;
    }
    for (const auto& source : result.sources)
        json["sources"].push_back({{"name", source.name}, {"text", source.text}});
    if (result.toolchain_is_missing) json["toolchain_is_missing"] = true;
    if (result.is_points_only) json["points_only"] = true;
    if (result.is_unstable) json["unstable"] = true;
    if (result.is_all_or_nothing) json["all_or_nothing"] = true;
    for (const auto& check : result.checks) {
        json["checks"].push_back(
            {{"name", check.name}, {"points", check.points}, {"passed", check.passed()}});
        if (check.is_unchecked()) json["checks"].back()["unchecked"] = true;
        if (check.state == CheckResult::State::NotRun) json["checks"].back()["not_run"] = true;
    }
    if (!result.forbidden_use.empty()) json["forbidden_use"] = result.forbidden_use;
    put_refusal(json, result.refusal);
    if (!result.doubt.empty()) json["doubt"] = result.doubt;
    if (!result.open_wordings.empty()) json["open_wordings"] = result.open_wordings;
    put_optional(json, "students_message", result.students_message);
    if (result.holds_secret_code) json["holds_secret_code"] = true;
    if (result.has_legacy_text) json["legacy_encoding"] = true;
    if (!result.pictures.empty()) json["pictures"] = result.pictures;
}

void from_json(const Json& json, SubmissionResult& result) {
    result = {
        .submission = json.at("submission"),
        .problem = json.at("problem"),
        .language = json.at("language"),
        .verdict = verdict_from(json.at("verdict")),
        .score = score_from(json.at("score")),
        .max_score = score_from(json.at("max_score")),
        .message = json.at("message"),
        .hints = json.at("hint_details"),
        .limits = {milliseconds_from(json.at("time_limit_ms")), Bytes::kib(json.at("memory_limit_kib"))},
        .sandbox = json.at("sandbox"),
        .tests = json.at("tests")};
    if (!json.at("student").is_null()) result.student = json.at("student").get<std::string>();
    for (const auto& group : json.value("groups", Json::array()))
        result.groups.push_back({group.at("name"), group.at("score"), score_from(group.at("max_score")),
                                 group.value("all_or_nothing", false)});
    for (const auto& source : json.value("sources", Json::array()))
        result.sources.push_back({source.at("name"), source.at("text")});
    result.toolchain_is_missing = json.value("toolchain_is_missing", false);
    result.is_points_only = json.value("points_only", false);
    result.is_unstable = json.value("unstable", false);
    result.is_all_or_nothing = json.value("all_or_nothing", false);
    for (const auto& check : json.value("checks", Json::array()))
        result.checks.push_back({check.at("name"), check.at("points"), state_of_check(check)});
    result.forbidden_use = json.value("forbidden_use", "");
    result.refusal = refusal_in(json);
    result.doubt = json.value("doubt", "");
    result.open_wordings = json.value("open_wordings", result.open_wordings);
    result.students_message = get_optional<std::string>(json, "students_message");
    result.holds_secret_code = json.value("holds_secret_code", false);
    result.has_legacy_text = json.value("legacy_encoding", false);
    result.pictures = json.value("pictures", std::vector<Picture>{});
}

Json score_json(std::optional<double> score) {
    if (!score) return nullptr;
    const double rounded = round_score(*score);
    return rounded == std::floor(rounded) && std::abs(rounded) < 1e15
               ? Json(static_cast<std::int64_t>(rounded))
               : Json(rounded);
}

std::optional<double> score_from(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(json.get<double>());
}

std::string to_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace judge
