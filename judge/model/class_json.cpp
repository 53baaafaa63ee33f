#include "model/class_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/result_json.hpp"

namespace judge {
namespace {

template <class Enum>
Enum named(const NameTable<Enum>& table, const std::string& name) {
    const auto value = value_named(table, name);
    if (!value) throw std::invalid_argument("unknown value '" + name + "'");
    return *value;
}

Json fates_json(const std::vector<FileFate>& fates) {
    Json list = Json::array();
    for (const auto& fate : fates) {
        list.push_back(
            {{"file", fate.file}, {"fate", name_in(fate_names, fate.state)}, {"detail", fate.detail}});
        if (!fate.text.empty()) list.back()["text"] = fate.text;
    }
    return list;
}

std::vector<FileFate> fates_from(const Json& owner) {
    std::vector<FileFate> fates;
    for (const auto& fate : owner.value("files", Json::array()))
        fates.push_back(
            {fate.at("file"), named(fate_names, fate.at("fate")), fate.at("detail"), fate.value("text", "")});
    return fates;
}

Json doubts_json(const std::vector<Doubt>& doubts) {
    Json list = Json::array();
    for (const auto& doubt : doubts) list.push_back({{"reason", doubt.reason}, {"remedy", doubt.remedy}});
    return list;
}

std::vector<Doubt> doubts_from(const Json& list) {
    std::vector<Doubt> doubts;
    for (const auto& doubt : list)
        doubts.push_back({.reason = doubt.at("reason"), .remedy = doubt.at("remedy")});
    return doubts;
}

Json entry_json(const Entry& entry) {
    Json json = entry.as_reported();
    json["raw_score"] = score_json(entry.raw_score());
    if (entry.earned_so_far) json["partial_score"] = score_json(entry.earned_so_far);
    json["adjustment"] = entry.grade.remarks;
    json["needs_attention"] = entry.was_held() && !entry.is_settled();
    if (entry.is_settled()) json.update({{"settled", true}, {"was_held", entry.was_held()}});
    for (const auto& comment : entry.grade.comments)
        json["comments"].push_back({{"file", comment.file}, {"line", comment.line}, {"text", comment.text}});
    if (!entry.remedy().empty()) json["remedy"] = entry.remedy();
    if (const auto* held = std::get_if<Held>(&entry.grade.own);
        held != nullptr && held->doubts.at(0).is_for_student)
        json["message_is_for_student"] = true;
    if (entry.is_manual) json["manual"] = true;
    json["fingerprint"] = entry.fingerprint;
    json["identical_to"] = entry.identical_to;
    json["counterexample"] = entry.counterexample ? Json(*entry.counterexample) : Json();
    return json;
}

/// The file has a result as it is reported. This takes the grade out of it again, so that the facts remain.
Outcome take_own_outcome(const Json& json, Entry& entry) {
    SubmissionResult& result = entry.result;
    result.score = score_from(json.value("raw_score", json.at("score")));
    if (result.verdict == Verdict::SKIP) return NotHandedIn{std::exchange(result.score, std::nullopt)};
    if (entry.is_manual) {
        const auto mark = std::exchange(result.score, std::nullopt);
        return mark ? Outcome(Graded{*mark}) : AwaitingMark();
    }
    if (json.value("was_held", json.value("needs_attention", false))) {
        entry.obstacle = {.reason = std::exchange(result.message, {}),
                          .remedy = json.value("remedy", ""),
                          .is_for_student = json.value("message_is_for_student", false)};
        return Held{{*entry.obstacle}};
    }
    return entry.earned_so_far ? TimeRanOut{*entry.earned_so_far} : outcome_of_result(result);
}

Entry entry_from(const Json& json) {
    Entry entry{.result = json,
                .earned_so_far = score_from(json.value("partial_score", Json())),
                .fingerprint = json.value("fingerprint", ""),
                .identical_to = json.value("identical_to", std::vector<std::string>{}),
                .is_manual = json.value("manual", false)};
    const std::optional<double> score = entry.result.score;
    ProblemGrade& grade = entry.grade;
    grade.outcome = grade.own = take_own_outcome(json, entry);
    if (entry.is_manual) entry.result.message.clear();
    if (json.value("settled", entry.verdict() == Verdict::JE && score)) {
        grade.outcome = Settled{score};
    } else if (is<NotHandedIn>(grade.own)) {
        grade.outcome = NotHandedIn{score};
    } else if (score) {
        grade.outcome = Graded{*score};
    }
    grade.remarks = json.value("adjustment", "");
    for (const auto& comment : json.value("comments", Json::array()))
        grade.comments.push_back({comment.at("file"), comment.at("line"), comment.at("text")});
    if (const Json found = json.value("counterexample", Json()); !found.is_null())
        entry.counterexample = found.get<Counterexample>();
    return entry;
}

Json student_json(const Student& student) {
    return {{"id", student.person.id},
            {"name", student.person.name},
            {"email", student.person.email},
            {"login", student.person.login},
            {"status", name_in(status_names, status_of(student))},
            {"total", score_json(student.total())},
            {"raw_total", score_json(student.grade.raw_total)},
            {"adjustment", student.grade.remarks},
            {"origin", student.origin},
            {"submitted_at", student.submitted_at},
            {"late", student.is_late()},
            {"days_late", student.days_late},
            {"lateness_is_unknown", student.lateness == Lateness::Unknown},
            {"notes", student.notes},
            {"team", student.team},
            {"doubts", doubts_json(student.open_doubts())},
            {"roster_row", student.roster_row},
            {"unlisted", student.is_unlisted},
            {"files", fates_json(student.files)},
            {"warnings", student.grade.warnings},
            {"aliases", student.aliases},
            {"late_share", student.rules.late_share ? Json(*student.rules.late_share) : Json()},
            {"penalised_by_day", student.rules.is_penalised_by_day},
            {"graded_with", student.rules.graded_with},
            {"settled_doubts",
             doubts_json(student.open_doubts().empty() ? student.doubts : std::vector<Doubt>())},
            {"has_set_score", student.grade.has_set_score}};
}

Student student_from(const Json& json, std::vector<Entry> entries) {
    Student student{.person = {json.at("id"), json.at("name"), json.at("email"), json.at("login")},
                    .origin = json.at("origin"),
                    .submitted_at = json.at("submitted_at"),
                    .days_late = json.value("days_late", 0),
                    .notes = json.at("notes"),
                    .entries = std::move(entries),
                    .team = json.value("team", ""),
                    .doubts = doubts_from(json.value("settled_doubts", Json::array())),
                    .roster_row = json.value("roster_row", ""),
                    .is_unlisted = json.value("unlisted", false),
                    .files = fates_from(json),
                    .aliases = json.value("aliases", std::vector<std::string>{}),
                    .rules = {.late_share = score_from(json.value("late_share", Json())),
                              .is_penalised_by_day = json.value("penalised_by_day", false),
                              .graded_with = json.value("graded_with", "")},
                    .grade = {.raw_total = score_from(json.at("raw_total")),
                              .remarks = json.at("adjustment"),
                              .warnings = json.value("warnings", std::vector<std::string>{}),
                              .has_set_score = json.value("has_set_score", false)}};
    if (json.at("late").get<bool>()) student.lateness = Lateness::Late;
    if (json.value("lateness_is_unknown", false)) student.lateness = Lateness::Unknown;
    student.rules.absence_is_zero =
        student.is_absent() && !student.entries.empty() && student.entries[0].raw_score();

    const std::vector<Doubt> open_doubts = doubts_from(json.value("doubts", Json::array()));
    std::ranges::copy(open_doubts, std::back_inserter(student.doubts));
    std::erase_if(student.doubts, [](const Doubt& doubt) { return doubt.reason == needs_grading; });
    std::vector<ProblemGrade> problems;
    std::ranges::transform(student.entries, std::back_inserter(problems), &Entry::grade);
    student.grade.outcome =
        outcome_of_total(score_from(json.at("total")), student.counts_as_absent(), open_doubts, problems);
    return student;
}

ClassResults class_from(const Json& json, std::vector<Entry> entries) {
    if (!json.contains("students")) {
        std::vector<SubmissionResult> results;
        results.reserve(entries.size());
        for (auto& entry : entries) results.push_back(std::move(entry.result));
        return as_class(results);
    }
    ClassResults results{.title = json.at("title"),
                         .layout = json.at("layout"),
                         .feedback = named(feedback_names, json.at("feedback")),
                         .secret_visibility = json.at("secret_visibility"),
                         .public_tests_only = json.at("public_tests_only"),
                         .notes = json.at("notes"),
                         .unplaced = json.at("unplaced"),
                         .shard = {json.at("shard").at("index"), json.at("shard").at("count")},
                         .fingerprint = json.at("fingerprint"),
                         .tools = json.at("tools"),
                         .files = fates_from(json),
                         .roster = json.value("roster", ""),
                         .shows_fixes = json.value("show_fixes", false),
                         .review = review_from(json)};
    if (json.contains("adjustments")) {
        auto& rows = results.adjustments.emplace();
        for (const auto& row : json.at("adjustments"))
            rows.push_back({row.at("cells"), row.at("students"), row.at("problem")});
    }
    for (const auto& problem : json.at("problems")) {
        results.problems.push_back({problem.at("id"), problem.at("title"), problem.at("points"),
                                    from_seconds(problem.at("time_limit_ms").get<double>() / 1000),
                                    problem.at("fingerprint"), problem.value("manual", false),
                                    sources_from(problem.value("starter", Json::array())),
                                    problem.value("unproven", std::vector<std::string>())});
    }
    if (entries.size() != json.at("students").size() * results.problems.size())
        throw std::invalid_argument("some results are missing");
    auto next = entries.begin();
    for (const auto& saved : json.at("students")) {
        std::vector<Entry> own;
        for (const auto& problem : results.problems) {
            if (next->result.student != saved.at("id").get<std::string>() ||
                next->result.problem != problem.id)
                throw std::invalid_argument("the results are out of order");
            own.push_back(std::move(*next++));
        }
        results.students.push_back(student_from(saved, std::move(own)));
    }
    return results;
}

}  // namespace

Json sources_json(const std::vector<SourceText>& sources) {
    Json list = Json::array();
    for (const auto& source : sources) list.push_back({{"name", source.name}, {"text", source.text}});
    return list;
}

std::vector<SourceText> sources_from(const Json& json) {
    std::vector<SourceText> sources;
    for (const auto& source : json) sources.push_back({source.at("name"), source.at("text")});
    return sources;
}

Json review_json(const Review& review) {
    Json json{{"mistakes", Json::array()},
              {"suspect_tests", Json::array()},
              {"similar", Json::array()},
              {"archived", Json::array()}};
    for (const auto& mistake : review.mistakes)
        json["mistakes"].push_back({{"problem", mistake.problem},
                                    {"summary", mistake.summary},
                                    {"students", mistake.students},
                                    {"test", mistake.test},
                                    {"input", mistake.input}});
    for (const auto& suspect : review.suspect_tests)
        json["suspect_tests"].push_back({{"problem", suspect.problem},
                                         {"test", suspect.test},
                                         {"students", suspect.students},
                                         {"passed_by", suspect.passed_by},
                                         {"answer", suspect.answer},
                                         {"output", suspect.output}});
    for (const auto& pair : review.similar) {
        Json item{{"problem", pair.problem}, {"students", pair.students}, {"score", pair.score}};
        if (!pair.shared_failures.empty()) item["shared_failures"] = pair.shared_failures;
        if (pair.is_shown()) item["matches"] = pair.matches;
        json["similar"].push_back(std::move(item));
    }
    for (const auto& [name, sources] : review.archived)
        json["archived"].push_back({{"name", name}, {"sources", sources_json(sources)}});
    return json;
}

Review review_from(const Json& results) {
    Review review;
    for (const auto& item : results.value("mistakes", Json::array()))
        review.mistakes.push_back(
            {item.at("problem"), item.at("summary"), item.at("students"), item.at("test"), item.at("input")});
    for (const auto& item : results.value("suspect_tests", Json::array()))
        review.suspect_tests.push_back({item.at("problem"), item.at("test"), item.at("students"),
                                        item.at("passed_by"), item.at("answer"), item.at("output")});
    for (const auto& item : results.value("similar", Json::array()))
        review.similar.push_back({item.at("problem"), item.at("students"), item.at("score"),
                                  item.value("shared_failures", std::vector<std::string>()),
                                  item.value("matches", std::array<MatchedLines, 2>())});
    for (const auto& item : results.value("archived", Json::array()))
        review.archived[item.at("name")] = sources_from(item.at("sources"));
    return review;
}

Json adjustments_json(const std::vector<AdjustmentRow>& rows) {
    Json list = Json::array();
    for (const auto& row : rows)
        list.push_back({{"cells", row.cells}, {"students", row.students}, {"problem", row.problem}});
    return list;
}

void write_class_json(const ClassResults& results, const TextSink& sink) {
    Json head{{"format", json_format},
              {"title", results.title},
              {"layout", results.layout},
              {"feedback", name_in(feedback_names, results.feedback)},
              {"secret_visibility", results.secret_visibility},
              {"public_tests_only", results.public_tests_only},
              {"problems", Json::array()},
              {"notes", results.notes},
              {"unplaced", results.unplaced},
              {"shard", {{"index", results.shard.index}, {"count", results.shard.count}}},
              {"fingerprint", results.fingerprint},
              {"tools", results.tools},
              {"files", fates_json(results.files)},
              {"roster", results.roster},
              {"show_fixes", results.shows_fixes}};
    for (const auto& problem : results.problems) {
        head["problems"].push_back({{"id", problem.id},
                                    {"title", problem.title},
                                    {"points", problem.points},
                                    {"time_limit_ms", in_milliseconds(problem.time_limit)},
                                    {"fingerprint", problem.fingerprint},
                                    {"manual", problem.is_manual},
                                    {"starter", sources_json(problem.starter)},
                                    {"unproven", problem.unproven}});
    }
    if (results.adjustments) head["adjustments"] = adjustments_json(*results.adjustments);
    head.update(review_json(results.review));
    std::string text = to_line(head);
    text.pop_back();
    sink(text + ",\n\"students\":[");
    const char* separator = "\n";
    for (const auto& student : results.students)
        sink(std::exchange(separator, ",\n") + to_line(student_json(student)));
    sink("\n],\"results\":[");
    separator = "\n";
    for (const auto& student : results.students) {
        for (const auto& entry : student.entries)
            sink(std::exchange(separator, ",\n") + to_line(entry_json(entry)));
    }
    sink("\n]}\n");
}

ClassResults read_class_json(std::istream& stream, ResultParts parts) {
    // Each result leaves the tree as soon as it is read: a whole class as JSON values would take gigabytes.
    std::vector<Entry> entries;
    bool in_results = false;
    const auto take_result = [&](int depth, Json::parse_event_t event, Json& value) {
        if (depth > 16) throw std::invalid_argument("nested too deeply");
        if (event == Json::parse_event_t::key && depth == 1) in_results = value == "results";
        if (!in_results) return true;
        if (event == Json::parse_event_t::key && depth == 3 && parts == ResultParts::ScoresOnly)
            return value != "tests" && value != "sources" && value != "pictures";
        if (event != Json::parse_event_t::object_end || depth != 2) return true;
        value.emplace("tests", Json::array());
        entries.push_back(entry_from(value));
        return false;
    };
    try {
        const Json json = Json::parse(stream, take_result);
        if (json.at("format") != json_format)
            throw std::invalid_argument("they are of format " + json.at("format").dump() +
                                        ", from a later release");
        if (!json.at("results").is_array()) throw std::invalid_argument("they hold no list of results");
        return class_from(json, std::move(entries));
    } catch (const Json::exception& error) {
        throw std::invalid_argument(error.what());
    }
}

}  // namespace judge
