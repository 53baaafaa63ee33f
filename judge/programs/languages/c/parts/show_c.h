/* Reports the value of a C expression. It includes nothing, so that no name of the student's can clash. */
#pragma GCC system_header

extern char judge_key[80];
void judge_report(const char* status, const char* text);

static void judge_show_signed(long long value) {
    char text[32];
    __builtin_sprintf(text, "%lld", value);
    judge_report("value", text);
}

static void judge_show_unsigned(unsigned long long value) {
    char text[32];
    __builtin_sprintf(text, "%llu", value);
    judge_report("value", text);
}

static void judge_show_float(float value) {
    char text[40];
    __builtin_sprintf(text, "%.7g", (double)value);
    judge_report("value", text);
}

static void judge_show_double(long double value) {
    char text[40];
    const int is_whole = value > -1e18L && value < 1e18L && value == (long long)value;
    __builtin_sprintf(text, is_whole ? "%.0Lf" : "%.15Lg", value);
    judge_report("value", text);
}

static void judge_show_bool(_Bool value) {
    judge_report("value", value ? "true" : "false");
}

static void judge_show_string(const char* value) {
    static char text[1 << 16];
    unsigned size = 0;
    if (!value) judge_report("value", "NULL");
    text[size++] = '"';
    for (; *value && size < sizeof text - 4; ++value) {
        if (*value == '"' || *value == '\\') text[size++] = '\\';
        text[size++] = *value;
    }
    text[size] = '"';
    judge_report("value", text);
}

static void judge_show_char(char value) {
    char text[2] = {0, 0};
    text[0] = value;
    judge_show_string(text);
}

#define JUDGE_SHOW(...)                                                                           \
    __extension__ _Generic((__VA_ARGS__), _Bool: judge_show_bool, char: judge_show_char,          \
                           char*: judge_show_string, const char*: judge_show_string,              \
                           float: judge_show_float, double: judge_show_double,                    \
                           long double: judge_show_double, unsigned long: judge_show_unsigned,    \
                           unsigned long long: judge_show_unsigned,                               \
                           default: judge_show_signed)((__VA_ARGS__))
