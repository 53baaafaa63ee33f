// Reports the value of a C++ expression, in C++11 or later.
#pragma GCC system_header

#include <sstream>
#include <string>
#include <type_traits>
#include <utility>

extern char judge_key[80];
void judge_report(const char* status, const char* text);

// A higher rank wins where two ways of writing a value would fit.
template <int rank>
struct JudgeRank : JudgeRank<rank - 1> {};
template <>
struct JudgeRank<0> {};

struct JudgeWriter {
    std::ostringstream out;

    template <class Value>
    std::string text_of(const Value& value) {
        write(value);
        return out.str();
    }

    void write(bool value) { out << (value ? "true" : "false"); }
    void write(char value) { write(std::string(1, value)); }
    void write(float value) { write_real(value, 7); }
    void write(double value) { write_real(value, 15); }
    void write(long double value) { write_real(value, 15); }
    void write(char* value) { write(static_cast<const char*>(value)); }
    void write(const char* value) { value ? write(std::string(value)) : void(out << "NULL"); }
    void write(const std::string& value) {
        out << '"';
        for (const char letter : value) out << (letter == '"' || letter == '\\' ? "\\" : "") << letter;
        out << '"';
    }
    template <class First, class Second>
    void write(const std::pair<First, Second>& value) {
        out << '(';
        write(value.first);
        out << ", ";
        write(value.second);
        out << ')';
    }
    template <class Value>
    void write(const Value& value) {
        write_other(value, JudgeRank<3>());
    }

    void write_real(long double value, int digits) {
        const bool is_whole = value > -1e18L && value < 1e18L && value == static_cast<long long>(value);
        out.precision(is_whole ? 18 : digits);
        out << value;
    }
    template <class Map, class = typename Map::mapped_type>
    void write_other(const Map& map, JudgeRank<3>) {
        const char* separator = "";
        out << '{';
        for (const auto& entry : map) {
            out << separator;
            write(entry.first);
            out << ": ";
            write(entry.second);
            separator = ", ";
        }
        out << '}';
    }
    template <class Set, class = typename Set::key_type>
    void write_other(const Set& set, JudgeRank<2>) {
        write_items(set, '{', '}');
    }
    template <class List, class = decltype(std::declval<const List&>().begin())>
    void write_other(const List& list, JudgeRank<1>) {
        write_items(list, '[', ']');
    }
    template <class Value>
    void write_other(const Value& value, JudgeRank<0>) {
        out << value;
    }
    template <class List>
    void write_items(const List& list, char open, char close) {
        const char* separator = "";
        out << open;
        for (const auto& item : list) {
            out << separator;
            write(item);
            separator = ", ";
        }
        out << close;
    }
};

#define JUDGE_SHOW(...) judge_report("value", JudgeWriter().text_of((__VA_ARGS__)).c_str())
