#include "problems/kinds/case_reports.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "model/result_json.hpp"

namespace judge {
namespace {

using Status = CaseOutcome::Status;

const NameTable<Status> case_status_names{{"listed", Status::Listed},   {"passed", Status::Passed},
                                          {"failed", Status::Failed},   {"raised", Status::Raised},
                                          {"missing", Status::Missing}, {"broken", Status::Broken},
                                          {"skipped", Status::Skipped}, {"disabled", Status::Disabled}};
constexpr std::size_t longest_message = 4000;

const std::map<std::string, std::string CaseOutcome::*> text_fields{
    {"id", &CaseOutcome::id},
    {"name", &CaseOutcome::name},
    {"message", &CaseOutcome::message},
    {"trace", &CaseOutcome::trace},
    {"output", &CaseOutcome::output},
    {"code", &CaseOutcome::code},
    {"file", &CaseOutcome::file},
    {"title", &CaseOutcome::title},
    {"visibility", &CaseOutcome::visibility},
    {"public_message", &CaseOutcome::public_message}};

std::string text_under(const Json& json, const std::string& key) {
    return json.contains(key) && json.at(key).is_string() ? json.at(key).get<std::string>() : "";
}

/// Gradescope takes a number in quotes too.
std::optional<double> number_under(const Json& json, const char* key) {
    if (!json.contains(key)) return std::nullopt;
    return json.at(key).is_number() ? json.at(key).get<double>() : parse_number(text_under(json, key));
}

CaseOutcome case_from(const Json& json) {
    CaseOutcome one{
        .status = value_named(case_status_names, text_under(json, "status")).value_or(Status::Failed),
        .is_container = json.contains("is_container") && json.at("is_container") == true,
        .line = static_cast<int>(std::clamp(number_under(json, "line").value_or(0), 0.0, 1e9)),
        .weight = number_under(json, "weight"),
        .score = number_under(json, "score")};
    for (const auto& [key, field] : text_fields) one.*field = text_under(json, key);
    return one;
}

CaseReport read_listeners_lines(const std::string& text, const std::string& token) {
    CaseReport report;
    for (const std::string& line : split_lines(text)) {
        const Json json =
            line.starts_with(token) ? Json::parse(line.substr(token.size()), nullptr, false) : Json();
        if (json.contains("tampering")) report.doubt = text_under(json, "tampering");
        if (json.contains("id")) report.cases.push_back(case_from(json));
    }
    return report;
}

CaseOutcome case_in_junit(const pugi::xml_node& node) {
    std::string owner = node.attribute("classname").value();
    if (!node.attribute("classname")) owner = node.parent().attribute("name").value();
    CaseOutcome one{.id = (owner.empty() ? "" : owner + ".") + node.attribute("name").value(),
                    .output = node.child_value("system-out"),
                    .file = node.attribute("file").value(),
                    .line = node.attribute("line").as_int()};
    one.name = one.id;
    if (!node.child("skipped").empty()) one.status = Status::Skipped;
    if (is_one_of(node.attribute("result").value(), "skipped")) one.status = Status::Skipped;
    if (is_one_of(node.attribute("status").value(), "notrun disabled")) one.status = Status::Disabled;
    const pugi::xml_node fault = node.child(node.child("failure").empty() ? "error" : "failure");
    if (fault.empty()) return one;
    one.status = node.child("failure").empty() ? Status::Raised : Status::Failed;
    one.message = trim(fault.attribute("message").as_string(fault.child_value()));
    if (!trim(fault.child_value()).starts_with(one.message)) one.trace = trim(fault.child_value());
    return one;
}

std::string message_in_catch(const pugi::xml_node& node) {
    const pugi::xml_node fault =
        node.select_node(
                ".//Expression[@success='false'] | .//Exception | .//Failure | .//FatalErrorCondition | "
                ".//Message[@type='FATAL ERROR' or @type='ERROR']/Text")
            .node();
    const std::string place =
        std::string(fault.attribute("filename").value()) + ":" + fault.attribute("line").value() + "\n";
    if (fault.child("Original").empty()) return std::string(trim(fault.child_value()));
    std::string message = place + fault.attribute("type").value() + "(" +
                          std::string(trim(fault.child_value("Original"))) + ")";
    if (!fault.child("Exception").empty())
        return message + "\nthrew " + std::string(trim(fault.child_value("Exception")));
    return message + "\nwith the values " + std::string(trim(fault.child_value("Expanded")));
}

/// Catch2 and doctest write nearly the same.
CaseOutcome case_in_catch(const pugi::xml_node& node) {
    const std::string name = node.attribute("name").as_string(node.child_value("Name"));
    CaseOutcome one{.id = name,
                    .name = name,
                    .file = node.attribute("filename").value(),
                    .line = node.attribute("line").as_int()};
    const pugi::xml_node result =
        node.child(node.child("OverallResult").empty() ? "OverallResultsAsserts" : "OverallResult");
    const bool has_passed = result.attribute("success").as_bool(
        result.attribute("test_case_success").as_bool(result.attribute("failures").as_int() == 0));
    if (node.attribute("skipped").as_bool()) {
        one.status = Status::Disabled;
    } else if (result.empty()) {
        one.status = Status::Listed;
    } else if (!has_passed) {
        one.status = Status::Failed;
        one.message = message_in_catch(node);
    } else if (result.attribute("skips").as_int() > 0) {
        one.status = Status::Skipped;
    }
    return one;
}

CaseReport read_xml(const std::string& text) {
    // The parser walks down without recursion, but a search does not.
    constexpr int most_levels = 64;
    pugi::xml_document document;
    CaseReport report;
    if (!document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_fragment))
        return report;
    for (std::vector<std::pair<pugi::xml_node, int>> waiting{{document, 0}}; !waiting.empty();) {
        const auto [node, level] = waiting.back();
        waiting.pop_back();
        if (level > most_levels) return {};
        if (node.name() == std::string_view("testcase")) report.cases.push_back(case_in_junit(node));
        for (auto child = node.last_child(); !child.empty(); child = child.previous_sibling())
            waiting.emplace_back(child, level + 1);
    }
    for (const pugi::xpath_node& found : document.select_nodes("//TestCase"))
        report.cases.push_back(case_in_catch(found.node()));
    return report;
}

/// Subtests stand before their parent, and are indented more. Only tests without any are cases.
class TapReader {
public:
    CaseReport read(const std::string& text) {
        static const Pattern test_line(
            R"(^(?<indent> *)(?<not>not )?ok\b *(?<number>\d*) *-? *(?<name>(\\.|[^#])*+)(#\s*(?<note>\w*))?)");
        for (const std::string& line : split_lines(text)) {
            const auto match = is_in_block_ ? std::nullopt : test_line.find(line);
            if (match) {
                add_test(match->groups);
            } else if (!cases_.empty()) {
                add_detail(line);
            }
        }
        CaseReport report;
        for (auto& [indent, one] : cases_) {
            one.message = message_among(one.trace);
            one.trace = stack_among(one.trace);
            report.cases.push_back(std::move(one));
        }
        return report;
    }

private:
    void add_test(std::map<std::string, std::string> groups) {
        const std::size_t indent = groups["indent"].size();
        const std::string written = replace_all(replace_all(trim(groups["name"]), "\\#", "#"), "\\\\", "\\");
        const std::string name = written.empty() ? groups["number"] : written;
        CaseOutcome one{
            .id = name, .name = name, .status = groups.contains("not") ? Status::Failed : Status::Passed};
        const std::string note = lowercase(groups["note"]);
        if (note == "todo" || (note.starts_with("skip") && !one.has_failed())) one.status = Status::Skipped;
        bool has_failed_child = false;
        for (auto child = cases_.rbegin(); child != cases_.rend() && child->first > indent; ++child) {
            child->first = indent;
            child->second.name = child->second.id = name + " > " + child->second.id;
            has_failed_child |= child->second.has_failed();
            one.is_container = true;
        }
        takes_details_ = !one.is_container || (one.has_failed() && !has_failed_child);
        if (takes_details_) cases_.emplace_back(indent, std::move(one));
    }

    void add_detail(const std::string& line) {
        const std::string_view text = trim(line);
        const bool is_comment = text.starts_with("# ") && !text.starts_with("# Subtest") && !is_after_plan_;
        CaseOutcome& last = cases_.back().second;
        if (line.starts_with("1..")) is_after_plan_ = true;
        if (!is_in_block_ && text == "---") {
            is_in_block_ = true;
            block_indent_ = line.find('-');
        } else if (is_in_block_ && text == "..." && line.find('.') == block_indent_) {
            is_in_block_ = false;
        } else if (takes_details_ && last.has_failed() && (is_in_block_ || is_comment) &&
                   last.trace.size() < longest_message) {
            last.trace += (is_in_block_ ? line.substr(std::min(block_indent_, line.size()))
                                        : std::string(text.substr(2))) +
                          "\n";
        }
    }

    /// Without the frames of Node itself.
    static std::string stack_among(const std::string& details) {
        static const Pattern stack(R"(^stack: *\|-?\n(?<lines>(  .*\n)+))");
        const auto match = stack.find(details);
        std::string frames;
        for (const std::string& line : split_lines(match ? match->groups.at("lines") : "")) {
            if (!contains(line, "node:")) frames += std::string(trim(line)) + "\n";
        }
        return frames;
    }

    static std::string message_among(const std::string& details) {
        static const Pattern said(R"(^(error|message): *(\|-?\n(?<block>(( .*)?\n)+)|'?(?<line>.*?)'?$))");
        const auto match = said.find(details);
        if (!match) return std::string(trim(details));
        return match->groups.contains("line")
                   ? match->groups.at("line")
                   : std::string(trim(replace_all(match->groups.at("block"), "\n  ", "\n")));
    }

    std::vector<std::pair<std::size_t, CaseOutcome>> cases_;
    bool takes_details_ = false;
    bool is_in_block_ = false;
    bool is_after_plan_ = false;
    std::size_t block_indent_ = 0;
};

CaseReport read_gradescope(const std::string& text) {
    const auto too_deep = [](int depth, Json::parse_event_t, Json&) { return depth < 16; };
    const Json json = Json::parse(text, too_deep, false);
    CaseReport report;
    if (!json.is_object()) return report;
    double total = 0;
    for (const Json& test : json.contains("tests") ? json.at("tests") : Json::array()) {
        CaseOutcome one{.id = text_under(test, "name"),
                        .message = text_under(test, "output"),
                        .weight = number_under(test, "max_score"),
                        .score = number_under(test, "score"),
                        .visibility = text_under(test, "visibility")};
        if (one.id.empty()) one.id = std::to_string(report.cases.size() + 1);
        one.name = one.id;
        if (text_under(test, "status") == "failed") one.status = Status::Failed;
        total += one.score.value_or(0);
        report.cases.push_back(std::move(one));
    }
    const auto stated = number_under(json, "score");
    const bool has_scores =
        std::ranges::any_of(report.cases, [](const CaseOutcome& one) { return one.score.has_value(); });
    if (stated && !has_scores)
        report.cases.push_back(
            {.id = "score", .name = "score", .message = text_under(json, "output"), .score = stated});
    if (stated && has_scores && std::abs(*stated - total) > 0.005)
        report.doubt = "the report's score is not the sum of its tests";
    return report;
}

CaseReport read_text_report(const std::string& text, const Framework& framework) {
    constexpr std::size_t most_messages = 200;
    CaseReport report;
    std::size_t messages = 0;
    for (auto& match : framework.case_in_text.find_all(text)) {
        CaseOutcome one{
            .id = match.groups["name"], .name = match.groups["name"], .message = match.groups["message"]};
        for (const auto& [word, status] : case_status_names) {
            if (match.groups.contains(word)) one.status = status;
        }
        if (one.has_failed() && !framework.message_in_text.empty() && ++messages <= most_messages) {
            const Pattern message(
                replace_all(framework.message_in_text, "{escaped}", as_literal_pattern(clip(one.id, 500))));
            if (const auto found = message.find(text)) one.message = trim(found->groups.at("message"));
        }
        report.cases.push_back(std::move(one));
    }
    return report;
}

ReportFormat format_of(std::string_view text) {
    if (text.starts_with('<')) return ReportFormat::JunitXml;
    return text.starts_with('{') ? ReportFormat::Any : ReportFormat::Tap;
}

CaseReport read_in_format(const std::string& text, const Framework& framework, const std::string& token) {
    switch (framework.report == ReportFormat::Any ? format_of(trim(without_bom(text))) : framework.report) {
        case ReportFormat::Listener: return read_listeners_lines(text, token);
        case ReportFormat::JunitXml:
        case ReportFormat::CatchXml: return read_xml(text);
        case ReportFormat::Tap: return TapReader().read(text);
        case ReportFormat::Text: return read_text_report(text, framework);
        case ReportFormat::Any: return read_gradescope(text);
    }
    return {};
}

}  // namespace

CaseReport read_case_report(const std::string& text, const Framework& framework, const std::string& token) {
    CaseReport report = read_in_format(text, framework, token);
    std::map<std::string, int> uses;
    for (CaseOutcome& one : report.cases) {
        for (std::string* field : {&one.message, &one.trace, &one.output})
            *field = clip(*field, longest_message);
        one.id = to_utf8(one.id);
        if (one.weight == 0.0 && one.score.value_or(0) != 0)
            report.doubt = "the report gives a bonus or a penalty of " + format_score(*one.score) +
                           " in a case that is worth nothing";
        if (one.is_container || ++uses[one.id] == 1) continue;
        const std::string number = " #" + std::to_string(uses[one.id]);
        one.id += number;
        one.name += number;
    }
    return report;
}

CaseReport read_case_list(const std::string& text, const Framework& framework) {
    CaseReport report;
    for (const auto& match : framework.listed.find_all(text)) {
        const std::string name = to_utf8(match.groups.at("name"));
        report.cases.push_back({.id = name, .name = name, .status = Status::Listed});
    }
    return report;
}

std::string encode_case_report(const CaseReport& report) {
    Json cases = Json::array();
    for (const CaseOutcome& one : report.cases) {
        Json json{{"status", name_in(case_status_names, one.status)},
                  {"is_container", one.is_container},
                  {"line", one.line}};
        for (const auto& [key, field] : text_fields) {
            if (!(one.*field).empty()) json[key] = one.*field;
        }
        if (one.weight) json["weight"] = *one.weight;
        if (one.score) json["score"] = *one.score;
        cases.push_back(std::move(json));
    }
    return to_line({{"cases", cases}, {"is_whole", report.is_whole}, {"doubt", report.doubt}});
}

CaseReport decode_case_report(const std::string& text) {
    if (text.empty()) return {};
    const Json json = Json::parse(text);
    CaseReport report{.is_whole = json.at("is_whole"), .doubt = json.at("doubt")};
    for (const Json& one : json.at("cases")) report.cases.push_back(case_from(one));
    return report;
}

}  // namespace judge
