#pragma once

#include "programs/languages/edits.hpp"
#include "programs/languages/source.hpp"

namespace judge {

/// C and C++. Java has their statements, and so their edits too.
const Syntax& c_syntax();

/// Both sides of an #ifdef count.
Outline outline_c(const Language& language, std::string_view text);

/// Lets a project build without the settings of the IDE or Makefile that it was written for:
///  - An #include that the compiler would not find gets a one-line header that leads to the file.
///  - A source that another includes is not compiled again.
///  - Every `main` but that of `source.entry` gives way.
void prepare_c_project(Source& source);

/// Whether g++ must take the .c files for C. As C++ they would lack the names that extern "C" asks for.
bool asks_for_c_names(const Source& source);

/// For a program with unit tests, whose files are compiled one by one. C under tests in C++ is compiled as C,
/// with C's flags. Tests that include such a file get it as C++, with the conversions that C allows.
Arguments compile_with_tests(const Source& source, Placeholders values);
std::vector<Source> parts_without_students_code(const Source& source);

void read_c_statements(Structure& structure);

/// Where the languages with C's statements differ.
struct CDialect {
    std::string absolute_value;
    /// 1 in the widest type of whole numbers.
    std::string long_one;
    /// Whether it has C's structs, printf, and variables that start without a value.
    bool is_c = false;
};

void add_c_expression_edits(const Structure& code, const CDialect& dialect, CandidateList& list);
/// Changes to declarations, and statements that are left out, added or moved.
void add_c_statement_edits(const Structure& code, const CDialect& dialect, CandidateList& list);

/// Whether a variable, or each of its elements, is a number.
bool holds_numbers(const Variable& variable);

}  // namespace judge
